"""This module finds straights and stairs, by arithmetic on all of a hand's ranks at once.

A rank's four suits are neighbouring bits, with the Jade lowest and the Star highest, and the next
rank is four bits up. The MahJong lies where the Star of rank 1 would. A set of ranks is written as
the bits of their Stars.

Subtracting a Jade from every rank clears the lowest card of each, and sets only bits below it. The
Stars are set first, so that no rank borrows from the next. A Star's bit then stays set only where
the rank has a lower card.
"""

from typing import TypeAlias

from tichu.engine.cards import (
    ACE,
    MAHJONG,
    OF_RANK,
    OF_SUIT,
    PHOENIX,
    SUITED,
    Cards,
    Rank,
    union,
)
from tichu.engine.combos import STAIRS, STRAIGHT, Combo, Kind

_JADES, _STARS = OF_SUIT[0], OF_SUIT[-1]
_UP_TO = [union(OF_RANK[: rank + 1]) for rank in range(ACE + 1)]

# A rank is "full" if the hand has the cards that a run needs of it, and "short" if the Phoenix can
# complete it. This holds the full ranks, their cards, the short ranks and their cards.
_Steps: TypeAlias = tuple[Cards, Cards, Cards, Cards]


def straights(hand: Cards, least: int, most: int, above: Rank = 1) -> list[Combo]:
    """Return the straights of `least` to `most` ranks that end above a rank, in lowest suits."""
    suited = hand & SUITED
    lowered = (suited | _STARS) - _JADES
    full = (lowered | suited) & _STARS | hand & MAHJONG
    short = _STARS if hand & PHOENIX else 0
    starts = _starts(full, short, least)
    if not starts:
        return []
    lowest = suited & ~lowered | hand & MAHJONG
    return _runs(STRAIGHT, starts, range(least, most + 1), above, (full, lowest, short, 0))


def stairs(hand: Cards, least: int, most: int, above: Rank = 1) -> list[Combo]:
    """Return the stairs in the same way as `straights`, with a pair for each rank."""
    suited = hand & SUITED
    lowered = (suited | _STARS) - _JADES
    seconds = suited & lowered
    lowered_again = (seconds | _STARS) - _JADES
    full = (lowered_again | seconds) & _STARS
    short = (lowered | suited) & _STARS if hand & PHOENIX else 0
    starts = _starts(full, short, least)
    if not starts:
        return []
    steps = (full, suited ^ seconds & lowered_again, short, suited ^ seconds)
    return _runs(STAIRS, starts, range(least, most + 1), above, steps)


def _starts(full: Cards, short: Cards, length: int) -> Cards:
    """Return the ranks that begin `length` in a row, all full but for one that may be short."""
    if not short and not full & full >> 4 & full >> 4 * (length // 2) & full >> 4 * (length - 1):
        return 0  # most hands end here
    whole, starts = full, full | short
    for shift in range(4, 4 * length, 4):
        starts = starts & full >> shift | whole & short >> shift
        whole &= full >> shift
    return starts


def _runs(kind: Kind, starts: Cards, lengths: range, above: Rank, steps: _Steps) -> list[Combo]:
    full, full_cards, short, short_cards = steps
    found = []
    while starts:
        low = (starts & -starts).bit_length() // 4 + 1
        starts &= starts - 1
        for high in range(max(low + lengths.start - 1, above + 1), min(low + lengths[-1], ACE + 1)):
            span = _UP_TO[high] ^ _UP_TO[low - 1]
            cards, gaps = full_cards & span, span & _STARS & ~full
            if not gaps:
                found.append(Combo(kind, cards.bit_count(), high, cards))
            elif gaps & (gaps - 1) or gaps & ~short:
                break
            places = gaps or span & short
            while places:
                rank = places.bit_length() // 4 + 1
                places &= _UP_TO[rank - 1]
                with_phoenix = cards & ~OF_RANK[rank] | short_cards & OF_RANK[rank] | PHOENIX
                found.append(Combo(kind, with_phoenix.bit_count(), high, with_phoenix, rank))
    return found
