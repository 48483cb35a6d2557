"""Everything that crosses the game socket. Any of it may be lost, repeated or late."""

from dataclasses import field
from enum import StrEnum, auto
from itertools import accumulate
from typing import Annotated, TypeAlias

from tichu.engine.refusals import Refusal
from tichu.engine.values import frozen
from tichu.protocol.game.chain import Entry
from tichu.protocol.game.facts import (
    Commitment,
    Count,
    Endorsement,
    Name,
    Proof,
    Reveal,
    TableNumber,
)
from tichu.protocol.runtime.child_process import CODE_VARIABLE as CODE_VARIABLE
from tichu.protocol.runtime.child_process import TICKET_VARIABLE as TICKET_VARIABLE
from tichu.protocol.wire.codec import DEFAULT_IF_UNKNOWN, Codec, Within
from tichu.protocol.wire.crypto import Digest, Id
from tichu.protocol.wire.evening import Amendment, Evening, Status
from tichu.protocol.wire.features import FeatureNames
from tichu.protocol.wire.requests import Request

MAX_TO_HOST = 128 * 1024  # bytes in one message
MAX_TO_GUEST = 512 * 1024
PAGE_BYTES = 32 * 1024  # of entries in one message, unless a single one is larger
PAGE_ENTRIES = 512
ROUTING_ID_BYTES = 16  # at least, and random

PING_SECONDS = 1.0
LOST_SECONDS = 4.0  # without an answer, a client no longer counts itself as in touch
AWAY_SECONDS = 6.0  # longer, so that an honest host never calls a guest away who feels in touch


@frozen
class Ping:
    """Greeting, heartbeat and catch-up in one: it says what the guest has, and gets the rest."""

    name: Name
    clock: float  # the guest's own, sent back in the Pulse
    watching: bool = False
    ticket: Annotated[str, Within(0, 64)] = ""  # shows that the host itself started this client
    evening: Id | None = None
    epoch: Count = 0
    number: Count = 0
    game: Id | None = None
    length: Count = 0
    gateway: bool = False  # counts only with the ticket
    features: FeatureNames | None = None  # None from release 0.1.0, which knows nothing of features


@frozen
class Act:
    table: TableNumber
    game: Id
    proof: Proof


@frozen
class Contribute:
    table: TableNumber
    deal: Id
    part: Commitment | Reveal


@frozen
class Entries:
    table: TableNumber
    game: Id
    start: Count
    entries: tuple[Entry, ...]
    more: bool = False  # ask again for the next page


@frozen
class Endorse:
    """Sent to a new host, with whatever of the old host's chain the new one still lacks."""

    endorsement: Endorsement
    missing: Entries | None = None


@frozen
class Goodbye:
    pass


@frozen
class Pulse:
    """The answer to a Ping, also sent unasked when a table's status changes."""

    clock: float | None = None
    table: TableNumber = 1
    game: Id | None = None
    length: Count = 0
    head: Digest | None = None
    status: Status = Status()


class Denial(StrEnum):
    """Why the host said no, where the rules of the game are not the reason."""

    STALE = auto()  # the play on top, the wish or the calls changed on the way
    PAUSED = auto()
    NOT_SEATED = auto()
    BAD_SIGNATURE = auto()
    NOT_NOW = auto()
    NOT_ALLOWED = auto()
    SEAT_TAKEN = auto()
    SEEN_ANOTHER_HAND = auto()
    TOO_OFTEN = auto()
    BAD_TERMS = auto()
    REMOVED = auto()
    DOOR_CLOSED = auto()
    FULL = auto()
    MUST_UPDATE = auto()  # the table uses a feature that this guest lacks
    OTHERS_MUST_UPDATE = auto()  # the terms asked for use a feature that someone lacks


@frozen
class Declined:
    """Goes to the asker alone."""

    counter: Count = 0  # of the action, or 0 for a request
    denial: Denial | None = field(default=None, metadata=DEFAULT_IF_UNKNOWN)
    refusal: Refusal | None = field(default=None, metadata=DEFAULT_IF_UNKNOWN)


ToHost: TypeAlias = Ping | Act | Contribute | Endorse | Goodbye | Request
ToGuest: TypeAlias = Pulse | Entries | Evening | Amendment | Declined

TO_HOST: Codec[ToHost] = Codec(ToHost)
TO_GUEST: Codec[ToGuest] = Codec(ToGuest)


def page(entries: list[Entry], size: int = PAGE_BYTES) -> list[Entry]:
    """As many of the first entries as fit into one message, and at least one."""
    sizes = accumulate(len(entry.body) for entry in entries[:PAGE_ENTRIES])
    return entries[: max(sum(total <= size for total in sizes), 1)]
