"""All that the table shows, as a plain value: a live game, a lesson and a replay each make one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from typing import TypeAlias

from tichu.client.text.language import _
from tichu.client.ui.terminal.canvas import Callback, Span
from tichu.engine.actions import Action
from tichu.engine.board import Board
from tichu.engine.cards import Cards
from tichu.engine.rules import Score, Seat
from tichu.engine.values import frozen
from tichu.engine.view import View

Hinter: TypeAlias = Callable[[View], tuple[Action | None, str]]  # a move, and its reason


@frozen
class Caption:
    """A panel above the table. At 80 x 24 it holds a title and five lines of 76 cells."""

    title: str
    text: str
    ink: str = "accent"  # of the title; also "good" and "bad"


@frozen
class Scene:
    board: Board
    names: Sequence[str]
    view: View | None = None  # the seat at the bottom; None for a spectator
    open_hands: Sequence[Cards] | None = None
    caption: Caption | None = None
    heading: str = ""  # "round 4"
    badge: Span = ("", "")  # at the top right: "deal checked"
    remarks: Mapping[Seat, Span] = field(default_factory=dict)  # under a name: "away"
    scores: Sequence[Score] = ()  # of the rounds before this one
    chat: Sequence[tuple[str, str]] = ()  # who said what
    status: str = ""  # "The table is held"
    seconds_left: int | None = None  # on the turn timer
    waiting: bool = False  # a move is on its way, so no other can be made
    tracker: bool = False  # whether the cards still out, and the whole log, may be shown
    hint: Hinter | None = None
    hold: Callback | None = None  # stops the table for a moment, to think about a bomb

    @property
    def me(self) -> Seat | None:
        return None if self.view is None else self.view.seat

    @property
    def bottom(self) -> Seat:
        return self.me or 0

    @property
    def teams(self) -> tuple[int, int]:
        """Ours first."""
        ours = self.board.rules.team_of(self.bottom)
        return ours, 1 - ours

    def team_ink(self, team: int) -> str:
        return "us" if team == self.teams[0] else "them"

    def seat_ink(self, seat: Seat) -> str:
        return self.team_ink(self.board.rules.team_of(seat))

    def team_name(self, team: int) -> str:
        if self.view is not None:
            return _("We") if team == self.teams[0] else _("They")
        return self.team_members(team)

    def team_members(self, team: int) -> str:
        rules = self.board.rules
        return " & ".join(name for s, name in enumerate(self.names) if rules.team_of(s) == team)
