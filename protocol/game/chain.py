"""This module defines the entries of a game's chain, and how they are hashed, signed and filtered.

The head of a chain is a hash over all its entries so far. Two people with the same head have
therefore been told the same game.
"""

from typing import assert_never

from tichu.engine.events import Event
from tichu.engine.values import frozen
from tichu.protocol.game.facts import (
    Agreed,
    DealCalled,
    DealOpened,
    DealPlanned,
    Dealt,
    DealVoided,
    Fact,
    GameBegan,
    GameEnded,
    HostChanged,
    Intent,
    Moved,
    Proof,
    SeatNumber,
    SeatsChanged,
)
from tichu.protocol.wire.codec import Codec
from tichu.protocol.wire.crypto import Digest, Id, Label, PublicKey, digest, framed

EMPTY_HEAD = bytes(32)


@frozen
class Secret:
    """A `Secret` holds the events of a fact that only one seat may see, with their cards."""

    salt: Id  # without it, anyone could find the cards by hashing guesses
    seat: SeatNumber
    events: tuple[Event, ...]
    proof: Proof | None = None


@frozen
class Body:
    """A `Body` is the public side of an entry, and the only part that is hashed into the chain."""

    fact: Fact
    secrets: tuple[Digest, ...] = ()  # the hash of each encoded Secret


@frozen
class Part:
    """A `Part` is an encoded `Secret`, addressed to the person who may see it."""

    secret: bytes
    to: PublicKey | None = None  # None if the seat is a bot's, so that nobody is sent it


@frozen
class Entry:
    """An `Entry` is one link of the chain: an encoded `Body`, with its seal and private parts."""

    body: bytes
    seal: bytes = b""  # the host's signature over the head, if the fact needs one
    parts: tuple[Part, ...] = ()

    def for_viewer(self, key: PublicKey | None) -> "Entry":
        """Return the entry with only the parts addressed to `key`, or with no parts for None.

        Every entry that is sent passes through here, so this is what keeps hands hidden.
        """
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
    """Return whether the host must sign the entry of this fact.

    A seal covers all earlier entries too, so the frequent facts can go without one.
    """
    match fact:
        case Moved() | Dealt() | DealCalled():
            return False
        case DealPlanned() | DealOpened() | DealVoided():
            return True
        case GameBegan() | SeatsChanged() | HostChanged() | GameEnded() | Agreed():
            return True
        case _:
            assert_never(fact)


def seal_text(head: Digest) -> bytes:
    """Return the bytes that a host signs to seal the chain at this head."""
    return framed(Label.SEAL, head)


def action_text(game: Id, plan: Digest, seat: int, intent: bytes) -> bytes:
    """Return the bytes that a person signs to make a move in this game, deal and seat."""
    return framed(Label.ACTION, game, plan, seat, intent)


def successor_text(game: Id, epoch: int, host: PublicKey, seen: int, head: Digest) -> bytes:
    """Return the bytes that a person signs to endorse a new host."""
    return framed(Label.SUCCESSOR, game, epoch, host, seen, head)
