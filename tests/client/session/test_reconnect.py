"""The race of fresh lines to a quiet host."""

import errno
from dataclasses import dataclass
from unittest.mock import Mock

from zmq import ZMQError

from tichu.client.session.reconnect import Reconnector


@dataclass(eq=False)
class Line:
    opened: float
    connected: bool = False
    refused: bool = False
    closed: bool = False

    def just_connected(self):
        return self.connected

    def close(self):
        self.closed = True


def race(times):
    """The host is heard of at these times, each at an address of that number."""
    lines = []

    def dial(found):
        lines.append(Line(opened=found))
        return lines[-1]

    spares = Reconnector(dial)
    for now in times:
        spares.try_at(now, now)
    return spares, lines


def test_tries_are_spaced_and_few_and_a_slow_handshake_gets_its_time():
    _, lines = race([0, 0.1, 0.5, 1, 2, 3, 7, 8.2])
    assert [line.opened for line in lines] == [0, 0.5, 1, 2, 8.2]
    assert [line.opened for line in lines if line.closed] == [0]


def test_a_try_that_finds_no_descriptor_is_followed_by_another():
    line = Line(opened=1, connected=True)
    spares = Reconnector(Mock(side_effect=[ZMQError(errno.EMFILE), line]))
    spares.try_at("there", 0)
    spares.try_at("there", 1)
    assert spares.winner() == (line, "there")


def test_the_first_to_connect_wins_and_is_not_closed_with_the_rest():
    spares, lines = race([0, 1, 2])
    assert spares.winner() is None
    lines[1].connected = True
    assert spares.winner() == (lines[1], 1)
    spares.close()
    assert [line.closed for line in lines] == [True, False, True]
