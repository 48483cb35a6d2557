"""Who comes and who goes: greetings, the roll call, phones, and the keeper's orders."""

import hmac
from contextlib import suppress
from dataclasses import replace

from tichu.host.game.all_tables import AllTables
from tichu.host.lobby.guests import Guests
from tichu.host.lobby.requests import LobbyRequests
from tichu.host.state import Denied, HostState, allow
from tichu.protocol.game.facts import Handover
from tichu.protocol.joining.join_code import new_code
from tichu.protocol.wire.crypto import PublicKey
from tichu.protocol.wire.evening import Guest
from tichu.protocol.wire.messages import Declined, Denial, Ping
from tichu.protocol.wire.requests import DoorRequest, Remove, SetDoor
from tichu.protocol.wire.sanitize import harmless

_ROLL_CALL_SECONDS = 1.0


class Presence:
    def __init__(
        self, room: HostState, guests: Guests, lobby: LobbyRequests, games: AllTables
    ) -> None:
        self.wake = 0.0  # for the next roll call
        self._room, self._guests, self._lobby, self._games = room, guests, lobby, games
        self._serves_phones: PublicKey | None = None

    def greet(self, key: PublicKey, ping: Ping) -> Guest:
        room, guest = self._room, self._room.guest(key)
        ticket = room.setup.ticket.encode()
        keeper = bool(ticket) and hmac.compare_digest(ping.ticket.encode(), ticket)
        if guest and guest.present and guest.keeper >= keeper:
            return guest
        if guest is None:
            first, gateway = room.evening.tables[0].number, ping.gateway and keeper
            guest = replace(self._guests.newcomer(key, ping), table=first, gateway=gateway)
            room.change(guests=(*room.evening.guests, guest))
        watching = ping.watching and not room.evening.table_of(key)
        room.change_guest(key, present=True, keeper=guest.keeper or keeper, watching=watching)
        if room.evening.playing:
            with suppress(Denied), self._games.at(guest.table) as (table, _):
                table.welcome_back(key)
        else:
            self._lobby.seat_waiting()
        return room.guest(key) or guest

    def advance(self) -> None:
        room = self._room
        if room.now >= self.wake:
            self.wake = room.now + _ROLL_CALL_SECONDS
            for key in self._guests.gone_quiet():
                room.change_guest(key, present=False)
        if self._serves_phones and not room.present(self._serves_phones):
            self._serves_phones = None
            room.change(phone_link="")

    def offer_phones(self, guest: Guest, link: str) -> None:
        allow(guest.sponsor is None)
        self._serves_phones = guest.key
        self._room.change(phone_link=harmless(link))

    def work_door(self, request: DoorRequest) -> None:
        room = self._room
        if isinstance(request, SetDoor):
            room.change(door_open=request.open)
            return
        if isinstance(request, Remove):
            allow(room.guest(request.key))
            for key in self._guests.remove(request.key):
                self._show_out(key)
        # Someone removed still knows the old code.
        room.change(code=new_code(room.setup.entropy))
        self._guests.forget_strangers()

    def _show_out(self, key: PublicKey) -> None:
        room, guest = self._room, self._room.guest(key)
        room.outbox.send(Declined(denial=Denial.REMOVED), key)
        if guest and room.evening.playing:
            with suppress(Denied), self._games.at(guest.table) as (table, _):
                if (seat := table.game.seat_of(key)) is not None and not table.game.over:
                    table.hand_over(seat, self._lobby.new_bot(room.setup.level), Handover.REMOVAL)
        self._lobby.remove(key)
