"""The worker processes in which hard bots think."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.processes import logged
from tests.system.recovery.guests import guest, play_until, until
from tests.system.recovery.watching import wait_until
from tichu.protocol.runtime import zmq_asyncio
from tichu.protocol.wire.requests import Say

pytest.importorskip("numpy")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def living():
    """Each process's id, its parent's, and its command line."""
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, parent, *_ = (folder / "stat").read_text().rpartition(")")[2].split()
            if state != "Z":
                yield int(folder.name), int(parent), (folder / "cmdline").read_bytes()


def children(host, mark=b""):
    return {pid for pid, parent, command in living() if parent == host.pid and mark in command}


@pytest.fixture
def host(party):
    return party.host("--bots", 3, "--level", "hard")


def test_the_table_outlives_a_worker_that_hangs_and_then_dies(party, host):
    async def play():
        async with guest(party, "Ana") as connection:
            session = connection.session
            await play_until(connection, lambda: session.view)
            wait_until(lambda: children(host, b"spawn_main"))
            workers = children(host, b"spawn_main")
            for pid in workers:
                os.kill(pid, signal.SIGSTOP)
            try:
                session.request(Say("Anyone there?"))
                connection.flush()
                await until(connection, lambda: session.evening.chat)
            finally:
                for pid in workers:
                    os.kill(pid, signal.SIGKILL)
            await play_until(connection, lambda: session.view.board.played)
            await play_until(connection, lambda: session.status.failed_bots)

    zmq_asyncio.run(play())
    assert "BrokenProcessPool" in logged(host)


def test_a_killed_host_leaves_no_worker_behind(party, host):
    async def play():
        async with guest(party, "Ana") as connection:
            session = connection.session
            await play_until(connection, lambda: session.view and session.view.board.played)

    zmq_asyncio.run(play())
    left = children(host)
    assert children(host, b"spawn_main")
    host.kill()
    wait_until(lambda: not left.intersection(pid for pid, _, _ in living()))
