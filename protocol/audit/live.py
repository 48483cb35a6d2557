"""Following a game without trusting its host: each entry is checked, and each round replayed."""

from collections.abc import Sequence

from tichu.engine.board import Phase
from tichu.engine.defaults import must_pass
from tichu.protocol.audit.faults import AuditFault, Finding, HostFault, require
from tichu.protocol.audit.notes import Absence, ProxyMove, SeatChange, Succession
from tichu.protocol.audit.round_replay import OpenedRound, Step, replay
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
    By,
    DealCalled,
    DealOpened,
    DealPlanned,
    Dealt,
    DealVoided,
    Endorsement,
    Fact,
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
    """A game and all that was found wrong with it.

    A finding about a move or a deck leaves the game standing, so the table can decide what to do.
    An entry that makes no sense where it stands halts it: nothing after that can be believed.
    """

    def __init__(self, first: Entry) -> None:
        """Raises AuditFault if this is no game's first entry."""
        try:
            self.game = game = Game(first)
        except Malformed as error:
            raise _as_caught(error) from None
        require(signed_by(game.host, first.seal, seal_text(game.head)), HostFault.BAD_SEAL)
        self.findings: list[Finding] = []
        self.halted = False
        self.opened: list[OpenedRound] = []
        self.absences: list[Absence] = []
        self.handovers: list[SeatChange] = []
        self.proxy_moves: list[ProxyMove] = []
        self.successions: list[Succession] = []
        self.timed_out_at: int | None = None  # the entry of the turn timer's latest move
        self._steps: list[Step] = []
        self._voided_without_blame = False
        self._hosts_of_the_round = {game.host}

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Audit":
        audit = cls(entries[0])
        for entry in entries[1:]:
            audit.append(entry)
        return audit

    def verdict(self, round_number: int) -> str:
        """`ok`, `pending`, or the code of the first fault found in that round."""
        for finding in self.findings:
            if finding.round == round_number:
                return finding.fault.value
        return "ok" if any(each.number == round_number for each in self.opened) else "pending"

    def report(self, fault: HostFault, seat: int | None = None, *, halt: bool = False) -> None:
        game = self.game
        number = max(len(game.results), 1) if game.decided else game.round_number
        finding = Finding(fault, number, seat if seat in range(game.rules.seats) else None)
        if finding not in self.findings:
            self.findings.append(finding)
        self.halted |= halt

    def append(self, entry: Entry) -> Fact | None:
        """Check and follow the next entry. Returns its fact, or None if the game has halted."""
        if self.halted:
            return None
        before, at = self.game.players, self.game.length
        try:
            body = BODIES.decode(entry.body)
            self._check(entry, body)
            self.game.append(entry, body)
        except (AuditFault, Malformed) as error:
            caught = _as_caught(error)
            self.report(caught.fault, caught.seat, halt=True)
            return None
        if isinstance(body.fact, SeatsChanged):
            number, why = self.game.round_number, body.fact.why
            seats = zip(before, self.game.players, strict=True)
            self.handovers += [SeatChange(number, why, a, b, at) for a, b in seats if a != b]
        return body.fact

    def _check(self, entry: Entry, body: Body) -> None:
        game, fact, stage = self.game, body.fact, self.game.stage
        self._check_seal(entry, fact)
        if entry.parts:
            hashed = all(secret_hash(part.secret) in body.secrets for part in entry.parts)
            require(hashed, HostFault.FALSE_SECRET)
        if self._voided_without_blame:
            require(isinstance(fact, GameEnded), HostFault.REDEAL)
        # A fact at the wrong stage is left to the fold, which names it.
        if isinstance(fact, Moved) and stage is GameStage.PLAYING:
            self._check_mover(fact)
        elif isinstance(fact, DealCalled) and stage is GameStage.RESTING:
            self._check_call(fact)
        elif isinstance(fact, DealPlanned) and stage is GameStage.COMMITTING:
            self._check_plan(PLANS.decode(fact.plan))
        elif isinstance(fact, Dealt) and stage is GameStage.REVEALING:
            self._check_reveals(fact)
        elif isinstance(fact, DealOpened) and stage is GameStage.UNOPENED:
            self._replay(fact)
        elif isinstance(fact, DealVoided):
            self._check_void(fact)
        elif isinstance(fact, SeatsChanged):
            self._check_handover(fact)
        elif isinstance(fact, HostChanged):
            self._check_succession(fact)
        elif isinstance(fact, GameEnded) and stage is GameStage.RESTING:
            right = fact.totals == game.totals and fact.early != game.decided
            require(right, HostFault.WRONG_SCORE)
        if isinstance(fact, Dealt) or stage is GameStage.PLAYING:
            self._steps.append(Step(game.length, body, game.players, game.changed_at))

    def _check_seal(self, entry: Entry, fact: Fact) -> None:
        if not needs_seal(fact):
            require(not entry.seal, HostFault.BAD_SEAL)
            return
        host = fact.host if isinstance(fact, HostChanged) else self.game.host
        text = seal_text(next_head(self.game.head, entry.body))
        require(signed_by(host, entry.seal, text), HostFault.BAD_SEAL)

    def _check_mover(self, move: Moved) -> None:
        game = self.game
        assert game.round
        require(move.seat < game.rules.seats)
        player, board = game.players[move.seat], game.round.board
        forced = move.by is By.TIMER and (board.phase is Phase.CLOSING or must_pass(board))
        if move.by is By.PERSON:
            entitled = bool(player.key and move.counter > game.counters.get(player.key, 0))
        else:
            deputy = player.bot if move.by is By.BOT else forced or game.terms.turn_seconds
            entitled = bool(deputy and not move.counter)
            if move.by is By.TIMER and not forced:
                self.timed_out_at = game.length
            if player.key and not forced:
                made = ProxyMove(game.round_number, player.key, move.by, game.length)
                self.proxy_moves.append(made)
        if not entitled:
            self.report(HostFault.INVENTED_MOVE, move.seat)

    def _check_call(self, call: DealCalled) -> None:
        game = self.game
        require(not game.decided, HostFault.WRONG_SCORE)
        require(game.id in call.games and (game.terms.duplicate or len(call.games) == 1))
        expected = (game.round_number, game.next_attempt, game.shuffler)
        require((call.round, call.attempt, call.shuffler) == expected)
        self._steps = []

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
        self.absences += [Absence(game.round_number, key, game.length) for key in absent]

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
        self._hosts_of_the_round = {self.game.host}
        try:
            self.opened.append(replay(self.game, self._steps, opening))
        except (AuditFault, Malformed) as error:
            caught = _as_caught(error)
            self.report(caught.fault, caught.seat)

    def _check_void(self, void: DealVoided) -> None:
        game = self.game
        # Only in duplicate play does a scored round wait for its opening.
        if game.stage is GameStage.UNOPENED and not game.terms.duplicate:
            self.report(HostFault.OPENING_WITHHELD)
        if not void.blamed:
            self._voided_without_blame = True
            return
        plan = game.attempt and game.attempt.plan
        contributors = {each.key for each in plan.commitments} if plan else set()
        # Nobody can be blamed twice in a round, so redeals run out.
        excused = (
            game.stage is GameStage.REVEALING and set(void.blamed) <= contributors - game.blamed
        )
        # Nor can a host go on by bringing in fresh keys of its own to blame.
        earlier = sum(void.round == game.round_number for void in game.voids if void.blamed)
        if not excused or earlier >= game.rules.seats:
            self.report(HostFault.REDEAL)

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
        # A change of host voids the deal, so a host must not hand the game to itself.
        deck_known = game.stage not in (GameStage.RESTING, GameStage.COMMITTING)
        if deck_known and change.host in self._hosts_of_the_round:
            self.report(HostFault.REDEAL)
        self._hosts_of_the_round.add(change.host)
        self.successions.append(
            Succession(game.round_number, change.host, seated, len(game.people), game.length)
        )


def endorses(endorsement: Endorsement, game: Game, epoch: int, host: PublicKey) -> bool:
    text = successor_text(game.id, epoch, host, endorsement.seen, endorsement.head)
    return game.had_head(endorsement.seen, endorsement.head) and signed_by(
        endorsement.key, endorsement.signature, text
    )


def _as_caught(error: AuditFault | Malformed) -> AuditFault:
    if isinstance(error, AuditFault):
        return error
    return AuditFault(HostFault.TOO_NEW if isinstance(error, UnknownType) else HostFault.NONSENSE)
