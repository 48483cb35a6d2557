"""From a shuffled deck to hands: the cut and the draw."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from tichu.engine.cards import DECK, Card, Cards
from tichu.engine.rules import Rules, Seat


class Draw(NamedTuple):
    """One seat's cards: those seen before Grand Tichu is decided, and those after."""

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
    """A deal for practice and measurement. Games between people use the fair deal."""
    deck = list(DECK)
    rng.shuffle(deck)
    return draw(rules, deck)
