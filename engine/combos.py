"""This module works out which combination a set of cards makes, and which beats which."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from tichu.engine.cards import (
    ACE,
    DECK,
    DOG,
    DRAGON,
    OF_SUIT,
    PHOENIX,
    Cards,
    Rank,
    each,
    rank_of,
)

SHORTEST_STRAIGHT = 5


class Kind(StrEnum):
    """A `Kind` is a type of combination, such as a pair or a straight."""

    DOG = "dog"
    SINGLE = "single"
    PAIR = "pair"
    TRIPLE = "triple"
    STAIRS = "stairs"
    FULL_HOUSE = "full_house"
    STRAIGHT = "straight"
    BOMB = "bomb"


# Python 3.11 is slow to look up an enum's member, so the busiest code uses these names.
_, SINGLE, PAIR, TRIPLE, STAIRS, FULL_HOUSE, STRAIGHT, BOMB = Kind


class Combo(NamedTuple):
    """A `Combo` is a set of cards read as one combination.

    With the Phoenix, the same cards can have two such readings.
    """

    kind: Kind
    size: int
    rank: float  # the highest rank, a full house's triple, or a half rank for the lone Phoenix
    cards: Cards
    phoenix_as: Rank | None = None


SINGLES = {card: Combo(SINGLE, 1, rank_of(card), card) for card in DECK} | {
    DOG: Combo(Kind.DOG, 1, 0, DOG),
    PHOENIX: Combo(SINGLE, 1, 1.5, PHOENIX),
}
OF_A_KIND = {1: SINGLE, 2: PAIR, 3: TRIPLE, 4: BOMB}


def beats(play: Combo, top: Combo) -> bool:
    if play.kind is not top.kind:
        return play.kind is BOMB
    if play.size != top.size:
        return play.kind is BOMB and play.size > top.size
    return play.rank > top.rank


def read(cards: Cards, phoenix_as: Rank | None = None, on: Combo | None = None) -> Combo | None:
    """Return the combination that these cards make when laid on `on`, or None.

    Unless `phoenix_as` is given, the Phoenix stands for the highest rank that it can.
    """
    if phoenix_as is None and (single := SINGLES.get(cards)):
        return lone_phoenix(on) if cards == PHOENIX else single
    for combo in readings(cards):
        if phoenix_as is None or combo.phoenix_as == phoenix_as:
            return combo
    return None


def lone_phoenix(on: Combo | None) -> Combo:
    """Return the Phoenix as a single, half a rank above the card beneath it."""
    if on is None or on.kind is not SINGLE:
        return SINGLES[PHOENIX]
    # The rank is capped at the Ace's, so that the Phoenix never beats the Dragon.
    return Combo(SINGLE, 1, min(on.rank, ACE) + 0.5, PHOENIX)


@lru_cache(maxsize=8192)
def readings(cards: Cards) -> tuple[Combo, ...]:
    """Return every combination that these cards can be, the highest first."""
    if cards in SINGLES:
        return (SINGLES[cards],)
    if not cards or cards & (DOG | DRAGON):
        return ()
    ranks = [rank_of(card) for card in each(cards & ~PHOENIX)]
    if cards & PHOENIX:
        return _with_phoenix(cards, ranks)
    shape = _shape(ranks)
    if shape is None:
        return ()
    kind, rank = shape
    if kind is STRAIGHT and is_flush(cards):
        kind = BOMB
    return (Combo(kind, len(ranks), rank, cards),)


def is_flush(cards: Cards) -> bool:
    return not cards & ~OF_SUIT[(cards.bit_length() - 3) % 4]


def _with_phoenix(cards: Cards, ranks: list[Rank]) -> tuple[Combo, ...]:
    found = []
    for stand_in in range(min(ranks[-1] + 1, ACE), max(ranks[0] - 1, 2) - 1, -1):
        shape = _shape(sorted([*ranks, stand_in]))
        if shape is not None and shape[0] is not BOMB:
            found.append(Combo(shape[0], len(ranks) + 1, shape[1], cards, stand_in))
    return tuple(found)


def _shape(ranks: list[Rank]) -> tuple[Kind, Rank] | None:
    """Return the kind and rank that two or more sorted ranks make, whatever their suits."""
    size, low, high = len(ranks), ranks[0], ranks[-1]
    if low == high:
        return (OF_A_KIND[size], high) if size in OF_A_KIND else None
    run = list(range(low, high + 1))
    if size >= SHORTEST_STRAIGHT and ranks == run:
        return STRAIGHT, high
    if ranks[::2] == ranks[1::2] == run:
        return STAIRS, high
    if (ranks.count(low), ranks.count(high), size) in ((2, 3, 5), (3, 2, 5)):
        return FULL_HOUSE, ranks[2]
    return None
