"""Fuzz one parser with atheris: python -m tests.fuzz record --seconds 60"""

import argparse
import sys
import tempfile
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["tichu"], exclude=["tichu.engine.bots"]):
    from tests.fuzz.targets import TARGETS

FINDS = Path(__file__).with_name("finds")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parser", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=60)
    args = parser.parse_args()
    target, rng = TARGETS[args.parser], Random()
    FINDS.mkdir(exist_ok=True)
    for first in range(6):  # the games that it starts from are played before the clock runs
        target(bytes([first % 2 if args.parser == "messages" else first, first // 2]))
    with tempfile.TemporaryDirectory() as corpus:
        for number in range(50):
            Path(corpus, str(number)).write_bytes(rng.randbytes(80))
        flags = [f"-max_total_time={args.seconds}", f"-artifact_prefix={FINDS}/{args.parser}-"]
        caps = ["-rss_limit_mb=1024", "-timeout=20", "-max_len=400"]
        atheris.Setup([sys.argv[0], corpus, *flags, *caps], target)
        atheris.Fuzz()


main()
