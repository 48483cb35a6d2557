"""This module decides which of two hosts of one evening goes on, and which gives way.

A take-over is provisional until most of its people are with it, or until it has planned a deal.
Both hosts apply the same rule to each other's beacon, so at most one of them stops.
"""

from collections.abc import Callable

from tichu.host.game.all_tables import AllTables
from tichu.host.state import HostState
from tichu.protocol.game.chain import BODIES
from tichu.protocol.game.facts import HostChanged
from tichu.protocol.joining.beacon import Beacon
from tichu.protocol.wire.crypto import PublicKey

TIE_SECONDS = 10.0  # how long two take-overs with equal following may wait for it to change


class RivalHosts:
    """`RivalHosts` makes this host's beacon, and compares it with those of other hosts."""

    def __init__(
        self, state: HostState, games: AllTables, is_here: Callable[[PublicKey], bool]
    ) -> None:
        self._state, self._games, self._is_here = state, games, is_here

    @property
    def may_be_replaced(self) -> bool:
        """Return whether it is worth looking for another host of this evening."""
        majority, provisional = self._standing()
        return provisional or (bool(self._people([])) and not majority)

    def beacon(self, port: int) -> Beacon:
        evening, (majority, provisional) = self._state.evening, self._standing()
        return Beacon(
            evening.id,
            evening.epoch,
            self._state.setup.identity.public,
            port,
            people=sum(self._is_here(guest.key) and not guest.gateway for guest in evening.guests),
            games=evening.games_begun,
            majority=majority,
            provisional=provisional,
            minority=not provisional and self._is_minority(),
        )

    def must_give_way_to(self, theirs: Beacon) -> bool:
        ours = self.beacon(theirs.port)
        if theirs.evening != ours.evening or theirs.host == ours.host or not self._is_known(theirs):
            return False
        if theirs.is_behind(ours.games):
            return False
        settled = [game.settled_host for game in self._games.known_games]
        is_our_old_host = any(host.key == theirs.host.key for host in settled)
        if theirs.minority and not (is_our_old_host or ours.minority):
            return False  # it would undo the rounds that most of the people played without it
        if not ours.provisional:
            # A host that has most of its people stays, so that no single guest can stop it.
            if ours.majority or theirs.provisional:
                return False
            return theirs.epoch > ours.epoch or theirs.majority
        is_later = all(theirs.epoch > host.epoch for host in settled)
        if not theirs.provisional:
            return is_later or theirs.majority or is_our_old_host
        if theirs.people != ours.people or ours.is_behind(theirs.games):
            return is_later and (theirs.people > ours.people or ours.is_behind(theirs.games))
        ranks_higher = (theirs.epoch, theirs.host.key) > (ours.epoch, ours.host.key)
        return is_later and ranks_higher and self._state.now >= TIE_SECONDS

    def _is_known(self, beacon: Beacon) -> bool:
        """Anyone can make a beacon, so only those of guests and of earlier hosts count."""
        guest, key = self._state.guest(beacon.host.key), beacon.host.key
        earlier = [host.keys.key for host in self._state.setup.earlier_hosts]
        earlier += [host.key for game in self._games.known_games for host in game.hosts]
        return (guest is not None and guest.keys == beacon.host) or key in earlier

    def _standing(self) -> tuple[bool, bool]:
        """Return whether most of our players are here, and whether we are provisional."""
        evening, tables = self._state.evening, self._games.tables
        taken = [n for n, table in tables.items() if table.game.epoch == evening.epoch]
        settled = [n for n in taken if tables[n].game.settled_host.epoch == evening.epoch]
        people = self._people(settled)
        majority = 2 * sum(map(self._is_here, people)) > len(people)
        followed = majority and (bool(taken) or not evening.playing)
        return majority, evening.epoch > 0 and not settled and not followed

    def _is_minority(self) -> bool:
        """Return whether fewer than half of our players have followed us, or are here."""
        followers = {key for key in self._people([]) if self._is_here(key)}
        changes = [t.game for t in self._games.tables.values() if t.game.hosts[-1].at]
        for game in changes:
            change = BODIES.decode(game.entries[game.hosts[-1].at].body).fact
            assert isinstance(change, HostChanged)
            followers.update(each.key for each in change.endorsements)
        people = [key for game in changes for key in game.people]
        return 2 * len(followers.intersection(people)) < len(people)

    def _people(self, numbers: list[int]) -> list[PublicKey]:
        """Return who is seated at these tables, or with no numbers at any."""
        tables = (t for t in self._state.evening.tables if t.number in numbers or not numbers)
        return [player.key for table in tables for player in table.seats if player and player.key]
