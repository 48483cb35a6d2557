"""A game ten times the usual length: `python -m tests.benchmarks.length` (Linux).

A real guest plays with three bots. The last ten rounds of a long game run side by side with those
of a usual one; then each guest is killed and rejoins, with her journal and without it.
"""

import argparse
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.benchmarks.usage import cpu_seconds, peak_mebibytes
from tests.support.processes import Party, next_line
from tests.system.recovery.watching import journal, progress, wait_until

USUAL = 10  # rounds


class Game:
    def __init__(self, party):
        self.party = party
        self.host = party.host("--rounds", 1000, "--bots", 3, "--level", "easy")
        self.guest = party.guest("Ana", "--auto", "easy")

    def entries(self):
        return progress(self.party.folder / "host")

    def used(self):
        return self.entries(), cpu_seconds(self.host), cpu_seconds(self.guest)

    def stop(self):
        self.guest.kill()
        self.guest.wait()

    def rejoin(self, *, with_journal):
        """Seconds on the wall and on the guest's processor, until her next move."""
        if not with_journal:
            for path in journal(self.party.folder / "Ana").parent.glob("journal*"):
                path.unlink()
        time.sleep(0.5)  # the bots make what moves they can without her
        entries = self.entries()
        self.guest = self.party.guest("Ana", "--auto", "easy")
        took = wait_until(lambda: self.entries() > entries), cpu_seconds(self.guest)
        self.stop()
        return took


def measure(folder, times):
    with ExitStack() as stack:
        for name in ("long", "usual"):
            (folder / name).mkdir()
        long = Game(stack.enter_context(Party(folder / "long")))
        for _ in range((times - 1) * USUAL):
            next_line(long.guest)
        usual = Game(stack.enter_context(Party(folder / "usual")))
        next_line(usual.guest)
        earlier = {game: game.used() for game in (usual, long)}
        for _ in range(USUAL - 1):
            next_line(usual.guest)
        figures = {}
        for game, before in earlier.items():
            entries, host, guest = (b - a for a, b in zip(before, game.used(), strict=True))
            figures[game] = {
                "entries": game.entries(),
                "host's ms of CPU a move": 1000 * host / entries,
                "guest's ms of CPU a move": 1000 * guest / entries,
                "host's peak MiB": peak_mebibytes(game.host),
                "guest's peak MiB": peak_mebibytes(game.guest),
            }
            game.stop()
        for how, with_journal in (("with her journal", True), ("with none", False)):
            for game in figures:
                wall, cpu = game.rejoin(with_journal=with_journal)
                figures[game] |= {f"s to rejoin {how}": wall, f"s of CPU for that, {how}": cpu}
        return figures[usual], figures[long]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=10, help="the usual length")
    with tempfile.TemporaryDirectory() as folder:
        usual, long = measure(Path(folder), parser.parse_args().times)
    print(f"{'':38}{'usual':>9}{'long':>10}{'ratio':>7}")
    for name in usual:
        print(f"{name:38}{usual[name]:9.2f}{long[name]:10.2f}{long[name] / usual[name]:7.2f}")


if __name__ == "__main__":
    main()
