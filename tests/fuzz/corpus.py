"""This module keeps the fuzzers' saved inputs, in finds/PARSER/.

A `corpus-*` file passed, and is kept for the code that it reaches. A `crash-*`, `timeout-*` or
`oom-*` file is an input that once failed; libFuzzer writes those, and nothing here deletes them.
"""

import sys
from hashlib import sha1
from pathlib import Path

from tests.fuzz.targets import TARGETS, warm_up

FINDS = Path(__file__).with_name("finds")
CORPUS_SIZE = 8  # inputs for each parser, since the default test run replays them all


def saved_inputs(parser):
    return sorted(FINDS.glob(f"{parser}/*-*"))


def saved_corpus(parser):
    return sorted(FINDS.glob(f"{parser}/corpus-*"))


def replay(parser, data):
    """Run one input, and return the program's lines that ran, as (code object, line number)."""
    lines = set()

    def on_line(frame, event, argument):
        lines.add((frame.f_code, frame.f_lineno))
        return on_line

    def on_call(frame, event, argument):
        return on_line if frame.f_globals.get("__name__", "").startswith("tichu.") else None

    tracer = sys.gettrace()
    sys.settrace(on_call)
    try:
        TARGETS[parser](data)
    finally:
        sys.settrace(tracer)
    return lines


def save_corpus(parser, inputs):
    """Replace the corpus with the few inputs that together reach most lines, and return those."""
    warm_up(parser)
    unreached = {data: replay(parser, data) for data in sorted(set(inputs))}
    kept = []
    while len(kept) < CORPUS_SIZE and any(unreached.values()):
        kept.append(max(unreached, key=lambda data: (len(unreached[data]), -len(data))))
        reached = unreached.pop(kept[-1])
        unreached = {data: lines - reached for data, lines in unreached.items()}
    for path in saved_corpus(parser):
        path.unlink()
    for data in kept:
        (FINDS / parser / f"corpus-{sha1(data).hexdigest()[:12]}").write_bytes(data)
    return kept
