"""This module does a guest's part of the fair deal: it commits to a share, then reveals it."""

from collections.abc import Callable
from dataclasses import replace

from tichu.client.session.outbox import SessionOutbox
from tichu.engine.values import frozen
from tichu.protocol.audit.faults import HostFault
from tichu.protocol.audit.live import Audit
from tichu.protocol.game.facts import Commitment, DealCalled, Reveal, Share
from tichu.protocol.game.fair_deal import commit, commitment_to, new_share, reveal
from tichu.protocol.game.state import Attempt, GameStage
from tichu.protocol.storage.journal import Journal, SaveNote
from tichu.protocol.wire.codec import Codec
from tichu.protocol.wire.crypto import Digest, Entropy, Id, Identity
from tichu.protocol.wire.messages import Contribute


@frozen
class Pledge:
    """A `Pledge` is the share that we committed to. It is saved, so that a restart keeps it."""

    call: DealCalled
    share: Share
    planned: Digest | None = None  # the hash of the only plan that it may be revealed under


_PLEDGES: Codec[Pledge] = Codec(Pledge)


class ShuffleShare:
    """A `ShuffleShare` contributes to each deal of one game.

    It never reveals a share under two plans, even across a restart.
    """

    def __init__(
        self,
        game: Id,
        identity: Identity,
        journal: Journal,
        outbox: SessionOutbox,
        entropy: Entropy,
        on_lost: Callable[[DealCalled], None],
    ) -> None:
        self._on_lost = on_lost
        self.cut: int | None = None  # chosen for the next deal; None leaves it to chance
        self._note_name = f"pledge/{game.hex()}"
        self._pledge = journal.note(self._note_name, _PLEDGES)
        self._identity, self._outbox, self._entropy = identity, outbox, entropy

    def contribute(self, audit: Audit) -> None:
        """Send the commitment or reveal that the deal needs now. It is safe to repeat this."""
        game = audit.game
        part: Commitment | Reveal | None = None
        if game.attempt is None:
            return
        if game.stage is GameStage.COMMITTING and self._identity.key in game.people:
            part = self._commitment(game.attempt.call)
        elif game.stage is GameStage.REVEALING:
            part = self._reveal(audit, game.attempt)
        if part:
            self._outbox.send(Contribute(game.began.table, game.attempt.call.deal, part))

    def _commitment(self, call: DealCalled) -> Commitment:
        if self._pledge is None or self._pledge.call != call:
            self._pledge = self._promise(Pledge(call, new_share(self._entropy, self.cut)))
            self.cut = None
        return commit(self._identity, self._pledge.share, call)

    def _reveal(self, audit: Audit, attempt: Attempt) -> Reveal | None:
        pledge, key = self._pledge, self._identity.key
        listed = [
            c.digest for c in (attempt.plan.commitments if attempt.plan else ()) if c.key == key
        ]
        if not listed:
            return None
        ours = pledge is not None and pledge.call == attempt.call
        if not (pledge and ours and listed == [commitment_to(pledge.share, pledge.call, key)]):
            # The audit has checked our signature on it, so we made it, and have lost its share.
            self._on_lost(attempt.call)
            return None
        if pledge.planned is None:
            self._pledge = self._promise(replace(pledge, planned=attempt.planned))
        elif pledge.planned != attempt.planned:
            # The host already knows our share. With a second plan it could pick a new share of its
            # own, and so choose the deck.
            audit.report(HostFault.SECOND_PLAN, halt=True)
            return None
        head = audit.game.heads[attempt.planned_at + 1]
        return reveal(self._identity, pledge.share, attempt.planned, head)

    def _promise(self, pledge: Pledge) -> Pledge:
        self._outbox.promise(SaveNote(self._note_name, _PLEDGES.encode(pledge)))
        return pledge
