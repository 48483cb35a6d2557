"""This module keeps the log of a round in words, and notices its highlights."""

from collections.abc import Sequence
from operator import itemgetter
from typing import TypeGuard

from tichu.client.model.styled_text import Span
from tichu.client.model.table_snapshot import TableSnapshot
from tichu.client.text.cards import call_words
from tichu.client.text.events import event_words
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
from tichu.protocol.text.language import _, current_language

HIGHLIGHT_SECONDS = 3.0


@frozen
class Highlight:
    """A `Highlight` celebrates a call, or a call that was made, for a few seconds."""

    word: str
    sentence: str
    tone: str


class TrickHistory:
    """A `TrickHistory` has a sentence for each event of the round, as the viewer may know it."""

    def __init__(self, snapshot: TableSnapshot) -> None:
        self.snapshot = snapshot
        self.highlight: Highlight | None = None
        self.highlight_until = 0.0
        self._lines: list[tuple[int, Event, str]] = []  # each with its place in the board's log
        self._told = snapshot.board  # the board as far as the lines go
        self._wording: object = None  # all that the lines depend on, besides the events

    def update(self, snapshot: TableSnapshot, now: float) -> None:
        self.snapshot, board, told = snapshot, snapshot.board, self._told
        wording = tuple(snapshot.names), snapshot.me, board.rules, current_language()
        if now >= self.highlight_until:
            self.highlight = None
        if retold := wording != self._wording or board.log[: len(told.log)] != told.log:
            told = self._told = Board(board.rules, board.totals)
            self._lines, self._wording, self.highlight = [], wording, None
        for place, event in enumerate(board.log[len(told.log) :], len(told.log)):
            if line := event_words(event, told, snapshot.names, snapshot.me):
                self._lines.append((place, event, line))
            told.apply(event)
            if not retold and (highlight := _highlight_of(event, line, told, snapshot.names)):
                self.highlight, self.highlight_until = highlight, now + HIGHLIGHT_SECONDS

    @property
    def last_trick_words(self) -> str:
        return next((line for _at, event, line in reversed(self._lines) if _ends_trick(event)), "")

    def log(self) -> list[Span]:
        """Return this trick and the last, as at a real table, unless more may be looked up.

        The sentence that ends a trick has the tone "bold".
        """
        snapshot, start = self.snapshot, 0
        if not (snapshot.tracker or snapshot.open_hands or snapshot.board.phase is Phase.OVER):
            ends = [place for place, event, _line in self._lines if _ends_trick(event)]
            start = ends[-2] + 1 if len(ends) > 1 else 0
        lines = [(place, line, "accent") for place, line in snapshot.take_backs]
        lines += [(place, line, _tone_of(event)) for place, event, line in self._lines]
        return [(line, tone) for at, line, tone in sorted(lines, key=itemgetter(0)) if at >= start]


def this_trick(board: Board) -> Sequence[Event]:
    ends = (place for place in reversed(range(len(board.log))) if _ends_trick(board.log[place]))
    return board.log[next(ends, -1) + 1 :]


def _highlight_of(event: Event, line: str, after: Board, names: Sequence[str]) -> Highlight | None:
    if _is_call(event):
        return Highlight(call_words(after.calls[event.seat]) + "!", line, "call")
    first_out = isinstance(event, CardsPlayed) and after.out == [event.seat]
    if first_out and (call := after.calls[after.out[0]]):
        made = _("{call} made by {name}!").format(call=call_words(call), name=names[after.out[0]])
        return Highlight(f"+{call.value}", made, "made")
    return None


def _tone_of(event: Event) -> str:
    if isinstance(event, CardsPlayed):
        return ""
    return "bold" if _ends_trick(event) else "accent" if _is_call(event) else "dim"


def _is_call(event: Event) -> TypeGuard[TichuCalled | GrandDecided]:
    return isinstance(event, TichuCalled) or (isinstance(event, GrandDecided) and event.called)


def _ends_trick(event: Event) -> bool:
    return isinstance(event, TrickTaken | DragonGiven)
