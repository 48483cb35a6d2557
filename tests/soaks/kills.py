"""Kill -9 a real host or guest at random moments: python -m tests.soaks.kills --kills 200

Each victim is started again. Every game must finish with no round void, and the host and all
guests must hold the same record, which verifies.
"""

import argparse
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from tests.support.processes import Party, finish
from tests.system.recovery.watching import agreed_record, progress, wait_until

GUESTS = ("Ana", "Ben", "Cleo")
FLAGS = ("--once", "--rounds", 3, "--bots", 1)


class Table:
    def __init__(self, party):
        self.party = party
        self.running = {"host": party.host(*FLAGS)}
        self.running |= {name: party.guest(name) for name in GUESTS}
        self.folders = {name: party.folder / name for name in self.running}

    def has_the_end(self, name):
        return any(self.folders[name].glob("records/*.tichu"))

    def goes_on(self, entries):
        """Wait for that many more entries. False if the game ends first."""
        goal = progress(self.folders["host"]) + entries
        wait_until(lambda: self._over() or progress(self.folders["host"]) >= goal)
        return not self._over()

    def kill_and_start(self, victims):
        for name in victims:
            self.running[name].kill()
        for name in victims:
            self.running.pop(name).communicate()
            if name == "host":
                self.running[name] = self.party.start_host(*FLAGS, "--resume", port=self.party.port)
            elif not self.has_the_end(name):
                # One that is killed before it has paired needs the code again.
                code = "" if progress(self.folders[name]) else None
                self.running[name] = self.party.guest(name, code=code)

    def check(self):
        for process in self.running.values():
            assert {line.get("audit", "ok") for line in finish(process)} == {"ok"}
        assert not agreed_record(self.folders.values()).game.voids

    def _over(self):
        for name, process in self.running.items():
            assert not process.poll(), f"{name} failed: {process.communicate()[1]}"
        return self.has_the_end("host")


def play(folder, rng, tally):
    with Party(folder) as party:
        table = Table(party)
        going = table.goes_on(1)  # the first kill so comes in the deal
        while going:
            victims = rng.choices(
                [["host"], [rng.choice(GUESTS)], ["host", rng.choice(GUESTS)]], [5, 5, 1]
            )[0]
            victims = [name for name in victims if name in table.running]
            table.kill_and_start(victims)
            tally.update("host kills" if name == "host" else "guest kills" for name in victims)
            if rng.random() < 0.15:  # the next kill comes while these are still starting
                time.sleep(rng.uniform(0, 0.5))
            else:
                going = table.goes_on(rng.randint(1, 12))
                time.sleep(rng.uniform(0, 0.02))
        table.check()
    tally["games finished and verified"] += 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="at least so many")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rng, tally = Random(args.seed), Counter()
    while tally["host kills"] + tally["guest kills"] < args.kills:
        folder = Path(tempfile.mkdtemp(prefix="tichu-kills-"))
        try:
            play(folder, rng, tally)
        except Exception as error:
            error.add_note(f"The journals are kept in {folder}")
            raise
        shutil.rmtree(folder)
        print(", ".join(f"{count} {what}" for what, count in sorted(tally.items())), flush=True)


if __name__ == "__main__":
    main()
