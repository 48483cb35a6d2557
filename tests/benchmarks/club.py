"""A club on one host, against one table on another: `python -m tests.benchmarks.club`.

Both are real `tichu-host` processes, running side by side. In a process of its own, a crowd of real
clients plays at a person's pace and chats. At table 1 of each host, four more clients take turns
quickly, so as to gather many samples; the clock runs from sending a move until its event is back.
"""

import argparse
import asyncio
import multiprocessing
import os
import resource
import statistics
import subprocess
import tempfile
import time
from contextlib import AsyncExitStack, closing
from dataclasses import replace
from pathlib import Path
from random import Random

import zmq

from tests.support.processes import Party
from tichu.client.joining.find_and_pair import probe
from tichu.client.session.autopilot import Autopilot
from tichu.client.session.connection import Connection
from tichu.client.session.session import Session
from tichu.engine.bots import bot
from tichu.host.core import Host
from tichu.host.lobby.saved_evenings import new_evening
from tichu.host.state import Setup
from tichu.host.timing import PACES
from tichu.protocol.game.facts import MAX_TARGET, Terms
from tichu.protocol.game.state import GameStage
from tichu.protocol.runtime import zmq_asyncio
from tichu.protocol.storage.data_dir import host_dir, load_identity
from tichu.protocol.storage.journal import Journal
from tichu.protocol.wire.crypto import Identity
from tichu.protocol.wire.messages import TO_HOST, Ping
from tichu.protocol.wire.requests import Say, SetReady

SEATS = 4
THINKING = 0.5, 2.5  # seconds for a person's move
ARRIVING_TOGETHER = 25
CHAT_SECONDS = 5  # between two lines in the whole club
ENTRIES_A_ROUND = 85
PROBE_PAUSE = 0.005, 0.025
MOST_RATIO, MOST_MEMORY = 3.0, 1024  # KiB for each table


def identity(number):
    return Identity.new(Random(number).randbytes)


def start_host(party, tables):
    """It resumes games just begun, since one process would take minutes to pair all its guests."""
    name = f"host-{tables}"
    folder = host_dir(party.folder / name)
    own = load_identity(folder)
    with closing(Journal(folder)) as store:
        setup = Setup(own, store, os.urandom, time.time, PACES["instant"])
        host = Host(setup, new_evening(os.urandom, Terms(target=MAX_TARGET), tables))
        for number, guest in enumerate(map(identity, range(tables * SEATS))):
            host.guests.admit(guest.public)
            for message in (Ping(f"Guest {number}", 0.0), SetReady(ready=True)):
                host.receive(guest.key, TO_HOST.encode(message), 0)
        store.commit(host.advance(0).writes)
    return party.host("--resume", folder=name), party.port


class Guest(Session):
    def __init__(self, number):
        super().__init__(identity(number), f"Guest {number}", Journal(None), os.urandom)
        self.pilot = Autopilot(self, bot("easy"), Random(number))
        self.arrivals = []  # of messages that brought entries

    @property
    def length(self):
        return self.game.length if self.game else 0

    def receive(self, data, now):
        arrived, length = time.perf_counter(), self.length
        super().receive(data, now)
        if self.length > length:
            self.arrivals.append(arrived)

    def _take_amendment(self, amendment, host):
        """Only its number is kept: one process cannot also keep 200 laptops' lists of guests."""
        if self.welcomed and amendment.number == host.evening.number + 1:
            self.membership = replace(host, evening=replace(host.evening, number=amendment.number))


async def connect(stack, port, numbers, folder):
    context = stack.enter_context(zmq_asyncio.new_context())
    context.set(zmq.MAX_SOCKETS, 4096)
    found, connections = await probe("127.0.0.1", port, patience=60), []
    for number in numbers:
        guest = Guest(number)
        guest.join(found)
        connection = await stack.enter_async_context(Connection(guest, context, folder))
        connections.append(connection)
        if len(connections) % ARRIVING_TOGETHER == 0 or number == numbers[-1]:
            for each in connections:
                await each.until(lambda guest=each.session: guest.welcomed)
    return connections


async def play_as_a_person(connection, hurry_until):
    guest, rng = connection.session, Random(connection.session.key)
    while True:
        view = guest.view if guest.game and guest.game.stage is GameStage.PLAYING else None
        if view and view.seat in view.board.awaited() and guest.length >= hurry_until:
            await asyncio.sleep(rng.uniform(*THINKING))
        guest.pilot.step()
        connection.flush()
        await connection.changed(5)


async def be_the_crowd(port, tables, rounds, folder, warm, moves):
    """The tables hurry through some rounds, and each into another part of the next."""
    rng = Random(0)
    goals = [int((rounds + rng.random()) * ENTRIES_A_ROUND) for _ in range(tables)]
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
        crowd = await connect(stack, port, range(SEATS, tables * SEATS), folder)
        print("The club has arrived.", flush=True)
        goal = {each: goals[each.session.table.number - 1] for each in crowd}
        for connection in crowd:
            group.create_task(play_as_a_person(connection, goal[connection]))
        while any(each.session.length < goal[each] for each in crowd):
            await asyncio.sleep(0.5)
        print("The club is playing.", flush=True)
        warm.set()
        while True:
            moves.value = sum(each.session.length for each in crowd) // SEATS
            assert all(not each.session.audit.findings for each in crowd)
            await asyncio.sleep(1)
            if rng.random() < 1 / CHAT_SECONDS:
                speaker = rng.choice(crowd)
                speaker.session.request(Say("Who has the Dragon?"))
                speaker.flush()


def run_crowd(*arguments):
    zmq_asyncio.run(be_the_crowd(*arguments))


async def time_a_move(table):
    """Seconds, or None if there was no move to make."""
    for connection in table:
        connection.session.arrivals.clear()
    for connection in table:
        guest = connection.session
        guest.pilot.step()
        moved, sent = guest.pending, time.perf_counter()
        connection.flush()
        if moved:
            await connection.until(lambda guest=guest: not guest.pending)
            arrivals = [time for each in table for time in each.session.arrivals]
            return min(arrivals) - sent if arrivals and not guest.declined else None
    return None


async def measure(hosts, options, folder):
    rng, spawn = Random(0), multiprocessing.get_context("spawn")
    warm, moves = spawn.Event(), spawn.Value("l")
    arguments = (hosts[1][1], options.tables, options.rounds, folder, warm, moves)
    crowd = spawn.Process(target=run_crowd, args=arguments, daemon=True)
    async with AsyncExitStack() as stack:
        tables = [await connect(stack, port, range(SEATS), folder) for _, port in hosts]
        crowd.start()
        stack.callback(crowd.kill)
        while not (warm.is_set() and moves.value):
            assert crowd.is_alive()
            await asyncio.sleep(0.5)
        samples, first, end = [[], []], moves.value, time.monotonic() + options.seconds
        while time.monotonic() < end:
            for table, times in zip(tables, samples, strict=True):
                await asyncio.sleep(rng.uniform(*PROBE_PAUSE))
                if seconds := await time_a_move(table):
                    times.append(seconds * 1000)
        assert crowd.is_alive()
        present = (await probe("127.0.0.1", hosts[1][1], patience=60)).beacon.people
        print(
            f"{present} clients connected; the crowd made "
            f"{(moves.value - first) / options.seconds:.0f} entries a second, "
            f"and has {moves.value // (options.tables - 1)} at each table"
        )
        return samples, [kibibytes(process) for process, _ in hosts]


def kibibytes(process):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=30, help="of timed play")
    parser.add_argument("--rounds", type=int, default=0, help="played first; a game has about 9")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    with tempfile.TemporaryDirectory() as folder, Party(Path(folder)) as party:
        hosts = [start_host(party, tables) for tables in (1, options.tables)]
        samples, memory = zmq_asyncio.run(measure(hosts, options, party.folder))
    p99 = [statistics.quantiles(times, n=100)[98] for times in samples]
    for tables, times, slow, used in zip((1, options.tables), samples, p99, memory, strict=True):
        print(
            f"{tables:3} tables: median {statistics.median(times):.2f} ms, p99 {slow:.2f} ms "
            f"of {len(times)} moves; {used / 1024:.1f} MiB"
        )
    ratio, each = p99[1] / p99[0], (memory[1] - memory[0]) / (options.tables - 1)
    print(f"p99 ratio {ratio:.2f} (at most {MOST_RATIO}); {each:.0f} KiB a table (under 1 MiB)")
    return int(ratio > MOST_RATIO or each >= MOST_MEMORY)


if __name__ == "__main__":
    raise SystemExit(main())
