"""This module names cards and combinations in the current language."""

from collections.abc import Iterable
from typing import assert_never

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
from tichu.protocol.text.language import _, ngettext


def card_words(card: Card) -> str:
    """Return a card as it can be typed: `10r`, `Phoenix`."""
    if not card & SPECIALS:
        return name(card)
    return {DOG: _("Dog"), MAHJONG: _("MahJong"), PHOENIX: _("Phoenix"), DRAGON: _("Dragon")}[card]


def cards_words(cards: Iterable[Card]) -> str:
    return " ".join(map(card_words, cards))


def face_words(card: Card) -> str:
    """Return a card as people say it, without its suit: `7`, `King`, `Phoenix`."""
    return card_words(card) if card & SPECIALS else rank_words(rank_of(card))


def rank_words(rank: Rank) -> str:
    faces = {1: _("MahJong"), JACK: _("Jack"), QUEEN: _("Queen"), KING: _("King"), ACE: _("Ace")}
    return faces.get(rank, str(rank))


def ranks_words(rank: Rank) -> str:
    """Return the plural of a rank: `7s`, `Kings`."""
    faces = {JACK: _("Jacks"), QUEEN: _("Queens"), KING: _("Kings"), ACE: _("Aces")}
    return faces.get(rank) or _("{number}s").format(number=rank)


def count_words(count: int) -> str:
    """Return the size of a hand in words."""
    return (
        ngettext("{count} card", "{count} cards", count).format(count=count) if count else _("out")
    )


def call_words(call: Call) -> str:
    match call:
        case Call.NONE:
            return ""
        case Call.TICHU:
            return _("Tichu")
        case Call.GRAND:
            return _("Grand Tichu")
        case _:
            assert_never(call)


def kind_words(kind: Kind) -> str:
    match kind:
        case Kind.DOG:
            return _("the Dog")
        case Kind.SINGLE:
            return _("a single card")
        case Kind.PAIR:
            return _("a pair")
        case Kind.TRIPLE:
            return _("a triple")
        case Kind.STAIRS:
            return _("stairs")
        case Kind.FULL_HOUSE:
            return _("a full house")
        case Kind.STRAIGHT:
            return _("a straight")
        case Kind.BOMB:
            return _("a bomb")
        case _:
            assert_never(kind)


def combo_words(combo: Combo) -> str:
    """Return a combination's name: `pair of Kings`, `stairs J-Q, Phoenix as Q`."""
    shape = shape_words(combo)
    if combo.phoenix_as is None:
        return shape
    return _("{combination}, Phoenix as {rank}").format(
        combination=shape, rank=rank_name(combo.phoenix_as)
    )


def shape_words(combo: Combo) -> str:
    """Return a combination's name, without saying what the Phoenix stands for."""
    match combo.kind:
        case Kind.DOG | Kind.SINGLE:
            return _single_words(combo)
        case Kind.PAIR:
            pattern = _("pair of {ranks}")
        case Kind.TRIPLE:
            pattern = _("three {ranks}")
        case Kind.STAIRS:
            pattern = _("stairs {low}-{high}")
        case Kind.FULL_HOUSE:
            pattern = _("full house of {ranks}")
        case Kind.STRAIGHT:
            pattern = _("straight {low}-{high}")
        case Kind.BOMB:
            pattern = _("bomb {low}-{high}") if is_flush(combo.cards) else _("bomb of {ranks}")
        case _:
            assert_never(combo.kind)
    high = int(combo.rank)
    span = combo.size // 2 if combo.kind is Kind.STAIRS else combo.size
    return pattern.format(
        ranks=ranks_words(high), low=rank_name(high - span + 1), high=rank_name(high)
    )


def _single_words(combo: Combo) -> str:
    if combo.cards == PHOENIX and combo.rank > 2:
        return _("Phoenix over {rank}").format(rank=rank_words(int(combo.rank)))
    if combo.cards & SPECIALS:
        return card_words(combo.cards)
    return _("single {rank}").format(rank=face_words(combo.cards))


def as_laid(combo: Combo) -> list[Card]:
    """Return the cards as a player lays them down, with the Phoenix at the rank it plays."""

    def place(card: Card) -> tuple[bool, Rank]:
        rank = combo.phoenix_as if card == PHOENIX and combo.phoenix_as else rank_of(card)
        return combo.kind is Kind.FULL_HOUSE and rank != combo.rank, rank

    return sorted(each(combo.cards), key=place)
