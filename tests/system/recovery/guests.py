"""A real connection inside the test's own process, where all that it knows can be looked at."""

import os
from contextlib import asynccontextmanager, closing
from random import Random

from tests.support.processes import PATIENCE
from tichu.client.joining.flow import Directions, arrive
from tichu.client.session.autopilot import Autopilot
from tichu.client.session.connection import Connection
from tichu.client.session.session import Session
from tichu.engine.bots import bot
from tichu.protocol.runtime import zmq_asyncio
from tichu.protocol.storage.data_dir import load_identity, player_dir
from tichu.protocol.storage.journal import Journal


@asynccontextmanager
async def guest(party, name):
    """It keeps its files where `party.guest(name)` would, and does nothing unless told to."""
    data_dir = party.folder / name
    folder = player_dir(data_dir, name)
    identity = load_identity(folder)
    with closing(Journal(folder)) as store, zmq_asyncio.new_context() as context:
        session = Session(identity, name, store, os.urandom)
        directions = Directions(("127.0.0.1", party.port), party.code)
        async with arrive(session, context, data_dir, directions) as connection:
            yield connection


async def until(connection: Connection, condition):
    assert await connection.until(condition, PATIENCE), "it never came to that"


async def play_until(connection: Connection, condition):
    pilot = Autopilot(connection.session, bot("easy"), Random(0))

    def step():
        if not condition():
            pilot.step()
            connection.flush()
        return condition()

    await until(connection, step)
