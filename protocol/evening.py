"""The evening above the games: who has come, who sits where, and what was said."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Annotated, TypeAlias

from tichu.protocol.codec import Within
from tichu.protocol.facts import Count, Name, Player, SeatNumber, TableNumber, Terms
from tichu.protocol.keys import Id, Key, PublicKeys
from tichu.protocol.text import CHAT_CHARACTERS, clean_chat, clean_name, harmless

MAX_GUESTS = 400
MOST_SPONSORED = 12  # phones for each guest
CHAT_LINES = 30

ChatText: TypeAlias = Annotated[str, Within(1, CHAT_CHARACTERS)]
Seconds: TypeAlias = Annotated[float, Within(0, 86_400)]


@dataclass(frozen=True, slots=True)
class Guest:
    keys: PublicKeys
    name: Name
    table: TableNumber = 1  # where they sit or look on
    present: bool = True
    ready: bool = False
    watching: bool = False  # wants no seat
    keeper: bool = False  # started the host, and may work the door
    sponsor: Key | None = None  # the guest whose laptop runs this phone's session
    gateway: bool = False  # no person: the host's own program that serves the phones

    @property
    def key(self) -> Key:
        return self.keys.key


@dataclass(frozen=True, slots=True)
class TableInfo:
    number: TableNumber
    seats: tuple[Player | None, ...]
    aided: tuple[SeatNumber, ...] = ()  # the seats that may use hints and the card tracker
    game: Id | None = None  # the one in progress, or the last

    def seat_of(self, key: Key) -> int | None:
        return next(
            (s for s, player in enumerate(self.seats) if player and player.key == key), None
        )


@dataclass(frozen=True, slots=True)
class ChatLine:
    number: Count
    name: Name
    text: ChatText


@dataclass(frozen=True, slots=True)
class Standing:
    key: Key
    name: Name
    games: Count = 0
    wins: Count = 0
    rounds: Count = 0
    margin: int = 0  # points for less points against; in duplicate, less the other tables' mean


@dataclass(frozen=True, slots=True)
class Evening:
    """Sent whole at each change. It holds no card, and the highest number wins."""

    id: Id
    code: str
    terms: Terms
    tables: Annotated[tuple[TableInfo, ...], Within(1, 64)]
    epoch: Count = 0  # rises when another laptop takes over as host
    number: Count = 0
    guests: tuple[Guest, ...] = ()
    addresses: tuple[str, ...] = ()
    phone_link: str = ""  # where a guest's laptop serves the page for phones
    door_open: bool = True
    playing: bool = False
    closing: bool = False  # the host leaves as soon as all have the game's end
    chat: tuple[ChatLine, ...] = ()
    standings: tuple[Standing, ...] = ()

    def guest(self, key: Key) -> Guest | None:
        return next((guest for guest in self.guests if guest.key == key), None)

    def table(self, number: int) -> TableInfo | None:
        return next((table for table in self.tables if table.number == number), None)

    def made_harmless(self) -> "Evening":
        """The host cleans all text, but a client takes nobody's word for that."""

        def name(text: str) -> str:
            return clean_name(text) or "?"

        def player(p: Player | None) -> Player | None:
            return p and Player(name(p.name), p.key, p.bot and name(p.bot))

        return replace(
            self,
            code=clean_chat(self.code),
            addresses=tuple(map(clean_chat, self.addresses)),
            phone_link=harmless(self.phone_link),
            guests=tuple(replace(guest, name=name(guest.name)) for guest in self.guests),
            tables=tuple(replace(t, seats=tuple(map(player, t.seats))) for t in self.tables),
            chat=tuple(ChatLine(c.number, name(c.name), clean_chat(c.text)) for c in self.chat),
            standings=tuple(replace(s, name=name(s.name)) for s in self.standings),
        )


class Motion(StrEnum):
    STAND_IN = auto()  # a bot plays `seat` until its player is back
    CLAIM = auto()  # the proposer takes `seat`
    END_GAME = auto()
    GO_ON = auto()  # under a new host, though most of the people have not followed


@dataclass(frozen=True, slots=True)
class Vote:
    number: Count
    motion: Motion
    proposer: Key
    seat: SeatNumber | None = None
    awaited: tuple[Key, ...] = ()  # who has yet to say yes; one no ends it


@dataclass(frozen=True, slots=True)
class Status:
    """What is true of a table just now, and not worth keeping."""

    paused: bool = False
    held: bool = False  # someone, unnamed, is thinking about a bomb
    gathering: bool = False  # a new host waits for the players to follow
    turn_left: Seconds | None = None
    resting: tuple[Key, ...] = ()  # who is still reading the round's summary
    vote: Vote | None = None
