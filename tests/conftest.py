"""Tests read English, whatever the computer speaks and whatever the test before has chosen."""

import os

import pytest

from tests.support.processes import Party
from tichu.protocol.runtime.bot_workers import keep_numpy_to_one_core
from tichu.protocol.text.language import ENGLISH, set_language

keep_numpy_to_one_core()
os.environ["LANGUAGE"] = ENGLISH  # for the programs that tests start


@pytest.fixture(autouse=True)
def english():
    set_language(ENGLISH)


@pytest.fixture
def party(tmp_path):
    with Party(tmp_path) as party:
        yield party
