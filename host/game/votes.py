"""This module runs the votes at a table, such as one to let a bot stand in or to end the game."""

from dataclasses import replace
from math import inf
from typing import assert_never

from tichu.engine.rules import Seat
from tichu.host.denial import allow
from tichu.host.state import HostState
from tichu.host.timing import VOTE_SECONDS
from tichu.protocol.game.state import Game, GameStage
from tichu.protocol.wire.crypto import PublicKey
from tichu.protocol.wire.evening import Motion, Vote
from tichu.protocol.wire.features import motion_is_allowed
from tichu.protocol.wire.messages import Denial
from tichu.protocol.wire.requests import Answer, Propose


class Ballot:
    """A `Ballot` holds a table's open vote, which passes when all present players say yes."""

    def __init__(self, state: HostState, game: Game) -> None:
        self.vote: Vote | None = None
        self.deadline = inf
        self._state, self._game = state, game
        self._number = state.rng.randrange(2**30)  # so no answer from before a restart fits

    def propose(self, key: PublicKey, proposal: Propose) -> Vote | None:
        """Open a vote. If it needs nobody's consent, return it to be carried out at once."""
        allow(motion_is_allowed(proposal.motion, self._game.terms.features))
        self._number += 1
        voters = tuple(k for k in self._game.people if k != key and self._state.present(k))
        vote = Vote(self._number, proposal.motion, key, proposal.seat, voters)
        allow(*self._is_valid(vote))
        if vote.motion is Motion.CLAIM and not self._owner(vote.seat):
            return vote
        if self.vote and (self.vote.motion, self.vote.seat) == (vote.motion, vote.seat):
            self.answer(key, Answer(self.vote.number, yes=True))
            return None
        allow(self.vote is None, Denial.NOT_NOW)
        self.vote, self.deadline = vote, self._state.now + VOTE_SECONDS
        return None

    def answer(self, key: PublicKey, answer: Answer) -> None:
        vote = self.vote
        if vote and vote.number == answer.vote and key in vote.awaited:
            awaited = tuple(voter for voter in vote.awaited if voter != key)
            self.vote = replace(vote, awaited=awaited) if answer.yes else None

    def passed(self) -> Vote | None:
        """Return the vote if it has just passed, and close it then or when it has lapsed."""
        vote = self.vote
        if vote is None or self._state.now >= self.deadline or not self._is_valid(vote)[0]:
            self.vote, self.deadline = None, inf
            return None
        # Whoever drops out no longer holds a vote up; but a Wi-Fi blip must not end a game.
        final = vote.motion is Motion.END_GAME
        awaited = tuple(key for key in vote.awaited if final or self._state.present(key))
        self.vote = replace(vote, awaited=awaited) if awaited else None
        return None if awaited else vote

    def _owner(self, seat: Seat | None) -> PublicKey | None:
        return None if seat is None else self._game.players[seat].key

    def _is_valid(self, vote: Vote) -> tuple[bool, Denial]:
        """Return whether a motion makes sense now, and the denial to give if it does not."""
        match vote.motion:
            case Motion.END_GAME:
                return vote.proposer in self._game.people, Denial.NOT_SEATED
            case Motion.GO_ON:
                return False, Denial.NOT_NOW
            case Motion.STAND_IN | Motion.CLAIM:
                return self._seat_may_change(vote)
            case _:
                assert_never(vote.motion)

    def _seat_may_change(self, vote: Vote) -> tuple[bool, Denial]:
        game, state = self._game, self._state
        if vote.seat is None or vote.seat >= game.rules.seats:
            return False, Denial.NOT_NOW
        seated, owner = vote.proposer in game.people, self._owner(vote.seat)
        if owner and state.present(owner):
            return False, Denial.SEAT_TAKEN
        if vote.motion is Motion.STAND_IN:
            return seated and not game.players[vote.seat].bot, Denial.NOT_ALLOWED
        seen = game.attempt.seen_hands if game.attempt and game.stage is GameStage.PLAYING else {}
        if seen.get(vote.proposer, vote.seat) != vote.seat:
            return False, Denial.SEEN_ANOTHER_HAND
        # Someone who may own a seat here must not see another hand before saying who they are.
        guest = state.guest(vote.proposer)
        own = guest and (guest.claims or guest.namesake)
        if own and own != owner and own in game.people:
            return False, Denial.NOT_NOW
        # A person's hand is never handed out while all who could object are away.
        others = [key for key in game.people if key != owner]
        supervised = not owner or not others or any(map(state.present, others))
        looking_on = not seated and vote.proposer in state.viewers(game.began.table)
        return looking_on and supervised, Denial.NOT_NOW
