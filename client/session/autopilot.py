"""This module lets a bot play for a guest."""

from random import Random

from tichu.client.session.session import Link, Session
from tichu.engine.bots import Bot
from tichu.engine.defaults import must_pass
from tichu.engine.legality import on_turn
from tichu.protocol.game.facts import AgreementKind
from tichu.protocol.game.state import Game, GameStage
from tichu.protocol.wire.evening import Motion
from tichu.protocol.wire.requests import NextRound, Request, SetReady

_REPEAT_SECONDS = 1.0


class Autopilot:
    """An `Autopilot` drives a session with a bot, through the same calls as a person's screen."""

    def __init__(self, session: Session, bot: Bot, rng: Random) -> None:
        self._session, self._bot, self._rng = session, bot, rng
        self._last_request: tuple[Request, float] | None = None
        self._considered: tuple[bytes, int] | None = None  # the game and its length when last asked

    def step(self) -> None:
        """Do whatever is due. Call it after each change, and regularly so that requests repeat."""
        session = self._session
        evening, me, game, vote = session.evening, session.me, session.game, session.status.vote
        if session.offer:
            session.join(session.offer.found)
        elif session.link is not Link.UP or not evening or not me:
            return
        elif vote and session.key in vote.awaited:
            concedes = vote.agreement and vote.agreement.kind is AgreementKind.CONCEDE
            self._ask(session.answer_to(vote, not (concedes or vote.motion is Motion.END_GAME)))
        elif not evening.playing:
            if not me.ready and not evening.closing:
                self._ask(SetReady(ready=True))
        elif session.key in session.status.resting:
            self._ask(NextRound())
        elif game and game.stage is GameStage.PLAYING and not session.status.halted:
            self._play(game)

    def _ask(self, request: Request) -> None:
        now, last = self._session.now, self._last_request
        if last is None or last[0] != request or now - last[1] >= _REPEAT_SECONDS:
            self._last_request = (request, now)
            self._session.request(request)

    def _play(self, game: Game) -> None:
        session, view = self._session, self._session.view
        if view is None or session.pending or game.players[view.seat].bot:
            return
        if session.status.gathering or (on_turn(view) and must_pass(view.board)):
            return
        if view.seat in view.board.awaited():
            session.act(self._bot.choose(view, self._rng))
        elif view.board.top and not view.board.finished and self._has_new_entries(game):
            action = self._bot.interject(view, self._rng)
            if action is not None:
                session.act(action)

    def _has_new_entries(self, game: Game) -> bool:
        """Return whether the chain has grown since the bot last had a chance to interject."""
        last, self._considered = self._considered, (game.id, game.length)
        return last != self._considered
