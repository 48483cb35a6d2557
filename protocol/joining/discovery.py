"""Finding hosts: a guest broadcasts a query, and each host answers with its beacon."""

import asyncio
import contextlib
import socket
import sys
from collections.abc import Callable
from ipaddress import IPv4Interface

from tichu.protocol.joining.beacon import Found, read_beacon
from tichu.protocol.joining.interfaces import (
    EVERYWHERE,
    LOOPBACK,
    Interface,
    interfaces,
    is_loopback,
)
from tichu.protocol.wire.codec import Malformed

DISCOVERY_PORT = 47799
GREETING = b"tichu?"
# Padded, so that no answer is longer than its query and a forged sender gains nothing by us.
QUERY = GREETING.ljust(512, b"\0")
QUERY_INTERVAL = 0.15  # seconds; Wi-Fi never resends a broadcast
MAX_HOSTS = 64

_ALL_NEIGHBOURS = "255.255.255.255"
_LOOPBACK = Interface("loopback", IPv4Interface(f"{LOOPBACK}/8"))

Sender = tuple[str, int]


async def discover(
    seconds: float, *, loopback_only: bool = False, enough: Callable[[Found], object] | None = None
) -> list[Found]:
    """The hosts that answer within the time, each once, in the order heard.

    `enough` is shown each as it is heard, and ends the search early by returning something true.
    """
    heard: dict[tuple[bytes, int], Found] = {}
    done = asyncio.get_running_loop().create_future()

    def hear(data: bytes, sender: Sender) -> None:
        if len(data) > len(QUERY) or len(heard) >= MAX_HOSTS:
            return
        with contextlib.suppress(Malformed):
            found = Found(sender[0], read_beacon(data))
            host = (found.beacon.host.key, found.beacon.port)
            # Loopback is the one address that outlasts a change of network.
            if host not in heard or is_loopback(found.address):
                heard[host] = found
                if enough and not done.done() and enough(found):
                    done.set_result(None)

    routes = {LOOPBACK: [_LOOPBACK.broadcast, LOOPBACK]}
    if not loopback_only:
        # The second target reaches a host whose idea of the netmask differs from ours.
        routes |= {each.address: [each.broadcast, _ALL_NEIGHBOURS] for each in interfaces()}
    with contextlib.ExitStack() as stack:
        queries = []
        for address, targets in routes.items():
            with contextlib.suppress(OSError):  # an adapter that is down or has just gone
                listener = _Listener(hear)
                await listener.open((address, 0), [socket.SO_BROADCAST])
                stack.callback(listener.close)
                queries += [(listener, target) for target in targets]
        rounds = max(1, round(seconds / QUERY_INTERVAL))
        for _ in range(rounds):
            for listener, target in queries:
                listener.send(QUERY, (target, DISCOVERY_PORT))
            await asyncio.wait([done], timeout=seconds / rounds)
            if done.done():
                break
    return list(heard.values())


class Answerer:
    """The host's side. All hosts on a machine share the port, and each hears every broadcast."""

    def __init__(self, signed_beacon: Callable[[], bytes]) -> None:
        self._signed_beacon = signed_beacon
        self._listeners: list[_Listener] = []
        self._loopback_only = False

    async def open(self, address: str) -> None:
        """Raises OSError if a program that does not share has the port."""
        self._loopback_only = is_loopback(address)
        await self._listen_on(address)
        # Except on Windows, which refuses these and needs none, a socket that is bound to one
        # address hears no broadcast.
        for broadcast in _broadcasts_for(address):
            with contextlib.suppress(OSError):
                await self._listen_on(broadcast)

    def close(self) -> None:
        while self._listeners:
            self._listeners.pop().close()

    async def _listen_on(self, address: str) -> None:
        sharing = [socket.SO_REUSEADDR]
        if sys.platform not in ("linux", "win32"):
            sharing.append(socket.SO_REUSEPORT)
        listener = _Listener(self._answer)
        await listener.open((address, DISCOVERY_PORT), sharing)
        self._listeners.append(listener)

    def _answer(self, data: bytes, sender: Sender) -> None:
        if not data.startswith(GREETING) or len(data) < len(QUERY):
            return
        if self._loopback_only and not is_loopback(sender[0]):
            return
        # Always from the first socket: the guest takes the answer's source for our address.
        if self._listeners:
            self._listeners[0].send(self._signed_beacon(), sender)


def _broadcasts_for(address: str) -> list[str]:
    if address == EVERYWHERE:
        return []
    if is_loopback(address):
        return [_LOOPBACK.broadcast]
    return [each.broadcast for each in interfaces() if each.address == address]


class _Listener(asyncio.DatagramProtocol):
    """A UDP socket. It sends without a queue, and ignores errors: another network may work."""

    def __init__(self, receive: Callable[[bytes, Sender], None]) -> None:
        self._receive = receive
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)

    async def open(self, where: Sender, options: list[int]) -> None:
        try:
            for option in options:
                self._socket.setsockopt(socket.SOL_SOCKET, option, 1)
            self._socket.bind(where)
        except OSError:
            self._socket.close()
            raise
        loop = asyncio.get_running_loop()
        self._transport, _ = await loop.create_datagram_endpoint(lambda: self, sock=self._socket)

    def datagram_received(self, data: bytes, addr: Sender) -> None:
        self._receive(data, addr)

    def send(self, data: bytes, target: Sender) -> None:
        with contextlib.suppress(OSError):
            self._socket.sendto(data, target)

    def close(self) -> None:
        self._transport.close()
