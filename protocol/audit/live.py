"""This module audits a game while it is played, so that nobody has to trust the host.

It checks each entry as it arrives, and replays each round once the host has opened it.
"""

from collections.abc import Sequence
from typing import assert_never

from tichu.engine.board import Phase
from tichu.engine.defaults import must_pass
from tichu.protocol.audit.faults import AuditFault, Finding, HostFault, require
from tichu.protocol.audit.notes import ProxyMove, SeatChange, ShuffleAbsence, Succession
from tichu.protocol.audit.round_replay import OpenedRound, RoundEntry, replay
from tichu.protocol.game.agreements import obstacle_to, without_consent
from tichu.protocol.game.chain import (
    BODIES,
    Body,
    Entry,
    needs_seal,
    next_head,
    seal_text,
    secret_hash,
    successor_text,
)
from tichu.protocol.game.facts import (
    Agreed,
    By,
    DealCalled,
    DealOpened,
    DealPlanned,
    Dealt,
    DealVoided,
    Endorsement,
    Fact,
    GameBegan,
    GameEnded,
    Handover,
    HostChanged,
    Moved,
    Plan,
    SeatsChanged,
)
from tichu.protocol.game.fair_deal import PLANS, commitment_is_signed, reveal_holds
from tichu.protocol.game.state import Game, GameStage
from tichu.protocol.wire.codec import Malformed, UnknownType
from tichu.protocol.wire.crypto import PublicKey, signed_by


class Audit:
    """An `Audit` follows one game, and keeps the faults that it finds in it.

    After a fault in a move or a deck the game can go on, and the players decide what to do. An
    entry that is impossible where it stands halts the audit, since nothing after it can be
    believed.
    """

    def __init__(self, first: Entry) -> None:
        """Start from a game's first entry, or raise AuditFault if it is not a valid one."""
        try:
            self.game = game = Game(first)
        except Malformed as error:
            raise _as_fault(error) from None
        require(signed_by(game.host, first.seal, seal_text(game.head)), HostFault.BAD_SEAL)
        self.findings: list[Finding] = []
        self.halted = False
        self.opened: list[OpenedRound] = []
        self.absences: list[ShuffleAbsence] = []
        self.handovers: list[SeatChange] = []
        self.proxy_moves: list[ProxyMove] = []
        self.successions: list[Succession] = []
        self.timed_out_at: int | None = None  # the index of the turn timer's latest choice
        self._round_entries: list[RoundEntry] = []
        self._voided_without_blame = False
        self._hosts_of_the_round = [game.host]

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Audit":
        audit = cls(entries[0])
        for entry in entries[1:]:
            audit.append(entry)
        return audit

    def verdict(self, round_number: int) -> str:
        """Return `ok`, `pending`, or the code of the first fault found in that round."""
        for finding in self.findings:
            if finding.round == round_number:
                return finding.fault.value
        return "ok" if any(each.number == round_number for each in self.opened) else "pending"

    def report(self, fault: HostFault, seat: int | None = None, *, halt: bool = False) -> None:
        """Record a fault in the current round. With `halt`, accept no more entries."""
        game = self.game
        number = max(len(game.results), 1) if game.decided else game.round_number
        finding = Finding(fault, number, seat if seat in range(game.rules.seats) else None)
        if finding not in self.findings:
            self.findings.append(finding)
        self.halted |= halt

    def append(self, entry: Entry) -> Fact | None:
        """Check and apply the next entry. Return its fact, or None if the audit has halted."""
        if self.halted:
            return None
        before, at = self.game.players, self.game.length
        try:
            body = BODIES.decode(entry.body)
            self._check(entry, body)
            self.game.append(entry, body)
        except (AuditFault, Malformed) as error:
            failed = _as_fault(error)
            self.report(failed.fault, failed.seat, halt=True)
            return None
        if isinstance(body.fact, SeatsChanged):
            number, why = self.game.round_number, body.fact.why
            seats = zip(before, self.game.players, strict=True)
            self.handovers += [SeatChange(number, why, a, b, at) for a, b in seats if a != b]
        return body.fact

    def _check(self, entry: Entry, body: Body) -> None:
        game, fact = self.game, body.fact
        self._check_seal(entry, fact)
        if entry.parts:
            hashed = all(secret_hash(part.secret) in body.secrets for part in entry.parts)
            require(hashed, HostFault.FALSE_SECRET)
        if self._voided_without_blame:
            require(isinstance(fact, GameEnded), HostFault.REDEAL)
        self._check_fact(fact, game.stage)
        if isinstance(fact, Dealt) or game.stage is GameStage.PLAYING:
            self._round_entries.append(RoundEntry(game.length, body, game.players, game.changed_at))

    def _check_fact(self, fact: Fact, stage: GameStage) -> None:
        # A fact at the wrong stage is skipped here, because `Game.append` refuses it.
        match fact:
            case Moved():
                if stage is GameStage.PLAYING:
                    self._check_mover(fact)
            case DealCalled():
                if stage is GameStage.RESTING:
                    self._check_call(fact)
            case DealPlanned():
                if stage is GameStage.COMMITTING:
                    self._check_plan(PLANS.decode(fact.plan))
            case Dealt():
                if stage is GameStage.REVEALING:
                    self._check_reveals(fact)
            case DealOpened():
                if stage is GameStage.UNOPENED:
                    self._replay(fact)
            case DealVoided():
                self._check_void(fact)
            case SeatsChanged():
                self._check_handover(fact)
            case HostChanged():
                self._check_succession(fact)
            case Agreed():
                self._check_agreement(fact)
            case GameEnded():
                if stage is GameStage.RESTING:
                    self._check_end(fact)
            case GameBegan():
                pass  # no stage allows a second one
            case _:
                assert_never(fact)

    def _check_seal(self, entry: Entry, fact: Fact) -> None:
        if not needs_seal(fact):
            require(not entry.seal, HostFault.BAD_SEAL)
            return
        host = fact.host if isinstance(fact, HostChanged) else self.game.host
        text = seal_text(next_head(self.game.head, entry.body))
        require(signed_by(host, entry.seal, text), HostFault.BAD_SEAL)

    def _check_mover(self, move: Moved) -> None:
        """Check that the person, bot or timer named in `by` was allowed to move for the seat."""
        game = self.game
        assert game.round
        require(move.seat < game.rules.seats)
        player, board = game.players[move.seat], game.round.board
        # The timer closes tricks and makes forced passes even at a table with no time limit.
        forced = move.by is By.TIMER and (board.phase is Phase.CLOSING or must_pass(board))
        if move.by is By.PERSON:
            entitled = bool(player.key and move.counter > game.counters.get(player.key, 0))
        elif move.by is By.BOT or move.by is By.TIMER:
            deputy = player.bot if move.by is By.BOT else forced or game.terms.turn_seconds
            entitled = bool(deputy and not move.counter)
            if move.by is By.TIMER and not forced:
                self.timed_out_at = game.length
            if player.key and not forced:
                made = ProxyMove(game.round_number, player.key, move.by, game.length)
                self.proxy_moves.append(made)
        else:
            assert_never(move.by)
        if not entitled:
            self.report(HostFault.INVENTED_MOVE, move.seat)

    def _check_call(self, call: DealCalled) -> None:
        game = self.game
        require(not game.decided, HostFault.WRONG_SCORE)
        require(game.conceded is None, HostFault.REDEAL)
        require(game.id in call.games and (game.terms.duplicate or len(call.games) == 1))
        expected = (game.round_number, game.next_attempt, game.shuffler)
        require((call.round, call.attempt, call.shuffler) == expected)
        self._round_entries = []

    def _check_plan(self, plan: Plan) -> None:
        game = self.game
        assert game.attempt
        require(plan.call == game.attempt.call and plan.terms == game.terms)
        require([len(s) for s in plan.seatings] == [game.rules.seats] * len(plan.call.games))
        here = plan.seatings[plan.call.games.index(game.id)]
        require([player.key for player in here] == [player.key for player in game.players])
        seated = sorted(player.key for seating in plan.seatings for player in seating if player.key)
        named = sorted([*(each.key for each in plan.commitments), *plan.absent])
        require(seated == named, HostFault.SWAPPED_COMMITMENT)
        for each in plan.commitments:
            signed = commitment_is_signed(each, plan.call)
            require(signed, HostFault.SWAPPED_COMMITMENT, game.seat_of(each.key))
        absent = (key for key in plan.absent if key in game.people)
        self.absences += [ShuffleAbsence(game.round_number, key, game.length) for key in absent]

    def _check_reveals(self, dealt: Dealt) -> None:
        game, attempt = self.game, self.game.attempt
        assert attempt and attempt.plan
        plan = attempt.plan
        require(len(dealt.reveals) == len(plan.commitments), HostFault.BROKEN_COMMITMENT)
        here = [player.key for player in plan.seatings[plan.call.games.index(game.id)]]
        for reveal, commitment in zip(dealt.reveals, plan.commitments, strict=True):
            seat = game.seat_of(commitment.key)
            holds = reveal_holds(reveal, commitment, plan, attempt.planned)
            require(holds, HostFault.BROKEN_COMMITMENT, seat)
            if reveal.key in here and not game.had_head(attempt.planned_at + 1, reveal.head):
                self.report(HostFault.DIFFERENT_STORIES, seat)

    def _replay(self, opening: DealOpened) -> None:
        self._hosts_of_the_round = [self.game.host]
        try:
            self.opened.append(replay(self.game, self._round_entries, opening))
        except (AuditFault, Malformed) as error:
            failed = _as_fault(error)
            self.report(failed.fault, failed.seat)

    def _check_void(self, void: DealVoided) -> None:
        game = self.game
        # A scored round must be opened at once, unless it waits for other duplicate tables.
        if game.stage is GameStage.UNOPENED and not game.terms.duplicate:
            self.report(HostFault.OPENING_WITHHELD)
        if not void.blamed:
            self._voided_without_blame = True
            return
        plan = game.attempt and game.attempt.plan
        contributors = {each.key for each in plan.commitments} if plan else set()
        # Only a missing reveal excuses a void. Each person can be blamed once in a round, which
        # limits how often a host can deal again.
        excused = (
            game.stage is GameStage.REVEALING and set(void.blamed) <= contributors - game.blamed
        )
        # A host could seat new keys of its own and blame those, so the voids are counted too.
        earlier = sum(void.round == game.round_number for void in game.voids if void.blamed)
        if not excused or earlier >= game.rules.seats:
            self.report(HostFault.REDEAL)

    def _check_agreement(self, fact: Agreed) -> None:
        game = self.game
        require(obstacle_to(fact.agreement, game) is None)
        for key in without_consent(fact.agreement, fact.consents, game):
            self.report(HostFault.NOT_AGREED, game.seat_of(key))

    def _check_end(self, fact: GameEnded) -> None:
        game = self.game
        require(fact.totals == game.totals and fact.early != game.decided, HostFault.WRONG_SCORE)

    def _check_handover(self, change: SeatsChanged) -> None:
        game = self.game
        require(len(change.players) == game.rules.seats)
        if change.why is Handover.ROTATION:
            require(game.terms.rotate and game.stage is GameStage.RESTING, HostFault.SEAT_TAKEN)
            return
        for seat, player in enumerate(change.players):
            # Once the deck is fixed the host knows the hands, and must not pick who gets which.
            if player.key and player.key != game.players[seat].key:
                require(game.seat_of(player.key) is None, HostFault.SEAT_TAKEN, seat)
                if self._seats_dealt_to().get(player.key, seat) != seat:
                    self.report(HostFault.SEAT_TAKEN, seat)

    def _seats_dealt_to(self) -> dict[PublicKey, int]:
        """Return the seat that each person is bound to while the current deck is in use."""
        game, attempt = self.game, self.game.attempt
        if not (
            attempt and attempt.plan and game.stage in (GameStage.REVEALING, GameStage.PLAYING)
        ):
            return {}
        planned = attempt.plan.seatings[attempt.call.games.index(game.id)]
        return attempt.seen_hands or {p.key: seat for seat, p in enumerate(planned) if p.key}

    def _check_succession(self, change: HostChanged) -> None:
        game = self.game
        followers = {each.key for each in change.endorsements}
        seated = len(followers.intersection(game.people))
        require(change.epoch > game.epoch and (seated or not game.people), HostFault.BAD_SUCCESSION)
        for each in change.endorsements:
            require(endorses(each, game, change.epoch, change.host), HostFault.BAD_SUCCESSION)
        # A change of host voids the deal. A host that has seen the deck could get a new one by
        # handing the game to itself, or by taking it back. An honest one may have to take it back
        # when its successor fails too, so that passes once, if most people have signed for it.
        deck_known = game.stage not in (GameStage.RESTING, GameStage.COMMITTING)
        called_back = change.host != game.host and 2 * seated > len(game.people)
        excused = called_back and self._hosts_of_the_round.count(change.host) == 1
        if deck_known and change.host in self._hosts_of_the_round and not excused:
            self.report(HostFault.REDEAL)
        self._hosts_of_the_round.append(change.host)
        self.successions.append(
            Succession(game.round_number, change.host, seated, len(game.people), game.length)
        )


def endorses(endorsement: Endorsement, game: Game, epoch: int, host: PublicKey) -> bool:
    """Return whether the endorsement is signed for this new host, and for a part of this chain."""
    text = successor_text(game.id, epoch, host, endorsement.seen, endorsement.head)
    return game.had_head(endorsement.seen, endorsement.head) and signed_by(
        endorsement.key, endorsement.signature, text
    )


def _as_fault(error: AuditFault | Malformed) -> AuditFault:
    if isinstance(error, AuditFault):
        return error
    return AuditFault(HostFault.TOO_NEW if isinstance(error, UnknownType) else HostFault.NONSENSE)
