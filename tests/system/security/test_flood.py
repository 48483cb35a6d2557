"""A real host process plays a game under a flood, with a cap on its memory."""

import os
import re
import sys
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path

import pytest
import zmq

from tests.support.processes import Party, finish, next_line
from tests.system.security.sockets import Caller
from tichu.client.joining.find_and_pair import pair, probe
from tichu.protocol.runtime import zmq_asyncio
from tichu.protocol.wire.crypto import Identity
from tichu.protocol.wire.messages import TO_HOST, Ping

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

MIB = 1024 * 1024
MESSAGES = 4500  # a third of them of 100 KB


def peak_memory(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024


async def paired(party):
    identity, found = Identity.new(os.urandom), await probe("127.0.0.1", party.port)
    return (await pair([found], party.code, identity)).beacon.host, identity


def test_the_table_plays_on_and_memory_stays_flat(tmp_path):
    empty_maps = b"\xdc\x00\x62" + (b"\xdc\x04\x00" + b"\x80" * 1024) * 98
    flood = cycle([TO_HOST.encode(Ping("Mal", 0.0, watching=True)), b"\x91" * 2000, empty_maps])
    with Party(tmp_path) as party, zmq_asyncio.new_context() as context:
        host = party.host("--rounds", 1, "--bots", 3, "--level", "easy")
        resource.prlimit(host.pid, resource.RLIMIT_DATA, (400 * MIB, 400 * MIB))
        deaf = {"rcvhwm": 1, "rcvbuf": 1024, "sndhwm": 50}  # it never reads
        with closing(Caller(context, party.port, *zmq_asyncio.run(paired(party)), **deaf)) as mal:
            mal.send(next(flood))
            assert mal.socket.poll(60_000)
            before, ana, sent = peak_memory(host), party.guest("Ana"), 0
            while sent < MESSAGES or ana.poll() is None:
                if sent >= MESSAGES:
                    time.sleep(0.01)
                assert mal.socket.poll(60_000, zmq.POLLOUT)
                sent += mal.send(next(flood))
            assert finish(ana)[0]["audit"] == "ok"
            assert next_line(host)["event"] == "round"
            assert peak_memory(host) - before < 25 * MIB
