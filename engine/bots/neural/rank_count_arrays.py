"""Stacks (see `bots.stack`), thousands at a time.

A mask has the lowest of a rank's four bits set for each rank that it marks.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tichu.engine import cards
from tichu.engine.bots.rank_counts import DOG, EVERY_RANK, MAHJONG, PHOENIX, SHIFTS, stack_of

Ints: TypeAlias = Any  # an array of whole numbers; numpy's own types lose track under bit operators

RANK_COUNT = len(SHIFTS)
_SHIFTS = np.array(SHIFTS)
ONE_OF = 1 << _SHIFTS
_WIDTHS = np.where(ONE_OF < DOG, 0b1111, 1)


def flush_ranks(hands: Ints) -> Ints:
    """The mask of the ranks in each hand's straight flushes: all that suits ever decide."""
    return at_least(stack_of(_in_runs(hands & ~cards.SPECIALS)), 1)


def counts_of(stacks: Ints) -> Ints:
    """How many cards of each rank, along a new last axis."""
    return stacks[..., None] >> _SHIFTS & _WIDTHS


def at_least(stacks: Ints, count: int) -> Ints:
    """The mask of the ranks, MahJong to Ace, that are held this often."""
    return (stacks + (8 - count) * EVERY_RANK) >> 3 & EVERY_RANK


def marked(masks: Ints) -> Ints:
    return np.bitwise_count(masks).astype(np.int64)


def has_bomb(stacks: Ints, flushes: Ints) -> Ints:
    return (at_least(stacks, 4) | _in_runs(flushes & at_least(stacks, 1))) != 0


class Outline(NamedTuple):
    plays: Ints  # about how many it takes to lay the whole hand
    loose: Ints  # the mask of the single cards left over on that way


def outline(stacks: Ints) -> Outline:
    """A quick split of each hand: the best of a few ways to take straights out of it."""
    held, doubled = at_least(stacks, 1), at_least(stacks, 2)
    whole = _in_runs(held)
    starts, ends = whole & ~(whole << 4) & doubled, whole & ~(whole >> 4) & doubled
    # Five ranks in a row with four of them held; the Phoenix cannot stand for the MahJong.
    gapped = _five_from(held) >> 2 & ~_five_from(held) & EVERY_RANK >> 16 & (held | ~MAHJONG)
    bridged = held | (gapped & -gapped) * 0x11111 * (stacks & PHOENIX != 0)
    straights = _in_runs(
        np.stack([0 * held, whole, whole ^ starts, whole ^ ends, whole ^ starts ^ ends, bridged])
    )
    rest = stacks - (straights & held)
    ranks, sets, triples = at_least(rest, 1), at_least(rest, 2), at_least(rest, 3)
    pairs, loose = sets ^ triples, ranks ^ sets
    count = np.bitwise_count
    links = count(pairs & pairs >> 4)
    houses = np.minimum(count(triples), count(pairs & ~(pairs >> 4 | pairs << 4)))
    plays = count(straights & ~(straights << 4)) + count(ranks) - links - houses
    best = (plays * 16 + count(loose)).argmin(axis=0)[None]
    return Outline(
        np.take_along_axis(plays, best, 0)[0].astype(np.int64),
        np.take_along_axis(loose, best, 0)[0],
    )


def _five_from(masks: Ints) -> Ints:
    return masks + (masks >> 4) + (masks >> 8) + (masks >> 12) + (masks >> 16)


def _in_runs(masks: Ints) -> Ints:
    """The marks that are part of five or more in a row."""
    twos = masks & masks >> 4
    starts = twos & twos >> 8 & masks >> 16
    twos = starts | starts << 4
    return twos | twos << 8 | starts << 16
