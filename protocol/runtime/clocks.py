"""This module has two clocks that start at zero and never go back, but differ about sleep."""

import time


class AwakeClock:
    """An `AwakeClock` stops while the laptop sleeps, so that no timer of the host runs out.

    Systems differ on whether the monotonic clock counts a sleep. So this clock must be read at
    least once a second, and treats any much longer step as a sleep.
    """

    LONGEST_STEP = 1.5

    def __init__(self) -> None:
        self._now, self._last = 0.0, time.monotonic()

    def __call__(self) -> float:
        reading = time.monotonic()
        self._now += min(reading - self._last, self.LONGEST_STEP)
        self._last = reading
        return self._now


class ElapsedClock:
    """An `ElapsedClock` counts a sleep, so that a guest who slept knows that they were away.

    Only the wall clock does that on every system. Setting it forward costs one needless
    reconnection.
    """

    def __init__(self) -> None:
        self._now, self._monotonic, self._wall = 0.0, time.monotonic(), time.time()

    def __call__(self) -> float:
        monotonic, wall = time.monotonic(), time.time()
        self._now += max(monotonic - self._monotonic, wall - self._wall)
        self._monotonic, self._wall = monotonic, wall
        return self._now
