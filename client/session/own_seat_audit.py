"""This module finds the host's faults that only the wronged player can see.

The chain alone cannot show that a player was connected, what they asked for, or how long they were
given to move. Their own client knows.
"""

from typing import assert_never

from tichu.client.session.liveness import Liveness
from tichu.engine.events import GrandDecided, Pushed
from tichu.protocol.audit.faults import HostFault
from tichu.protocol.audit.live import Audit
from tichu.protocol.game.chain import SECRETS, Entry, action_text
from tichu.protocol.game.facts import (
    Agreed,
    By,
    DealCalled,
    DealOpened,
    DealPlanned,
    Dealt,
    DealVoided,
    Fact,
    GameBegan,
    GameEnded,
    Handover,
    HostChanged,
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
    """An `OwnSeatAudit` checks what the host does to our seat, and reports faults to `Audit`."""

    def __init__(self, key: PublicKey, liveness: Liveness) -> None:
        self.last_proof: Proof | None = None  # of our latest move, so its signature needs no check
        self._key, self._liveness = key, liveness
        self._stand_ins_wanted = 0  # asked for, and not yet given
        self._shuffled_for: Id | None = None  # the game last dealt for, until we ask for another
        self._share_lost_for: DealCalled | None = None
        self._unopened_since: float | None = None
        self._turn_began: tuple[float, int] | None = None  # when we heard, and the entry's index

    def note_new_host(self) -> None:
        self._shuffled_for = None

    def note(self, request: Request) -> None:
        """Remember a request of ours, so that we do not accuse the host for granting it."""
        if isinstance(request, SetStandIn) and request.wanted:
            self._stand_ins_wanted += 1
        elif isinstance(request, SetReady) and request.ready:
            self._shuffled_for = None

    def note_lost_share(self, call: DealCalled) -> None:
        """Remember that we cannot reveal, so that we do not accuse the host for a void deal."""
        self._share_lost_for = call

    def check_entry(
        self, audit: Audit, entry: Entry, fact: Fact, before: tuple[Player, ...]
    ) -> None:
        """Check the entry that was just applied. `before` is who had the seats until then."""
        game, attempt, key = audit.game, audit.game.attempt, self._key
        seat = next((seat for seat, player in enumerate(before) if player.key == key), None)
        if seat is None:
            return
        match fact:
            case Moved():
                if fact.seat == seat and not self._could_be_ours(audit, entry, fact):
                    audit.report(HostFault.INVENTED_MOVE, seat)
                # In the exchange everyone chooses at once, so one player's timeout does not restart
                # the others' timers.
                if fact.by is not By.TIMER or not isinstance(fact.events[0], GrandDecided | Pushed):
                    self._turn_began = self._liveness.now, game.length - 1
            case Dealt() | Agreed():
                self._turn_began = self._liveness.now, game.length - 1
            case DealPlanned():
                if attempt and self._was_connected(game, attempt.called_at):
                    self._check_plan(audit, seat)
            case DealVoided():
                blamed = attempt and key in fact.blamed and attempt.call != self._share_lost_for
                if attempt and blamed and self._was_connected(game, attempt.planned_at):
                    audit.report(HostFault.CALLED_ABSENT, seat)
            case SeatsChanged():
                kept = self._seat_kept(game, fact.why, before[seat])
                if not kept and self._was_connected(game, game.length - 1):
                    audit.report(HostFault.SEAT_TAKEN, seat)
            case GameBegan() | DealCalled() | DealOpened() | HostChanged() | GameEnded():
                pass  # we know no more about these than anyone else does
            case _:
                assert_never(fact)

    def await_opening(self, audit: Audit) -> None:
        """Report a fault if a scored round stays unopened for too long while we are connected."""
        game, now = audit.game, self._liveness.now
        # In duplicate play the opening rightly waits for the slowest table.
        if (
            game.stage is not GameStage.UNOPENED
            or game.terms.duplicate
            or not self._liveness.unbroken
        ):
            self._unopened_since = None
        elif self._unopened_since is None:
            self._unopened_since = now
        elif now - self._unopened_since > OPENING_SECONDS:
            audit.report(HostFault.OPENING_WITHHELD)

    def _was_connected(self, game: Game, position: int) -> bool:
        return self._liveness.was_connected_at(game.id, position)

    def _check_plan(self, audit: Audit, seat: int) -> None:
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
        """Return whether we keep our seat, or give it up by rotation or at our own request."""
        seat = game.seat_of(self._key)
        if seat is None:
            return why is Handover.ROTATION
        if before.bot or not game.players[seat].bot:
            return True
        if not self._stand_ins_wanted:
            return False
        self._stand_ins_wanted -= 1  # each request allows one stand-in
        return True

    def _could_be_ours(self, audit: Audit, entry: Entry, move: Moved) -> bool:
        """Return False if our seat's move lacks our signature, or the timer made it too soon."""
        game = audit.game
        if move.by is By.PERSON:
            return self._signed_by_us(game, entry, move)
        timed_out = audit.timed_out_at == game.length - 1
        if not (timed_out and game.terms.turn_seconds and self._turn_began):
            return True
        heard, position = self._turn_began
        # Allow a wide margin, since the entry that began our turn may have reached us late.
        earliest = heard + game.terms.turn_seconds / 2 - LOST_SECONDS
        return self._liveness.now >= earliest or not self._was_connected(game, position)

    def _signed_by_us(self, game: Game, entry: Entry, move: Moved) -> bool:
        secrets = (SECRETS.decode(part.secret) for part in entry.parts)
        proof = move.proof or next((secret.proof for secret in secrets if secret.proof), None)
        if proof is None or game.attempt is None:
            # A push's proof is in its private part, and a new host lacks the old host's parts.
            return not entry.parts and not self._was_connected(game, game.length - 1)
        text = action_text(game.id, game.attempt.planned, move.seat, proof.intent)
        return proof == self.last_proof or signed_by(self._key, proof.signature, text)
