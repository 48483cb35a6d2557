from pathlib import Path
from random import Random

import pytest

from tests.fuzz.targets import TARGETS

FINDS = sorted(Path(__file__).parent.glob("finds/*-*"))


@pytest.mark.parametrize("find", FINDS, ids=lambda path: path.name)
def test_what_a_fuzzer_once_found(find):
    TARGETS[find.name.partition("-")[0]](find.read_bytes())


@pytest.mark.parametrize("parser", TARGETS)
def test_each_fuzzer_still_runs(parser):
    rng = Random(0)
    for _ in range(6):
        TARGETS[parser](rng.randbytes(80))
