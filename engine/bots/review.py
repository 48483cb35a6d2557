"""The costliest decisions, judged by the hard bot from what each player could see. Needs numpy.

A quick look at every decision names suspects. The worst are then played out to the end on fresh
guesses, so that the luck which made one a suspect cannot also convict it.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tichu.engine.actions import Action, CallTichu, DecideGrand, Pass, Play, Push
from tichu.engine.board import Board, Call, Phase
from tichu.engine.bots import manners
from tichu.engine.bots.hard.mind import Mind
from tichu.engine.bots.hard.networks import Floats
from tichu.engine.bots.hard.position import guessed_tables
from tichu.engine.bots.hard.search import TO_THE_END, after_actions
from tichu.engine.bots.hints import Hint, explained
from tichu.engine.bots.stack import stack_of
from tichu.engine.bots.stakes import bent_by_score, may_call
from tichu.engine.events import CardsPlayed, Event, GrandDecided, Passed, Pushed, TichuCalled
from tichu.engine.legality import on_turn
from tichu.engine.round import Round
from tichu.engine.rules import Seat
from tichu.engine.view import View

SMALLEST_COST = 10  # points
# Standard errors that a cost must exceed. More than the usual two, as a dozen are tested.
CERTAINTY = 2.6
_Z95 = 1.96
_QUICK_GUESSES, _QUICK_TURNS = 32, 4
_CAREFUL_GUESSES = 320
_SUSPECTS_A_FINDING = 3
_Decision = GrandDecided | TichuCalled | Pushed | CardsPlayed | Passed


@dataclass(frozen=True, slots=True)
class Finding:
    round: int  # its place among the rounds reviewed
    event: int  # the decision's place in that round's events
    view: View  # just before it
    made: Action | None  # None is a Tichu not called
    better: Hint
    cost: float  # to the lead of the player's team, in points
    ci95: float


class _Suspect(NamedTuple):
    round: int
    event: int
    view: View
    made: Action | None
    better: Action | None
    cost: float


def review(
    rounds: Sequence[Round],
    seats: Collection[Seat],
    most: int,
    progress: Callable[[float], None] = lambda share: None,
) -> list[Finding]:
    """Up to `most` findings about these seats, costliest first. The rounds are four-player ones."""
    mind, chance = Mind(), np.random.default_rng(0)

    def margins(view: View, actions: list[Action | None], guesses: int, turns: int) -> Floats:
        tables = guessed_tables(mind.networks, view, guesses, chance)
        return after_actions(mind.networks, view, tables, actions, turns)

    suspects = []
    for number, round_ in enumerate(rounds):
        progress(number / len(rounds) / 2)
        for place, view, made, others in _doubts(mind, round_, seats):
            means = margins(view, [made, *others], _QUICK_GUESSES, _QUICK_TURNS).mean(axis=1)
            best = int(means[1:].argmax())
            if (cost := float(means[1 + best] - means[0])) > SMALLEST_COST / 2:
                suspects.append(_Suspect(number, place, view, made, others[best], cost))
    suspects = sorted(suspects, key=lambda suspect: -suspect.cost)[: most * _SUSPECTS_A_FINDING]

    findings = []
    for done, (number, place, view, made, better, _) in enumerate(suspects):
        progress(0.5 + done / len(suspects) / 2)
        as_made, otherwise = margins(view, [made, better], _CAREFUL_GUESSES, TO_THE_END)
        gains = otherwise - as_made
        cost, error = float(gains.mean()), float(gains.std(ddof=1) / np.sqrt(len(gains)))
        if cost >= max(SMALLEST_COST, CERTAINTY * error):
            hint = explained(view, better)
            findings.append(Finding(number, place, view, made, hint, cost, _Z95 * error))
    return sorted(findings, key=lambda finding: -finding.cost)[:most]


def _doubts(
    mind: Mind, round_: Round, seats: Collection[Seat]
) -> Iterator[tuple[int, View, Action | None, list[Action | None]]]:
    """Each decision where the bot's first thought is another, with what it would consider."""
    replay = Round(Board(round_.board.rules, round_.board.totals))
    for place, event in enumerate(round_.events):
        if isinstance(event, _Decision) and event.seat in seats:
            view = replay.views[event.seat].copy()
            for made, others in _alternatives(mind, view, event):
                yield place, view, made, others
        replay.fold(event)


def _alternatives(
    mind: Mind, view: View, event: Event
) -> Iterator[tuple[Action | None, list[Action | None]]]:
    match event:
        # A Grand Tichu not called is never blamed: a Tichu could still make up for half of it.
        case GrandDecided(called=True) if _rash(mind, view, Call.GRAND):
            yield DecideGrand(True), [DecideGrand(False)]
        case TichuCalled() if view.board.phase in (Phase.EXCHANGE, Phase.PLAY):
            if _rash(mind, view, Call.TICHU):
                yield CallTichu(), [None]
        case Pushed(cards=cards) if cards:
            if _ranks((push := mind.push(view)).cards) != _ranks(cards):
                yield Push(cards), [push]
        case CardsPlayed() | Passed() if on_turn(view):
            made: Action = Pass()
            if isinstance(event, CardsPlayed):
                made = Play(event.cards, event.phoenix_as, event.wish)
                unheld = may_call(view) and bent_by_score(view, Call.TICHU) <= 0
                if unheld and mind.log_odds_of_call(view) > 0:
                    yield None, [CallTichu()]
            options, _ = mind.instinct(view, manners.options(view))
            actions = [mind.action(view, option) for option in options]
            if _gist(actions[0]) != _gist(made):
                yield made, [action for action in actions if _gist(action) != _gist(made)]


def _rash(mind: Mind, view: View, call: Call) -> bool:
    return mind.log_odds_of_call(view) < 0 <= bent_by_score(view, call)


def _ranks(cards: Sequence[int]) -> list[int]:
    return list(map(stack_of, cards))


def _gist(action: Action) -> int:
    """What is laid, suits aside; 0 for a pass."""
    return int(stack_of(action.cards)) if isinstance(action, Play) else 0
