"""Real hosts and real clients, on loopback."""

import asyncio
import os
from collections import Counter
from contextlib import AsyncExitStack
from random import Random

from tests.support.bot_evenings import NAMES, partners, tichu_json
from tests.support.processes import PATIENCE, Party, finish
from tests.system.recovery.watching import agreed_record, wait_until
from tichu.client.joining.find_and_pair import pair, probe
from tichu.client.session.autopilot import Autopilot
from tichu.client.session.connection import Connection
from tichu.client.session.session import Session
from tichu.engine.bots import bot
from tichu.protocol.game.record import read_record
from tichu.protocol.runtime import zmq_asyncio
from tichu.protocol.storage.journal import Journal
from tichu.protocol.wire.crypto import Identity


def test_six_play_tientsin_and_the_record_verifies(tmp_path, capsys):
    with Party(tmp_path) as party:
        host = party.host("--once", "--variant", "tientsin", "--rounds", 2)
        told = [finish(guest) for guest in [party.guest(name) for name in NAMES[:6]]]
        *rounds, end = finish(host)
    for lines in told:
        assert lines[:-1] == [{**line, "audit": "ok"} for line in rounds]
    game = agreed_record([tmp_path / name for name in ("host", *NAMES[:6])]).game
    assert sorted(player.name for player in game.players) == list(NAMES[:6])
    (verdict,) = tichu_json(capsys, "verify", end["record"])
    assert (verdict["ok"], verdict["rounds"], verdict["total"]) == (True, 2, end["total"])


async def play_until(connections, condition):
    async def play(connection):
        pilot = Autopilot(connection.session, bot("easy"), Random())
        while not condition(connection.session):
            pilot.step()
            connection.flush()
            await connection.changed(1)

    await asyncio.wait_for(asyncio.gather(*map(play, connections)), PATIENCE)


def has_counted(games):
    return lambda session: (
        session.welcomed
        and games <= min((standing.games for standing in session.evening.standings), default=0)
    )


async def three_games(party):
    """The host is killed after the first game and in the second. Returns what each guest sees."""
    host = party.host("--tables", 3, "--bots", 2, "--rounds", 1)

    def kill_and_resume(host):
        host.kill()
        host.wait()
        return party.host("--resume", port=party.port)

    async with AsyncExitStack() as stack:
        context, connections = stack.enter_context(zmq_asyncio.new_context()), []
        found = await probe("127.0.0.1", party.port, PATIENCE)
        for name in NAMES[:10]:
            session = Session(Identity.new(os.urandom), name, Journal(None), os.urandom)
            session.join(await pair([found], party.code, session.identity))
            connection = Connection(session, context, party.folder / "guests")
            connections.append(await stack.enter_async_context(connection))
        await play_until(connections, has_counted(1))
        host = await asyncio.to_thread(kill_and_resume, host)
        await play_until(connections, lambda s: s.game and not s.game.over and s.game.round)
        await asyncio.to_thread(kill_and_resume, host)
        await play_until(connections, has_counted(3))
        return [connection.session.evening.standings for connection in connections]


def test_ten_people_over_three_games_survive_a_kill_of_the_host(tmp_path, capsys):
    with Party(tmp_path) as party:
        standings, *others = zmq_asyncio.run(three_games(party))
        wait_until(lambda: len(list(tmp_path.glob("host/records/*.tichu"))) >= 9)
    assert others == [standings] * 9
    audits = list(map(read_record, tmp_path.glob("host/records/*.tichu")))
    games = [audit.game for audit in audits]
    assert len(games) == 9
    assert not any(audit.findings or audit.game.voids for audit in audits)
    assert len(partners(*games)) == len(set(partners(*games)))
    wins, margins = Counter(), Counter()
    for game in games:
        for seat, player in enumerate(game.players):
            margin = game.totals[seat % 2] - game.totals[1 - seat % 2]
            wins[player.name] += margin > 0
            margins[player.name] += margin
    expected = {name: (3, wins[name], margins[name]) for name in NAMES[:10]}
    assert {s.name: (s.games, s.wins, s.margin) for s in standings} == expected
    rows = tichu_json(capsys, "stats", "--data-dir", tmp_path / "host")
    assert {row["name"]: (row["games"], row["wins"], row["margin"]) for row in rows} == expected
