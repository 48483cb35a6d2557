"""This module reconnects to a silent host by trying several new sockets at once.

A handshake is ten packets in a row, and each that is lost costs a second or more of TCP's backoff.
So many are begun, a moment apart. On a good network the first is done before many are due.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from math import inf

from zmq import ZMQError

from tichu.client.session.game_socket import GameSocket
from tichu.protocol.joining.beacon import FoundHost

# How many sockets all guests together may open. A host keeps 128 connections that have not yet
# spoken, but release 0.1.0, which never announces, keeps 64.
_ROOM, _ROOM_IF_ANNOUNCED = 60, 120
_FEWEST_SOCKETS = _FEWEST_PEOPLE = 4
_LONGEST_INTERVAL = 0.4
_BEACON_LASTS_SECONDS = 1.0
_HANDSHAKE_SECONDS = 8.0


class Reconnector:
    """A `Reconnector` opens sockets to the host, and hands over the first that connects."""

    def __init__(self, open_socket: Callable[[FoundHost], GameSocket]) -> None:
        self._open_socket = open_socket
        self._sockets: dict[GameSocket, FoundHost] = {}
        self._found: FoundHost | None = None
        self._found_at = 0.0
        self._room = _ROOM
        self._not_before = -inf

    @property
    def refused(self) -> bool:
        return any(socket.refused for socket in self._sockets)

    @property
    def next_attempt(self) -> float:
        return self._not_before if self._found else inf

    def try_at(self, found: FoundHost, now: float, *, announced: bool) -> None:
        """Make the next attempts at this address."""
        self._found, self._found_at = found, now
        self._room = _ROOM_IF_ANNOUNCED if announced else _ROOM

    def advance(self, now: float) -> None:
        """Give up attempts that have had their time, and begin another if one is due."""
        for socket in [each for each in self._sockets if now - each.opened >= _HANDSHAKE_SECONDS]:
            self._give_up(socket)
        if now - self._found_at > _BEACON_LASTS_SECONDS:
            self.stop_opening()
        if self._found is None or now < self._not_before:
            return
        most, interval = self._pace(self._found)
        self._not_before = now + interval
        if len(self._sockets) >= most:
            self._make_room_for(self._found.address)
        if len(self._sockets) < most:
            with suppress(ZMQError):  # no file descriptor is free, but the next attempt may get one
                self._sockets[self._open_socket(self._found)] = self._found

    def winner(self) -> tuple[GameSocket, FoundHost] | None:
        """Return a socket whose handshake has succeeded, if any. The caller must then close it."""
        for socket in self._sockets:
            if socket.just_connected():
                return socket, self._sockets.pop(socket)
        return None

    def stop_opening(self) -> None:
        self._found = None

    def close(self) -> None:
        self.stop_opening()
        for socket in list(self._sockets):
            self._give_up(socket)

    def _give_up(self, socket: GameSocket) -> None:
        del self._sockets[socket]
        socket.close()

    def _make_room_for(self, address: str) -> None:
        """Share the sockets evenly, so that a dead or false address cannot hold them all."""
        counts = Counter(found.address for found in self._sockets.values())
        ((busiest, most),) = counts.most_common(1)
        if most > counts[address] + 1:
            self._give_up([each for each, at in self._sockets.items() if at.address == busiest][-1])

    def _pace(self, found: FoundHost) -> tuple[int, float]:
        """Return how many sockets to open, and how far apart. All guests come back at once."""
        if self.refused:
            return _FEWEST_SOCKETS, _LONGEST_INTERVAL
        share = max(self._room // max(found.beacon.people, _FEWEST_PEOPLE), 1)
        return max(share, _FEWEST_SOCKETS), _LONGEST_INTERVAL / share
