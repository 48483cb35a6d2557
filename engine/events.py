"""What has happened in a round. Every state and every view is a fold over these."""

from functools import lru_cache
from typing import TypeAlias, assert_never, final

from tichu.engine.cards import Card, Cards, Rank
from tichu.engine.rules import Score, Seat
from tichu.engine.values import frozen


@final
@frozen
class CardsDrawn:
    """`cards` is for this seat alone."""

    seat: Seat
    count: int
    cards: Cards = 0


@final
@frozen
class GrandDecided:
    seat: Seat
    called: bool


@final
@frozen
class TichuCalled:
    seat: Seat


@final
@frozen
class Pushed:
    """`cards` is for this seat alone, in the order of `Rules.receivers`."""

    seat: Seat
    cards: tuple[Card, ...] = ()


@final
@frozen
class PushWithdrawn:
    seat: Seat


@final
@frozen
class PickedUp:
    """`cards` is for this seat alone, in the order of `Rules.givers`."""

    seat: Seat
    cards: tuple[Card, ...] = ()


@final
@frozen
class PlayBegan:
    seat: Seat  # holds the MahJong, and leads


@final
@frozen
class CardsPlayed:
    seat: Seat
    cards: Cards
    phoenix_as: Rank | None = None
    wish: Rank | None = None
    dog_to: Seat | None = None


@final
@frozen
class Passed:
    seat: Seat


@final
@frozen
class TrickTaken:
    seat: Seat


@final
@frozen
class DragonWon:
    """The trick stays on the table until this seat gives it away."""

    seat: Seat


@final
@frozen
class DragonGiven:
    seat: Seat
    to: Seat


@final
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

# These are listed apart from `Event`, so that a new event is never made public by default.
_WHOLLY_PUBLIC = (
    GrandDecided,
    PlayBegan,
    RoundEnded,
    Passed,
    CardsPlayed,
    TrickTaken,
    DragonWon,
    DragonGiven,
    TichuCalled,
    PushWithdrawn,
)


def public(event: Event) -> Event:
    """The part of an event that everyone may see."""
    if type(event) is CardsDrawn:
        return _drawn(event.seat, event.count)
    if type(event) is Pushed:
        return _pushed(event.seat)
    if type(event) is PickedUp:
        return _picked_up(event.seat)
    if isinstance(event, _WHOLLY_PUBLIC):
        return event
    assert_never(event)


# The same few public parts recur, and a cache is quicker than building them.
_drawn, _pushed, _picked_up = (
    lru_cache(128)(CardsDrawn),
    lru_cache(8)(Pushed),
    lru_cache(8)(PickedUp),
)
