"""What a seat can ask to do."""

from functools import lru_cache
from typing import TypeAlias, final

from tichu.engine.cards import Card, Cards, Rank
from tichu.engine.combos import Combo
from tichu.engine.rules import Seat
from tichu.engine.values import frozen


@final
@frozen
class DecideGrand:
    call: bool


@final
@frozen
class CallTichu:
    pass


@final
@frozen
class Push:
    cards: tuple[Card, ...]  # in the order of `Rules.receivers`


@final
@frozen
class WithdrawPush:
    pass


@final
@frozen
class Play:
    cards: Cards
    phoenix_as: Rank | None = None  # None takes the higher reading
    wish: Rank | None = None
    dog_to: Seat | None = None  # only where the Dog's player picks the partner

    @staticmethod
    @lru_cache(maxsize=4096)
    def of(combo: Combo, wish: Rank | None = None, dog_to: Seat | None = None) -> "Play":
        return Play(combo.cards, combo.phoenix_as, wish, dog_to)


@final
@frozen
class Pass:
    pass


@final
@frozen
class CloseTrick:
    """Sent by the table in the winner's name, once the time for bombs is over."""


@final
@frozen
class GiveDragon:
    to: Seat


Action: TypeAlias = (
    DecideGrand | CallTichu | Push | WithdrawPush | Play | Pass | CloseTrick | GiveDragon
)

PASS = Pass()
