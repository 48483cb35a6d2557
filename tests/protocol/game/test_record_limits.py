"""Hostile records are refused quickly, by a process with a cap on its memory and its time."""

import json
import os
import subprocess
import sys

import pytest

from tests.protocol.docs import RECORD
from tichu.protocol.game.chain import Entry
from tichu.protocol.game.record import MAX_BYTES, pack, unpack

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (250 << 20, 250 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
from tichu.client.commands import main
for path in sys.argv[1:]:
    main(["verify", "--json", path])
"""
FIRST = next(unpack(RECORD.read_bytes()))
EMPTY_MAPS = b"\xdc\x04\x00" + b"\x80" * 1024


def test_hostile_records(tmp_path):
    cases = [  # an entry, the size that zeros fill the file up to, and the answer
        (b"", 1 << 33, "too_large"),
        (b"", MAX_BYTES, "damaged"),  # eight million empty entries
        (b"\x91" * 200_000, 0, "damaged"),
        (b"\xdc\x04\x00" * 80_000, 0, "damaged"),
        (b"\xdc\x00\xf0" + EMPTY_MAPS * 240, 0, "damaged"),
        (b"\xdc\x00\x08" + (b"\xdc\x04\x00" + EMPTY_MAPS * 1024) * 8, 0, "damaged"),
    ]
    paths = [tmp_path / f"{number}.tichu" for number in range(len(cases))]
    for path, (body, size, _) in zip(paths, cases, strict=True):
        os.truncate(path, max(path.write_bytes(pack([FIRST, Entry(body)])), size))
    run = subprocess.run([sys.executable, "-c", CAPPED, *paths], capture_output=True, check=True)
    answers = [json.loads(line)["error"] for line in run.stdout.splitlines()]
    assert answers == [answer for _, _, answer in cases]
