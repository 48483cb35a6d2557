"""The bots at one table: what they have been asked, and when they may answer.

Each pause is drawn before the bot has looked at its cards, so it says nothing about them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from random import Random

from tichu.engine.actions import Action
from tichu.engine.bots import bot
from tichu.engine.defaults import must_pass, timeout_action
from tichu.engine.legality import refusal
from tichu.engine.round import Round
from tichu.engine.rules import Seat
from tichu.host.game.referee import PendingMove
from tichu.host.outbox import BotRequest
from tichu.host.state import HostState
from tichu.protocol.game.facts import By
from tichu.protocol.game.state import Game


@dataclass(slots=True)
class _Thought:
    ticket: int
    due: float
    action: Action | None = None


class BotSeats:
    def __init__(self, room: HostState, game: Game) -> None:
        self._room, self._game = room, game
        self._tickets = count()
        self._thoughts: dict[Seat, _Thought] = {}
        self._situation = -1
        self._considered = -1

    def forget(self, seat: Seat) -> None:
        self._thoughts.pop(seat, None)

    def ask(self, round_: Round) -> None:
        """Set every bot thinking that has something to decide."""
        game, board = self._game, round_.board
        if self._situation != game.changed_at:
            self._situation, self._thoughts = game.changed_at, {}
        awaited = [] if must_pass(board) else board.awaited()
        news, self._considered = self._considered != game.length, game.length
        for seat, player in enumerate(game.players):
            if player.bot is None:
                self.forget(seat)
            elif seat in self._thoughts:
                continue
            elif seat in awaited:
                self._ask_for_choice(round_, seat, player.bot)
            elif news and board.top and not board.finished:
                self._ask_for_interjection(round_, seat, player.bot)

    def answer(self, question: BotRequest, action: Action | None) -> None:
        """None, or an action that is not allowed, means that the bot has failed."""
        thought = self._thoughts.get(question.seat)
        if thought and thought.ticket == question.ticket:
            failed = action is None or refusal(question.view, action)
            thought.action = timeout_action(question.view) if failed else action

    def moves(self) -> Iterator[tuple[float, PendingMove]]:
        for seat, thought in self._thoughts.items():
            if thought.action is not None:
                yield thought.due, PendingMove(seat, thought.action, By.BOT)

    def _ask_for_choice(self, round_: Round, seat: Seat, level: str) -> None:
        room = self._room
        thought = self._thoughts[seat] = self._thought(room.setup.pace.bot_think)
        view, seed = round_.views[seat].copy(), room.setup.entropy(16)
        table = self._game.began.table
        room.outbox.questions.append(BotRequest(table, thought.ticket, seat, level, view, seed))

    def _ask_for_interjection(self, round_: Round, seat: Seat, level: str) -> None:
        thought = self._thought(self._room.setup.pace.bot_bomb)
        rng = Random(self._room.setup.entropy(16))
        thought.action = bot(level).interject(round_.views[seat], rng)
        if thought.action is not None:
            self._thoughts[seat] = thought

    def _thought(self, seconds: tuple[float, float]) -> _Thought:
        return _Thought(next(self._tickets), self._room.now + self._room.rng.uniform(*seconds))
