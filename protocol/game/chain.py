"""How facts are packed, hashed into a chain, signed, and filtered for each viewer."""

from tichu.engine.events import Event
from tichu.engine.values import frozen
from tichu.protocol.game.facts import DealCalled, Dealt, Fact, Intent, Moved, Proof, SeatNumber
from tichu.protocol.wire.codec import Codec
from tichu.protocol.wire.crypto import Digest, Id, Label, PublicKey, digest, framed

EMPTY_HEAD = bytes(32)


@frozen
class Secret:
    """The private side of a fact for one seat. The salt keeps its hash from being guessed."""

    salt: Id
    seat: SeatNumber
    events: tuple[Event, ...]
    proof: Proof | None = None


@frozen
class Body:
    """The public side of a fact: what is hashed into the chain."""

    fact: Fact
    secrets: tuple[Digest, ...] = ()


@frozen
class Part:
    secret: bytes
    to: PublicKey | None = None  # None while a bot has the seat to itself


@frozen
class Entry:
    body: bytes
    seal: bytes = b""
    parts: tuple[Part, ...] = ()

    def for_viewer(self, key: PublicKey | None) -> "Entry":
        """The one filter. Nothing of a game reaches a guest but through it."""
        if not self.parts:
            return self
        theirs = tuple(part for part in self.parts if part.to is not None and part.to == key)
        return Entry(self.body, self.seal, theirs)


BODIES: Codec[Body] = Codec(Body)
SECRETS: Codec[Secret] = Codec(Secret)
ENTRIES: Codec[Entry] = Codec(Entry)
INTENTS: Codec[Intent] = Codec(Intent)


def next_head(head: Digest, body: bytes) -> Digest:
    return digest(Label.CHAIN, head, body)


def secret_hash(secret: bytes) -> Digest:
    return digest(Label.SECRET, secret)


def needs_seal(fact: Fact) -> bool:
    """A seal covers all that came before it, so the frequent facts can go without."""
    return not isinstance(fact, (Moved, Dealt, DealCalled))


def seal_text(head: Digest) -> bytes:
    return framed(Label.SEAL, head)


def action_text(game: Id, plan: Digest, seat: int, intent: bytes) -> bytes:
    return framed(Label.ACTION, game, plan, seat, intent)


def successor_text(game: Id, epoch: int, host: PublicKey, seen: int, head: Digest) -> bytes:
    return framed(Label.SUCCESSOR, game, epoch, host, seen, head)
