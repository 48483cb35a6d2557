"""`tichu stats` on many records, twice: `python -m tests.benchmarks.stats`."""

import argparse
import resource
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from tests.support.bot_evenings import Party
from tichu.host.game.chain_writer import ChainWriter
from tichu.protocol.game.chain import BODIES
from tichu.protocol.game.facts import Terms
from tichu.protocol.game.record import save_record

STATS = "from tichu.client.commands import main; raise SystemExit(main())"


def retold(party, game):
    """The same moves, which take as long to read, sealed as another game."""
    writer = ChainWriter.begin(party.host.state, replace(game.began, game=party.rng.randbytes(16)))
    for entry in game.entries[1:]:
        writer.write(BODIES.decode(entry.body).fact)
    party.host.state.outbox.take()
    return writer.game


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=200)
    records = parser.parse_args().records
    party = Party(4, Terms())
    (game,) = party.play()
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(records):
            save_record(Path(folder), retold(party, game))
        for run in ("first", "second"):
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            command = [sys.executable, "-P", "-c", STATS, "stats", "--data-dir", folder]
            assert f": {records} games" in subprocess.check_output(command, text=True)
            seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
            print(
                f"{records} games of {len(game.results)} rounds, {run} run: {seconds:.1f} s of CPU"
            )


if __name__ == "__main__":
    main()
