"""Whether this guest has been in unbroken touch with the host, and since which entry.

That is how a client tells a real absence of its own from one that the host made up.
"""

from math import inf

from tichu.protocol.wire.messages import LOST_SECONDS, Pulse

_CATCH_UP_SECONDS = 60.0


class Liveness:
    def __init__(self) -> None:
        self.now = 0.0
        self._answered = -inf  # when the latest ping that got an answer was sent
        self._first = Pulse()  # the answer with which this spell began
        self._began = 0.0

    @property
    def unbroken(self) -> bool:
        return self.now - self._answered < LOST_SECONDS

    def note(self, pulse: Pulse) -> None:
        if pulse.clock is None or not self._answered < pulse.clock <= self.now:
            return
        # A new host that is still gathering may yet learn of entries older than its answer.
        if not self.unbroken or self._first.status.gathering:
            self._first, self._began = pulse, self.now
        self._answered = pulse.clock

    def witnessed(self, game: bytes, position: int) -> bool:
        """Whether the host was hearing from us when it wrote this entry, and ever since."""
        first = self._first
        # The length is only the host's word, so it excuses nothing for long.
        caught_up = self.now - self._began > _CATCH_UP_SECONDS
        later = game != first.game or position >= first.length or caught_up
        return self.unbroken and later and not first.status.gathering
