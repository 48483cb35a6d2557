"""This module plays rounds of self-play, and records the decisions to learn from."""

from typing import NamedTuple

import numpy as np

from tichu.engine.board import Call
from tichu.engine.bots.neural import features
from tichu.engine.bots.neural.batch_simulator import (
    HAND_SIZE,
    NOBODY,
    SEATS,
    TEAM_SIGN,
    RoundBatch,
    SimPhase,
)
from tichu.engine.bots.neural.features import Bits
from tichu.engine.bots.neural.move_index import PASS
from tichu.engine.bots.neural.networks import POINTS_PER_UNIT, Floats, Networks
from tichu.engine.bots.neural.policy import first_and_undecided, score_moves
from tichu.engine.bots.neural.rank_count_arrays import (
    RANK_COUNT,
    Ints,
    flush_ranks,
    unpacked_counts,
)
from tichu.engine.bots.rank_counts import packed_counts
from tichu.engine.rules import TICHU

CALL_LOG_ODDS = {Call.TICHU: 0.3, Call.GRAND: 0.5}
CALL_NOISE = 0.3  # borderline hands must sometimes call and sometimes not, to learn from both


class DecisionSamples(NamedTuple):
    """`DecisionSamples` record pushes, plays and wishes, one row for each real choice."""

    rounds: Ints
    side: Ints  # 1 for the team of seat 0, else -1
    seen: Bits
    all_hands: Bits
    holders: Ints  # how many cards of each rank each other seat holds, known ones aside
    value: Floats  # the critic's estimate
    choices: Ints  # how many options each player had
    choice: Ints  # which of them was taken
    log_chance: Floats  # of the option taken
    options: Bits


class CallSamples(NamedTuple):
    """`CallSamples` record chances to call, one row each, with the stake that resulted."""

    rounds: Ints
    seat: Ints
    seen: Bits
    stake: Ints


class SelfPlay:
    """A `SelfPlay` plays a batch of rounds to their ends, sampling each move from the policy."""

    def __init__(self, networks: Networks, rounds: int, rng: np.random.Generator) -> None:
        self.networks, self.rng = networks, rng
        self.decisions: list[DecisionSamples] = []
        self.calls: list[CallSamples] = []
        self.margin = np.zeros(rounds, np.float32)  # for the team of seat 0
        self.first = np.zeros(rounds, np.int64)  # the seat that went out first
        self.rounds: Ints = np.arange(rounds)  # the numbers of those still being played
        self.tables = self._deal(rounds)
        while self.tables.phase[0] != SimPhase.PLAY:
            self.tables.push(self._decide())
        while len(self.tables):
            move = self._decide()
            tables = self.tables
            starting = (move != PASS) & (tables.count[:, 0] == HAND_SIZE) & (tables.first == NOBODY)
            calling = self._offer_call(tables, starting & (tables.call[:, 0] == 0), Call.TICHU)
            tables.play(move, waiting=calling)
            self._clear_finished()

    def _deal(self, rounds: int) -> RoundBatch:
        decks = 1 << self.rng.random((rounds, SEATS * HAND_SIZE)).argsort()
        piles = decks.reshape(rounds, SEATS, HAND_SIZE)
        first, whole = piles[..., : TICHU.first_draw].sum(axis=-1), piles.sum(axis=-1)
        tables = RoundBatch.holding(packed_counts(first), flush_ranks(first), SimPhase.GRAND)
        for _ in range(SEATS):
            self._offer_call(tables, np.ones(rounds, bool), Call.GRAND)
            tables.rotate(np.ones(rounds, np.int64))
        tables.hand, tables.flush = packed_counts(whole), flush_ranks(whole)
        tables.phase[:] = SimPhase.PUSH_RIGHT
        return tables

    def _offer_call(self, tables: RoundBatch, offered: Ints, call: Call) -> Ints:
        """Let the player decide on a call where `offered` is true, and return who made it."""
        rows, calling = np.flatnonzero(offered), np.zeros(len(tables), bool)
        if rows.size:
            seen = features.seen(tables[rows])
            log_odds = self.networks.caller(seen).sum(axis=1)
            calling[rows] = (
                log_odds + self.rng.logistic(0, CALL_NOISE, len(rows)) > CALL_LOG_ODDS[call]
            )
            tables.call[calling, 0] = call
            self.calls.append(
                CallSamples(self.rounds[rows], tables.seat[rows], seen, tables.call[rows, 0])
            )
        return calling

    def _decide(self) -> Ints:
        allowed = self.tables.options()
        move, undecided = first_and_undecided(allowed)
        if undecided.size:
            tables = self.tables[undecided]
            legal, seen, options, scores = score_moves(self.networks, tables, allowed[undecided])
            chosen = legal.best(scores + self.rng.gumbel(size=len(scores)))
            move[undecided] = legal.moves[chosen]
            all_hands = features.all_hands(tables)
            self.decisions.append(
                DecisionSamples(
                    self.rounds[undecided],
                    TEAM_SIGN[tables.seat],
                    seen,
                    all_hands,
                    _holders(tables),
                    self.networks.critic(all_hands)[:, 0],
                    np.bincount(legal.rows),
                    chosen - legal.starts,
                    legal.log_chances(scores)[chosen],
                    options,
                )
            )
        return move

    def _clear_finished(self) -> None:
        over = self.tables.phase == SimPhase.OVER
        if over.any():
            ended = self.tables[np.flatnonzero(over)]
            self.margin[self.rounds[over]] = (
                ended.margin() * TEAM_SIGN[ended.seat] / POINTS_PER_UNIT
            )
            self.first[self.rounds[over]] = (ended.first + ended.seat) % SEATS
            self.tables, self.rounds = self.tables[np.flatnonzero(~over)], self.rounds[~over]


def _holders(tables: RoundBatch) -> Ints:
    """Return the guesser's target: each other seat's cards of each rank, known ones aside."""
    others = np.arange(1, SEATS)
    known = tables.kept[:, others, others - 1, None] == np.arange(RANK_COUNT)
    playing = (tables.phase >= SimPhase.PLAY)[:, None, None]
    return np.where(playing, unpacked_counts(tables.hand[:, others]) - known, 0).astype(np.int8)
