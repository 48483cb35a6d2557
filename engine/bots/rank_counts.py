"""This module packs a hand's count of each rank into one integer, leaving out the suits.

Laying cards is then a subtraction. The packed counts have four bits for each rank from the MahJong
to the Ace, and then one bit each for the Dog, the Phoenix and the Dragon.
"""

from typing import Any

DOG_RANK, PHOENIX_RANK, DRAGON_RANK = 0, 15, 16
SHIFTS = (56, *range(0, 56, 4), 57, 58)  # by rank
DOG, MAHJONG, PHOENIX, DRAGON = (
    1 << SHIFTS[rank] for rank in (DOG_RANK, 1, PHOENIX_RANK, DRAGON_RANK)
)
EVERY_RANK = sum(1 << shift for shift in SHIFTS[1:15])
_SUITED = (1 << 52) - 1


def packed_counts(hands: Any) -> Any:
    """Return the packed counts of a set of cards, or of each set in a numpy array."""
    suited = hands >> 2 & _SUITED
    counts = sum(suited >> suit & EVERY_RANK for suit in range(4))
    return counts << 4 | hands >> 1 & 1 | (hands & 1) << 56 | hands >> 54 << 57
