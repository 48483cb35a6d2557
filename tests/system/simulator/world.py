"""A clock that jumps from one happening to the next, and a network that cannot be trusted."""

import heapq
from dataclasses import dataclass
from itertools import count
from random import Random


@dataclass(frozen=True)
class Weather:
    """Chances for each message, and for each turn of a process."""

    loss: float
    repeat: float
    late: float
    crash: float

    @classmethod
    def drawn(cls, rng):
        return cls(
            loss=rng.choice((0, 0.02, 0.1, 0.2)),
            repeat=rng.choice((0, 0.02, 0.1)),
            late=rng.choice((0, 0.01, 0.05)),
            crash=rng.choice((0.001, 0.002, 0.006)),
        )


class World:
    def __init__(self, seed):
        self.rng = Random(seed)
        self.weather = Weather.drawn(self.rng)
        self.now = 0.0
        self.tally = dict.fromkeys(("lost", "repeated", "late", "crashes", "sleeps"), 0)
        self._agenda = []
        self._order = count()

    def chance(self, probability):
        return self.rng.random() < probability

    def after(self, seconds, happening, *arguments):
        heapq.heappush(self._agenda, (self.now + seconds, next(self._order), happening, arguments))

    def post(self, receive, *arguments):
        if self.chance(self.weather.loss):
            self.tally["lost"] += 1
            return
        self.after(self._delay(), receive, *arguments)
        if self.chance(self.weather.repeat):
            self.tally["repeated"] += 1
            self.after(self._delay(), receive, *arguments)

    def step(self):
        self.now, _, happening, arguments = heapq.heappop(self._agenda)
        happening(*arguments)

    def _delay(self):
        if self.chance(self.weather.late):
            self.tally["late"] += 1
            return self.rng.uniform(0.2, 8)
        return self.rng.uniform(0.001, 0.01)


class Process:
    """Runs in turns, as the real shells do, and can die at any point of one."""

    def __init__(self, world):
        self.world = world
        self.running = False
        self._alarm = None

    def boot(self):
        raise NotImplementedError

    def turn(self):
        raise NotImplementedError

    def carry_out(self, save, sends):
        """Save, then send, unless a crash comes first or between. False if one did."""
        world = self.world
        if not world.chance(world.weather.crash):
            save()
            for send in sends:
                world.post(*send)
            return True
        if world.chance(0.7):
            save()
            for send in sends[: world.rng.randint(0, len(sends)) * world.chance(0.5)]:
                world.post(*send)
        self.crash()
        return False

    def crash(self):
        self.world.tally["crashes"] += 1
        self.running, self._alarm = False, None
        self.world.after(self.world.rng.choice((0.1, 0.5, 2, 9)), self.boot)

    def wake_in(self, seconds):
        due = self.world.now + max(seconds, 0) + 1e-6
        if self._alarm is None or due < self._alarm:
            self._alarm = due
            self.world.after(due - self.world.now, self._ring, due)

    def _ring(self, due):
        if self._alarm == due:
            self._alarm = None
            if self.running:
                self.turn()
