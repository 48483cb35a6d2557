"""The charges that only the wronged player can bring, since only they know that they were there."""

from tichu.client.session.liveness import Liveness
from tichu.engine.events import GrandDecided, Pushed
from tichu.protocol.audit.faults import HostFault
from tichu.protocol.audit.live import Audit
from tichu.protocol.game.chain import SECRETS, Entry, action_text
from tichu.protocol.game.facts import (
    By,
    DealPlanned,
    Dealt,
    DealVoided,
    Fact,
    Handover,
    Moved,
    Player,
    Proof,
    SeatsChanged,
)
from tichu.protocol.game.state import Game, GameStage
from tichu.protocol.wire.crypto import Id, PublicKey, signed_by
from tichu.protocol.wire.messages import LOST_SECONDS
from tichu.protocol.wire.requests import Request, SetReady, SetStandIn

OPENING_SECONDS = 10.0


class OwnSeatAudit:
    def __init__(self, key: PublicKey, touch: Liveness) -> None:
        self.last_proof: Proof | None = None  # our own, which needs no checking
        self._key, self._touch = key, touch
        self._stand_ins_wanted = 0  # asked for, and not yet given
        self._shuffled_for: Id | None = None  # the game, unless we have asked for another since
        self._unopened_since: float | None = None
        self._turn_began: tuple[float, int] | None = None  # when we heard of it, and its entry

    def note(self, request: Request) -> None:
        """What we ask for, the host may do."""
        if isinstance(request, SetStandIn):
            self._stand_ins_wanted += request.wanted
        elif isinstance(request, SetReady) and request.ready:
            self._shuffled_for = None

    def hear(self, audit: Audit, entry: Entry, fact: Fact, before: tuple[Player, ...]) -> None:
        """Judge the entry just followed. `before` is who had the seats until then."""
        game, attempt, key = audit.game, audit.game.attempt, self._key
        seat = next((seat for seat, player in enumerate(before) if player.key == key), None)
        if seat is None:
            return
        if isinstance(fact, Moved):
            if fact.seat == seat and not self._could_be_ours(audit, entry, fact):
                audit.report(HostFault.INVENTED_MOVE, seat)
            # In the exchange all choose at once, and one timeout restarts nobody's timer.
            if fact.by is not By.TIMER or not isinstance(fact.events[0], GrandDecided | Pushed):
                self._turn_began = self._touch.now, game.length - 1
        elif isinstance(fact, Dealt):
            self._turn_began = self._touch.now, game.length - 1
        elif isinstance(fact, DealPlanned) and attempt and self._there(game, attempt.called_at):
            self._hear_plan(audit, seat)
        elif isinstance(fact, DealVoided) and attempt:
            if key in fact.blamed and self._there(game, attempt.planned_at):
                audit.report(HostFault.CALLED_ABSENT, seat)
        elif isinstance(fact, SeatsChanged):
            kept = self._seat_kept(game, fact.why, before[seat])
            if not kept and self._there(game, game.length - 1):
                audit.report(HostFault.SEAT_TAKEN, seat)

    def await_opening(self, audit: Audit) -> None:
        game, now = audit.game, self._touch.now
        # In duplicate play the opening rightly waits for the slowest table.
        if game.stage is not GameStage.UNOPENED or game.terms.duplicate or not self._touch.unbroken:
            self._unopened_since = None
        elif self._unopened_since is None:
            self._unopened_since = now
        elif now - self._unopened_since > OPENING_SECONDS:
            audit.report(HostFault.OPENING_WITHHELD)

    def _there(self, game: Game, position: int) -> bool:
        return self._touch.witnessed(game.id, position)

    def _hear_plan(self, audit: Audit, seat: int) -> None:
        game, key = audit.game, self._key
        assert game.attempt and game.attempt.plan
        if key in game.attempt.plan.absent and not (key in game.blamed or game.players[seat].bot):
            audit.report(HostFault.CALLED_ABSENT, seat)
        if game.round_number == 1 and any(player.key == key for player in game.began.players):
            # A host that dislikes the first deal could drop the game, and begin another.
            if self._shuffled_for not in (None, game.id):
                audit.report(HostFault.REDEAL)
            self._shuffled_for = game.id

    def _seat_kept(self, game: Game, why: Handover, before: Player) -> bool:
        seat = game.seat_of(self._key)
        if seat is None:
            return why is Handover.ROTATION
        if before.bot or not game.players[seat].bot:
            return True
        wanted = self._stand_ins_wanted > 0
        self._stand_ins_wanted -= wanted
        return wanted

    def _could_be_ours(self, audit: Audit, entry: Entry, move: Moved) -> bool:
        game = audit.game
        if move.by is By.PERSON:
            return self._signed_by_us(game, entry, move)
        timed_out = audit.timed_out_at == game.length - 1
        if not (timed_out and game.terms.turn_seconds and self._turn_began):
            return True
        heard, position = self._turn_began
        # Generous, since news of our turn may have come late.
        earliest = heard + game.terms.turn_seconds / 2 - LOST_SECONDS
        return self._touch.now >= earliest or not self._there(game, position)

    def _signed_by_us(self, game: Game, entry: Entry, move: Moved) -> bool:
        secrets = (SECRETS.decode(part.secret) for part in entry.parts)
        proof = move.proof or next((secret.proof for secret in secrets if secret.proof), None)
        if proof is None or game.attempt is None:
            # A new host cannot send us the private parts of the old one's time.
            return not entry.parts and not self._there(game, game.length - 1)
        text = action_text(game.id, game.attempt.planned, move.seat, proof.intent)
        return proof == self.last_proof or signed_by(self._key, proof.signature, text)
