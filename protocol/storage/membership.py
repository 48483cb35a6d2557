"""This module stores what a guest must remember about each evening that they have joined."""

from collections.abc import Iterator

from tichu.engine.values import frozen
from tichu.protocol.game.facts import Count
from tichu.protocol.joining.beacon import Beacon, FoundHost
from tichu.protocol.storage.journal import Journal, SaveNote
from tichu.protocol.wire.codec import Codec
from tichu.protocol.wire.crypto import Id, PublicKey, PublicKeys
from tichu.protocol.wire.evening import Evening, TableInfo

_PREFIX = "membership/"


@frozen
class HostAddress:
    """A `HostAddress` says where a host was last reached."""

    keys: PublicKeys
    address: str
    port: int


@frozen
class Membership:
    """A `Membership` holds enough to return to an evening's host, or to take over as its host."""

    evening_id: Id
    epoch: Count  # of the host that we follow, to which only its chain can bind us
    host: PublicKeys
    address: str
    port: int
    evening: Evening | None = None
    earlier_hosts: tuple[HostAddress, ...] = ()  # the latest first; one of them may come back
    gave_up_seat: bool = False  # by asking to watch, which outlasts a restart

    @property
    def all_hosts(self) -> tuple[HostAddress, ...]:
        return HostAddress(self.host, self.address, self.port), *self.earlier_hosts

    def table_for(self, key: PublicKey) -> TableInfo | None:
        """Return the table whose game this guest follows."""
        if self.evening is None:
            return None
        guest = self.evening.guest(key)
        return self.evening.table(guest.table if guest else 1) or self.evening.tables[0]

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
