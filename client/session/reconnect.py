"""This module reconnects to a silent host by trying several new sockets at once.

On a network that loses packets, any single handshake may wait for seconds in TCP's backoff.
"""

from collections.abc import Callable
from contextlib import suppress

from zmq import ZMQError

from tichu.client.session.game_socket import GameSocket
from tichu.protocol.joining.beacon import FoundHost

_MOST_SOCKETS = 4
_INTERVAL_SECONDS = 0.4
_HANDSHAKE_SECONDS = 8.0


class Reconnector:
    """A `Reconnector` opens a few sockets to the host, and hands over the first that connects."""

    def __init__(self, open_socket: Callable[[FoundHost], GameSocket]) -> None:
        self._open_socket = open_socket
        self._sockets: dict[GameSocket, FoundHost] = {}  # the oldest first

    @property
    def refused(self) -> bool:
        return any(socket.refused for socket in self._sockets)

    def try_at(self, found: FoundHost, now: float) -> None:
        """Open one more socket to this address, unless one is very new or too many are waiting."""
        if any(now - socket.opened < _INTERVAL_SECONDS for socket in self._sockets):
            return
        if len(self._sockets) >= _MOST_SOCKETS:
            oldest = next(iter(self._sockets))
            if now - oldest.opened < _HANDSHAKE_SECONDS:
                return
            del self._sockets[oldest]
            oldest.close()
        with suppress(ZMQError):  # no file descriptor is free, but the next attempt may get one
            self._sockets[self._open_socket(found)] = found

    def winner(self) -> tuple[GameSocket, FoundHost] | None:
        """Return a socket whose handshake has succeeded, if any. The caller must then close it."""
        for socket in self._sockets:
            if socket.just_connected():
                return socket, self._sockets.pop(socket)
        return None

    def close(self) -> None:
        while self._sockets:
            self._sockets.popitem()[0].close()
