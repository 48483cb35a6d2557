"""This module tells duplicate tables how each did, once all of them have finished a deal."""

from collections.abc import Sequence
from dataclasses import replace

from tichu.host.state import HostState
from tichu.protocol.game.standings import GameOutcome, score_together
from tichu.protocol.game.state import Game, GameStage
from tichu.protocol.wire.crypto import Id
from tichu.protocol.wire.evening import DuplicateRound


class DuplicateScores:
    """`DuplicateScores` puts each table's latest opened round into the evening.

    A score says much about the cards, so it is kept back for as long as its deal is unopened.
    """

    def __init__(self, state: HostState) -> None:
        self._state = state
        self._published: list[tuple[Id, int]] = []  # each game, and how many of its rounds

    def publish(self, games: Sequence[Game]) -> None:
        opened = [(game.id, _opened_rounds(game)) for game in games if game.terms.duplicate]
        if not opened or opened == self._published:
            return
        self._published, rounds = opened, {}
        outcomes = [
            replace(outcome, rounds=outcome.rounds[: _opened_rounds(game)])
            for game, outcome in zip(games, map(GameOutcome.of, games), strict=True)
        ]
        for scored in score_together(outcomes):
            if margins := scored.margins:
                last = scored.outcome.rounds[-1]
                played = DuplicateRound(last.deal, last.score, margins[-1], sum(margins))
                rounds[scored.outcome.game] = played
        self._state.set_compared(rounds)


def _opened_rounds(game: Game) -> int:
    return len(game.results) - 1 if game.stage is GameStage.UNOPENED else len(game.results)
