"""Closed lids, and clocks that are put forward and back."""

import asyncio
import signal
import sys
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.support.processes import HOST, JOIN, Party, finish
from tests.system.recovery.guests import guest, play_until, until
from tests.system.recovery.watching import agreed_record
from tichu.client.session.session import Link
from tichu.protocol.runtime import clocks, zmq_asyncio
from tichu.protocol.runtime.clocks import AwakeClock, ElapsedClock
from tichu.protocol.wire.messages import AWAY_SECONDS
from tichu.protocol.wire.requests import Arrange

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
HOUR = 3600


@pytest.mark.parametrize(
    ("monotonic", "wall", "awake", "elapsed"),
    [
        (1, 1, 1, 1),
        (0, HOUR, 0, HOUR),  # a sleep that the monotonic clock leaves out, or a clock put forward
        (HOUR, HOUR, AwakeClock.LONGEST_STEP, HOUR),  # a sleep that it counts
        (1, -HOUR, 1, 1),  # a clock put back
    ],
)
def test_what_each_clock_makes_of_a_step(monkeypatch, monotonic, wall, awake, elapsed):
    def set_time(monotonic, wall):
        now = SimpleNamespace(monotonic=lambda: 50 + monotonic, time=lambda: 1e9 + wall)
        monkeypatch.setattr(clocks, "time", now)

    set_time(0, 0)
    hosts, guests = AwakeClock(), ElapsedClock()
    set_time(monotonic, wall)
    assert (hosts(), guests()) == (awake, elapsed)


@needs_signals
def test_the_hosts_sleep_costs_nobody_their_time_or_their_place(party):
    host = party.host("--bots", 3)
    nap = AWAY_SECONDS + 1

    async def sit_through_it():
        async with guest(party, "Ana") as connection:
            session = connection.session
            session.request(Arrange(replace(session.evening.terms, turn_seconds=600), 1))
            await play_until(connection, lambda: session.view)
            await until(connection, lambda: session.status.turn_left)
            before, since, evening = session.status.turn_left, time.monotonic(), session.evening
            host.send_signal(signal.SIGSTOP)
            await asyncio.sleep(nap)
            assert session.link is Link.LOST
            host.send_signal(signal.SIGCONT)
            woke = session.now
            await until(connection, lambda: session.link is Link.UP and session.status_at > woke)
            awake = time.monotonic() - since - nap
            assert before - session.status.turn_left < awake + nap / 2
            assert session.evening == evening

    zmq_asyncio.run(sit_through_it())


@needs_signals
def test_a_sleeping_guest_is_shown_as_away_and_wakes_with_no_complaint(party):
    host = party.host("--once", "--rounds", 1, "--bots", 2)
    ben = party.guest("Ben")

    async def wait_for_ben():
        async with guest(party, "Ana") as connection:
            session = connection.session
            await play_until(connection, lambda: session.view)
            ben.send_signal(signal.SIGSTOP)
            await until(connection, lambda: not all(g.present for g in session.evening.guests))
            assert session.link is Link.UP and session.me.present
            ben.send_signal(signal.SIGCONT)
            await play_until(connection, lambda: connection.record)

    zmq_asyncio.run(wait_for_ben())
    assert finish(ben)[0]["audit"] == "ok"
    assert finish(host)[-1]["event"] == "game"


def with_a_wild_clock(command):
    """Ten times a second, the wall clock jumps an hour forward or back."""
    program = (
        "import sys, time; real = time.time;"
        f"time.time = lambda: real() + {HOUR} * (int(10 * real()) % 2);"
        f"from {command[-1]} import main; sys.exit(main())"
    )
    return sys.executable, "-P", "-c", program


def test_a_game_is_none_the_worse_for_a_wall_clock_that_jumps(tmp_path):
    with Party(tmp_path, with_a_wild_clock(HOST), with_a_wild_clock(JOIN)) as party:
        host = party.host("--once", "--rounds", 1, "--bots", 3)
        assert finish(party.guest("Ana"))[-1]["total"] == finish(host)[-1]["total"]
    audit = agreed_record([tmp_path / "host", tmp_path / "Ana"])
    assert not audit.game.voids and not audit.proxy_moves
