"""Fresh lines to a host that has gone quiet, racing each other and the old one.

On a network that loses packets, any one handshake may sit out seconds of TCP's backoff.
"""

from collections.abc import Callable
from contextlib import suppress

from zmq import ZMQError

from tichu.client.session.game_socket import GameSocket
from tichu.protocol.joining.beacon import Found

_MOST = 4
_EVERY_SECONDS = 0.4
_HANDSHAKE_SECONDS = 8.0


class Reconnector:
    def __init__(self, dial: Callable[[Found], GameSocket]) -> None:
        self._dial = dial
        self._lines: dict[GameSocket, Found] = {}  # the oldest first

    @property
    def refused(self) -> bool:
        return any(line.refused for line in self._lines)

    def try_at(self, found: Found, now: float) -> None:
        if any(now - line.opened < _EVERY_SECONDS for line in self._lines):
            return
        if len(self._lines) >= _MOST:
            oldest = next(iter(self._lines))
            if now - oldest.opened < _HANDSHAKE_SECONDS:
                return
            del self._lines[oldest]
            oldest.close()
        with suppress(ZMQError):  # out of descriptors, which the next try may not be
            self._lines[self._dial(found)] = found

    def winner(self) -> tuple[GameSocket, Found] | None:
        """One whose handshake has succeeded. It is then the caller's to close."""
        for line in self._lines:
            if line.just_connected():
                return line, self._lines.pop(line)
        return None

    def close(self) -> None:
        while self._lines:
            self._lines.popitem()[0].close()
