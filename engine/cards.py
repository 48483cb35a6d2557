"""This module defines the 56 cards. A card is one bit of an integer, and a set is a sum of bits.

From the lowest bit up come the Dog, the MahJong, the 2s to the Aces in four suits, the Phoenix and
the Dragon. So `hand & DOG` tests for the Dog, and cards sort as a player would sort them.
"""

from collections.abc import Iterable
from typing import TypeAlias

Card: TypeAlias = int
Cards: TypeAlias = int
Rank: TypeAlias = int

JACK, QUEEN, KING, ACE = 11, 12, 13, 14
RANKS = range(2, ACE + 1)
SUITS = "gkbr"  # Jade is green, Sword black, Pagoda blue, Star red

DECK: tuple[Card, ...] = tuple(1 << number for number in range(56))
ALL_CARDS: Cards = sum(DECK)
DOG, MAHJONG, PHOENIX, DRAGON = DECK[0], DECK[1], DECK[54], DECK[55]
SPECIALS: Cards = DOG | MAHJONG | PHOENIX | DRAGON
SUITED: Cards = ALL_CARDS & ~SPECIALS

# The cards of each rank. The Dog is 0 and the MahJong 1. The Phoenix and the Dragon have 15 and 16,
# which put them last in a hand.
OF_RANK: tuple[Cards, ...] = (
    DOG,
    MAHJONG,
    *(0b1111 << (4 * rank - 6) for rank in RANKS),
    PHOENIX,
    DRAGON,
)
OF_SUIT: tuple[Cards, ...] = tuple(sum(DECK[2 + suit : 54 : 4]) for suit in range(len(SUITS)))

_RANK_OF = {card: rank for rank, cards in enumerate(OF_RANK) for card in DECK if card & cards}
_FACES = {JACK: "J", QUEEN: "Q", KING: "K", ACE: "A"}
_SPECIAL_NAMES = {DOG: "Dog", MAHJONG: "MahJong", PHOENIX: "Phoenix", DRAGON: "Dragon"}


def card_of(rank: Rank, suit: int) -> Card:
    return OF_RANK[rank] & OF_SUIT[suit]


def rank_of(card: Card) -> Rank:
    return _RANK_OF[card]


def suit_of(card: Card) -> int | None:
    """Return an index into SUITS, or None for the four special cards."""
    return None if card & SPECIALS else (card.bit_length() - 3) % 4


def is_card(value: int) -> bool:
    return value in _RANK_OF


def each(cards: Cards) -> list[Card]:
    """Return the single cards of a set, lowest first."""
    found = []
    while cards:
        lowest = cards & -cards
        found.append(lowest)
        cards ^= lowest
    return found


def union(sets: Iterable[Cards]) -> Cards:
    together = 0
    for cards in sets:
        together |= cards
    return together


def points(cards: Cards) -> int:
    return (
        5 * (cards & OF_RANK[5]).bit_count()
        + 10 * (cards & (OF_RANK[10] | OF_RANK[KING])).bit_count()
        + (25 if cards & DRAGON else 0)
        - (25 if cards & PHOENIX else 0)
    )


def rank_name(rank: Rank) -> str:
    return _FACES.get(rank, str(rank))


def name(card: Card) -> str:
    """Return a card's short name, such as `10r`, `Kk` or `Phoenix`."""
    suit = suit_of(card)
    return _SPECIAL_NAMES[card] if suit is None else rank_name(rank_of(card)) + SUITS[suit]


def names(cards: Cards) -> str:
    return " ".join(map(name, each(cards)))


_BY_NAME = {name(card): card for card in DECK}


def named(text: str) -> Cards:
    """Parse the output of `names`. An unknown word raises KeyError."""
    return union(_BY_NAME[word] for word in text.split())
