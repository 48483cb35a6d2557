"""This module runs the votes at a table, such as one to let a bot stand in or to end the game."""

from collections import Counter
from dataclasses import replace
from math import inf
from typing import assert_never

from tichu.engine.rules import Seat
from tichu.host.denial import Denied, allow
from tichu.host.state import HostState
from tichu.host.timing import VOTE_SECONDS
from tichu.protocol.game.agreements import consent_holds, consenters, is_fresh, obstacle_to
from tichu.protocol.game.facts import Agreement, Consent
from tichu.protocol.game.state import Game, GameStage
from tichu.protocol.wire.crypto import PublicKey
from tichu.protocol.wire.evening import Motion, Vote, VoteOutcome, VoteResult
from tichu.protocol.wire.features import AGREEMENTS, motion_is_allowed
from tichu.protocol.wire.messages import Denial
from tichu.protocol.wire.requests import Answer, Propose

MOST_AGREEMENT_VOTES = 10  # for each person and round, since each one holds up the play


class Ballot:
    """A `Ballot` holds a table's open vote, which passes when all present players say yes.

    An agreement passes only with the signature of everyone whom it concerns, present or not.
    """

    def __init__(self, state: HostState, game: Game) -> None:
        self.vote: Vote | None = None
        self.deadline = inf
        self.result: VoteResult | None = None  # of the last vote
        self.consents: tuple[Consent, ...] = ()  # to the agreement that was last proposed
        self._asked: Counter[tuple[int, PublicKey]] = Counter()  # by round and person
        self._state, self._game = state, game
        self._number = state.rng.randrange(2**30)  # so no answer from before a restart fits

    def propose(self, key: PublicKey, proposal: Propose) -> Vote | None:
        """Open a vote. If it needs nobody's consent, return it to be carried out at once."""
        self._number += 1
        if proposal.motion is Motion.AGREE:
            return self._propose_agreement(key, proposal)
        allow(motion_is_allowed(proposal.motion, self._game.terms.features))
        voters = tuple(k for k in self._game.people if k != key and self._state.present(k))
        vote = Vote(self._number, proposal.motion, key, proposal.seat, voters)
        allow(*self._is_valid(vote))
        if vote.motion is Motion.CLAIM and not self._owner(vote.seat):
            return vote
        if self.vote and (self.vote.motion, self.vote.seat) == (vote.motion, vote.seat):
            # Proposing the same counts as a yes, but two people cannot both have one seat.
            allow(vote.motion is not Motion.CLAIM or self.vote.proposer == key, Denial.SEAT_TAKEN)
            self.answer(key, Answer(self.vote.number, yes=True))
            return None
        allow(self.vote is None, Denial.NOT_NOW)
        self.vote, self.deadline = vote, self._state.now + VOTE_SECONDS
        return None

    def answer(self, key: PublicKey, answer: Answer) -> None:
        vote = self.vote
        if vote is None or vote.number != answer.vote:
            return
        if key == vote.proposer and not answer.yes:
            self._close(vote, VoteOutcome.WITHDRAWN)
        elif key in vote.awaited and not answer.yes:
            self._close(vote, VoteOutcome.REFUSED, key)
        elif key in vote.awaited:
            if vote.agreement:
                self.consents += (self._checked(key, answer.consent, vote.agreement),)
            self.vote = replace(vote, awaited=tuple(k for k in vote.awaited if k != key))

    def passed(self) -> Vote | None:
        """Return the vote if it has just passed, and close it then or when it has lapsed."""
        vote = self.vote
        if vote is None:
            return None
        late = self._state.now >= self.deadline
        if late or not self._is_valid(vote)[0] or self._consents_are_outdated(vote):
            self._close(vote, VoteOutcome.TIMED_OUT if late else VoteOutcome.OVERTAKEN)
            return None
        # Whoever drops out no longer holds a vote up; but a Wi-Fi blip must not end a game.
        final = vote.motion in (Motion.END_GAME, Motion.AGREE)
        awaited = tuple(key for key in vote.awaited if final or self._state.present(key))
        if awaited:
            self.vote = replace(vote, awaited=awaited)
            return None
        self._close(vote, VoteOutcome.PASSED)
        return vote

    def _close(self, vote: Vote, outcome: VoteOutcome, by: PublicKey | None = None) -> None:
        self.vote, self.deadline, self.result = None, inf, VoteResult(vote.number, outcome, by)

    def _propose_agreement(self, key: PublicKey, proposal: Propose) -> Vote | None:
        game, agreement = self._game, proposal.agreement
        if agreement is None:
            raise Denied(Denial.NOT_ALLOWED)
        allow(self.vote is None, Denial.VOTE_OPEN)
        voters = tuple(k for k in consenters(agreement, game) if k != key)
        vote = Vote(self._number, Motion.AGREE, key, awaited=voters, agreement=agreement)
        allow(*self._is_valid(vote))
        allow(all(map(self._state.present, voters)), Denial.NOT_NOW)
        self.consents = (self._checked(key, proposal.consent, agreement),)
        if not voters:
            return vote
        allow(self._asked[game.round_number, key] < MOST_AGREEMENT_VOTES, Denial.ASKED_ENOUGH)
        self._asked[game.round_number, key] += 1
        self.vote, self.deadline = vote, self._state.now + VOTE_SECONDS
        return None

    def _checked(self, key: PublicKey, consent: Consent | None, agreement: Agreement) -> Consent:
        if consent is None or consent.key != key:
            raise Denied(Denial.BAD_SIGNATURE)
        allow(is_fresh(consent, self._game), Denial.STALE)
        allow(consent_holds(consent, agreement, self._game), Denial.BAD_SIGNATURE)
        return consent

    def _consents_are_outdated(self, vote: Vote) -> bool:
        """Return whether cards were dealt during the vote, or other people must sign now."""
        if vote.agreement is None:
            return False
        asked = {*vote.awaited, *(consent.key for consent in self.consents)}
        fresh = all(is_fresh(consent, self._game) for consent in self.consents)
        return not fresh or asked != set(consenters(vote.agreement, self._game))

    def _owner(self, seat: Seat | None) -> PublicKey | None:
        return None if seat is None else self._game.players[seat].key

    def _is_valid(self, vote: Vote) -> tuple[bool, Denial]:
        """Return whether a motion makes sense now, and the denial to give if it does not."""
        match vote.motion:
            case Motion.END_GAME:
                return vote.proposer in self._game.people, Denial.NOT_SEATED
            case Motion.AGREE:
                return self._may_agree(vote)
            case Motion.GO_ON:
                # It asks a new host to stop waiting for players, and `Gathering` takes it while
                # that lasts. A table with a ballot is running, so there is nothing to stop.
                return False, Denial.NOT_NOW
            case Motion.STAND_IN | Motion.CLAIM:
                return self._seat_may_change(vote)
            case _:
                assert_never(vote.motion)

    def _may_agree(self, vote: Vote) -> tuple[bool, Denial]:
        game, agreement = self._game, vote.agreement
        if agreement is None or game.seat_of(vote.proposer) != agreement.seat:
            return False, Denial.NOT_SEATED
        if self._state.evening.lacking(AGREEMENTS, game.began.table) and not game.agreements:
            return False, Denial.OTHERS_MUST_UPDATE
        return obstacle_to(agreement, game) is None, Denial.NOT_NOW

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
        guest = state.guest(vote.proposer)
        if guest and not game.features.issubset(guest.features):
            return False, Denial.NOT_ALLOWED
        # Someone who may own a seat here must not see another hand before saying who they are.
        own = guest and (guest.claims or guest.namesake)
        if own and own != owner and own in game.people:
            return False, Denial.NOT_NOW
        # A person's hand is never handed out while all who could object are away.
        others = [key for key in game.people if key != owner]
        supervised = not owner or not others or any(map(state.present, others))
        looking_on = not seated and vote.proposer in state.viewers(game.began.table)
        return looking_on and supervised, Denial.NOT_NOW
