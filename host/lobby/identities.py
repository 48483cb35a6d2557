"""This module lets a person outlive their keys, change their name, and leave for good.

A newcomer who gives another guest's name may be that guest, on another device. If they say so and
the others confirm it, they take that guest's place: seat, name and standings.
"""

from contextlib import suppress

from tichu.host.denial import Denied, allow
from tichu.host.game.all_tables import AllTables
from tichu.host.lobby.requests import LobbyRequests
from tichu.host.state import HostState
from tichu.protocol.wire.crypto import PublicKey
from tichu.protocol.wire.evening import Guest, Motion
from tichu.protocol.wire.messages import Declined, Denial
from tichu.protocol.wire.requests import (
    ConfirmIdentity,
    Identify,
    PersonRequest,
    Propose,
    Rename,
    SetStandIn,
)
from tichu.protocol.wire.sanitize import clean_name


class Identities:
    """`Identities` carries out what guests ask about who they are."""

    def __init__(self, state: HostState, lobby: LobbyRequests, games: AllTables) -> None:
        self._state, self._lobby, self._games = state, lobby, games
        self._voting: set[PublicKey] = set()  # the claimants whose table has been asked

    def request(self, guest: Guest, request: PersonRequest) -> None:
        if isinstance(request, Rename):
            self._rename(guest, clean_name(request.name))
        elif isinstance(request, Identify):
            self._identify(guest, request.key)
        else:
            self._confirm(guest, request)

    def leave_for_good(self, guest: Guest) -> None:
        """Free the guest's seat. In a game, a bot plays it to the end."""
        state = self._state
        state.mark_left_for_good(guest.key)
        if not state.evening.playing:
            self._lobby.release_leavers()
            return
        with suppress(Denied), self._games.at(guest.table) as (table, _):
            table.request(guest.key, SetStandIn(wanted=True))

    def advance(self) -> None:
        """Move each open claim on, as far as it can go without anyone's answer."""
        for guest in self._state.claimants:
            old = self._state.guest(guest.claims) if guest.claims else None
            if old is None:
                self._drop_claim(guest.key)
            elif self._seat_in_a_game(old.key) is not None or guest.key in self._voting:
                self._claim_seat(guest, old)
            elif not old.present and not self._state.evening.witnesses(guest):
                self._merge(guest, old)

    def _rename(self, guest: Guest, name: str) -> None:
        evening = self._state.evening
        others = [each.name for each in evening.guests if each.key != guest.key]
        others += [p.name for table in evening.tables for p in table.seats if p and not p.key]
        allow(name)
        allow(name.casefold() not in map(str.casefold, others), Denial.NAME_TAKEN)
        self._state.rename(guest.key, name)

    def _identify(self, guest: Guest, key: PublicKey | None) -> None:
        if key is not None:
            old = self._state.guest(key)
            allow(old and not old.gateway and key != guest.key)
            allow(self._seat_in_a_game(guest.key) is None, Denial.NOT_NOW)
        self._state.set_claim(guest.key, key)

    def _confirm(self, witness: Guest, answer: ConfirmIdentity) -> None:
        claimant = self._state.guest(answer.key)
        old = self._state.guest(claimant.claims) if claimant and claimant.claims else None
        if claimant is None or old is None:
            return  # someone else has answered already
        allow(witness.key == old.key or witness in self._state.evening.witnesses(claimant))
        if not answer.yes:
            self._drop_claim(claimant.key)
            return
        allow(self._seat_in_a_game(old.key) is None, Denial.NOT_NOW)  # that takes a vote
        allow(witness.key == old.key or not old.present, Denial.SEAT_TAKEN)
        self._merge(claimant, old)

    def _claim_seat(self, guest: Guest, old: Guest) -> None:
        """A hand is given out only by the whole table's vote, as for any seat of someone away."""
        table = self._games.tables.get(old.table)
        if table is None:
            return
        if guest.key in self._voting and guest.key in table.game.people:
            self._merge(guest, old)
        elif guest.key in self._voting:
            if table.vote is None or table.vote.proposer != guest.key:
                self._drop_claim(guest.key)
        elif not old.present and table.vote is None:
            if guest.table != old.table:
                self._state.follow_table(guest.key, old.table)
            try:
                with self._games.at(old.table):
                    table.request(guest.key, Propose(Motion.CLAIM, table.game.seat_of(old.key)))
                self._voting.add(guest.key)
            except Denied as denied:
                if denied.denial is not Denial.NOT_NOW:  # else nobody is here to ask yet
                    self._drop_claim(guest.key, denied.denial)

    def _drop_claim(self, key: PublicKey, why: Denial = Denial.NOT_CONFIRMED) -> None:
        self._voting.discard(key)
        self._state.set_claim(key, None)
        self._state.outbox.send(Declined(denial=why), key)

    def _merge(self, guest: Guest, old: Guest) -> None:
        state = self._state
        had_two_seats = state.evening.table_of(guest.key) and state.evening.table_of(old.key)
        self._voting.discard(guest.key)
        state.replace_guest(old.key, guest.key)
        if not state.evening.playing:
            if had_two_seats and state.seating_history.bots_give_way:  # one gave way for nothing
                self._lobby.add_bots(1, state.setup.level)
            self._lobby.seat_waiting()

    def _seat_in_a_game(self, key: PublicKey) -> int | None:
        table = self._state.evening.table_of(key)
        running = table and self._games.is_running(table.number)
        return table.seat_of(key) if table and running else None
