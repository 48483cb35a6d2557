"""This module defines what one seat knows of a round."""

from dataclasses import dataclass, replace
from typing import assert_never

from tichu.engine.board import Board, Phase
from tichu.engine.cards import Card, Cards, Rank
from tichu.engine.combos import Combo
from tichu.engine.events import (
    CardsDrawn,
    CardsPlayed,
    DragonGiven,
    DragonWon,
    Event,
    GrandDecided,
    Passed,
    PickedUp,
    PlayBegan,
    Pushed,
    PushWithdrawn,
    RoundEnded,
    TichuCalled,
    TrickTaken,
)
from tichu.engine.rules import TICHU, Seat

_HAND_UNCHANGED = (
    PlayBegan,
    Passed,
    TrickTaken,
    GrandDecided,
    TichuCalled,
    DragonWon,
    DragonGiven,
    RoundEnded,
)


@dataclass(slots=True)
class View:
    """A `View` is the public board together with one seat's own cards."""

    board: Board
    seat: Seat
    hand: Cards = 0  # pushed cards stay in it until all have pushed
    gave: tuple[Card, ...] = ()  # in the order of `Rules.receivers`
    got: tuple[Card, ...] = ()  # in the order of `Rules.givers`

    def copy(self) -> "View":
        return replace(self, board=self.board.copy())

    def note(self, event: Event) -> None:
        """Update the hand for an event of this seat.

        Views share their board, so the caller applies the event to that separately.
        """
        if type(event) is CardsPlayed:
            self.hand &= ~event.cards
        elif type(event) is CardsDrawn:
            self.hand |= event.cards
        elif type(event) is Pushed:
            self.gave = event.cards
        elif type(event) is PushWithdrawn:
            self.gave = ()
        elif type(event) is PickedUp:
            self.got = event.cards
            self.hand = self.hand & ~sum(self.gave) | sum(self.got)
        elif not isinstance(event, _HAND_UNCHANGED):
            assert_never(event)


def position(hand: Cards, top: Combo | None = None, wish: Rank | None = None) -> View:
    """Return the view of a hand on turn that knows only the play to beat and the wish."""
    board = Board(TICHU)
    board.phase, board.top, board.wish = Phase.PLAY, top, wish
    return View(board, board.turn, hand)
