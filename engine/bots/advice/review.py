"""This module finds the costliest decisions of a game. It needs numpy.

The hard bot judges each decision from what its player could see. A short simulation of every
decision makes a shortlist. The worst of those are then played to the end on newly guessed deals, so
that the sampling luck that put one on the list does not bias its final cost.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple, assert_never

import numpy as np

from tichu.engine.actions import (
    Action,
    CallTichu,
    CloseTrick,
    DecideGrand,
    GiveDragon,
    Pass,
    Play,
    Push,
    WithdrawPush,
)
from tichu.engine.board import Call, Phase
from tichu.engine.bots.advice.hints import Hint, explained
from tichu.engine.bots.call_policy import may_call, score_bias
from tichu.engine.bots.neural.deal_sampling import guessed_tables
from tichu.engine.bots.neural.decisions import NetworkDecisions
from tichu.engine.bots.neural.networks import Floats
from tichu.engine.bots.neural.search import TO_THE_END, after_actions
from tichu.engine.bots.partner_conventions import considerate_options
from tichu.engine.bots.rank_counts import packed_counts
from tichu.engine.legality import on_turn
from tichu.engine.round import Round
from tichu.engine.rules import Seat
from tichu.engine.values import frozen
from tichu.engine.view import View

SMALLEST_COST = 10  # points
# A cost must exceed this many standard errors: more than the usual two, as a dozen are tested.
MIN_STANDARD_ERRORS = 2.6
_Z95 = 1.96
_QUICK_GUESSES, _QUICK_TURNS = 32, 12
_CAREFUL_GUESSES = 320
_SHORTLISTED_PER_FINDING = 3


class ReviewedRound(NamedTuple):
    """A `ReviewedRound` is a four-player round to review, or the beginning of one."""

    start: Round
    moves: Sequence[tuple[Seat, Action]]


@frozen
class CostlyDecision:
    """A `CostlyDecision` is one finding of a review: what was done, and what was better."""

    round: int  # its place among the rounds reviewed
    move: int  # its place among that round's moves
    view: View  # just before it
    made: Action | None  # None stands for a Tichu not called
    better: Hint
    cost: float  # to the lead of the player's team, in points
    ci95: float


class _Shortlisted(NamedTuple):
    round: int
    move: int
    view: View
    made: Action | None
    better: Action | None
    cost: float


def review(
    rounds: Sequence[ReviewedRound],
    seats: Collection[Seat],
    most: int,
    progress: Callable[[float], None] = lambda share: None,
) -> list[CostlyDecision]:
    """Return up to `most` findings about these seats, the costliest first."""
    decisions, rng = NetworkDecisions(), np.random.default_rng(0)

    def margins(view: View, actions: list[Action | None], guesses: int, turns: int) -> Floats:
        tables = guessed_tables(decisions.networks, view, guesses, rng)
        return after_actions(decisions.networks, view, tables, actions, turns)

    shortlist = []
    for number, reviewed in enumerate(rounds):
        progress(number / len(rounds) / 2)
        for move, view, made, others in _disagreements(decisions, reviewed, seats):
            means = margins(view, [made, *others], _QUICK_GUESSES, _QUICK_TURNS).mean(axis=1)
            best = int(means[1:].argmax())
            if (cost := float(means[1 + best] - means[0])) > SMALLEST_COST / 2:
                shortlist.append(_Shortlisted(number, move, view, made, others[best], cost))
    shortlist = sorted(shortlist, key=lambda entry: -entry.cost)[: most * _SHORTLISTED_PER_FINDING]

    findings: dict[tuple[int, int], CostlyDecision] = {}
    for done, (number, move, view, made, better, _) in enumerate(shortlist):
        progress(0.5 + done / len(shortlist) / 2)
        as_made, otherwise = margins(view, [made, better], _CAREFUL_GUESSES, TO_THE_END)
        gains = otherwise - as_made
        cost, error = float(gains.mean()), float(gains.std(ddof=1) / np.sqrt(len(gains)))
        if cost >= max(SMALLEST_COST, MIN_STANDARD_ERRORS * error):
            hint = explained(view, better)
            finding = CostlyDecision(number, move, view, made, hint, cost, _Z95 * error)
            findings.setdefault((number, move), finding)
    return sorted(findings.values(), key=lambda finding: -finding.cost)[:most]


def _disagreements(
    decisions: NetworkDecisions, reviewed: ReviewedRound, seats: Collection[Seat]
) -> Iterator[tuple[int, View, Action | None, list[Action | None]]]:
    """Yield each decision where the bot's first choice differs, with the bot's alternatives."""
    round_ = reviewed.start.copy()
    for move, (seat, action) in enumerate(reviewed.moves):
        if seat in seats:
            view = round_.views[seat].copy()
            for made, others in _alternatives(decisions, view, action):
                yield move, view, made, others
        round_.apply(seat, action)


def _alternatives(
    decisions: NetworkDecisions, view: View, made: Action
) -> Iterator[tuple[Action | None, list[Action | None]]]:
    match made:
        case DecideGrand(call):
            # A Grand Tichu not called is never blamed: a Tichu could still make up for half of it.
            if call and _should_not_call(decisions, view, Call.GRAND):
                yield made, [DecideGrand(False)]
        case CallTichu():
            if view.board.phase in (Phase.EXCHANGE, Phase.PLAY) and _should_not_call(
                decisions, view, Call.TICHU
            ):
                yield made, [None]
        case Push(cards):
            if _ranks((push := decisions.push(view)).cards) != _ranks(cards):
                yield made, [push]
        case Play() | Pass():
            if not on_turn(view):
                return  # a bomb out of turn is not judged
            if isinstance(made, Play) and _should_call_tichu(decisions, view):
                yield None, [CallTichu()]
            options, _ = decisions.candidates(view, considerate_options(view))
            actions = [decisions.action(view, option) for option in options]
            if _ranks_laid(actions[0]) != _ranks_laid(made):
                yield (
                    made,
                    [action for action in actions if _ranks_laid(action) != _ranks_laid(made)],
                )
        case WithdrawPush() | CloseTrick() | GiveDragon():
            pass  # the simulator has no such decisions
        case _:
            assert_never(made)


def _should_call_tichu(decisions: NetworkDecisions, view: View) -> bool:
    return may_call(view) and score_bias(view, Call.TICHU) <= 0 < decisions.log_odds_of_call(view)


def _should_not_call(decisions: NetworkDecisions, view: View, call: Call) -> bool:
    return decisions.log_odds_of_call(view) < 0 <= score_bias(view, call)


def _ranks(cards: Sequence[int]) -> list[int]:
    return list(map(packed_counts, cards))


def _ranks_laid(action: Action) -> int:
    """Return the packed counts of the cards laid, or 0 for a pass."""
    return int(packed_counts(action.cards)) if isinstance(action, Play) else 0
