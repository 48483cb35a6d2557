"""What the table remembers of a round: its last tricks, and its great moments."""

from collections.abc import Sequence
from dataclasses import dataclass

from tichu.client.screens.table.scene import Scene
from tichu.client.words.cards import call_words
from tichu.client.words.events import narrate
from tichu.client.words.language import _
from tichu.engine.board import Board, Call, Phase
from tichu.engine.events import (
    CardsPlayed,
    DragonGiven,
    Event,
    GrandDecided,
    TichuCalled,
    TrickTaken,
)

MOMENT_SECONDS = 3.0


@dataclass(frozen=True, slots=True)
class Moment:
    word: str  # in tall letters
    sentence: str
    ink: str
    until: float


class Story:
    def __init__(self) -> None:
        self.lines: list[tuple[Event, str]] = []
        self.moment: Moment | None = None
        self._log: list[Event] = []
        self._teller: object = None

    def follow(self, scene: Scene, now: float) -> None:
        board, teller = scene.board, (tuple(scene.names), scene.me)
        if self.moment and now >= self.moment.until:
            self.moment = None
        if board.log == self._log and teller == self._teller:
            return
        goes_on = self._teller is not None and board.log[: len(self._log)] == self._log
        news = board.log[len(self._log) :] if goes_on else []
        self._log, self._teller = board.log.copy(), teller
        self.lines = narrate(board, scene.names, scene.me)
        self.moment = self.moment if goes_on else None
        for event in news:
            self.moment = self._moment_of(event, scene, now + MOMENT_SECONDS) or self.moment

    def remembered(self, scene: Scene) -> list[tuple[Event, str]]:
        """This trick and the last, as at a real table, unless more may be looked up."""
        if scene.tracker or scene.open_hands or scene.board.phase is Phase.OVER:
            return self.lines
        ends = [place for place, (event, _line) in enumerate(self.lines) if ends_trick(event)]
        return self.lines[ends[-2] + 1 :] if len(ends) > 1 else self.lines

    def _moment_of(self, event: Event, scene: Scene, until: float) -> Moment | None:
        board = scene.board
        if isinstance(event, TichuCalled) or (isinstance(event, GrandDecided) and event.called):
            sentence = next(line for told, line in self.lines if told == event)
            return Moment(call_words(board.calls[event.seat]) + "!", sentence, "call", until)
        if isinstance(event, CardsPlayed) and board.out == [event.seat]:
            call = board.calls[event.seat]
            if call is not Call.NONE:
                sentence = _("{call} made by {name}!").format(
                    call=call_words(call), name=scene.names[event.seat]
                )
                return Moment(f"+{call.value}", sentence, "made", until)
        return None


def ends_trick(event: Event) -> bool:
    return isinstance(event, TrickTaken | DragonGiven)


def this_trick(board: Board) -> Sequence[Event]:
    ends = (place for place in reversed(range(len(board.log))) if ends_trick(board.log[place]))
    return board.log[next(ends, -1) + 1 :]
