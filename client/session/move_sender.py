"""This module signs a guest's moves and sends them to the host."""

from tichu.client.session.outbox import SessionOutbox
from tichu.engine.actions import Action
from tichu.engine.rules import Seat
from tichu.engine.values import frozen
from tichu.protocol.game.chain import INTENTS, action_text
from tichu.protocol.game.facts import Intent, Proof
from tichu.protocol.game.state import Game, GameStage
from tichu.protocol.wire.crypto import Identity
from tichu.protocol.wire.messages import Act, Declined, Denial


@frozen
class _Pending:
    intent: Intent
    message: Act


class MoveSender:
    """A `MoveSender` keeps one move pending at a time, to resend until the host has answered."""

    def __init__(self, identity: Identity, outbox: SessionOutbox) -> None:
        self._identity, self._outbox = identity, outbox
        self._pending: _Pending | None = None
        self._counter = 0

    @property
    def pending(self) -> Action | None:
        return self._pending.intent.action if self._pending else None

    def send(self, game: Game, seat: Seat, action: Action) -> Proof:
        assert game.attempt
        self._counter = max(self._counter, game.counters.get(self._identity.key, 0)) + 1
        intent = Intent(self._counter, game.length, game.head, action)
        packed = INTENTS.encode(intent)
        text = action_text(game.id, game.attempt.planned, seat, packed)
        proof = Proof(packed, self._identity.sign(text))
        self._pending = _Pending(intent, Act(game.began.table, game.id, proof))
        self.resend()
        return proof

    def resend(self) -> None:
        if self._pending:
            self._outbox.send(self._pending.message)

    def awaits(self, counter: int) -> bool:
        return self._pending is not None and self._pending.intent.counter == counter

    def forget(self) -> None:
        self._pending = None

    def settle(self, game: Game) -> Declined | None:
        """Drop the pending move if the chain has it or has made it stale.

        For a stale move, return the refusal to show to the player.
        """
        if self._pending is None:
            return None
        intent = self._pending.intent
        if game.counters.get(self._identity.key, 0) >= intent.counter:
            self.forget()
        elif game.stage is not GameStage.PLAYING or game.changed_at > intent.seen:
            self.forget()
            return Declined(intent.counter, Denial.STALE)
        return None
