"""How long `tichu verify` takes on a ten-round game: python -m tests.benchmarks.verify

The floor is a process that only imports the libraries that it needs, and checks as many signatures.
All times are of the processor, and the least of several runs.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from tests.system.security.cheating import Scene
from tichu.protocol.game.record import read_record, save_record
from tichu.protocol.wire import crypto

RUNS = 9
VERIFY = "from tichu.client.commands import main; raise SystemExit(main())"
IMPORTS = "import argparse, msgpack, cryptography.hazmat.primitives.asymmetric.ed25519"


def seconds_for(code, *arguments):
    child = subprocess.Popen([sys.executable, "-c", code, *arguments], stdout=subprocess.DEVNULL)
    _, child.returncode, usage = os.wait4(child.pid, 0)
    assert child.returncode == 0
    return usage.ru_utime + usage.ru_stime


def signatures_in(path):
    checks, verifier = [], crypto._verifier

    class Noting:
        def __init__(self, key):
            self.verify = lambda *signed: checks.append((verifier(key), signed))

    with patch.object(crypto, "_verifier", Noting):
        read_record(path)
    return checks


def seconds_to_check(signatures):
    began = time.process_time()
    for key, signed in signatures:
        key.verify(*signed)
    return time.process_time() - began


def main():
    scene = Scene(rounds=10)
    scene.play_out()
    with tempfile.TemporaryDirectory() as folder:
        path = save_record(Path(folder), scene.game())
        signatures, size = signatures_in(path), path.stat().st_size
        runs = [
            (
                seconds_for(IMPORTS),
                seconds_to_check(signatures),
                seconds_for(VERIFY, "verify", path),
            )
            for _ in range(RUNS)
        ]
    imports, checks, whole = (1000 * min(column) for column in zip(*runs, strict=True))
    print(f"ten rounds: {size // 1024} KiB, {scene.game().length} entries")
    print(f"bare imports {imports:.0f} ms, {len(signatures)} signatures {checks:.0f} ms")
    print(f"tichu verify {whole:.0f} ms: {whole / (imports + checks):.2f} times their sum")


if __name__ == "__main__":
    main()
