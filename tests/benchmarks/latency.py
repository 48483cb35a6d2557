"""From an action to its event at all four guests: `python -m tests.benchmarks.latency`.

A real host and four real connections, each a process, take turns by the clock with a bare CURVE
echo among as many processes, whose server commits each message as the journal does. An action is
timed from before it is signed until the last guest has checked it and told its screen.
"""

import argparse
import asyncio
import os
import sqlite3
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path
from random import Random

import zmq

from tests.support.processes import Party
from tichu.client.joining.flow import Directions, arrive
from tichu.client.session.autopilot import Autopilot
from tichu.client.session.session import Session
from tichu.engine.board import Phase
from tichu.engine.bots import bot
from tichu.protocol.runtime import zmq_asyncio
from tichu.protocol.storage.journal import Journal
from tichu.protocol.wire.crypto import Identity

GUESTS = 4
BEAT = 0.04  # seconds: an echo on each beat, and an action half way to the next
MESSAGE_BYTES = 200  # about those of a signed action
SETTLING = 3.0  # seconds for the guests to sit down


def echo_server(folder, secret, port, end):
    with zmq.Context() as context, context.socket(zmq.ROUTER) as socket:
        socket.curve_server, socket.curve_secretkey, socket.linger = True, secret, 0
        socket.rcvtimeo = 500
        socket.bind(port)
        database = sqlite3.connect(folder / "echo.sqlite", isolation_level=None)
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON"):
            database.execute(f"PRAGMA {pragma}")
        database.execute("CREATE TABLE messages (data BLOB)")
        routes = {socket.recv_multipart()[0] for _ in range(GUESTS) if socket.poll()}
        while time.monotonic() < end:
            try:
                _, data = socket.recv(), socket.recv()
            except zmq.Again:
                continue
            database.execute("INSERT INTO messages VALUES (?)", (data,))
            for route in routes:
                socket.send(route, zmq.SNDMORE)
                socket.send(data)


def echo_client(number, server, port, start, end):
    """When each beat's message was sent, and when it arrived."""
    sent, heard = {}, {}
    with zmq.Context() as context, context.socket(zmq.DEALER) as socket:
        socket.curve_publickey, socket.curve_secretkey = zmq.curve_keypair()
        socket.curve_serverkey, socket.linger = server, 0
        socket.connect(port)
        socket.send(b"hello")
        for beat in range(number, int((end - start) / BEAT), GUESTS):
            while (left := start + beat * BEAT - time.monotonic()) > 0:
                if socket.poll(1 + int(1000 * left)):
                    data = socket.recv()
                    heard[int.from_bytes(data)] = time.monotonic()
            sent[beat] = time.monotonic()
            socket.send(beat.to_bytes(MESSAGE_BYTES))
    return sent, heard


async def sit(session, folder, directions, start, end):
    """When each action was made and each entry shown, by its position in the chain."""
    sent, heard = {}, {}
    pilot, act = Autopilot(session, bot("easy"), Random(0)), session.act

    def timed(action):
        if session.view.board.phase is not Phase.EXCHANGE:  # there all four act at once
            sent[session.game.length] = time.monotonic()
        act(action)

    def shown():
        for position in range(len(heard), session.game.length if session.game else 0):
            heard[position] = time.monotonic()

    session.act = timed
    with zmq_asyncio.new_context() as context:
        async with arrive(session, context, folder, directions) as connection:
            connection.watchers.append(shown)
            while (now := time.monotonic()) < end:
                await asyncio.sleep(BEAT - (now - start + BEAT / 2) % BEAT)
                view = session.view
                # Only whoever is awaited stirs, as only one of the echo's clients does.
                if not view or view.seat in view.board.awaited() or not session.evening.playing:
                    pilot.step()
                    connection.flush()
    return {position: at for position, at in sent.items() if at > start}, heard


def guest(number, folder, directions, start, end):
    folder = folder / str(number)
    folder.mkdir()
    with closing(Journal(folder)) as store:
        session = Session(Identity.new(os.urandom), f"Guest {number}", store, os.urandom)
        return zmq_asyncio.run(sit(session, folder, directions, start, end))


def delays(futures):
    """In milliseconds, from each sending to the last arrival."""
    sents, heards = zip(*(future.result() for future in futures), strict=True)
    return [
        1000 * (max(heard[number] for heard in heards) - at)
        for sent in sents
        for number, at in sent.items()
        if all(number in heard for heard in heards)
    ]


def measure(folder, seconds):
    public, secret = zmq.curve_keypair()
    with zmq.Context() as context, context.socket(zmq.ROUTER) as probe:
        port = f"tcp://127.0.0.1:{probe.bind_to_random_port('tcp://127.0.0.1')}"
    workers, spawn = 2 * GUESTS + 1, get_context("spawn")
    started = spawn.Barrier(workers)
    with Party(folder) as party, ProcessPoolExecutor(workers, spawn, started.wait) as pool:
        party.host("--rounds", 1000)
        list(pool.map(abs, range(workers)))  # returns once all have started
        directions = Directions(("127.0.0.1", party.port), party.code)
        start = time.monotonic() + SETTLING
        span = (start, start + seconds)
        server = pool.submit(echo_server, folder, secret, port, span[1])
        echoes = [pool.submit(echo_client, n, public, port, *span) for n in range(GUESTS)]
        guests = [pool.submit(guest, n, folder, directions, *span) for n in range(GUESTS)]
        server.result()
        return delays(echoes), delays(guests)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20)
    with tempfile.TemporaryDirectory() as folder:
        echo, real = measure(Path(folder), parser.parse_args().seconds)
    print(f"{'ms to all four':16}{'count':>7}{'p10':>7}{'median':>8}{'p90':>7}")
    for name, times in (("bare echo", echo), ("action", real)):
        low, *_, high = statistics.quantiles(times, n=10)
        print(f"{name:16}{len(times):7}{low:7.2f}{statistics.median(times):8.2f}{high:7.2f}")
    # Echoes would queue behind each other, which actions cannot, and flatter the ratio.
    if max(map(statistics.median, (echo, real))) > 1000 * BEAT / 2:
        sys.exit("The machine is too busy for a ratio: stop its other work, and try again.")
    print(f"ratio of the medians: {statistics.median(real) / statistics.median(echo):.2f}")


if __name__ == "__main__":
    main()
