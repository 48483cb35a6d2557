"""What all parts of the host share: who it is, the evening as it stands, and the outbox."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from tichu.engine.values import frozen
from tichu.host.evening.rota import Rota
from tichu.host.outbox import Outbox
from tichu.host.pace import Pace
from tichu.protocol.evening import Evening, Guest, TableInfo
from tichu.protocol.facts import Player
from tichu.protocol.keys import Entropy, Identity, Key
from tichu.protocol.messages import Denial
from tichu.protocol.store import Store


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
    store: Store  # only read by the logic; its writes go through the outbox
    entropy: Entropy
    wall_clock: Callable[[], float]  # only to date a game
    pace: Pace
    level: str = "normal"  # of the bots that stand in
    once: bool = False
    ticket: str = ""  # whoever shows it started this host


class Room:
    def __init__(self, setup: Setup, evening: Evening) -> None:
        self.setup = setup
        self.outbox = Outbox()
        self.rng = Random(setup.entropy(32))  # for lots and bots' pauses, never for cards
        self.now = 0.0
        self.evening = evening
        self.rota = Rota(setup.store, self.outbox, evening.id)
        self._indexed: tuple[Guest, ...] | None = None
        self._guests: dict[Key, Guest] = {}
        self._viewers: dict[int, list[Key]] = {}

    def guest(self, key: Key) -> Guest | None:
        self._index()
        return self._guests.get(key)

    def present(self, key: Key) -> bool:
        guest = self.guest(key)
        return guest is not None and guest.present

    def viewers(self, table: int) -> list[Key]:
        self._index()
        return self._viewers.get(table, [])

    def change(self, **changes: Any) -> None:
        self.evening = replace(self.evening, **changes)

    def change_guest(self, key: Key, **changes: Any) -> None:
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
