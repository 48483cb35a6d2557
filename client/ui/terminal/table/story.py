"""What the table remembers of a round: its last tricks, and its great moments."""

from collections.abc import Sequence
from typing import TypeGuard

from tichu.client.text.cards import call_words
from tichu.client.text.events import event_words, narrate
from tichu.client.text.language import _, current_language
from tichu.client.ui.terminal.table.scene import Scene
from tichu.engine.board import Board, Phase
from tichu.engine.events import (
    CardsPlayed,
    DragonGiven,
    Event,
    GrandDecided,
    TichuCalled,
    TrickTaken,
)
from tichu.engine.values import frozen

MOMENT_SECONDS = 3.0


@frozen
class Moment:
    word: str  # in tall letters
    sentence: str
    ink: str
    until: float


class Story:
    def __init__(self) -> None:
        self.lines: list[tuple[Event, str]] = []
        self.moment: Moment | None = None
        self._told: Board | None = None  # as far as the lines go
        self._teller: object = None

    def follow(self, scene: Scene, now: float) -> None:
        board, teller = (
            scene.board,
            (tuple(scene.names), scene.me, scene.board.rules, current_language()),
        )
        if self.moment and now >= self.moment.until:
            self.moment = None
        told = self._told
        if told is None or teller != self._teller or board.log[: len(told.log)] != told.log:
            self._told, self._teller, self.moment = board.copy(), teller, None
            self.lines = narrate(board, scene.names, scene.me)
            return
        for event in board.log[len(told.log) :]:
            if line := event_words(event, told, scene.names, scene.me):
                self.lines.append((event, line))
            told.apply(event)
            self.moment = _moment_of(event, line, told, scene, now + MOMENT_SECONDS) or self.moment

    @property
    def last_trick_words(self) -> str:
        return next((line for event, line in reversed(self.lines) if ends_trick(event)), "")

    def remembered(self, scene: Scene) -> list[tuple[Event, str]]:
        """This trick and the last, as at a real table, unless more may be looked up."""
        if scene.tracker or scene.open_hands or scene.board.phase is Phase.OVER:
            return self.lines
        ends = [place for place, (event, _line) in enumerate(self.lines) if ends_trick(event)]
        return self.lines[ends[-2] + 1 :] if len(ends) > 1 else self.lines


def _moment_of(event: Event, line: str, board: Board, scene: Scene, until: float) -> Moment | None:
    """`board` is as the event left it."""
    if is_call(event):
        return Moment(call_words(board.calls[event.seat]) + "!", line, "call", until)
    if isinstance(event, CardsPlayed) and board.out == [event.seat] and board.calls[event.seat]:
        call = board.calls[event.seat]
        made = _("{call} made by {name}!").format(
            call=call_words(call), name=scene.names[event.seat]
        )
        return Moment(f"+{call.value}", made, "made", until)
    return None


def is_call(event: Event) -> TypeGuard[TichuCalled | GrandDecided]:
    return isinstance(event, TichuCalled) or (isinstance(event, GrandDecided) and event.called)


def ends_trick(event: Event) -> bool:
    return isinstance(event, TrickTaken | DragonGiven)


def this_trick(board: Board) -> Sequence[Event]:
    ends = (place for place in reversed(range(len(board.log))) if ends_trick(board.log[place]))
    return board.log[next(ends, -1) + 1 :]
