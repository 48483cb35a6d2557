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
class _BotTurn:
    ticket: int
    due: float
    action: Action | None = None

    def decide(self, action: Action | None) -> None:
        self.action = action


class BotSeats:
    def __init__(self, state: HostState, game: Game) -> None:
        self._state, self._game = state, game
        self._tickets = count()
        self._turns: dict[Seat, _BotTurn] = {}
        self._situation = -1
        self._considered = -1

    def forget(self, seat: Seat) -> None:
        self._turns.pop(seat, None)

    def ask(self, round_: Round) -> None:
        """Set every bot thinking that has something to decide."""
        game, board = self._game, round_.board
        if self._situation != game.changed_at:
            self._situation, self._turns = game.changed_at, {}
        awaited = [] if must_pass(board) else board.awaited()
        news, self._considered = self._considered != game.length, game.length
        for seat, player in enumerate(game.players):
            if player.bot is None:
                self.forget(seat)
            elif seat in self._turns:
                continue
            elif seat in awaited:
                self._ask_for_choice(round_, seat, player.bot)
            elif news and board.top and not board.finished:
                self._ask_for_interjection(round_, seat, player.bot)

    def answer(self, question: BotRequest, action: Action | None) -> None:
        """None, or an action that is not allowed, means that the bot has failed."""
        turn = self._turns.get(question.seat)
        if turn and turn.ticket == question.ticket:
            failed = action is None or refusal(question.view, action)
            turn.decide(timeout_action(question.view) if failed else action)

    def moves(self) -> Iterator[tuple[float, PendingMove]]:
        for seat, turn in self._turns.items():
            if turn.action is not None:
                yield turn.due, PendingMove(seat, turn.action, By.BOT)

    def _ask_for_choice(self, round_: Round, seat: Seat, level: str) -> None:
        state = self._state
        turn = self._turns[seat] = self._new_turn(state.setup.pace.bot_think)
        view, seed = round_.views[seat].copy(), state.setup.entropy(16)
        table = self._game.began.table
        state.outbox.ask_bot(BotRequest(table, turn.ticket, seat, level, view, seed))

    def _ask_for_interjection(self, round_: Round, seat: Seat, level: str) -> None:
        turn = self._new_turn(self._state.setup.pace.bot_bomb)
        rng = Random(self._state.setup.entropy(16))
        turn.decide(bot(level).interject(round_.views[seat], rng))
        if turn.action is not None:
            self._turns[seat] = turn

    def _new_turn(self, seconds: tuple[float, float]) -> _BotTurn:
        return _BotTurn(next(self._tickets), self._state.now + self._state.rng.uniform(*seconds))
