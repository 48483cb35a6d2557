"""Whether this guest has been in unbroken touch with the host, and since which entry.

That is how a client tells a real absence of its own from one that the host made up.
"""

from math import inf

from tichu.protocol.messages import LOST_SECONDS, Pulse


class Touch:
    def __init__(self) -> None:
        self.now = 0.0
        self._answered = -inf  # when the latest ping that got an answer was sent
        self._first = Pulse()  # the answer with which this spell began

    @property
    def unbroken(self) -> bool:
        return self.now - self._answered < LOST_SECONDS

    def note(self, pulse: Pulse) -> None:
        if pulse.clock is None or not self._answered < pulse.clock <= self.now:
            return
        if not self.unbroken:
            self._first = pulse
        self._answered = pulse.clock

    def witnessed(self, game: bytes, position: int) -> bool:
        """Whether the host was hearing from us when it wrote this entry, and ever since."""
        return self.unbroken and (game != self._first.game or position >= self._first.length)
