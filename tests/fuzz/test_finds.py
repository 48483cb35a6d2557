from pathlib import Path
from random import Random

import pytest

from tests.fuzz.targets import TARGETS


@pytest.mark.parametrize("parser", TARGETS)
def test_what_its_fuzzer_has_found_and_a_few_inputs_more(parser):
    rng, finds = Random(0), Path(__file__).parent.glob(f"finds/{parser}-*")
    for data in [*map(Path.read_bytes, finds), *(rng.randbytes(80) for _ in range(6))]:
        TARGETS[parser](data)
