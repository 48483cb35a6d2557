"""This module keeps the latest moves of a round, so that the round can go back to before one."""

from collections.abc import Sequence

from tichu.engine.combos import Combo
from tichu.engine.events import CardsDrawn, Event, PickedUp
from tichu.engine.round import Round
from tichu.engine.rules import Seat
from tichu.engine.values import frozen
from tichu.protocol.game.facts import By, Moved


@frozen
class StandingMove:
    """A `StandingMove` is a move of the round in play that has not been taken back."""

    at: int  # the index of its entry
    seat: Seat
    by: By
    event: Event  # the move itself, without its consequences
    events_before: int  # how many events the round had until then
    top: Combo | None  # the play to beat after it


class StandingMoves:
    """`StandingMoves` lists the moves since anyone was last shown a hidden card.

    Nobody can forget the cards that they drew or picked up, so no take-back goes further.
    """

    def __init__(self, round_: Round) -> None:
        self.moves: list[StandingMove] = []
        self._start = round_.copy()

    def note(self, fact: Moved, at: int, after: Round) -> None:
        """Add a move that has just been applied to the round."""
        if _shows_hidden_cards(fact.events):
            self.moves, self._start = [], after.copy()
        else:
            before = len(after.events) - len(fact.events)
            move = StandingMove(at, fact.seat, fact.by, fact.events[0], before, after.board.top)
            self.moves.append(move)

    def go_back(self, move: StandingMove, round_: Round) -> Round:
        """Drop this move and all later ones, and return the round as it stood before them."""
        del self.moves[self.moves.index(move) :]
        earlier = self._start.copy()
        for event in round_.events[len(earlier.events) : move.events_before]:
            earlier.fold(event)
        return earlier


def _shows_hidden_cards(events: Sequence[Event]) -> bool:
    return any(isinstance(event, CardsDrawn | PickedUp) for event in events)
