"""This module stores what a guest must remember about each evening that they have joined."""

from collections.abc import Iterator

from tichu.engine.values import frozen
from tichu.protocol.game.facts import Count
from tichu.protocol.joining.beacon import Beacon, FoundHost
from tichu.protocol.storage.journal import Journal, SaveNote
from tichu.protocol.wire.codec import Codec
from tichu.protocol.wire.crypto import Id, PublicKeys
from tichu.protocol.wire.evening import Evening

_PREFIX = "membership/"


@frozen
class Membership:
    """A `Membership` holds enough to return to an evening's host, or to take over as its host."""

    evening_id: Id
    epoch: Count  # the highest that we have followed; we follow only one host in each epoch
    host: PublicKeys
    address: str
    port: int
    evening: Evening | None = None

    @property
    def as_found(self) -> FoundHost:
        """Return the host as if it had just answered at its last address."""
        return FoundHost(self.address, Beacon(self.evening_id, self.epoch, self.host, self.port, 0))

    def saved(self) -> SaveNote:
        """Return the write that stores this membership in a journal."""
        return SaveNote(_PREFIX + self.evening_id.hex(), _CODEC.encode(self))


_CODEC: Codec[Membership] = Codec(Membership)


def memberships(journal: Journal) -> Iterator[Membership]:
    """Yield the journal's memberships, the most recently saved first."""
    return journal.notes(_PREFIX, _CODEC)


def membership_of(journal: Journal, evening: Id) -> Membership | None:
    return journal.note(_PREFIX + evening.hex(), _CODEC)
