"""These tests check whom a host tells of its new address. Nothing is really sent."""

import socket
from collections import Counter
from ipaddress import IPv4Interface

from tests.protocol.joining.pairing_host import on_a_loop
from tichu.host.server.connections import Connections
from tichu.protocol.joining import discovery
from tichu.protocol.joining.interfaces import Interface


@on_a_loop
async def test_a_few_copies_go_to_the_network_and_to_the_guests_on_it(monkeypatch):
    sent = Counter()
    monkeypatch.setattr(discovery._UdpSocket, "send", lambda _, *copy: sent.update([copy]))
    interface = Interface("wifi", IPv4Interface("127.0.0.1/24"))
    await discovery.announce(b"beacon", interface, ["127.0.0.9", "127.0.1.9"])
    assert sent == {(b"beacon", (each, 47796)): 10 for each in ("127.0.0.9", "127.0.0.255")}


def test_only_a_known_key_that_has_spoken_makes_an_address_a_guests():
    known = {b"Ana"}
    connections = Connections(known.__contains__)
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_connection(server.getsockname()),
        server.accept()[0] as accepted,
    ):
        connections.opened(accepted.fileno())
        assert connections.guest_addresses() == set()
        connections.heard(accepted.fileno(), b"Ana", b"route")
        assert connections.guest_addresses() == {"127.0.0.1"}
        known.clear()
        assert connections.guest_addresses() == set()
