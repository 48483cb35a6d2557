"""What all parts of the host share: who it is, the evening as it stands, and the outbox."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from tichu.engine.values import frozen
from tichu.host.lobby.seating_history import SeatingHistory
from tichu.host.outbox import HostOutbox
from tichu.host.timing import Pace
from tichu.protocol.game.facts import Player
from tichu.protocol.storage.journal import Journal
from tichu.protocol.wire.crypto import Entropy, Identity, PublicKey
from tichu.protocol.wire.evening import Evening, Guest, TableInfo
from tichu.protocol.wire.messages import Denial


class Denied(Exception):
    def __init__(self, denial: Denial) -> None:
        super().__init__(denial.value)
        self.denial = denial


def allow(condition: object, denial: Denial = Denial.NOT_ALLOWED) -> None:
    if not condition:
        raise Denied(denial)


@frozen
class Setup:
    identity: Identity
    store: Journal  # only read by the logic; its writes go through the outbox
    entropy: Entropy
    wall_clock: Callable[[], float]  # only to date a game
    pace: Pace
    level: str = "normal"  # of the bots that stand in
    once: bool = False
    ticket: str = ""  # whoever shows it started this host


class HostState:
    def __init__(self, setup: Setup, evening: Evening) -> None:
        self.setup = setup
        self.outbox = HostOutbox()
        self.rng = Random(setup.entropy(32))  # for lots and bots' pauses, never for cards
        self.now = 0.0
        self.evening = evening
        self.rota = SeatingHistory(setup.store, self.outbox, evening.id)
        self._indexed: tuple[Guest, ...] | None = None
        self._guests: dict[PublicKey, Guest] = {}
        self._viewers: dict[int, list[PublicKey]] = {}

    def guest(self, key: PublicKey) -> Guest | None:
        self._index()
        return self._guests.get(key)

    def present(self, key: PublicKey) -> bool:
        guest = self.guest(key)
        return guest is not None and guest.present

    def viewers(self, table: int) -> list[PublicKey]:
        self._index()
        return self._viewers.get(table, [])

    def change(self, **changes: Any) -> None:
        self.evening = replace(self.evening, **changes)

    def change_guest(self, key: PublicKey, **changes: Any) -> None:
        guests = self.evening.guests
        self.change(guests=tuple(replace(g, **changes) if g.key == key else g for g in guests))

    def change_table(self, number: int, **changes: Any) -> None:
        tables = self.evening.tables
        self.change(
            tables=tuple(replace(t, **changes) if t.number == number else t for t in tables)
        )

    def seat(self, seatings: Mapping[int, tuple[Player | None, ...]]) -> None:
        """New seats for the tables of these numbers. A person's aids move with them."""
        aided = {guest.key for guest in self.evening.guests if guest.aided}
        tables = []
        for table in self.evening.tables:
            seats = seatings.get(table.number, table.seats)
            theirs = tuple(s for s, player in enumerate(seats) if player and player.key in aided)
            same = (seats, theirs) == (table.seats, table.aided)
            tables.append(table if same else replace(table, seats=seats, aided=theirs))
        self.change(tables=tuple(tables))

    def table(self, number: int) -> TableInfo:
        table = self.evening.table(number)
        if table is None:
            raise Denied(Denial.NOT_ALLOWED)
        return table

    def _index(self) -> None:
        if self._indexed is self.evening.guests:
            return
        self._indexed = self.evening.guests
        self._guests = {guest.key: guest for guest in self._indexed}
        self._viewers = {}
        for guest in self._indexed:
            if guest.present:
                self._viewers.setdefault(guest.table, []).append(guest.key)
