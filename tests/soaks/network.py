"""Whole games on a bad network, as root on Linux: python -m tests.soaks.network [TRIAL ...]

Four guests and a host each have a network namespace. Play has resumed once every guest holds a
move that the host had not yet made when it or the link came back.
"""

import argparse
import tempfile
import time
from pathlib import Path

from tests.support.namespaces import Lan
from tests.system.recovery.lan_game import CODE, Room
from tests.system.recovery.watching import wait_until

GUESTS = ("Ana", "Ben", "Cleo", "Dev")
PARTITION_SECONDS = 60
ENTRIES_BETWEEN_FAULTS = 10


class Trial:
    def __init__(self, lan, folder):
        self.room = Room(lan, folder, ["host", *GUESTS])
        self.laptop = self.room.laptops["host"]
        self.resumed = []  # seconds

    def begin(self, rounds=1):
        self.host = self.room.host("host", "--rounds", rounds)
        for name in GUESTS:
            self.room.join(name, CODE)

    def lose(self, percent):
        for laptop in self.room.laptops.values():
            laptop.lose(percent)

    def play_a_little(self):
        self.room.wait_for(self.room.progress("host") + ENTRIES_BETWEEN_FAULTS)

    def play_to_the_end(self):
        """However long it takes, so long as it moves."""
        room, entries = self.room, 0
        while not self._is_over():
            wait_until(lambda last=entries: self._is_over() or room.progress("host") > last)
            entries = room.progress("host")

    def _is_over(self):
        return any(self.room.folder.glob("host/records/*.tichu"))

    def time_from(self, mend):
        """Call it only while the game stands still."""
        entries = self.room.progress("host")
        mend()
        self.resumed.append(self.room.wait_for(entries + 1))

    def partition(self, laptop, seconds):
        self.play_a_little()
        laptop.cut_off()
        time.sleep(seconds)
        self.time_from(laptop.reconnect)

    def move(self, laptop, number):
        self.play_a_little()
        laptop.move_to(f"10.77.0.{number}")
        # Moves that were under way are let through first, or they would count as play resumed.
        time.sleep(0.5)
        self.time_from(lambda: None)
        self.resumed[-1] += 0.5

    def restart(self, *flags):
        def start():
            self.host = self.room.host("host", "--resume", *flags)

        self.play_a_little()
        self.host.kill()
        self.host.wait()
        self.time_from(start)


def loss(trial):
    """20% of all packets lost, with two short partitions and two new addresses"""
    trial.lose(20)
    trial.begin(rounds=2)
    for number in (101, 102):
        trial.partition(trial.laptop, 10)
        trial.move(trial.laptop, number)


def delay(trial):
    """200 ms of delay each way, with a short partition and a new address"""
    trial.laptop.delay(200)
    trial.begin(rounds=2)
    trial.partition(trial.laptop, 10)
    trial.move(trial.laptop, 101)


def partition(trial):
    """the host cut off for 60 s, then a guest for 10 s"""
    trial.begin(rounds=6)
    trial.partition(trial.laptop, PARTITION_SECONDS)
    trial.partition(trial.room.laptops["Ana"], 10)


def address(trial):
    """a guest's address changes, then the host's three times"""
    trial.begin(rounds=8)
    # The guest goes first, or the host's announcements would still be there to help it.
    trial.move(trial.room.laptops["Ana"], 104)
    for number in (101, 102, 103):
        trial.move(trial.laptop, number)


def restart(trial):
    """the host is killed, and comes back on its port, then on two others"""
    trial.begin(rounds=6)
    for port in (47800, 47810, 47820):
        trial.restart("--port", port)


def everything(trial):
    """loss and delay, with a 60 s partition and a new address"""
    trial.laptop.delay(200)
    trial.lose(20)
    trial.begin()
    trial.partition(trial.laptop, PARTITION_SECONDS)
    trial.move(trial.laptop, 101)


TRIALS = {each.__name__: each for each in (loss, delay, partition, address, restart, everything)}


def run(name):
    with tempfile.TemporaryDirectory() as folder, Lan() as lan:
        trial, start = Trial(lan, Path(folder)), time.monotonic()
        TRIALS[name](trial)
        trial.play_to_the_end()
        game = trial.room.finish(trial.host, "host").game
    took = f"{game.length} entries and {len(game.voids)} voids in {time.monotonic() - start:.0f} s"
    resumed = ", ".join(f"{seconds:.1f}" for seconds in trial.resumed)
    print(f"{TRIALS[name].__doc__}: verified, {took}" + (resumed and f"; resumed in {resumed} s"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=", ".join(TRIALS))
    names = parser.parse_args().trials or TRIALS
    if unknown := set(names) - set(TRIALS):
        parser.error(f"there is no trial called {unknown.pop()}")
    for name in names:
        run(name)


if __name__ == "__main__":
    main()
