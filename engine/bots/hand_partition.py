"""This module splits a hand into the combinations that are easiest to get rid of.

The cost of a part is about the number of leads that it uses up: 1 for a low card, which needs a
lead to be played at all, and -1 for the Dragon, which wins one.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tichu.engine.bots.rank_counts import (
    DOG,
    DOG_RANK,
    DRAGON,
    DRAGON_RANK,
    PHOENIX,
    SHIFTS,
    packed_counts,
)
from tichu.engine.cards import ACE, Cards, Rank
from tichu.engine.combos import SHORTEST_STRAIGHT, Kind
from tichu.engine.plays import bombs


class HandPart(NamedTuple):
    """A `HandPart` is one combination in a hand, without its suits."""

    kind: Kind
    size: int
    rank: float


class HandPartition(NamedTuple):
    """A `HandPartition` lists the parts of a hand, with their total cost."""

    cost: float
    parts: tuple[HandPart, ...]


# fmt: off
_COSTS = {    # -  MJ    2     3     4     5    6    7    8    9    10   J    Q     K     A
    Kind.SINGLE: (0, 0.7, 1.2, 1.15, 1.1, 1.05, 1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.3, -0.1, -0.8),
    Kind.PAIR:   (0, 0.0, 1.2, 1.15, 1.1, 1.0,  0.9, 0.8, 0.7, 0.6, 0.4, 0.2, -.1, -0.6, -1.2),
    Kind.TRIPLE: (0, 0.0, 0.9, 0.85, 0.8, 0.7,  0.6, 0.5, 0.4, 0.3, 0.2, 0.0, -.2, -0.5, -1.0),
}
# fmt: on
_BOMB_COST = -2.0
_SPECIALS = (
    (DOG, HandPart(Kind.DOG, 1, DOG_RANK), 1.2),
    (PHOENIX, HandPart(Kind.SINGLE, 1, ACE + 0.5), -1.0),
    (DRAGON, HandPart(Kind.SINGLE, 1, DRAGON_RANK), -1.2),
)
_FEWEST_CARDS = {Kind.STRAIGHT: SHORTEST_STRAIGHT, Kind.STAIRS: 4}
_SETS = {1: Kind.SINGLE, 2: Kind.PAIR, 3: Kind.TRIPLE, 4: Kind.BOMB}


def split(hand: Cards) -> HandPartition:
    """Return the partition of the hand that costs least."""
    best = _split(packed_counts(hand))
    for bomb in bombs(hand):
        rest = _split(packed_counts(hand & ~bomb.cards))
        best = min(best, HandPartition(rest.cost + _BOMB_COST, (HandPart(*bomb[:3]), *rest.parts)))
    return best


@lru_cache(maxsize=20_000)
def _split(held: int) -> HandPartition:
    if not held % DOG:  # only the Dog, the Phoenix and the Dragon can be left
        specials = [(part, cost) for card, part, cost in _SPECIALS if held & card]
        return HandPartition(sum(cost for _, cost in specials), tuple(part for part, _ in specials))
    cost, part, used = min(
        (_cost(part) + _split(held - used).cost, part, used)
        for part, used in _parts_with_lowest(held)
    )
    return HandPartition(cost, (part, *_split(held - used).parts))


def _cost(part: HandPart) -> float:
    kind, size, rank = part
    if kind in _COSTS:
        return _COSTS[kind][int(rank)]
    if kind is Kind.BOMB:
        return _BOMB_COST
    if kind is Kind.FULL_HOUSE:
        return 0.8 * _COSTS[Kind.TRIPLE][int(rank)]
    return (1.0 - 0.07 * rank) * 0.7 ** (size - _FEWEST_CARDS[kind])


def _parts_with_lowest(held: int) -> Iterator[tuple[HandPart, int]]:
    """Yield each combination that has a card of the lowest rank, with its packed counts."""
    low = ((held & -held).bit_length() + 3) // 4
    for size, kind in _SETS.items():
        used = _take(held, low, size)
        if not used or (kind is Kind.BOMB and used & PHOENIX):
            break
        yield HandPart(kind, size, low), used
        if kind in (Kind.PAIR, Kind.TRIPLE):
            for other in range(low + 1, ACE + 1):
                if more := _take(held - used, other, 5 - size):
                    yield HandPart(Kind.FULL_HOUSE, 5, low if size == 3 else other), used + more
    for kind, width, shortest in ((Kind.STRAIGHT, 1, SHORTEST_STRAIGHT), (Kind.STAIRS, 2, 2)):
        used = 0
        for length, rank in enumerate(range(low, ACE + 1), start=1):
            if not (more := _take(held - used, rank, width)):
                break
            used += more
            if length >= shortest:
                yield HandPart(kind, length * width, rank), used


def _take(held: int, rank: Rank, count: int) -> int:
    """Return the packed counts of that many of a rank, with the Phoenix for a missing one, or 0."""
    real = held >> SHIFTS[rank] & 0b1111
    if real >= count:
        return count << SHIFTS[rank]
    if real == count - 1 and held & PHOENIX and rank > 1:
        return real << SHIFTS[rank] | PHOENIX
    return 0
