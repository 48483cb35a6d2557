"""The best way to split a hand into combinations, and how hard it is to get rid of.

A part's burden is about the number of leads that it costs: 1 for a low card, which needs a lead
to be played at all, and -1 for the Dragon, which wins one.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tichu.engine.bots import rank_counts
from tichu.engine.bots.rank_counts import SHIFTS, stack_of
from tichu.engine.cards import ACE, Cards, Rank
from tichu.engine.combos import SHORTEST_STRAIGHT, Kind
from tichu.engine.plays import bombs


class HandPart(NamedTuple):
    kind: Kind
    size: int
    rank: float


class HandPartition(NamedTuple):
    burden: float
    parts: tuple[HandPart, ...]


# fmt: off
_BY_RANK = {  # -  MJ    2     3     4     5    6    7    8    9    10   J    Q     K     A
    Kind.SINGLE: (0, 0.7, 1.2, 1.15, 1.1, 1.05, 1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.3, -0.1, -0.8),
    Kind.PAIR:   (0, 0.0, 1.2, 1.15, 1.1, 1.0,  0.9, 0.8, 0.7, 0.6, 0.4, 0.2, -.1, -0.6, -1.2),
    Kind.TRIPLE: (0, 0.0, 0.9, 0.85, 0.8, 0.7,  0.6, 0.5, 0.4, 0.3, 0.2, 0.0, -.2, -0.5, -1.0),
}
# fmt: on
_BOMB = -2.0
_SPECIALS = (
    (rank_counts.DOG, HandPart(Kind.DOG, 1, rank_counts.DOG_RANK), 1.2),
    (rank_counts.PHOENIX, HandPart(Kind.SINGLE, 1, ACE + 0.5), -1.0),
    (rank_counts.DRAGON, HandPart(Kind.SINGLE, 1, rank_counts.DRAGON_RANK), -1.2),
)
_SETS = {1: Kind.SINGLE, 2: Kind.PAIR, 3: Kind.TRIPLE, 4: Kind.BOMB}


def split(hand: Cards) -> HandPartition:
    best = _split(stack_of(hand))
    for bomb in bombs(hand):
        rest = _split(stack_of(hand & ~bomb.cards))
        best = min(best, HandPartition(rest.burden + _BOMB, (HandPart(*bomb[:3]), *rest.parts)))
    return best


@lru_cache(maxsize=20_000)
def _split(held: int) -> HandPartition:
    if not held % rank_counts.DOG:
        specials = [(part, burden) for card, part, burden in _SPECIALS if held & card]
        return HandPartition(
            sum(burden for _, burden in specials), tuple(part for part, _ in specials)
        )
    burden, part, used = min(
        (_burden(part) + _split(held - used).burden, part, used)
        for part, used in _parts_with_lowest(held)
    )
    return HandPartition(burden, (part, *_split(held - used).parts))


def _burden(part: HandPart) -> float:
    kind, size, rank = part
    if kind in _BY_RANK:
        return _BY_RANK[kind][int(rank)]
    if kind is Kind.BOMB:
        return _BOMB
    if kind is Kind.FULL_HOUSE:
        return 0.8 * _BY_RANK[Kind.TRIPLE][int(rank)]
    shortest = SHORTEST_STRAIGHT if kind is Kind.STRAIGHT else 4
    return (1.0 - 0.07 * rank) * 0.7 ** (size - shortest)


def _parts_with_lowest(held: int) -> Iterator[tuple[HandPart, int]]:
    """Each combination that holds a card of the lowest rank, with the stack that it uses."""
    low = ((held & -held).bit_length() + 3) // 4
    for size, kind in _SETS.items():
        used = _take(held, low, size)
        if not used or (kind is Kind.BOMB and used & rank_counts.PHOENIX):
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
    """That many of a rank, with the Phoenix if one is missing; 0 if it cannot be done."""
    real = held >> SHIFTS[rank] & 0b1111
    if real >= count:
        return count << SHIFTS[rank]
    if real == count - 1 and held & rank_counts.PHOENIX and rank > 1:
        return real << SHIFTS[rank] | rank_counts.PHOENIX
    return 0
