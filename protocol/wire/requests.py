"""What a guest can ask of the evening and of a table, besides moves in the game."""

from typing import Annotated, TypeAlias

from tichu.engine.values import frozen
from tichu.protocol.game.facts import Count, Level, SeatNumber, TableNumber, Terms
from tichu.protocol.wire.codec import Within
from tichu.protocol.wire.crypto import (
    Identity,
    Label,
    PublicKey,
    PublicKeys,
    Signature,
    framed,
    signed_by,
)
from tichu.protocol.wire.evening import ChatText, Motion


@frozen
class Sit:
    """Take this seat; whoever has it gets the sitter's old one. The sitter's team is kept."""

    table: TableNumber
    seat: SeatNumber


@frozen
class Watch:
    """Give up any seat, and look on at this table. During a game, only for those without one."""

    table: TableNumber


@frozen
class SetBot:
    """Put a bot on a seat, change its level, or with None take it away."""

    table: TableNumber
    seat: SeatNumber
    level: Level | None


@frozen
class FillWithBots:
    level: Level


@frozen
class DrawLots:
    """New seats for all, and as far as can be new partners."""


@frozen
class SetAids:
    """For the person on this seat, wherever they sit later."""

    table: TableNumber
    seat: SeatNumber
    allowed: bool


@frozen
class Arrange:
    terms: Terms
    tables: TableNumber


@frozen
class SetReady:
    ready: bool


@frozen
class Say:
    text: ChatText


@frozen
class Introduce:
    """Let these further keys in, as this guest's own: a phone's."""

    keys: PublicKeys
    signature: Signature  # by `keys.key`, or a guest could bring in a friend's key as their own

    @classmethod
    def of(cls, newcomer: Identity, sponsor: PublicKey) -> "Introduce":
        return cls(newcomer.public, newcomer.sign(_introduction_text(newcomer.public, sponsor)))

    def is_meant_for(self, sponsor: PublicKey) -> bool:
        return signed_by(self.keys.key, self.signature, _introduction_text(self.keys, sponsor))


def _introduction_text(keys: PublicKeys, sponsor: PublicKey) -> bytes:
    return framed(Label.INTRODUCTION, sponsor, keys.key, keys.curve)


@frozen
class OfferPhones:
    link: Annotated[str, Within(0, 200)]


@frozen
class SetDoor:
    open: bool


@frozen
class ChangeCode:
    pass


@frozen
class Remove:
    key: PublicKey


@frozen
class Hold:
    """Keep the play on the table for a few seconds more, to think about a bomb."""


@frozen
class SetPause:
    paused: bool


@frozen
class NextRound:
    """Done with the summary."""


@frozen
class SetStandIn:
    """Let a bot play one's own seat, or take it back."""

    wanted: bool


@frozen
class Propose:
    motion: Motion
    seat: SeatNumber | None = None


@frozen
class Answer:
    vote: Count
    yes: bool


LobbyRequest: TypeAlias = (
    Sit | Watch | SetBot | FillWithBots | DrawLots | SetAids | Arrange | SetReady
)
DoorRequest: TypeAlias = SetDoor | ChangeCode | Remove
TableRequest: TypeAlias = Hold | SetPause | NextRound | SetStandIn | Propose | Answer
Request: TypeAlias = LobbyRequest | DoorRequest | TableRequest | Say | Introduce | OfferPhones
