"""This module cuts a shuffled deck and draws the hands from it."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from tichu.engine.cards import DECK, Card, Cards
from tichu.engine.rules import Rules, Seat


class Draw(NamedTuple):
    """A `Draw` holds one seat's cards: those seen before Grand Tichu is decided, and the rest."""

    first: Cards
    rest: Cards


Deal: TypeAlias = tuple[Draw, ...]


def cutter(rules: Rules, shuffler: Seat) -> Seat:
    return rules.left_of(shuffler)


def draw(rules: Rules, deck: Sequence[Card], shuffler: Seat = 0, cut: int = 0) -> Deal:
    """Move the top `cut` cards to the bottom, then draw clockwise, against the order of play."""
    deck = [*deck[cut:], *deck[:cut]]
    piles = (deck[(shuffler - seat) % rules.seats :: rules.seats] for seat in range(rules.seats))
    return tuple(
        Draw(sum(pile[: rules.first_draw]), sum(pile[rules.first_draw :])) for pile in piles
    )


def random_deal(rules: Rules, rng: Random) -> Deal:
    """Return a deal for practice and measurement. Games between people use the fair deal."""
    deck = list(DECK)
    rng.shuffle(deck)
    return draw(rules, deck)
