"""Straights and stairs, found by arithmetic on all of a hand's ranks at once.

A rank's four suits are neighbouring bits, with the Star on top, and the next rank is four bits up.
The MahJong lies where the Star of rank 1 would.
"""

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
from tichu.engine.combos import STRAIGHT, Combo, Kind

_JADES, _STARS = OF_SUIT[0], OF_SUIT[-1]
_UP_TO = [union(OF_RANK[: rank + 1]) for rank in range(ACE + 1)]


def runs(hand: Cards, kind: Kind, least: int, most: int, above: Rank = 1) -> list[Combo]:
    """The runs of `least` to `most` ranks that end higher than `above`, in the lowest suits held."""
    suited = hand & SUITED
    # Subtracting a Jade clears the lowest card of each rank; the Star stops it borrowing further.
    seconds = suited & (suited | _STARS) - _JADES
    if kind is STRAIGHT:
        full, short = _ranks(suited) | hand & MAHJONG, _STARS
    else:
        full, short = _ranks(seconds), _ranks(suited)
    short = short if hand & PHOENIX else 0
    starts = _starts(full, short, least)
    if not starts:
        return []
    if kind is STRAIGHT:
        width, steps, beside_phoenix = 1, suited ^ seconds | hand & MAHJONG, 0
    else:
        thirds = seconds & (seconds | _STARS) - _JADES
        width, steps, beside_phoenix = 2, suited ^ thirds, suited ^ seconds
    found = []
    while starts:
        low = (starts & -starts).bit_length() // 4 + 1
        starts &= starts - 1
        for high in range(max(low + least - 1, above + 1), min(low + most, ACE + 1)):
            span, size = _UP_TO[high] ^ _UP_TO[low - 1], width * (high - low + 1)
            cards, gaps = steps & span, span & _STARS & ~full
            if gaps & (gaps - 1) or gaps & ~short:
                break
            if not gaps:
                found.append(Combo(kind, size, high, cards))
            for rank in range(high, low - 1, -1) if short else ():
                place = OF_RANK[rank]
                if place & (gaps or short):
                    rest = cards & ~place | beside_phoenix & place
                    found.append(Combo(kind, size, high, rest | PHOENIX, rank))
    return found


def _ranks(cards: Cards) -> Cards:
    """The Star of each rank among these cards."""
    return ((cards | _STARS) - _JADES | cards) & _STARS


def _starts(full: Cards, short: Cards, length: int) -> Cards:
    """The ranks that begin `length` in a row, all of them full but for one that may be short."""
    whole, starts = full, full | short
    for shift in range(4, 4 * length, 4):
        starts = starts & full >> shift | whole & short >> shift
        if not starts:
            break
        whole &= full >> shift
    return starts
