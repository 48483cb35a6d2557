"""This module holds the state that all parts of the host share, and every way to change it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from tichu.engine.values import frozen
from tichu.host.denial import Denied
from tichu.host.lobby.seating_history import SeatingHistory
from tichu.host.outbox import HostOutbox
from tichu.host.timing import Pace
from tichu.protocol.game.facts import Player, Terms
from tichu.protocol.storage.journal import Journal
from tichu.protocol.wire.crypto import Entropy, Id, Identity, PublicKey
from tichu.protocol.wire.evening import (
    CHAT_LINES,
    MAX_GUESTS,
    ChatLine,
    Evening,
    Guest,
    Standing,
    TableInfo,
    empty_tables,
)
from tichu.protocol.wire.features import own_features
from tichu.protocol.wire.messages import Denial
from tichu.protocol.wire.sanitize import clean_chat

HOST_CHAT_NAME = "Tichu"  # the speaker of chat lines that the host itself writes


@frozen
class Setup:
    """A `Setup` is what a host is given at its start: keys, storage, chance and options."""

    identity: Identity
    store: Journal  # the logic only reads it; writes go through the outbox
    entropy: Entropy
    wall_clock: Callable[[], float]  # used only to date a game
    pace: Pace
    level: str = "normal"  # of the bots that stand in for people
    once: bool = False  # close after one game
    ticket: str = ""  # a client that shows it was started by this host


class HostState:
    """A `HostState` holds the evening, the time and the outbox.

    The evening is immutable. Each operation below replaces it, which is how the broadcaster
    notices that there is something to publish.
    """

    def __init__(self, setup: Setup, evening: Evening) -> None:
        self.setup = setup
        self.outbox = HostOutbox()
        self.rng = Random(setup.entropy(32))  # for lots and bots' pauses, never for cards
        self.seating_history = SeatingHistory(setup.store, self.outbox, evening.id)
        self._now = 0.0
        self._evening = replace(
            evening,
            guests=_not_ready(evening.guests),
            closing=evening.closing and setup.once,
            phone_link="",  # a laptop that still serves phones will offer its link again
            features=own_features(),
        )
        self._indexed: tuple[Guest, ...] | None = None
        self._guests: dict[PublicKey, Guest] = {}
        self._viewers: dict[int, list[PublicKey]] = {}

    # Queries

    @property
    def now(self) -> float:
        return self._now

    @property
    def evening(self) -> Evening:
        return self._evening

    def guest(self, key: PublicKey) -> Guest | None:
        self._index()
        return self._guests.get(key)

    def present(self, key: PublicKey) -> bool:
        guest = self.guest(key)
        return guest is not None and guest.present

    def viewers(self, table: int) -> list[PublicKey]:
        """Return the guests who are present and follow this table, seated or not."""
        self._index()
        return self._viewers.get(table, [])

    def table(self, number: int) -> TableInfo:
        """Return the table of this number, or raise `Denied` if there is none."""
        table = self._evening.table(number)
        if table is None:
            raise Denied(Denial.NOT_ALLOWED)
        return table

    # The evening as a whole

    def set_time(self, now: float) -> None:
        self._now = now

    def increment_number(self) -> None:
        """Number the evening as a new version, which guests will prefer to the one they have."""
        self._evening = replace(self._evening, number=self._evening.number + 1)

    def set_code(self, code: str) -> None:
        self._evening = replace(self._evening, code=code)

    def set_door(self, *, is_open: bool) -> None:
        self._evening = replace(self._evening, door_open=is_open)

    def set_addresses(self, addresses: tuple[str, ...]) -> None:
        self._evening = replace(self._evening, addresses=addresses)

    def set_phone_link(self, link: str) -> None:
        self._evening = replace(self._evening, phone_link=link)

    def set_terms(self, terms: Terms) -> None:
        """Change the terms. Nobody stays ready, since nobody has agreed to the new ones yet."""
        self._evening = replace(self._evening, terms=terms, guests=_not_ready(self._evening.guests))

    def set_standings(self, standings: Sequence[Standing]) -> None:
        self._evening = replace(self._evening, standings=tuple(standings[:MAX_GUESTS]))

    def add_chat_line(self, name: str, text: str) -> None:
        """Clean the text, and add it to the chat unless nothing is left of it."""
        if text := clean_chat(text):
            line = ChatLine(self._evening.next_chat_number, name, text)
            self._evening = replace(self._evening, chat=(*self._evening.chat, line)[-CHAT_LINES:])

    def tell_everyone(self, text: str) -> None:
        """Say something in the chat and on the host's terminal, unless it was just said."""
        said = [(line.name, line.text) for line in self._evening.chat[-1:]]
        if said != [(HOST_CHAT_NAME, clean_chat(text))]:
            self.add_chat_line(HOST_CHAT_NAME, text)
            self.outbox.report(text)

    def start_playing(self, tables: Mapping[PublicKey, int]) -> None:
        """Mark the games as begun. The given guests follow the given tables from now on."""
        guests = (replace(g, table=tables.get(g.key, g.table)) for g in self._evening.guests)
        self._evening = replace(self._evening, playing=True, guests=_not_ready(guests))

    def stop_playing(self) -> None:
        self._evening = replace(self._evening, playing=False, closing=self.setup.once)

    # Guests

    def add_guest(self, guest: Guest) -> None:
        self._evening = replace(self._evening, guests=(*self._evening.guests, guest))

    def remove_guest(self, key: PublicKey) -> None:
        guests = tuple(guest for guest in self._evening.guests if guest.key != key)
        self._evening = replace(self._evening, guests=guests)

    def mark_present(self, key: PublicKey, *, keeper: bool, watching: bool) -> None:
        self._update_guest(
            key, lambda g: replace(g, present=True, keeper=g.keeper or keeper, watching=watching)
        )

    def mark_away(self, key: PublicKey) -> None:
        """Note that a guest has gone silent. They stay ready, as they may be back in a moment."""
        self._update_guest(key, lambda guest: replace(guest, present=False))

    def mark_left(self, key: PublicKey) -> None:
        self._update_guest(key, lambda guest: replace(guest, present=False, ready=False))

    def set_features(self, key: PublicKey, features: tuple[str, ...]) -> None:
        self._update_guest(key, lambda guest: replace(guest, features=features))

    def set_ready(self, key: PublicKey, ready: bool) -> None:
        self._update_guest(key, lambda guest: replace(guest, ready=ready))

    def set_watching(self, key: PublicKey, watching: bool) -> None:
        self._update_guest(key, lambda guest: replace(guest, watching=watching))

    def set_aided(self, key: PublicKey, aided: bool) -> None:
        self._update_guest(key, lambda guest: replace(guest, aided=aided))
        self.set_seats({})  # each table also lists its aided seats

    def follow_table(self, key: PublicKey, table: int) -> None:
        """Let a guest follow another table, or raise `Denied` if there is no such table."""
        number = self.table(table).number
        self._update_guest(key, lambda guest: replace(guest, table=number))

    # Tables

    def reset_tables(self, count: int) -> None:
        """Replace all tables with empty ones that fit the terms. Everyone follows the first."""
        self._evening = replace(
            self._evening,
            tables=empty_tables(count, self._evening.terms.rules.seats),
            guests=tuple(replace(guest, table=1) for guest in self._evening.guests),
        )

    def set_game(self, table: int, game: Id) -> None:
        tables = (replace(t, game=game) if t.number == table else t for t in self._evening.tables)
        self._evening = replace(self._evening, tables=tuple(tables))

    def set_seats(self, seatings: Mapping[int, tuple[Player | None, ...]]) -> None:
        """Give the tables of these numbers new seats. A person's aids move with them."""
        aided = {guest.key for guest in self._evening.guests if guest.aided}
        tables = []
        for table in self._evening.tables:
            seats = seatings.get(table.number, table.seats)
            theirs = tuple(s for s, player in enumerate(seats) if player and player.key in aided)
            same = (seats, theirs) == (table.seats, table.aided)
            tables.append(table if same else replace(table, seats=seats, aided=theirs))
        self._evening = replace(self._evening, tables=tuple(tables))

    def _update_guest(self, key: PublicKey, updated: Callable[[Guest], Guest]) -> None:
        guests = tuple(updated(g) if g.key == key else g for g in self._evening.guests)
        self._evening = replace(self._evening, guests=guests)

    def _index(self) -> None:
        if self._indexed is self._evening.guests:
            return
        self._indexed = self._evening.guests
        self._guests = {guest.key: guest for guest in self._indexed}
        self._viewers = {}
        for guest in self._indexed:
            if guest.present:
                self._viewers.setdefault(guest.table, []).append(guest.key)


def _not_ready(guests: Iterable[Guest]) -> tuple[Guest, ...]:
    return tuple(replace(guest, ready=False) for guest in guests)
