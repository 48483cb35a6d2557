"""`tichu-host`."""

import argparse
import asyncio
import os
import sys
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from tichu.host.core import Host
from tichu.host.evening.evenings import Hosted, new_evening
from tichu.host.pace import PACES
from tichu.host.room import Setup
from tichu.host.shell import beginning, flags, keyboard
from tichu.host.shell.companions import run_companion
from tichu.host.shell.lookout import keep_lookout, refuse_if_succeeded
from tichu.host.shell.report import Report
from tichu.host.shell.server import Listening, Server
from tichu.protocol import wire
from tichu.protocol.console import INTERRUPTED, end_in_order_when_killed, run_command
from tichu.protocol.door.interfaces import EVERYWHERE
from tichu.protocol.door.phones import require_extra
from tichu.protocol.keyring import default_data_dir, host_dir, load_identity, lock
from tichu.protocol.store import Store

_GATEWAY_STARTS = 3


def main(argv: Sequence[str] | None = None) -> int:
    args = flags.parse(argv)
    return run_command(lambda: _run(args))


def _run(args: argparse.Namespace) -> int:
    end_in_order_when_killed()
    if args.phones:
        require_extra()
    data_dir = args.data_dir or default_data_dir()
    folder = host_dir(data_dir)
    with lock(folder), closing(Store(folder)) as store:
        host = _make_host(args, data_dir, store)
        status = INTERRUPTED
        with suppress(KeyboardInterrupt), wire.new_context() as context:
            status = wire.run(_host(args, host, context, data_dir))
        if host.room.evening.playing:
            print("The game is saved: start tichu-host again to go on with it.", file=sys.stderr)
        return status


def _make_host(args: argparse.Namespace, data_dir: Path, store: Store) -> Host:
    hosted = _earlier_evening(args, data_dir, store)
    if hosted:
        identity = beginning.identity_of(hosted.host, data_dir)
        evening = replace(hosted.evening, code=args.code or hosted.evening.code)
    else:
        identity = load_identity(host_dir(data_dir))
        evening = new_evening(os.urandom, flags.terms_from(args), args.tables, args.code or "")
    pace, ticket = PACES[args.pace], os.urandom(16).hex()
    setup = Setup(identity, store, os.urandom, time.time, pace, args.level, args.once, ticket)
    host = Host(setup, evening)
    if not hosted:
        host.lobby.add_bots(args.bots, args.level)
    return host


def _earlier_evening(args: argparse.Namespace, data_dir: Path, store: Store) -> Hosted | None:
    if args.take_over:
        heir = beginning.find_heir(data_dir, args.name)
        args.name = args.name or heir.name
        # Whoever closed their table to type this wants their seat back too.
        args.play = (args.play or (_at_a_terminal() and not args.json)) and not heir.is_at_a_screen
        return beginning.take_over(heir, store)
    hosted = beginning.to_resume(store, asked_for=args.resume)
    if args.resume and not hosted:
        print("There is no game to go on with, so this is a new table.", file=sys.stderr)
    return hosted


async def _host(args: argparse.Namespace, host: Host, context: wire.Context, data_dir: Path) -> int:
    listening = Listening(args.bind, args.port, not args.no_discovery)
    if host.room.evening.playing and listening.discovery:
        await refuse_if_succeeded(host.room.evening, listening)
    with closing(Server(host, context, data_dir, Report(as_json=args.json))) as server:
        server.report.muted = args.play
        await server.open(listening)
        serving = asyncio.create_task(server.serve())
        attending = asyncio.create_task(_attend(args, server, data_dir))
        tasks = [serving, attending, asyncio.create_task(keep_lookout(server, listening))]
        if args.phones:
            tasks.append(asyncio.create_task(_serve_phones(args, server, data_dir)))
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            status = done.pop().result()
            if server.report.muted and not attending.done():  # let them read the game's end
                await attending
            return status or 0
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)


async def _attend(args: argparse.Namespace, server: Server, data_dir: Path) -> int | None:
    """Serve the person at this terminal. Returns once they leave with nobody else here."""
    room, report = server.host.room, server.report
    if args.play:
        status = await _play(args, server, data_dir)
        if server.host.finished or not any(g.present and not g.keeper for g in room.evening.guests):
            return status
        report.muted = False
        report.say("You have left, but the others are still here: tichu-join gets your seat back.")
        report.invite(room.evening, server.beacon().tag)
    if _at_a_terminal():
        report.say(keyboard.HELP)
        keyboard.listen(lambda line: _obey(line, server))
    await asyncio.Event().wait()
    return None


async def _play(args: argparse.Namespace, server: Server, data_dir: Path) -> int:
    room = server.host.room
    arguments = _directions(args, server, data_dir)
    arguments += [f"--name={args.name}"] * bool(args.name) + ["--plain"] * args.plain
    arguments += [f"--lang={args.lang}"] * bool(args.lang)
    return await run_companion("tichu.client.join", arguments, room.evening.code, room.setup.ticket)


async def _serve_phones(args: argparse.Namespace, server: Server, data_dir: Path) -> None:
    """Start the gateway, and again if it dies. The table goes on without it if need be."""
    room = server.host.room
    arguments = [*_directions(args, server, data_dir), f"--bind={args.bind}"]
    for _attempt in range(_GATEWAY_STARTS):
        await run_companion(
            "tichu.client.phones", arguments, room.evening.code, room.setup.ticket, tethered=True
        )
    server.report.say("The page for phones has stopped. A guest can run tichu-join --phones.")
    await asyncio.Event().wait()


def _directions(args: argparse.Namespace, server: Server, data_dir: Path) -> list[str]:
    address = "127.0.0.1" if args.bind == EVERYWHERE else args.bind
    return [f"--host={address}:{server.port}", f"--data-dir={data_dir}"]


def _obey(line: str, server: Server) -> None:
    request = keyboard.understand(line, server.host.room.evening)
    if isinstance(request, str):
        server.report.say(request)
    else:
        server.host.reception.work_door(request)
        server.bell.ring()


def _at_a_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


if __name__ == "__main__":
    sys.exit(main())
