"""This module tracks the stages that each deal goes through, and which fact each stage allows.

A deal is called, planned, dealt, played, scored and opened, unless it is voided on the way. Holding
the host to this order stops it from dealing again once it has seen the cards.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import assert_never

from tichu.engine.rules import Seat
from tichu.engine.values import frozen
from tichu.protocol.audit.faults import AuditFault, HostFault
from tichu.protocol.game.chain import EMPTY_HEAD
from tichu.protocol.game.facts import (
    Agreed,
    DealCalled,
    DealOpened,
    DealPlanned,
    Dealt,
    DealVoided,
    Fact,
    GameBegan,
    GameEnded,
    HostChanged,
    Moved,
    Plan,
    Player,
    Reveal,
    SeatsChanged,
)
from tichu.protocol.game.fair_deal import PLANS, plan_hash
from tichu.protocol.wire.crypto import Digest, PublicKey


class GameStage(Enum):
    """A `GameStage` says how far the current deal has come, or that there is none."""

    RESTING = auto()  # before and between rounds
    COMMITTING = auto()  # the host collects commitments for the plan
    REVEALING = auto()  # the plan is written, and the host collects the shares
    PLAYING = auto()
    UNOPENED = auto()  # the round is scored, but the host has not yet published its secrets
    OVER = auto()


@frozen
class Void:
    """A `Void` records a deal that was given up after its plan was written."""

    round: int
    blamed: tuple[PublicKey, ...]  # empty if the host changed or the game was ended
    at: int  # the index of the entry that voided it


@dataclass(slots=True)
class Attempt:
    """An `Attempt` holds what is known so far of one try at dealing a round."""

    call: DealCalled
    called_at: int  # the index of the call's entry
    plan: Plan | None = None
    planned: Digest = EMPTY_HEAD  # the hash of the plan
    planned_at: int = 0  # the index of the plan's entry
    reveals: tuple[Reveal, ...] = ()
    seen_hands: dict[PublicKey, Seat] = field(default_factory=dict)  # whose cards each was shown


class DealState:
    """A `DealState` holds a game's stage, its latest attempt at a deal, and its voided deals.

    `Game` calls `check_order` for each fact, and then the `on_...` method that the fact needs.
    Wherever a method takes a `position`, that is the index of the fact's entry in the chain.
    """

    def __init__(self) -> None:
        self.stage = GameStage.RESTING
        self.attempt: Attempt | None = None
        self.voids: list[Void] = []

    def next_attempt(self, round_number: int) -> int:
        last = self.attempt
        return last.call.attempt + 1 if last and last.call.round == round_number else 1

    def blamed(self, round_number: int) -> set[PublicKey]:
        return {key for void in self.voids if void.round == round_number for key in void.blamed}

    def check_order(self, fact: Fact) -> None:
        """Raise AuditFault unless the fact may come at this stage."""
        if not _is_allowed(fact, self.stage):
            raise AuditFault(_fault_for_wrong_stage(fact, self.stage))

    def on_called(self, call: DealCalled, position: int) -> None:
        self.attempt, self.stage = Attempt(call, position), GameStage.COMMITTING

    def on_planned(self, fact: DealPlanned, position: int) -> None:
        assert self.attempt
        self.attempt.plan, self.attempt.planned = PLANS.decode(fact.plan), plan_hash(fact.plan)
        self.attempt.planned_at, self.stage = position, GameStage.REVEALING

    def on_dealt(self, fact: Dealt) -> None:
        assert self.attempt
        self.attempt.reveals, self.stage = fact.reveals, GameStage.PLAYING

    def on_hands_shown(self, players: Sequence[Player]) -> None:
        """Remember whose cards each person has seen, since they must not move to another seat."""
        assert self.attempt
        for seat, player in enumerate(players):
            if player.key:
                self.attempt.seen_hands[player.key] = seat

    def on_scored(self) -> None:
        self.stage = GameStage.UNOPENED

    def on_opened(self) -> None:
        self.stage = GameStage.RESTING

    def on_voided(self, round_number: int, blamed: tuple[PublicKey, ...], position: int) -> None:
        # Before the plan nobody has revealed a share, so the host cannot know the cards, and a
        # new deal gains it nothing. Such a void is not counted.
        if self.stage not in (GameStage.RESTING, GameStage.COMMITTING):
            self.voids.append(Void(round_number, blamed, position))
        self.stage = GameStage.RESTING

    def on_given_up(self) -> None:
        """Drop the deal by the people's agreement. It is no void, as the host did not choose it."""
        self.stage = GameStage.RESTING

    def on_game_ended(self) -> None:
        self.stage = GameStage.OVER


def _is_allowed(fact: Fact, stage: GameStage) -> bool:
    match fact:
        case Moved():
            return stage is GameStage.PLAYING
        case DealCalled():
            return stage is GameStage.RESTING
        case DealPlanned():
            return stage is GameStage.COMMITTING
        case Dealt():
            return stage is GameStage.REVEALING
        case DealOpened():
            return stage is GameStage.UNOPENED
        case DealVoided():
            return stage not in (GameStage.RESTING, GameStage.OVER)
        case SeatsChanged() | HostChanged() | Agreed():
            return stage is not GameStage.OVER
        case GameEnded():
            return stage is GameStage.RESTING  # so the last round, too, must be opened
        case GameBegan():
            return False  # it is only ever the first entry
        case _:
            assert_never(fact)


def _fault_for_wrong_stage(fact: Fact, stage: GameStage) -> HostFault:
    if stage is GameStage.UNOPENED:
        return HostFault.OPENING_WITHHELD
    if isinstance(fact, DealPlanned) and stage in (GameStage.REVEALING, GameStage.PLAYING):
        return HostFault.SECOND_PLAN
    return HostFault.REDEAL if isinstance(fact, (DealCalled, Dealt)) else HostFault.NONSENSE
