"""What has happened in a round. Every state and every view is a fold over these."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from tichu.engine.cards import Card, Cards, Rank
from tichu.engine.rules import Score, Seat


@dataclass(frozen=True, slots=True)
class CardsDrawn:
    """`cards` is for this seat alone."""

    seat: Seat
    count: int
    cards: Cards = 0


@dataclass(frozen=True, slots=True)
class GrandDecided:
    seat: Seat
    called: bool


@dataclass(frozen=True, slots=True)
class TichuCalled:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Pushed:
    """`cards` is for this seat alone, in the order of `Rules.receivers`."""

    seat: Seat
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class PushWithdrawn:
    seat: Seat


@dataclass(frozen=True, slots=True)
class PickedUp:
    """`cards` is for this seat alone, in the order of `Rules.givers`."""

    seat: Seat
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class PlayBegan:
    seat: Seat  # holds the MahJong, and leads


@dataclass(frozen=True, slots=True)
class CardsPlayed:
    seat: Seat
    cards: Cards
    phoenix_as: Rank | None = None
    wish: Rank | None = None
    dog_to: Seat | None = None


@dataclass(frozen=True, slots=True)
class Passed:
    seat: Seat


@dataclass(frozen=True, slots=True)
class TrickTaken:
    seat: Seat


@dataclass(frozen=True, slots=True)
class DragonWon:
    """The trick stays on the table until this seat gives it away."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class DragonGiven:
    seat: Seat
    to: Seat


@dataclass(frozen=True, slots=True)
class RoundEnded:
    score: Score


PrivateEvent: TypeAlias = CardsDrawn | Pushed | PickedUp
Event: TypeAlias = (
    PrivateEvent
    | GrandDecided
    | TichuCalled
    | PushWithdrawn
    | PlayBegan
    | CardsPlayed
    | Passed
    | TrickTaken
    | DragonWon
    | DragonGiven
    | RoundEnded
)


def public(event: Event) -> Event:
    """The part of an event that everyone may see."""
    if isinstance(event, CardsDrawn):
        return shared(CardsDrawn, event.seat, event.count)
    if isinstance(event, Pushed):
        return shared(Pushed, event.seat)
    if isinstance(event, PickedUp):
        return shared(PickedUp, event.seat)
    return event


@lru_cache(maxsize=4096)
def shared(kind: Callable[..., Event], *fields: int | None) -> Event:
    """A public event. The same few recur, and finding a frozen object beats building it."""
    return kind(*fields)
