"""The costliest decisions, judged by the hard bot from what each player could see. Needs numpy.

A quick look at every decision names suspects. The worst are then played out to the end on fresh
guesses, so that the luck which made one a suspect cannot also convict it.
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
from tichu.engine.bots import partner_conventions
from tichu.engine.bots.advice.hints import Hint, explained
from tichu.engine.bots.call_policy import bent_by_score, may_call
from tichu.engine.bots.neural.deal_sampling import guessed_tables
from tichu.engine.bots.neural.decisions import NetworkDecisions
from tichu.engine.bots.neural.networks import Floats
from tichu.engine.bots.neural.search import TO_THE_END, after_actions
from tichu.engine.bots.rank_counts import stack_of
from tichu.engine.legality import on_turn
from tichu.engine.round import Round
from tichu.engine.rules import Seat
from tichu.engine.values import frozen
from tichu.engine.view import View

SMALLEST_COST = 10  # points
# Standard errors that a cost must exceed. More than the usual two, as a dozen are tested.
CERTAINTY = 2.6
_Z95 = 1.96
_QUICK_GUESSES, _QUICK_TURNS = 32, 12
_CAREFUL_GUESSES = 320
_SUSPECTS_A_FINDING = 3


class ReviewedRound(NamedTuple):
    """A four-player round, or the beginning of one."""

    start: Round
    moves: Sequence[tuple[Seat, Action]]


@frozen
class CostlyDecision:
    round: int  # its place among the rounds reviewed
    move: int  # its place among that round's moves
    view: View  # just before it
    made: Action | None  # None is a Tichu not called
    better: Hint
    cost: float  # to the lead of the player's team, in points
    ci95: float


class _Suspect(NamedTuple):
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
    """Up to `most` findings about these seats, costliest first."""
    mind, chance = NetworkDecisions(), np.random.default_rng(0)

    def margins(view: View, actions: list[Action | None], guesses: int, turns: int) -> Floats:
        tables = guessed_tables(mind.networks, view, guesses, chance)
        return after_actions(mind.networks, view, tables, actions, turns)

    suspects = []
    for number, story in enumerate(rounds):
        progress(number / len(rounds) / 2)
        for move, view, made, others in _doubts(mind, story, seats):
            means = margins(view, [made, *others], _QUICK_GUESSES, _QUICK_TURNS).mean(axis=1)
            best = int(means[1:].argmax())
            if (cost := float(means[1 + best] - means[0])) > SMALLEST_COST / 2:
                suspects.append(_Suspect(number, move, view, made, others[best], cost))
    suspects = sorted(suspects, key=lambda suspect: -suspect.cost)[: most * _SUSPECTS_A_FINDING]

    findings: dict[tuple[int, int], CostlyDecision] = {}
    for done, (number, move, view, made, better, _) in enumerate(suspects):
        progress(0.5 + done / len(suspects) / 2)
        as_made, otherwise = margins(view, [made, better], _CAREFUL_GUESSES, TO_THE_END)
        gains = otherwise - as_made
        cost, error = float(gains.mean()), float(gains.std(ddof=1) / np.sqrt(len(gains)))
        if cost >= max(SMALLEST_COST, CERTAINTY * error):
            hint = explained(view, better)
            finding = CostlyDecision(number, move, view, made, hint, cost, _Z95 * error)
            findings.setdefault((number, move), finding)
    return sorted(findings.values(), key=lambda finding: -finding.cost)[:most]


def _doubts(
    mind: NetworkDecisions, story: ReviewedRound, seats: Collection[Seat]
) -> Iterator[tuple[int, View, Action | None, list[Action | None]]]:
    """Each decision where the bot's first thought is another, with what it would consider."""
    round_ = story.start.copy()
    for move, (seat, action) in enumerate(story.moves):
        if seat in seats:
            view = round_.views[seat].copy()
            for made, others in _alternatives(mind, view, action):
                yield move, view, made, others
        round_.apply(seat, action)


def _alternatives(
    mind: NetworkDecisions, view: View, made: Action
) -> Iterator[tuple[Action | None, list[Action | None]]]:
    match made:
        case DecideGrand(call):
            # A Grand Tichu not called is never blamed: a Tichu could still make up for half of it.
            if call and _rash(mind, view, Call.GRAND):
                yield made, [DecideGrand(False)]
        case CallTichu():
            if view.board.phase in (Phase.EXCHANGE, Phase.PLAY) and _rash(mind, view, Call.TICHU):
                yield made, [None]
        case Push(cards):
            if _ranks((push := mind.push(view)).cards) != _ranks(cards):
                yield made, [push]
        case Play() | Pass():
            if not on_turn(view):
                return  # a bomb out of turn is not judged
            if isinstance(made, Play) and _timid(mind, view):
                yield None, [CallTichu()]
            options, _ = mind.instinct(view, partner_conventions.options(view))
            actions = [mind.action(view, option) for option in options]
            if _gist(actions[0]) != _gist(made):
                yield made, [action for action in actions if _gist(action) != _gist(made)]
        case WithdrawPush() | CloseTrick() | GiveDragon():
            pass  # the simulator has no such decisions
        case _:
            assert_never(made)


def _timid(mind: NetworkDecisions, view: View) -> bool:
    return may_call(view) and bent_by_score(view, Call.TICHU) <= 0 < mind.log_odds_of_call(view)


def _rash(mind: NetworkDecisions, view: View, call: Call) -> bool:
    return mind.log_odds_of_call(view) < 0 <= bent_by_score(view, call)


def _ranks(cards: Sequence[int]) -> list[int]:
    return list(map(stack_of, cards))


def _gist(action: Action) -> int:
    """What is laid, suits aside; 0 for a pass."""
    return int(stack_of(action.cards)) if isinstance(action, Play) else 0
