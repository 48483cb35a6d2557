"""These tests check the parallel attempts to reconnect to a silent host."""

import errno
from dataclasses import dataclass
from unittest.mock import Mock

from zmq import ZMQError

from tichu.client.session.reconnect import Reconnector


@dataclass(eq=False)
class FakeSocket:
    opened: float
    connected: bool = False
    refused: bool = False
    closed: bool = False

    def just_connected(self):
        return self.connected

    def close(self):
        self.closed = True


def race(times):
    """Find the host at each of these times. Each time also stands for the address found."""
    sockets = []

    def open_socket(found):
        sockets.append(FakeSocket(opened=found))
        return sockets[-1]

    reconnector = Reconnector(open_socket)
    for now in times:
        reconnector.try_at(now, now)
    return reconnector, sockets


def test_tries_are_spaced_and_few_and_a_slow_handshake_gets_its_time():
    _, sockets = race([0, 0.1, 0.5, 1, 2, 3, 7, 8.2])
    assert [socket.opened for socket in sockets] == [0, 0.5, 1, 2, 8.2]
    assert [socket.opened for socket in sockets if socket.closed] == [0]


def test_a_try_that_finds_no_descriptor_is_followed_by_another():
    socket = FakeSocket(opened=1, connected=True)
    reconnector = Reconnector(Mock(side_effect=[ZMQError(errno.EMFILE), socket]))
    reconnector.try_at("there", 0)
    reconnector.try_at("there", 1)
    assert reconnector.winner() == (socket, "there")


def test_the_first_to_connect_wins_and_is_not_closed_with_the_rest():
    reconnector, sockets = race([0, 1, 2])
    assert reconnector.winner() is None
    sockets[1].connected = True
    assert reconnector.winner() == (sockets[1], 1)
    reconnector.close()
    assert [socket.closed for socket in sockets] == [True, False, True]
