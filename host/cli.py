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
from tichu.host.lobby.saved_evenings import Hosted, new_evening
from tichu.host.server import console_commands, flags, startup
from tichu.host.server.child_clients import run_companion
from tichu.host.server.console_output import ConsoleOutput
from tichu.host.server.main_loop import HostServer, Listening
from tichu.host.server.network_watch import keep_lookout, refuse_if_succeeded
from tichu.host.state import Setup
from tichu.host.timing import PACES
from tichu.protocol.joining.interfaces import EVERYWHERE
from tichu.protocol.runtime import zmq_asyncio
from tichu.protocol.runtime.cli import INTERRUPTED, end_in_order_when_killed, run_command
from tichu.protocol.runtime.qr_code import require_extra
from tichu.protocol.storage.data_dir import default_data_dir, host_dir, load_identity, lock
from tichu.protocol.storage.journal import Journal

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
    with lock(folder), closing(Journal(folder)) as store:
        host = _make_host(args, data_dir, store)
        status = INTERRUPTED
        with suppress(KeyboardInterrupt), zmq_asyncio.new_context() as context:
            status = zmq_asyncio.run(_host(args, host, context, data_dir))
        if host.room.evening.playing:
            print("The game is saved: start tichu-host again to go on with it.", file=sys.stderr)
        return status


def _make_host(args: argparse.Namespace, data_dir: Path, store: Journal) -> Host:
    hosted = _earlier_evening(args, data_dir, store)
    if hosted:
        identity = startup.identity_of(hosted.host, data_dir)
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


def _earlier_evening(args: argparse.Namespace, data_dir: Path, store: Journal) -> Hosted | None:
    if args.take_over:
        heir = startup.find_heir(data_dir, args.name)
        args.name = args.name or heir.name
        # Whoever closed their table to type this wants their seat back too.
        args.play = (args.play or (_at_a_terminal() and not args.json)) and not heir.is_at_a_screen
        return startup.take_over(heir, store)
    hosted = startup.to_resume(store, asked_for=args.resume)
    if args.resume and not hosted:
        print("There is no game to go on with, so this is a new table.", file=sys.stderr)
    return hosted


async def _host(
    args: argparse.Namespace, host: Host, context: zmq_asyncio.Context, data_dir: Path
) -> int:
    listening = Listening(args.bind, args.port, not args.no_discovery)
    if host.room.evening.playing and listening.discovery:
        await refuse_if_succeeded(host.room.evening, listening)
    with closing(HostServer(host, context, data_dir, ConsoleOutput(as_json=args.json))) as server:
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


async def _attend(args: argparse.Namespace, server: HostServer, data_dir: Path) -> int | None:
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
        report.say(console_commands.HELP)
        console_commands.listen(lambda line: _obey(line, server))
    await asyncio.Event().wait()
    return None


async def _play(args: argparse.Namespace, server: HostServer, data_dir: Path) -> int:
    room = server.host.room
    arguments = _directions(args, server, data_dir)
    arguments += [f"--name={args.name}"] * bool(args.name) + ["--plain"] * args.plain
    arguments += [f"--lang={args.lang}"] * bool(args.lang)
    return await run_companion("tichu.client.join", arguments, room.evening.code, room.setup.ticket)


async def _serve_phones(args: argparse.Namespace, server: HostServer, data_dir: Path) -> None:
    """Start the gateway, and again if it dies. The table goes on without it if need be."""
    room = server.host.room
    arguments = [*_directions(args, server, data_dir), f"--bind={args.bind}"]
    for _attempt in range(_GATEWAY_STARTS):
        await run_companion(
            "tichu.client.ui.web", arguments, room.evening.code, room.setup.ticket, tethered=True
        )
    server.report.say("The page for phones has stopped. A guest can run tichu-join --phones.")
    await asyncio.Event().wait()


def _directions(args: argparse.Namespace, server: HostServer, data_dir: Path) -> list[str]:
    address = "127.0.0.1" if args.bind == EVERYWHERE else args.bind
    return [f"--host={address}:{server.port}", f"--data-dir={data_dir}"]


def _obey(line: str, server: HostServer) -> None:
    request = console_commands.understand(line, server.host.room.evening)
    if isinstance(request, str):
        server.report.say(request)
    else:
        server.host.reception.work_door(request)
        server.bell.ring()


def _at_a_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


if __name__ == "__main__":
    sys.exit(main())
