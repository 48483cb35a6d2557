"""These tests check what the client assumes of a real ZeroMQ socket."""

import select
import socket
import subprocess
import sys
from random import Random

import pytest

from tichu.client.session.game_socket import GameSocket
from tichu.protocol.runtime import zmq_asyncio
from tichu.protocol.storage.membership import Membership
from tichu.protocol.wire.crypto import Identity


def test_a_socket_that_is_still_connecting_lets_the_loop_sleep():
    identity = Identity.new(Random(0).randbytes)

    async def count_wakeups(context, port):
        host = Membership(bytes(16), 0, identity.public, "127.0.0.1", port)
        game_socket = GameSocket(context, zmq_asyncio.Wakeup(), identity, host, 0)
        try:
            wakeups = 0
            for _ in range(10):
                assert not game_socket.just_connected()
                wakeups += bool(select.select([game_socket._socket.fileno()], [], [], 0.02)[0])
            return wakeups
        finally:
            game_socket.close()

    with socket.create_server(("127.0.0.1", 0)) as mute, zmq_asyncio.new_context() as context:
        assert zmq_asyncio.run(count_wakeups(context, mute.getsockname()[1])) < 5


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_the_few_open_files_of_macos_are_raised():
    program = (
        "from resource import *; from tichu.protocol.runtime import zmq_asyncio;"
        "setrlimit(RLIMIT_NOFILE, (256, 1000)); zmq_asyncio.new_context();"
        "print(getrlimit(RLIMIT_NOFILE)[0])"
    )
    assert subprocess.check_output([sys.executable, "-P", "-c", program]).strip() == b"1000"
