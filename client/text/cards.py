"""Cards and combinations in words."""

from collections.abc import Iterable

from tichu.client.text.language import _, ngettext
from tichu.engine.board import Call
from tichu.engine.cards import (
    ACE,
    DOG,
    DRAGON,
    JACK,
    KING,
    MAHJONG,
    PHOENIX,
    QUEEN,
    SPECIALS,
    Card,
    Rank,
    each,
    name,
    rank_name,
    rank_of,
)
from tichu.engine.combos import Combo, Kind, is_flush


def card_words(card: Card) -> str:
    """`10r`, `Phoenix`: as it can be typed."""
    if not card & SPECIALS:
        return name(card)
    return {DOG: _("Dog"), MAHJONG: _("MahJong"), PHOENIX: _("Phoenix"), DRAGON: _("Dragon")}[card]


def cards_words(cards: Iterable[Card]) -> str:
    return " ".join(map(card_words, cards))


def face_words(card: Card) -> str:
    """`7`, `King`, `Phoenix`: a card as people say it, without its suit."""
    return card_words(card) if card & SPECIALS else rank_words(rank_of(card))


def rank_words(rank: Rank) -> str:
    faces = {1: _("MahJong"), JACK: _("Jack"), QUEEN: _("Queen"), KING: _("King"), ACE: _("Ace")}
    return faces.get(rank, str(rank))


def ranks_words(rank: Rank) -> str:
    """Several of a rank: `7s`, `Kings`."""
    faces = {JACK: _("Jacks"), QUEEN: _("Queens"), KING: _("Kings"), ACE: _("Aces")}
    return faces.get(rank) or _("{number}s").format(number=rank)


def count_words(count: int) -> str:
    """The size of a hand."""
    return (
        ngettext("{count} card", "{count} cards", count).format(count=count) if count else _("out")
    )


def call_words(call: Call) -> str:
    return {Call.NONE: "", Call.TICHU: _("Tichu"), Call.GRAND: _("Grand Tichu")}[call]


def kind_words(kind: Kind) -> str:
    return {
        Kind.DOG: _("the Dog"),
        Kind.SINGLE: _("a single card"),
        Kind.PAIR: _("a pair"),
        Kind.TRIPLE: _("a triple"),
        Kind.STAIRS: _("stairs"),
        Kind.FULL_HOUSE: _("a full house"),
        Kind.STRAIGHT: _("a straight"),
        Kind.BOMB: _("a bomb"),
    }[kind]


def combo_words(combo: Combo) -> str:
    """`pair of Kings`, `stairs J-Q, Phoenix as Q`."""
    shape = shape_words(combo)
    if combo.phoenix_as is None:
        return shape
    return _("{combination}, Phoenix as {rank}").format(
        combination=shape, rank=rank_name(combo.phoenix_as)
    )


def shape_words(combo: Combo) -> str:
    """What must be beaten, whether or not the Phoenix helped to make it."""
    if combo.size == 1:
        return _single_words(combo)
    high = int(combo.rank)
    span = combo.size // 2 if combo.kind is Kind.STAIRS else combo.size
    bomb = _("bomb {low}-{high}") if is_flush(combo.cards) else _("bomb of {ranks}")
    return {
        Kind.PAIR: _("pair of {ranks}"),
        Kind.TRIPLE: _("three {ranks}"),
        Kind.STAIRS: _("stairs {low}-{high}"),
        Kind.FULL_HOUSE: _("full house of {ranks}"),
        Kind.STRAIGHT: _("straight {low}-{high}"),
        Kind.BOMB: bomb,
    }[combo.kind].format(
        ranks=ranks_words(high), low=rank_name(high - span + 1), high=rank_name(high)
    )


def _single_words(combo: Combo) -> str:
    if combo.cards == PHOENIX and combo.rank > 2:
        return _("Phoenix over {rank}").format(rank=rank_words(int(combo.rank)))
    if combo.cards & SPECIALS:
        return card_words(combo.cards)
    return _("single {rank}").format(rank=face_words(combo.cards))


def as_laid(combo: Combo) -> list[Card]:
    """The cards in the order in which a player lays them: the Phoenix where it stands in."""

    def place(card: Card) -> tuple[bool, Rank]:
        rank = combo.phoenix_as if card == PHOENIX and combo.phoenix_as else rank_of(card)
        return combo.kind is Kind.FULL_HOUSE and rank != combo.rank, rank

    return sorted(each(combo.cards), key=place)
