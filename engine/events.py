"""What has happened in a round. Every state and every view is a fold over these."""

from functools import lru_cache
from typing import TypeAlias

from tichu.engine.cards import Card, Cards, Rank
from tichu.engine.rules import Score, Seat
from tichu.engine.values import frozen


@frozen
class CardsDrawn:
    """`cards` is for this seat alone."""

    seat: Seat
    count: int
    cards: Cards = 0


@frozen
class GrandDecided:
    seat: Seat
    called: bool


@frozen
class TichuCalled:
    seat: Seat


@frozen
class Pushed:
    """`cards` is for this seat alone, in the order of `Rules.receivers`."""

    seat: Seat
    cards: tuple[Card, ...] = ()


@frozen
class PushWithdrawn:
    seat: Seat


@frozen
class PickedUp:
    """`cards` is for this seat alone, in the order of `Rules.givers`."""

    seat: Seat
    cards: tuple[Card, ...] = ()


@frozen
class PlayBegan:
    seat: Seat  # holds the MahJong, and leads


@frozen
class CardsPlayed:
    seat: Seat
    cards: Cards
    phoenix_as: Rank | None = None
    wish: Rank | None = None
    dog_to: Seat | None = None


@frozen
class Passed:
    seat: Seat


@frozen
class TrickTaken:
    seat: Seat


@frozen
class DragonWon:
    """The trick stays on the table until this seat gives it away."""

    seat: Seat


@frozen
class DragonGiven:
    seat: Seat
    to: Seat


@frozen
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
    if type(event) is CardsDrawn:
        return _drawn(event.seat, event.count)
    if type(event) is Pushed:
        return _pushed(event.seat)
    return _picked_up(event.seat) if type(event) is PickedUp else event


_drawn, _pushed, _picked_up = (
    lru_cache(128)(CardsDrawn),
    lru_cache(8)(Pushed),
    lru_cache(8)(PickedUp),
)
