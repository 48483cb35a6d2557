"""This command fuzzes one parser, and saves what the fuzzer found in tests/fuzz/finds/PARSER/.

python -m tests.fuzz record --seconds 60
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.fuzz.corpus import FINDS, save_corpus, saved_corpus
from tests.fuzz.targets import TARGETS

LIMITS = ["-rss_limit_mb=1024", "-timeout=20", "-max_len=400"]
RANDOM_SEEDS = 50


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("parser", choices=TARGETS)
    arguments.add_argument("--seconds", type=int, default=60)
    args = arguments.parse_args()
    finds, rng = FINDS / args.parser, Random()
    finds.mkdir(parents=True, exist_ok=True)
    saved = [path.read_bytes() for path in saved_corpus(args.parser)]
    with tempfile.TemporaryDirectory() as produced, tempfile.TemporaryDirectory() as seeds:
        for number, data in enumerate(saved + [rng.randbytes(80) for _ in range(RANDOM_SEEDS)]):
            Path(seeds, str(number)).write_bytes(data)
        # libFuzzer reads both folders, and writes the inputs that reach new code to the first.
        flags = [produced, seeds, f"-max_total_time={args.seconds}", f"-artifact_prefix={finds}/"]
        command = [sys.executable, "-m", "tests.fuzz.run_atheris", args.parser, *flags, *LIMITS]
        if status := subprocess.call(command):
            return status
        new = [path.read_bytes() for path in Path(produced).iterdir()]
    kept = save_corpus(args.parser, saved + new)
    print(f"Kept {len(kept)} of {len(saved)} saved and {len(new)} new inputs in {finds}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
