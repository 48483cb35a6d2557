"""This module runs the real pairing server without a game behind it.

Run as a program, it stands in for a host in a network namespace.
"""

import asyncio
import contextlib
import functools
import json
import os
import random
import sys
from dataclasses import dataclass, field

import zmq

from tichu.host.server.pairing_server import PairingServer
from tichu.protocol.joining.beacon import Beacon, FoundHost
from tichu.protocol.joining.framing import FrameStream, call
from tichu.protocol.wire.crypto import Identity

CODE = "maple-otter"


def someone():
    return Identity.new(os.urandom)


@dataclass
class PairingOnlyHost:
    code: str = CODE
    turnaway: object = None
    versions: dict = field(default_factory=dict)
    identity: Identity = field(default_factory=someone)
    port: int = 0
    asked: list = field(default_factory=list)
    told: list = field(default_factory=list)

    def __post_init__(self):
        self.server = PairingServer(
            self.identity, self.beacon, lambda: self.code, self.admit, self.told.append
        )

    def beacon(self):
        return Beacon(bytes(16), 0, self.identity.public, self.port, 2, **self.versions)

    def admit(self, guest):
        self.asked.append(guest)
        return self.turnaway

    @property
    def found(self):
        return FoundHost("127.0.0.1", self.beacon())


@contextlib.asynccontextmanager
async def open_host(**settings):
    """Yield a host that listens on a free loopback port, without discovery."""
    real_host = PairingOnlyHost(**settings)
    while True:
        real_host.port = random.randrange(20000, 30000)
        with contextlib.suppress(OSError):
            await real_host.server.open("127.0.0.1", real_host.port, discovery=False)
            break
    with contextlib.closing(real_host.server):
        yield real_host


@contextlib.asynccontextmanager
async def mock_host(converse):
    """Yield the game port of a false host, which runs `converse` with each caller."""

    async def serve(reader, writer):
        with contextlib.closing(FrameStream(reader, writer)) as line, contextlib.suppress(OSError):
            await converse(line)

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1] - 1


async def relay(line, real_host, change_beacon=bytes):
    """Pass one pairing on to the real pairing server."""
    async with call("127.0.0.1", real_host.port, 60) as onward:
        line.send(change_beacon(await onward.receive()))
        for _ in range(2):
            onward.send(await line.receive())
            line.send(await onward.receive())


def on_a_loop(test):
    """Run an async test, and fail it also on an exception that only the event loop sees."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        unhandled = []
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(lambda _, context: unhandled.append(context))
            runner.run(asyncio.wait_for(test(*args, **kwargs), 120))
        assert not unhandled

    return run


async def serve_until_stdin_ends(bind, port):
    """Serve, and answer each line of input with whether a guest has reached this host."""
    real_host = PairingOnlyHost(port=int(port))
    game = zmq.Context.instance().socket(zmq.ROUTER)
    game.bind(f"tcp://{bind}:{port}")
    await real_host.server.open(bind, real_host.port, discovery=True)
    print("open", flush=True)
    while await asyncio.to_thread(sys.stdin.readline):
        print(json.dumps(real_host.server.reached), flush=True)


if __name__ == "__main__":
    asyncio.run(serve_until_stdin_ends(*sys.argv[1:]))
