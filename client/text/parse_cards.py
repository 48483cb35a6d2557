"""This module parses typed cards, such as `10r`, `tR`, `mah jong`, `Phoenix=9`, `55` or `3-8`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, permutations, product

from tichu.client.text.cards import card_words, ranks_words
from tichu.client.text.language import _
from tichu.engine.cards import (
    ACE,
    DOG,
    DRAGON,
    JACK,
    KING,
    MAHJONG,
    OF_RANK,
    PHOENIX,
    QUEEN,
    RANKS,
    SPECIALS,
    SUITS,
    Card,
    Cards,
    Rank,
    card_of,
    each,
    rank_name,
    union,
)
from tichu.protocol.wire.sanitize import clean_name

MOST_CARDS = 14

_RANKS = {rank_name(rank).lower(): rank for rank in RANKS} | {
    "t": 10,
    "jack": JACK,
    "queen": QUEEN,
    "king": KING,
    "ace": ACE,
}
_CARDS = {
    word + letter: card_of(rank, suit)
    for word, rank in _RANKS.items()
    for suit, letter in enumerate(SUITS)
} | {
    word: card
    for card, words in {
        DOG: "dog dogs hound hund hu",
        MAHJONG: "mahjong mah ma mj 1",
        PHOENIX: "phoenix phönix phenix ph",
        DRAGON: "dragon drache dr",
    }.items()
    for word in words.split()
}
_MAHJONG = re.compile(r"\bmah?[\s_-]*jongg?\b")
_SET = re.compile(r"(10|[1-9tjqka])\1{0,3}")
_WORD = re.compile(r"[^\s,;+'\"\[\]()]+")


class Mistyped(ValueError):
    """What was typed cannot be used. The message says what is wrong, and what to type."""


@dataclass(slots=True)
class TypedCards:
    """`TypedCards` holds the cards that someone typed. Some may have a rank but no suit."""

    cards: Cards = 0
    bare: Counter[Rank] = field(default_factory=Counter)  # cards whose suit was left open
    phoenix_as: Rank | None = None


def typed_rank(text: str) -> Rank:
    rank = _RANKS.get(text.strip().lower())
    if rank is None:
        message = _("'{word}' is no rank: give 2 to 10, J, Q, K or A.")
        raise Mistyped(message.format(word=clean_name(text)))
    return rank


def typed_cards(text: str) -> TypedCards:
    text = "=".join(map(str.strip, _MAHJONG.sub("ma", text.lower()).split("=")))
    words = [card for word in _WORD.findall(text) for card in _expanded(word)]
    if not 1 <= len(words) <= MOST_CARDS:
        message = _("Give 1 to {most} cards, not {count}.")
        raise Mistyped(message.format(most=MOST_CARDS, count=len(words)))
    typed = TypedCards()
    for word in words:
        name, equals, reading = word.partition("=")
        if equals and _CARDS.get(name) == PHOENIX:
            word, typed.phoenix_as = name, typed_rank(reading.removesuffix(".5"))
        if word in _RANKS:
            typed.bare[_RANKS[word]] += 1
        elif word in _CARDS:
            typed.cards = _add_once(typed.cards, _CARDS[word])
        else:
            message = _(
                "'{word}' is no card: type them with spaces between, "
                "as in 10r Kk 5 5 Phoenix (the suits are g, k, b and r)."
            )
            raise Mistyped(message.format(word=clean_name(word)))
    return typed


def from_one_deck(groups: Sequence[TypedCards]) -> list[Cards]:
    """Return real cards for each group, with no card used twice.

    Ranks that were typed without a suit get suits that make no bomb, where that is possible.
    """
    used = 0
    for group in groups:
        used = _add_once(used, group.cards)
    found = [group.cards for group in groups]
    for rank in RANKS:
        owners = [at for at, group in enumerate(groups) for _card in range(group.bare[rank])]
        free = each(OF_RANK[rank] & ~used)
        if len(owners) > len(free):
            raise Mistyped(_("The deck has only four {ranks}.").format(ranks=ranks_words(rank)))
        best = min(
            (list(zip(owners, cards, strict=True)) for cards in permutations(free, len(owners))),
            key=lambda picks: sorted((_suit_run(c, found[at]) for at, c in picks), reverse=True),
        )
        for at, card in best:
            found[at] |= card
    return found


def from_hand(typed: TypedCards, hand: Cards) -> Iterator[Cards]:
    """Yield each way to take the typed cards from a hand, or none if it lacks a bare rank."""
    choices = (
        map(sum, combinations(each(hand & OF_RANK[rank] & ~typed.cards), count))
        for rank, count in typed.bare.items()
    )
    return (typed.cards | union(chosen) for chosen in product(*choices))


def _expanded(word: str) -> list[str]:
    """Expand `55`, `3-8` or `55-77` to a word for each card. `kk` is the King of Swords."""
    ends = [_SET.fullmatch(end) for end in word.split("-", 1)]
    sets = [(_RANKS.get(end[1], 1), len(end[0]) // len(end[1])) for end in ends if end]
    if word in _CARDS or len(sets) < len(ends):
        return [word]
    (low, width), (high, other_width) = min(sets), max(sets)
    if width != other_width or high == 1:
        return [word]
    names = ["1" if rank == 1 else rank_name(rank).lower() for rank in range(low, high + 1)]
    return names * width


def _add_once(cards: Cards, more: Cards) -> Cards:
    if twice := each(cards & more):
        raise Mistyped(_("The deck has only one {card}.").format(card=card_words(twice[0])))
    return cards | more


def _suit_run(card: Card, cards: Cards) -> int:
    """Return the length of the run in one suit that this card would be part of."""
    run, cards = card, cards & ~SPECIALS
    while (longer := run | (run << 4 | run >> 4) & cards) != run:
        run = longer
    return run.bit_count()
