"""A bot in a guest's place: it drives a session just as a person at the screen would."""

from random import Random

from tichu.client.session.session import Link, Session
from tichu.engine.bots import Bot
from tichu.engine.defaults import must_pass
from tichu.engine.legality import on_turn
from tichu.protocol.game.state import Game, GameStage
from tichu.protocol.wire.evening import Motion
from tichu.protocol.wire.requests import Answer, NextRound, Request, SetReady

_REPEAT_SECONDS = 1.0


class Autopilot:
    def __init__(self, session: Session, bot: Bot, rng: Random) -> None:
        self._session, self._bot, self._rng = session, bot, rng
        self._asked: tuple[Request, float] | None = None
        self._considered: tuple[bytes, int] | None = None  # the last chance to interject

    def step(self) -> None:
        """Do whatever is due. Call it after each change, and now and then."""
        session = self._session
        evening, me, game, vote = session.evening, session.me, session.game, session.status.vote
        if session.offer:
            session.join(session.offer.found)
        elif session.link is not Link.UP or not evening or not me:
            return
        elif vote and session.key in vote.awaited:
            self._ask(Answer(vote.number, yes=vote.motion is not Motion.END_GAME))
        elif not evening.playing:
            if not me.ready and not evening.closing:
                self._ask(SetReady(ready=True))
        elif session.key in session.status.resting:
            self._ask(NextRound())
        elif game and game.stage is GameStage.PLAYING and not session.status.paused:
            self._play(game)

    def _ask(self, request: Request) -> None:
        now, last = self._session.now, self._asked
        if last is None or last[0] != request or now - last[1] >= _REPEAT_SECONDS:
            self._asked = (request, now)
            self._session.request(request)

    def _play(self, game: Game) -> None:
        session, view = self._session, self._session.view
        if view is None or session.pending or game.players[view.seat].bot:
            return
        if session.status.gathering or (on_turn(view) and must_pass(view.board)):
            return
        if view.seat in view.board.awaited():
            session.act(self._bot.choose(view, self._rng))
        elif view.board.top and not view.board.finished and self._is_news(game):
            action = self._bot.interject(view, self._rng)
            if action is not None:
                session.act(action)

    def _is_news(self, game: Game) -> bool:
        last, self._considered = self._considered, (game.id, game.length)
        return last != self._considered
