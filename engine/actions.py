"""This module defines the actions, which are what a seat can ask to do.

The classes are final so that mypy can check a chain of `type(action) is ...` tests for
exhaustiveness. Such tests are quicker than `isinstance` or `match`.
"""

from functools import lru_cache
from typing import TypeAlias, final

from tichu.engine.cards import Card, Cards, Rank
from tichu.engine.combos import Combo
from tichu.engine.rules import Seat
from tichu.engine.values import frozen


@final
@frozen
class DecideGrand:
    """The seat calls or declines Grand Tichu, and then gets the rest of its cards."""

    call: bool


@final
@frozen
class CallTichu:
    """The seat calls Tichu."""


@final
@frozen
class Push:
    """The seat offers its cards for the exchange."""

    cards: tuple[Card, ...]  # in the order of `Rules.receivers`


@final
@frozen
class WithdrawPush:
    """The seat takes its push back, which it may do until everyone has pushed."""


@final
@frozen
class Play:
    """The seat lays cards on the table, in turn or as a bomb."""

    cards: Cards
    phoenix_as: Rank | None = None  # None means the higher rank, where two are possible
    wish: Rank | None = None
    dog_to: Seat | None = None  # only where the Dog's player picks the partner

    @staticmethod
    @lru_cache(maxsize=4096)
    def of(combo: Combo, wish: Rank | None = None, dog_to: Seat | None = None) -> "Play":
        """Return the action that lays this combination."""
        return Play(combo.cards, combo.phoenix_as, wish, dog_to)


@final
@frozen
class Pass:
    """The seat passes its turn."""


@final
@frozen
class CloseTrick:
    """The winner takes the trick. The host sends this for them once the time for bombs is over."""


@final
@frozen
class GiveDragon:
    """The seat gives the trick that its Dragon won to an opponent."""

    to: Seat


Action: TypeAlias = (
    DecideGrand | CallTichu | Push | WithdrawPush | Play | Pass | CloseTrick | GiveDragon
)

PASS = Pass()
