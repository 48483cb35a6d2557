"""Two clocks that start at zero, never go back, and treat a closed lid in opposite ways."""

import time


class AwakeClock:
    """Stands still during a sleep, so that no timer of the host's runs out in one.

    Systems differ on whether the monotonic clock counts a sleep. So this one must be read at
    least once a second, and takes any much longer step for a sleep.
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
    """Counts a sleep in full, so that a guest who slept never believes they were in touch.

    Only the wall clock does that everywhere. Setting it forward costs one needless reconnection.
    """

    def __init__(self) -> None:
        self._now, self._monotonic, self._wall = 0.0, time.monotonic(), time.time()

    def __call__(self) -> float:
        monotonic, wall = time.monotonic(), time.time()
        self._now += max(monotonic - self._monotonic, wall - self._wall)
        self._monotonic, self._wall = monotonic, wall
        return self._now
