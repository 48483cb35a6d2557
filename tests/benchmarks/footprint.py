"""Memory, and processor time while people think: `python -m tests.benchmarks.footprint` (Linux).

Four guests play ten rounds through the network. One then comes back on the full screen, and the
table waits for her.
"""

import argparse
import tempfile
import time
from pathlib import Path

from tests.benchmarks.usage import cpu_seconds, peak_mebibytes
from tests.support.processes import JOIN, Party, next_line
from tests.support.terminals import Program

ROUNDS = 10
SETTLING = 3.0  # seconds, for passing notices to come and go


def watch(processes, screen, seconds):
    def pass_time(seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            assert screen.read(0.2), screen.text

    pass_time(SETTLING)
    start, before = time.monotonic(), [cpu_seconds(each) for each in processes.values()]
    pass_time(seconds)
    for (name, process), earlier in zip(processes.items(), before, strict=True):
        share = (cpu_seconds(process) - earlier) / (time.monotonic() - start)
        print(f"{name:28}{peak_mebibytes(process):9.1f}{100 * share:12.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=12)
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory() as folder, Party(Path(folder)) as party:
        host = party.host("--rounds", 1000)
        ana, *_ = [party.guest(name) for name in ("Ana", "Ben", "Cleo", "Dev")]
        for _round in range(ROUNDS):
            next_line(ana)
        ana.kill()
        ana.wait()
        with Program(JOIN[-1], *party.join_command("Ana")[len(JOIN) :]) as screen:
            screen.expect("Ben")
            print(f"{'':28}{'peak MiB':>9}{'% of a core':>12}")
            watch({"host": host, "guest": screen.process}, screen, seconds)
            host.kill()
            watch({"guest, looking for the host": screen.process}, screen, seconds)


if __name__ == "__main__":
    main()
