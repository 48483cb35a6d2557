"""What a guest keeps of an evening: enough to return to it, or to carry it on as its host."""

from collections.abc import Iterator

from tichu.engine.values import frozen
from tichu.protocol.game.facts import Count
from tichu.protocol.storage.journal import Journal, SaveNote
from tichu.protocol.wire.codec import Codec
from tichu.protocol.wire.crypto import Id, PublicKeys
from tichu.protocol.wire.evening import Evening

_PREFIX = "membership/"


@frozen
class Membership:
    evening_id: Id
    epoch: Count  # the highest followed; once followed, no other host of that epoch ever is
    host: PublicKeys
    address: str
    port: int
    evening: Evening | None = None

    def saved(self) -> SaveNote:
        return SaveNote(_PREFIX + self.evening_id.hex(), _CODEC.encode(self))


_CODEC: Codec[Membership] = Codec(Membership)


def memberships(store: Journal) -> Iterator[Membership]:
    """The latest first."""
    return store.notes(_PREFIX, _CODEC)


def membership_of(store: Journal, evening: Id) -> Membership | None:
    return store.note(_PREFIX + evening.hex(), _CODEC)
