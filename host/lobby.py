"""Between games: seats, bots, the terms, and who is ready."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

from tichu.engine.bots import LEVELS
from tichu.host.room import Room, allow
from tichu.protocol.evening import Guest, TableInfo
from tichu.protocol.facts import Player
from tichu.protocol.keys import Key
from tichu.protocol.messages import Denial
from tichu.protocol.requests import (
    Arrange,
    DrawLots,
    FillWithBots,
    LobbyRequest,
    SetAids,
    SetBot,
    SetReady,
    Sit,
    Watch,
)

Place = tuple[int, int]  # table and seat

_BOT_NAMES = ("Lin", "Mei", "Bao", "Tao", "Yun", "Jun", "Wei", "Fen")


class Lobby:
    def __init__(self, room: Room) -> None:
        self._room = room

    @property
    def all_ready(self) -> bool:
        room = self._room
        seats = [player for _, player in self._places()]
        if None in seats:
            return False
        people = [room.guest(player.key) for player in seats if player and player.key]
        if not people:  # bots alone play for a script, or for a spectator who asks
            return room.setup.once or any(g.ready and g.present for g in room.evening.guests)
        return all(guest and guest.ready and guest.present for guest in people)

    def welcome(self, guest: Guest) -> None:
        """Seat a guest on the first free seat, if they want one and have none."""
        free = next((place for place, player in self._places() if player is None), None)
        if free and not guest.watching and not self._place_of(guest.key):
            self._put(free, Player(guest.name, guest.key))

    def unseat(self, key: Key) -> None:
        if place := self._place_of(key):
            self._put(place, None)

    def new_bot(self, level: str) -> Player:
        taken = {player.name for _, player in self._places() if player}
        names = (f"Bot {name}" for name in chain(_BOT_NAMES, map(str, count(len(_BOT_NAMES) + 1))))
        return Player(next(name for name in names if name not in taken), bot=level)

    def add_bots(self, number: int, level: str) -> None:
        """From the last seat backwards, so that the first to come sit down at the first table."""
        free = [place for place, player in self._places() if player is None]
        for place in free[max(len(free) - number, 0) :]:
            self._put(place, self.new_bot(level))

    def request(self, guest: Guest, request: LobbyRequest) -> None:
        room = self._room
        allow(not room.evening.playing and not room.evening.closing, Denial.NOT_NOW)
        match request:
            case SetReady(ready):
                room.change_guest(guest.key, ready=ready)
            case Sit(table, seat):
                self._sit(guest, self._checked((table, seat)))
            case Watch(table):
                room.change_guest(guest.key, table=room.table(table).number, watching=True)
                self.unseat(guest.key)
            case SetBot(table, seat, level):
                self._set_bot(self._checked((table, seat)), level)
            case FillWithBots(level):
                allow(level in LEVELS)
                self.add_bots(len(list(self._places())), level)
            case DrawLots():
                players = [player for _, player in self._places()]
                room.rng.shuffle(players)
                self._seat_all(players)
            case SetAids(table, seat, allowed):
                self._checked((table, seat))
                aided = set(room.table(table).aided) - {seat} | ({seat} if allowed else set())
                room.change_table(table, aided=tuple(sorted(aided)))
            case Arrange():
                self._arrange(request)

    def after_games(self) -> None:
        """Stand-ins leave, and whoever was waiting takes a seat that has come free."""
        for place, player in self._places():
            if player and player.key and player.bot:
                self._put(place, Player(player.name, player.key))
        self._welcome_all()

    def _sit(self, guest: Guest, place: Place) -> None:
        old, other = self._place_of(guest.key), self._at(place)
        if old:
            self._put(old, other)
        else:
            self._check_vacatable(other)
        self._put(place, Player(guest.name, guest.key))
        self._room.change_guest(guest.key, watching=False)

    def _set_bot(self, place: Place, level: str | None) -> None:
        allow(level is None or level in LEVELS)
        old = self._at(place)
        self._check_vacatable(old)
        if level is None:
            self._put(place, None)
            self._welcome_all()
        else:
            self._put(place, replace(old, bot=level) if old and old.bot else self.new_bot(level))

    def _arrange(self, request: Arrange) -> None:
        room, terms = self._room, request.terms
        allow(terms.playable and (request.tables > 1 or not terms.duplicate), Denial.BAD_TERMS)
        before = room.evening
        # Nobody is held to terms that they have not seen.
        room.change(terms=terms, guests=tuple(replace(g, ready=False) for g in before.guests))
        if (terms.variant, request.tables) == (before.terms.variant, len(before.tables)):
            return
        people = [player for _, player in self._places() if player and player.key]
        room.change(
            tables=empty_tables(request.tables, terms.rules.seats),
            guests=tuple(replace(guest, table=1) for guest in room.evening.guests),
        )
        self._seat_all(people)
        self._welcome_all()

    def _welcome_all(self) -> None:
        for guest in self._room.evening.guests:
            if guest.present:
                self.welcome(guest)

    def _seat_all(self, players: Sequence[Player | None]) -> None:
        for (place, _), player in zip(list(self._places()), players, strict=False):
            self._put(place, player)

    def _check_vacatable(self, player: Player | None) -> None:
        allow(not (player and player.key and self._room.present(player.key)), Denial.SEAT_TAKEN)

    def _checked(self, place: Place) -> Place:
        allow(place[1] < len(self._room.table(place[0]).seats))
        return place

    def _places(self) -> Iterator[tuple[Place, Player | None]]:
        for table in self._room.evening.tables:
            for seat, player in enumerate(table.seats):
                yield (table.number, seat), player

    def _place_of(self, key: Key) -> Place | None:
        return next((place for place, p in self._places() if p and p.key == key), None)

    def _at(self, place: Place) -> Player | None:
        return self._room.table(place[0]).seats[place[1]]

    def _put(self, place: Place, player: Player | None) -> None:
        table, seat = place
        seats = list(self._room.table(table).seats)
        seats[seat] = player
        self._room.change_table(table, seats=tuple(seats))
        if player and player.key:
            self._room.change_guest(player.key, table=table)


def empty_tables(number: int, seats: int) -> tuple[TableInfo, ...]:
    return tuple(TableInfo(each, (None,) * seats) for each in range(1, number + 1))
