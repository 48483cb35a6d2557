import shutil
import socket

import pytest

from tests.support.stored_files import FIXTURES


@pytest.fixture
def nowhere():
    """Flags for a host and for a guest that is not meant to get as far as the network."""
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1] - 1}"  # a guest calls the next port first
        yield {
            "host": ["--bind", "127.0.0.1", "--port", "0", "--no-discovery"],
            "guest": ["--name", "Ana", "--auto", "--host", address],
        }


@pytest.fixture
def unfinished(party):
    """The party's folders `host` and `Ana` are in the second and last round of a game."""
    shutil.copytree(FIXTURES / "unfinished-1", party.folder, dirs_exist_ok=True)
