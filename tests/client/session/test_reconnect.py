"""These tests run a guest's reconnection on fake sockets and a fake clock."""

import asyncio
import errno
from collections import Counter
from dataclasses import dataclass, field, replace
from unittest.mock import AsyncMock, Mock

import pytest
from zmq import ZMQError

from tests.protocol.joining.pairing_host import on_a_loop, someone
from tests.support.in_memory_evening import Rig
from tichu.client.session import connection as connection_module
from tichu.client.session.connection import Connection
from tichu.protocol.wire.messages import TO_GUEST, Pulse

HOME, NEW, OTHER = "127.0.0.1", "127.0.0.2", "127.0.0.3"
PULSE = TO_GUEST.encode(Pulse())


@dataclass(eq=False)
class FakeSocket:
    host: object
    opened: float
    connected: bool = False
    refused: bool = False
    closed: bool = False
    has_mail: bool = False
    sent: list = field(default_factory=list)

    def just_connected(self):
        was, self.connected = self.connected, False
        return was

    def receive(self):
        had, self.has_mail = self.has_mail, False
        return [PULSE] if had else []

    def send(self, data):
        assert not self.closed
        self.sent.append(data)

    def close(self):
        self.closed = True


class Guest:
    """A connected guest. Its first socket is `home`, and all later ones are `attempts`."""

    def __init__(self, monkeypatch, people=4):
        rig = Rig()
        rig.join("Ana")
        self.found = replace(rig.found, beacon=replace(rig.found.beacon, people=people))
        self.now, self.attempts, self.session = 0.0, [], rig.sessions[0]
        monkeypatch.setattr(connection_module, "GameSocket", self._open)
        monkeypatch.setattr(connection_module, "search", AsyncMock())
        self.connection = Connection(self.session, None, None)
        self.connection._clock = lambda: self.now
        self.connection._step()
        self.home = self.attempts.pop()

    def _open(self, _context, _wakeup, _identity, host, now):
        self.attempts.append(FakeSocket(host, now))
        return self.attempts[-1]

    @property
    def open(self):
        return [each for each in (self.home, *self.attempts) if not each.closed]

    def hear(self, address):
        self.connection._on_announcement(replace(self.found, address=address))
        self.connection._step()

    def wait(self, seconds, hearing=None):
        """Sleep as the real loop does, so a step that it does not plan never happens."""
        end = self.now + seconds
        while self.now < end:
            self.now += max(min(self.connection._seconds_until_next_step(), 0.1), 0) + 1e-6
            if hearing:
                self.hear(hearing)
            self.connection._step()

    def connect(self, socket):
        socket.connected = True
        self.connection._step()


@on_a_loop
async def test_on_a_good_network_one_socket_and_one_ping_are_enough(monkeypatch):
    guest = Guest(monkeypatch)
    guest.hear(NEW)
    guest.connect(guest.attempts[0])
    guest.wait(0.8)
    assert guest.open == guest.attempts and len(guest.attempts) == 1
    assert len(guest.attempts[0].sent) == 1
    assert guest.session.membership.address == NEW


@pytest.mark.parametrize(("people", "sockets"), [(0, 30), (4, 30), (6, 20), (200, 4)])
@on_a_loop
async def test_guests_share_the_hosts_room_for_handshakes(monkeypatch, people, sockets):
    guest = Guest(monkeypatch, people)
    guest.wait(7, hearing=NEW)
    assert len(guest.attempts) == sockets and not any(each.closed for each in guest.attempts)
    guest.wait(10)
    assert guest.open == [guest.home]


@on_a_loop
async def test_a_host_that_did_not_announce_itself_gets_half_as_many(monkeypatch):
    guest = Guest(monkeypatch)
    guest.connection._on_host_found(guest.found)
    guest.wait(1)
    assert len(guest.attempts) == 15


@on_a_loop
async def test_a_guest_who_is_refused_knocks_seldom(monkeypatch):
    guest = Guest(monkeypatch)
    guest.hear(NEW)
    guest.attempts[0].refused = True
    guest.wait(7, hearing=NEW)
    assert guest.connection.refused and len(guest.attempts) == 4


@on_a_loop
async def test_attempts_at_a_dead_address_make_room_for_a_new_one(monkeypatch):
    guest = Guest(monkeypatch)
    guest.wait(1, hearing=OTHER)
    guest.wait(2, hearing=NEW)
    assert Counter(each.host.address for each in guest.open) == {HOME: 1, OTHER: 15, NEW: 15}


@on_a_loop
async def test_an_attempt_that_finds_no_descriptor_is_followed_by_another(monkeypatch):
    guest = Guest(monkeypatch)
    with monkeypatch.context() as patch:
        patch.setattr(connection_module, "GameSocket", Mock(side_effect=ZMQError(errno.EMFILE)))
        guest.hear(NEW)
    guest.wait(0.1)
    assert guest.attempts


@on_a_loop
async def test_a_repeated_beacon_hardly_troubles_a_guest_whose_host_answers(monkeypatch):
    guest = Guest(monkeypatch)
    guest.home.sent.clear()
    for _ in range(100):
        guest.hear(OTHER)
        guest.home.has_mail = True
        guest.connection._step()
    guest.wait(0.5)
    assert len(guest.home.sent) == len(guest.attempts) == 1
    assert guest.open == [guest.home]


@on_a_loop
async def test_another_hosts_announcement_is_ignored(monkeypatch):
    guest = Guest(monkeypatch)
    guest.home.sent.clear()
    guest.found = replace(guest.found, beacon=replace(guest.found.beacon, host=someone().public))
    guest.hear(NEW)
    assert not (guest.attempts or guest.home.sent)


@on_a_loop
async def test_after_a_slow_handshake_two_sockets_take_turns_for_a_while(monkeypatch):
    guest = Guest(monkeypatch)
    guest.wait(2, hearing=NEW)
    first, second = guest.attempts[1], guest.attempts[3]
    guest.connect(first)
    first.has_mail = True
    guest.wait(0.05)
    guest.connect(second)
    assert guest.open == [first, second]
    first.has_mail = True
    guest.connection._step()
    assert not first.has_mail
    guest.wait(1)
    assert len(first.sent) >= 5 and len(second.sent) >= 5
    guest.wait(3)
    (kept,) = guest.open
    kept.sent.clear()
    guest.wait(3)
    assert len(kept.sent) <= 3


@on_a_loop
async def test_a_second_move_during_the_repeats_keeps_its_attempts(monkeypatch):
    guest = Guest(monkeypatch)
    guest.wait(1, hearing=NEW)
    guest.connect(guest.attempts[0])
    guest.wait(0.3)
    guest.hear(OTHER)
    guest.wait(3)
    assert any(each.host.address == OTHER for each in guest.open)


@pytest.mark.parametrize(("people", "catching_up"), [(200, False), (4, True)])
@on_a_loop
async def test_no_repeats_in_a_crowd_or_while_catching_up(monkeypatch, people, catching_up):
    guest = Guest(monkeypatch, people)
    guest.wait(2, hearing=NEW)
    guest.session.catching_up = catching_up
    guest.connect(guest.attempts[0])
    guest.wait(0.8)
    assert guest.open == guest.attempts[:1] and len(guest.attempts[0].sent) <= 2


@on_a_loop
async def test_a_guest_of_a_host_on_loopback_does_not_listen_to_the_network(monkeypatch):
    monkeypatch.setattr(connection_module, "hear_announcements", listen := AsyncMock())
    Guest(monkeypatch)
    await asyncio.sleep(0)
    listen.assert_not_called()
