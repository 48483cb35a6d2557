"""This module gets the first messages through after a reconnection over a poor network.

On a young TCP connection, one lost packet holds up all that follow for a second or more. So for a
few seconds a guest repeats itself, on two connections in turn.
"""

from math import inf

from tichu.client.session.game_socket import GameSocket

_SHORTEST_INTERVAL = 0.1
_INTERVAL_SECONDS_A_PERSON = 0.02  # a crowd must not swamp its host
_LASTS_HANDSHAKES = 1.5
_LONGEST_SECONDS = 4.0


class Settling:
    """A `Settling` says when to repeat ourselves after a slow handshake, and on which socket."""

    def __init__(self) -> None:
        self.next_repeat = inf
        self.spare: GameSocket | None = None  # a second connection, which is ours to close
        self._interval = self._until = 0.0

    @property
    def active(self) -> bool:
        return self.next_repeat < inf

    @property
    def wants_spare(self) -> bool:
        return self.active and self.spare is None

    def begin(self, handshake_seconds: float, people: int, now: float) -> None:
        """Start the repeats, unless the handshake was quick enough to show a good network."""
        self._interval = max(people * _INTERVAL_SECONDS_A_PERSON, _SHORTEST_INTERVAL)
        self._until = now + min(_LASTS_HANDSHAKES * handshake_seconds, _LONGEST_SECONDS)
        if handshake_seconds > self._interval:
            self.next_repeat = now + self._interval

    def take_turn(self, socket: GameSocket, now: float) -> GameSocket:
        """Return the socket for the repeat that is due, given the one that was used last."""
        if now >= self._until:
            self.close()
            return socket
        self.next_repeat = now + self._interval
        if self.spare:
            socket, self.spare = self.spare, socket
        return socket

    def receive(self) -> list[bytes]:
        if self.spare is None:
            return []
        self.spare.just_connected()  # an unread report would keep waking the loop
        return self.spare.receive()

    def close(self) -> None:
        if self.spare:
            self.spare.close()
        self.spare, self.next_repeat = None, inf
