"""Rounds of self-play, and the decisions in them that the networks learn from."""

from typing import NamedTuple

import numpy as np

from tichu.engine.board import Call
from tichu.engine.bots.neural import features
from tichu.engine.bots.neural.batch_simulator import (
    HAND_SIZE,
    NOBODY,
    OURS,
    SEATS,
    RoundBatch,
    SimPhase,
)
from tichu.engine.bots.neural.move_index import PASS
from tichu.engine.bots.neural.networks import POINTS_PER_UNIT
from tichu.engine.bots.neural.policy import forced_and_free, opinion
from tichu.engine.bots.neural.rank_count_arrays import RANK_COUNT, counts_of, flush_ranks
from tichu.engine.bots.rank_counts import stack_of
from tichu.engine.rules import TICHU

CALL_LOG_ODDS = {Call.TICHU: 0.3, Call.GRAND: 0.5}
CALL_NOISE = 0.3  # calls near the line go both ways, or nothing would be learnt about them


class Decisions(NamedTuple):
    """One step of play, at the tables where there was a choice."""

    rounds: np.ndarray
    side: np.ndarray  # 1 for the team of seat 0, else -1
    seen: np.ndarray
    all_hands: np.ndarray
    holders: np.ndarray  # how many cards of each rank each other seat holds, known ones aside
    value: np.ndarray
    choices: np.ndarray  # how many options each had
    choice: np.ndarray  # which of them was taken
    log_chance: np.ndarray
    options: np.ndarray


class Calls(NamedTuple):
    rounds: np.ndarray
    seat: np.ndarray
    seen: np.ndarray
    stake: np.ndarray


class Games:
    """Plays a batch of rounds to their ends, sampling each move from the policy."""

    def __init__(self, networks, rounds, rng):
        self.networks, self.rng = networks, rng
        self.decisions, self.calls = [], []
        self.margin = np.zeros(rounds, np.float32)  # for the team of seat 0
        self.first = np.zeros(rounds, np.int64)
        self.rounds = np.arange(rounds)
        self.tables = self._deal(rounds)
        while self.tables.stage[0] != SimPhase.PLAY:
            self.tables.push(self._decide())
        while len(self.tables):
            move = self._decide()
            tables = self.tables
            starting = (move != PASS) & (tables.count[:, 0] == HAND_SIZE) & (tables.first == NOBODY)
            calling = self._offer_call(tables, starting & (tables.call[:, 0] == 0), Call.TICHU)
            tables.play(move, waiting=calling)
            self._clear_finished()

    def _deal(self, rounds):
        decks = 1 << self.rng.random((rounds, SEATS * HAND_SIZE)).argsort()
        piles = decks.reshape(rounds, SEATS, HAND_SIZE)
        first, whole = piles[..., : TICHU.first_draw].sum(axis=-1), piles.sum(axis=-1)
        tables = RoundBatch.holding(stack_of(first), flush_ranks(first), SimPhase.GRAND)
        for _ in range(SEATS):
            self._offer_call(tables, np.ones(rounds, bool), Call.GRAND)
            tables.turn(np.ones(rounds, np.int64))
        tables.hand, tables.flush = stack_of(whole), flush_ranks(whole)
        tables.stage[:] = SimPhase.PUSH_RIGHT
        return tables

    def _offer_call(self, tables, offered, call):
        rows, calling = np.flatnonzero(offered), np.zeros(len(tables), bool)
        if rows.size:
            seen = features.seen(tables[rows])
            log_odds = self.networks.caller(seen).sum(axis=1)
            calling[rows] = (
                log_odds + self.rng.logistic(0, CALL_NOISE, len(rows)) > CALL_LOG_ODDS[call]
            )
            tables.call[calling, 0] = call
            self.calls.append(
                Calls(self.rounds[rows], tables.seat[rows], seen, tables.call[rows, 0])
            )
        return calling

    def _decide(self):
        allowed = self.tables.options()
        move, free = forced_and_free(allowed)
        if free.size:
            tables = self.tables[free]
            menu, seen, options, scores = opinion(self.networks, tables, allowed[free])
            chosen = menu.best(scores + self.rng.gumbel(size=len(scores)))
            move[free] = menu.moves[chosen]
            all_hands = features.all_hands(tables)
            self.decisions.append(
                Decisions(
                    self.rounds[free],
                    OURS[tables.seat],
                    seen,
                    all_hands,
                    _holders(tables),
                    self.networks.critic(all_hands)[:, 0],
                    np.bincount(menu.rows),
                    chosen - menu.starts,
                    menu.log_chances(scores)[chosen],
                    options,
                )
            )
        return move

    def _clear_finished(self):
        over = self.tables.stage == SimPhase.OVER
        if over.any():
            ended = self.tables[np.flatnonzero(over)]
            self.margin[self.rounds[over]] = ended.margin() * OURS[ended.seat] / POINTS_PER_UNIT
            self.first[self.rounds[over]] = (ended.first + ended.seat) % SEATS
            self.tables, self.rounds = self.tables[np.flatnonzero(~over)], self.rounds[~over]


def _holders(tables):
    others = np.arange(1, SEATS)
    known = tables.kept[:, others, others - 1, None] == np.arange(RANK_COUNT)
    held = (counts_of(tables.hand[:, others]) - known) * (tables.stage >= SimPhase.PLAY)[
        :, None, None
    ]
    return held.astype(np.int8)
