"""This module defines the events, which record what has happened in a round.

Every board and view is built by applying events in order. The classes are final for the same reason
as those in `actions`.
"""

from functools import lru_cache
from typing import TypeAlias, assert_never, final

from tichu.engine.cards import Card, Cards, Rank
from tichu.engine.rules import Score, Seat
from tichu.engine.values import frozen


@final
@frozen
class CardsDrawn:
    """A seat drew cards. Only that seat may see `cards`."""

    seat: Seat
    count: int
    cards: Cards = 0


@final
@frozen
class GrandDecided:
    """A seat called or declined Grand Tichu."""

    seat: Seat
    called: bool


@final
@frozen
class TichuCalled:
    """A seat called Tichu."""

    seat: Seat


@final
@frozen
class Pushed:
    """A seat pushed. Only it may see `cards`, which are in the order of `Rules.receivers`."""

    seat: Seat
    cards: tuple[Card, ...] = ()


@final
@frozen
class PushWithdrawn:
    """A seat took its push back."""

    seat: Seat


@final
@frozen
class PickedUp:
    """A seat got the cards pushed to it. Only it may see them, in the order of `Rules.givers`."""

    seat: Seat
    cards: tuple[Card, ...] = ()


@final
@frozen
class PlayBegan:
    """The exchange ended, and the first trick can be led."""

    seat: Seat  # holds the MahJong, and leads


@final
@frozen
class CardsPlayed:
    """A seat laid cards on the table."""

    seat: Seat
    cards: Cards
    phoenix_as: Rank | None = None
    wish: Rank | None = None
    dog_to: Seat | None = None


@final
@frozen
class Passed:
    """A seat passed its turn."""

    seat: Seat


@final
@frozen
class TrickTaken:
    """A seat took the trick."""

    seat: Seat


@final
@frozen
class DragonWon:
    """A seat won the trick with the Dragon. It stays on the table until it is given away."""

    seat: Seat


@final
@frozen
class DragonGiven:
    """A seat gave the Dragon's trick to an opponent."""

    seat: Seat
    to: Seat


@final
@frozen
class RoundEnded:
    """The round ended with this score."""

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
    """Return the part of an event that everyone may see."""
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
