"""Between games: seats, bots, the terms, and who is ready."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, cycle, islice
from typing import TypeAlias

from tichu.engine.bots import LEVELS
from tichu.host.lobby.seating import Lineup, Seating, has_bot_partner, partner_places, queue
from tichu.host.state import Denied, HostState, allow
from tichu.protocol.game.facts import Player
from tichu.protocol.game.standings import Outcome, score_together, standings_after
from tichu.protocol.game.state import Game
from tichu.protocol.wire.crypto import PublicKey
from tichu.protocol.wire.evening import MAX_GUESTS, Guest, TableInfo
from tichu.protocol.wire.messages import Denial
from tichu.protocol.wire.requests import (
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

Seats: TypeAlias = list[Player | None]  # all of them, table by table; an index is a place

_BOT_NAMES = ("Lin", "Mei", "Bao", "Tao", "Yun", "Jun", "Wei", "Fen")


class LobbyRequests:
    def __init__(self, room: HostState) -> None:
        self._room = room

    @property
    def all_ready(self) -> bool:
        room, seats = self._room, self._seats()
        if None in seats:
            return False
        people = [room.guest(key) for key in _lineup(seats) if key]
        if not people:  # bots alone play for a script, or for a spectator who asks
            return room.setup.once or any(g.ready and g.present for g in room.evening.guests)
        return all(guest and guest.ready and guest.present for guest in people)

    def seat_waiting(self) -> None:
        """Give free seats, and then those of bots, to the people whose turn it is."""
        room, seats = self._room, self._seats()
        places = [place for place, player in enumerate(seats) if player is None]
        if room.rota.bots_give_way:
            places += [place for place, player in enumerate(seats) if player and not player.key]
        waiting = [guest.key for guest in room.evening.waiting]
        for place, key in zip(places, queue(waiting, room.rota.pasts(waiting)), strict=False):
            seats[place] = self._person(key)
        self._seat(seats)

    def remove(self, key: PublicKey) -> None:
        room = self._room
        room.change(guests=tuple(guest for guest in room.evening.guests if guest.key != key))
        room.rota.forget(key)
        self._unseat(key)

    def new_bot(self, level: str) -> Player:
        return next(self._new_bots(level))

    def add_bots(self, number: int, level: str) -> None:
        """From the last seat backwards, so that the first to come sit down at the first table."""
        seats = self._seats()
        free = [place for place, player in enumerate(seats) if player is None]
        places = free[max(len(free) - number, 0) :]
        for place, bot in zip(places, self._new_bots(level), strict=False):
            seats[place] = bot
        self._seat(seats)

    def request(self, guest: Guest, request: LobbyRequest) -> None:
        room = self._room
        allow(not room.evening.playing and not room.evening.closing, Denial.NOT_NOW)
        match request:
            case SetReady(ready):
                room.change_guest(guest.key, ready=ready)
            case Sit(table, seat):
                self._sit(guest, self._place(table, seat))
            case Watch(table):
                room.change_guest(guest.key, table=room.table(table).number, watching=True)
                self._unseat(guest.key)
            case SetBot(table, seat, level):
                self._set_bot(self._place(table, seat), level)
            case FillWithBots(level):
                allow(level in LEVELS)
                self.add_bots(len(self._seats()), level)
            case DrawLots():
                room.rota.set_pickers(())
                people = self._people(len(self._seats()))
                room.rng.shuffle(people)
                self._line_up(self._seating().lineup(people, room.rota.pasts(people)), self._bots())
            case SetAids(table, seat, allowed):
                self._set_aids(self._place(table, seat), allowed)
            case Arrange():
                self._arrange(request)

    def before_games(self) -> None:
        """Everyone turns to their table; those who will rotate in are shared out over them all."""
        evening = self._room.evening
        tables = {p.key: table.number for table in evening.tables for p in table.seats if p}
        if evening.terms.rotate:
            numbers = cycle(table.number for table in evening.tables)
            tables |= {guest.key: next(numbers) for guest in evening.waiting}
        guests = (replace(g, ready=False, table=tables.get(g.key, g.table)) for g in evening.guests)
        self._room.change(guests=tuple(guests))

    def after_games(self, games: Sequence[Game]) -> None:
        """Count the games, send the stand-ins away, and seat everyone for the next."""
        room, evening = self._room, self._room.evening
        scored = score_together([Outcome.of(game) for game in games])
        room.change(standings=tuple(standings_after(scored, evening.standings)[:MAX_GUESTS]))
        if evening.closing:
            return
        self._seat(self._person(p.key) if p and p.key else p for p in self._seats())
        if any(game.results for game in games):
            waiting = [guest.key for guest in evening.waiting]
            room.rota.note_turn(evening.terms.rules, _lineup(self._seats()), waiting)
            room.rota.let_bots_give_way()
            if not self._is_rematch():
                self._seat_anew()
        self.seat_waiting()

    def _seat_anew(self) -> None:
        room, people = self._room, self._people(len(self._seats()))
        if len(people) < room.evening.terms.rules.seats:  # a pick would leave the bot to the rest
            room.rota.set_pickers(())
        seating = self._seating()
        lineup = seating.plan(people, room.rota.pasts(people), room.rng)
        room.rota.set_pickers(room.rota.pickers & seating.staying(lineup))
        self._line_up(lineup, self._bots())

    def _is_rematch(self) -> bool:
        """One table, where nobody waits and nobody has a bot for a partner unless all have."""
        evening, lineup = self._room.evening, _lineup(self._seats())
        rules = evening.terms.rules
        with_bot = {has_bot_partner(rules, lineup, at) for at, key in enumerate(lineup) if key}
        return len(evening.tables) == 1 and not evening.waiting and len(with_bot) < 2

    def _sit(self, guest: Guest, place: int) -> None:
        room, seats = self._room, self._seats()
        lineup = _lineup(seats)
        room.change_guest(guest.key, watching=False)  # if refused, they still get a turn later
        if guest.key in lineup:
            seats[lineup.index(guest.key)] = seats[place]
        else:
            self._check_vacatable(seats[place])
        seats[place] = self._person(guest.key)
        room.rota.set_pickers({k for k in room.rota.pickers if k != lineup[place]} | {guest.key})
        self._seat(seats)

    def _set_aids(self, place: int, allowed: bool) -> None:
        key = _lineup(self._seats())[place]
        if key is None:
            raise Denied(Denial.NOT_ALLOWED)
        self._room.change_guest(key, aided=allowed)
        self._seat(self._seats())

    def _unseat(self, key: PublicKey) -> None:
        self._seat([None if player and player.key == key else player for player in self._seats()])
        if not self._room.evening.playing:
            self.seat_waiting()

    def _set_bot(self, place: int, level: str | None) -> None:
        allow(level is None or level in LEVELS)
        seats = self._seats()
        old = seats[place]
        self._check_vacatable(old)
        if level is None:
            seats[place] = None
        else:
            seats[place] = replace(old, bot=level) if old and old.bot else self.new_bot(level)
        self._seat(seats)
        self.seat_waiting()

    def _arrange(self, request: Arrange) -> None:
        room, terms, before = self._room, request.terms, self._room.evening
        allow(terms.playable and (request.tables > 1 or not terms.duplicate), Denial.BAD_TERMS)
        # Nobody is held to terms that they have not seen.
        room.change(terms=terms, guests=tuple(replace(g, ready=False) for g in before.guests))
        if (terms.variant, request.tables) == (before.terms.variant, len(before.tables)):
            return
        seats = terms.rules.seats * request.tables
        people, bots = self._people(seats), self._bots()
        kept = self._seating().kept if terms.variant == before.terms.variant else {}
        seating = Seating(terms.rules, request.tables, {p: kept[p] for p in kept if p < seats})
        room.change(
            tables=empty_tables(request.tables, terms.rules.seats),
            guests=tuple(replace(guest, table=1) for guest in room.evening.guests),
        )
        lineup = seating.lineup(people, room.rota.pasts(people))
        room.rota.set_pickers(room.rota.pickers & seating.staying(lineup))
        self._line_up(lineup, bots)
        self.add_bots(seats, bots[0].bot if bots and bots[0].bot else room.setup.level)
        room.rota.let_bots_give_way()

    def _people(self, seats: int) -> list[PublicKey]:
        """All who want to play. Someone away has a seat only while nobody here needs it."""
        room, lineup = self._room, _lineup(self._seats())
        waiting = [guest.key for guest in room.evening.waiting]
        spare = seats - len(waiting) - sum(map(room.present, filter(None, lineup)))
        away = [key for key in lineup if key and not room.present(key)][: max(spare, 0)]
        return [key for key in lineup if key and (room.present(key) or key in away)] + waiting

    def _seating(self) -> Seating:
        """A team of people stays as it is if one of them picked it."""
        evening, lineup = self._room.evening, _lineup(self._seats())
        rules, kept = evening.terms.rules, {}
        for place, key in enumerate(lineup):
            team = [key, *(lineup[partner] for partner in partner_places(rules, place))]
            if key and all(team) and self._room.rota.pickers.intersection(team):
                kept[place] = key
        return Seating(rules, len(evening.tables), kept)

    def _line_up(self, lineup: Lineup, bots: Sequence[Player]) -> None:
        """The bots take the seats that the people leave, for as long as there are bots."""
        spare = iter(bots)
        self._seat([self._person(key) if key else next(spare, None) for key in lineup])

    def _check_vacatable(self, player: Player | None) -> None:
        allow(not (player and player.key and self._room.present(player.key)), Denial.SEAT_TAKEN)

    def _person(self, key: PublicKey) -> Player | None:
        """None for someone who was removed while their table stood still."""
        guest = self._room.guest(key)
        return Player(guest.name, key) if guest else None

    def _bots(self) -> list[Player]:
        return [player for player in self._seats() if player and not player.key]

    def _new_bots(self, level: str) -> Iterator[Player]:
        taken = {player.name for player in self._seats() if player}
        taken |= {guest.name for guest in self._room.evening.guests}
        names = (f"Bot {name}" for name in chain(_BOT_NAMES, map(str, count(len(_BOT_NAMES) + 1))))
        return (Player(name, bot=level) for name in names if name not in taken)

    def _place(self, table: int, seat: int) -> int:
        evening, info = self._room.evening, self._room.table(table)
        allow(seat < len(info.seats))
        return evening.tables.index(info) * len(info.seats) + seat

    def _seats(self) -> Seats:
        return [player for table in self._room.evening.tables for player in table.seats]

    def _seat(self, seats: Iterable[Player | None]) -> None:
        players, tables = iter(seats), self._room.evening.tables
        self._room.seat({t.number: tuple(islice(players, len(t.seats))) for t in tables})


def _lineup(seats: Seats) -> Lineup:
    return [player.key if player else None for player in seats]


def empty_tables(number: int, seats: int) -> tuple[TableInfo, ...]:
    return tuple(TableInfo(each, (None,) * seats) for each in range(1, number + 1))
