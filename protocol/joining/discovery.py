"""This module finds hosts on the local network.

A guest broadcasts a query over UDP, and each host answers with its beacon. A host with a new
address also announces its beacon unasked.
"""

import asyncio
import contextlib
import socket
import sys
from collections.abc import Callable, Iterable
from ipaddress import IPv4Address, IPv4Interface

from tichu.protocol.joining.beacon import FoundHost, read_beacon
from tichu.protocol.joining.interfaces import (
    EVERYWHERE,
    LOOPBACK,
    Interface,
    interfaces,
    is_loopback,
)
from tichu.protocol.wire.codec import Malformed

DISCOVERY_PORT = 47799
ANNOUNCEMENT_PORT = 47796
QUERY_PREFIX = b"tichu?"
# A query is padded to be at least as long as any answer. Otherwise someone could forge the sender's
# address, and use hosts to amplify a flood.
QUERY = QUERY_PREFIX.ljust(512, b"\0")
QUERY_INTERVAL = 0.15  # seconds between repeats, since Wi-Fi never resends a lost broadcast
MAX_HOSTS = 64
ANNOUNCEMENTS = 10
_ANNOUNCEMENT_INTERVAL = 0.1

_LIMITED_BROADCAST = "255.255.255.255"
_LOOPBACK = Interface("loopback", IPv4Interface(f"{LOOPBACK}/8"))

SocketAddress = tuple[str, int]


async def discover(
    seconds: float,
    *,
    loopback_only: bool = False,
    enough: Callable[[FoundHost], object] | None = None,
) -> list[FoundHost]:
    """Return the hosts that answer in time, each once, in the order of their answers.

    `enough` is called with each host as it answers, and ends the search early by returning true.
    """
    heard: dict[tuple[bytes, int], FoundHost] = {}
    done = asyncio.get_running_loop().create_future()

    def on_answer(data: bytes, sender: SocketAddress) -> None:
        if len(heard) < MAX_HOSTS and (found := _host_from(data, sender)):
            host = (found.beacon.host.key, found.beacon.port)
            # Prefer loopback, since it keeps working when this machine changes networks.
            if host not in heard or is_loopback(found.address):
                heard[host] = found
                if enough and not done.done() and enough(found):
                    done.set_result(None)

    routes = {LOOPBACK: [_LOOPBACK.broadcast, LOOPBACK]}
    if not loopback_only:
        # The second target reaches a host whose netmask differs from ours.
        routes |= {each.address: [each.broadcast, _LIMITED_BROADCAST] for each in interfaces()}
    with contextlib.ExitStack() as stack:
        queries = []
        for address, targets in routes.items():
            with contextlib.suppress(OSError):  # an adapter that is down or has just gone
                udp = _UdpSocket(on_answer)
                await udp.open((address, 0), [socket.SO_BROADCAST])
                stack.callback(udp.close)
                queries += [(udp, target) for target in targets]
        rounds = max(1, round(seconds / QUERY_INTERVAL))
        for _ in range(rounds):
            for udp, target in queries:
                udp.send(QUERY, (target, DISCOVERY_PORT))
            await asyncio.wait([done], timeout=seconds / rounds)
            if done.done():
                break
    return list(heard.values())


async def announce(signed_beacon: bytes, interface: Interface, guests: Iterable[str]) -> None:
    """Tell this interface's network that the host is at its address now.

    The guests' addresses get a copy each, because Wi-Fi delays and loses broadcasts, and because
    sending it settles ARP a round trip before they connect.
    """
    nearby = [each for each in guests if IPv4Address(each) in interface.ip.network]
    udp = _UdpSocket(lambda _data, _sender: None)
    with contextlib.suppress(OSError):  # the address has gone again
        await udp.open((interface.address, 0), [socket.SO_BROADCAST])
        with contextlib.closing(udp):
            for _ in range(ANNOUNCEMENTS):
                for target in (*nearby, interface.broadcast):
                    udp.send(signed_beacon, (target, ANNOUNCEMENT_PORT))
                await asyncio.sleep(_ANNOUNCEMENT_INTERVAL)


async def hear_announcements(on_found: Callable[[FoundHost], None]) -> None:
    """Call `on_found` with each announcement until cancelled, or return if none can be heard."""
    if sys.platform == "win32":  # its firewall would put a question to every guest
        return

    def on_data(data: bytes, sender: SocketAddress) -> None:
        if found := _host_from(data, sender):
            on_found(found)

    udp = _UdpSocket(on_data)
    with contextlib.suppress(OSError):  # another program holds the port
        await udp.open((EVERYWHERE, ANNOUNCEMENT_PORT), _port_sharing())
        with contextlib.closing(udp):
            await asyncio.Event().wait()


def _host_from(data: bytes, sender: SocketAddress) -> FoundHost | None:
    try:
        return FoundHost(sender[0], read_beacon(data)) if len(data) <= len(QUERY) else None
    except Malformed:
        return None


def _port_sharing() -> list[int]:
    if sys.platform not in ("linux", "win32"):
        return [socket.SO_REUSEADDR, socket.SO_REUSEPORT]
    return [socket.SO_REUSEADDR]


class BeaconResponder:
    """A `BeaconResponder` replies to discovery queries with a host's beacon.

    All hosts on one machine share the port, and each of them receives every broadcast.
    """

    def __init__(self, signed_beacon: Callable[[], bytes]) -> None:
        self._signed_beacon = signed_beacon
        self._sockets: list[_UdpSocket] = []
        self._loopback_only = False

    async def open(self, address: str) -> None:
        """Start to listen. Raise OSError if another program holds the port exclusively."""
        self._loopback_only = is_loopback(address)
        await self._listen_on(address)
        # A socket bound to one address receives no broadcasts, so bind the broadcast address too.
        # Windows refuses that, but delivers broadcasts to the first socket anyway.
        for broadcast in _broadcasts_for(address):
            with contextlib.suppress(OSError):
                await self._listen_on(broadcast)

    def close(self) -> None:
        while self._sockets:
            self._sockets.pop().close()

    async def _listen_on(self, address: str) -> None:
        udp = _UdpSocket(self._answer)
        await udp.open((address, DISCOVERY_PORT), _port_sharing())
        self._sockets.append(udp)

    def _answer(self, data: bytes, sender: SocketAddress) -> None:
        if not data.startswith(QUERY_PREFIX) or len(data) < len(QUERY):
            return
        if self._loopback_only and not is_loopback(sender[0]):
            return
        # Answer from the first socket, since the guest connects to the answer's source address.
        if self._sockets:
            self._sockets[0].send(self._signed_beacon(), sender)


def _broadcasts_for(address: str) -> list[str]:
    if address == EVERYWHERE:
        return []
    if is_loopback(address):
        return [_LOOPBACK.broadcast]
    return [each.broadcast for each in interfaces() if each.address == address]


class _UdpSocket(asyncio.DatagramProtocol):
    """This socket sends without a queue, and ignores errors, since another network may work."""

    def __init__(self, receive: Callable[[bytes, SocketAddress], None]) -> None:
        self._receive = receive
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)

    async def open(self, where: SocketAddress, options: list[int]) -> None:
        try:
            for option in options:
                self._socket.setsockopt(socket.SOL_SOCKET, option, 1)
            self._socket.bind(where)
        except OSError:
            self._socket.close()
            raise
        loop = asyncio.get_running_loop()
        self._transport, _ = await loop.create_datagram_endpoint(lambda: self, sock=self._socket)

    def datagram_received(self, data: bytes, addr: SocketAddress) -> None:
        self._receive(data, addr)

    def send(self, data: bytes, target: SocketAddress) -> None:
        with contextlib.suppress(OSError):
            self._socket.sendto(data, target)

    def close(self) -> None:
        self._transport.close()
