"""What a seat can ask to do."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from tichu.engine.cards import Card, Cards, Rank
from tichu.engine.combos import Combo
from tichu.engine.rules import Seat


@dataclass(frozen=True, slots=True)
class DecideGrand:
    call: bool


@dataclass(frozen=True, slots=True)
class CallTichu:
    pass


@dataclass(frozen=True, slots=True)
class Push:
    cards: tuple[Card, ...]  # in the order of `Rules.receivers`


@dataclass(frozen=True, slots=True)
class WithdrawPush:
    pass


@dataclass(frozen=True, slots=True)
class Play:
    cards: Cards
    phoenix_as: Rank | None = None  # None takes the higher reading
    wish: Rank | None = None
    dog_to: Seat | None = None  # only where the Dog's player picks the partner

    @staticmethod
    @lru_cache(maxsize=4096)
    def of(combo: Combo, wish: Rank | None = None, dog_to: Seat | None = None) -> "Play":
        return Play(combo.cards, combo.phoenix_as, wish, dog_to)


@dataclass(frozen=True, slots=True)
class Pass:
    pass


@dataclass(frozen=True, slots=True)
class CloseTrick:
    """Sent by the table in the winner's name, once the time for bombs is over."""


@dataclass(frozen=True, slots=True)
class GiveDragon:
    to: Seat


Action: TypeAlias = (
    DecideGrand | CallTichu | Push | WithdrawPush | Play | Pass | CloseTrick | GiveDragon
)

PASS = Pass()
