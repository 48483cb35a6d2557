"""This module is the `tichu-host` command, which starts the server and any clients beside it."""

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
from tichu.host.lobby.saved_evenings import SavedEvening, new_evening
from tichu.host.server import console_commands, flags, startup
from tichu.host.server.child_clients import run_child_client
from tichu.host.server.console_output import ConsoleOutput
from tichu.host.server.main_loop import HostServer, Listening
from tichu.host.server.network_watch import stop_if_taken_over, watch_network
from tichu.host.state import Setup
from tichu.host.timing import PACES
from tichu.protocol.joining.interfaces import EVERYWHERE
from tichu.protocol.runtime import zmq_asyncio
from tichu.protocol.runtime.cli import INTERRUPTED, end_in_order_when_killed, run_command
from tichu.protocol.runtime.qr_code import require_extra
from tichu.protocol.storage.data_dir import default_data_dir, host_dir, load_identity, lock
from tichu.protocol.storage.journal import Journal
from tichu.protocol.wire.crypto import Identity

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
    with lock(folder), closing(Journal(folder)) as journal:
        if args.take_over:
            new_host = startup.find_new_host(data_dir, args.name)
            args, hosted = _seated_again(args, new_host), startup.take_over(new_host, journal)
            host = _resumed_host(args, data_dir, journal, hosted)
        else:
            host = _make_host(args, data_dir, journal)
        status = INTERRUPTED
        with suppress(KeyboardInterrupt), zmq_asyncio.new_context() as context:
            status = zmq_asyncio.run(_host(args, host, context, data_dir))
        if host.state.evening.playing:
            print("The game is saved: start tichu-host again to go on with it.", file=sys.stderr)
        return status


def _make_host(args: argparse.Namespace, data_dir: Path, journal: Journal) -> Host:
    if hosted := startup.to_resume(journal, asked_for=args.resume):
        return _resumed_host(args, data_dir, journal, hosted)
    if args.resume:
        print("There is no game to go on with, so this is a new table.", file=sys.stderr)
    evening = new_evening(os.urandom, flags.terms_from(args), args.tables, args.code or "")
    host = Host(_setup(args, load_identity(host_dir(data_dir)), journal), evening)
    host.lobby.add_bots(args.bots, args.level)
    return host


def _resumed_host(
    args: argparse.Namespace, data_dir: Path, journal: Journal, hosted: SavedEvening
) -> Host:
    setup = _setup(args, startup.identity_of(hosted.host, data_dir), journal)
    return Host(setup, replace(hosted.evening, code=args.code or hosted.evening.code))


def _setup(args: argparse.Namespace, identity: Identity, journal: Journal) -> Setup:
    pace, ticket = PACES[args.pace], os.urandom(16).hex()
    return Setup(identity, journal, os.urandom, time.time, pace, args.level, args.once, ticket)


def _seated_again(args: argparse.Namespace, new_host: startup.NewHost) -> argparse.Namespace:
    """Return the flags for a take-over: a player who quit to type it wants their seat back."""
    play = (args.play or (_at_a_terminal() and not args.json)) and not new_host.client_is_running
    return argparse.Namespace(**vars(args) | {"name": args.name or new_host.name, "play": play})


async def _host(
    args: argparse.Namespace, host: Host, context: zmq_asyncio.Context, data_dir: Path
) -> int:
    listening = Listening(args.bind, args.port, not args.no_discovery)
    if host.state.evening.playing and listening.discovery:
        await stop_if_taken_over(host.state.evening, listening)
    with closing(HostServer(host, context, data_dir, ConsoleOutput(as_json=args.json))) as server:
        server.output.set_muted(args.play)
        await server.open(listening)
        serving = asyncio.create_task(server.serve())
        attending = asyncio.create_task(_serve_terminal(args, server, data_dir))
        tasks = [serving, attending, asyncio.create_task(watch_network(server, listening))]
        if args.phones:
            tasks.append(asyncio.create_task(_serve_phones(args, server, data_dir)))
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            status = done.pop().result()
            if server.output.muted and not attending.done():  # let them read the game's end
                await attending
            return status or 0
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)


async def _serve_terminal(
    args: argparse.Namespace, server: HostServer, data_dir: Path
) -> int | None:
    """Serve the person at this terminal, and return once they leave with nobody else here."""
    state, output = server.host.state, server.output
    if args.play:
        status = await _play(args, server, data_dir)
        if server.host.finished or not any(
            g.present and not g.keeper for g in state.evening.guests
        ):
            return status
        output.set_muted(False)
        output.say("You have left, but the others are still here: tichu-join gets your seat back.")
        output.invite(state.evening, server.beacon().tag)
    if _at_a_terminal():
        output.say(console_commands.HELP)
        console_commands.listen(lambda line: _run_console_command(line, server))
    await asyncio.Event().wait()
    return None


async def _play(args: argparse.Namespace, server: HostServer, data_dir: Path) -> int:
    state = server.host.state
    arguments = _child_arguments(args, server, data_dir)
    if args.name:
        arguments.append(f"--name={args.name}")
    if args.plain:
        arguments.append("--plain")
    if args.lang:
        arguments.append(f"--lang={args.lang}")
    return await run_child_client(
        "tichu.client.join", arguments, data_dir, state.evening.code, state.setup.ticket
    )


async def _serve_phones(args: argparse.Namespace, server: HostServer, data_dir: Path) -> None:
    """Start the phone gateway, and again if it dies. The table can go on without it."""
    state = server.host.state
    arguments = [*_child_arguments(args, server, data_dir), f"--bind={args.bind}"]
    for _attempt in range(_GATEWAY_STARTS):
        await run_child_client(
            "tichu.client.ui.web",
            arguments,
            data_dir,
            state.evening.code,
            state.setup.ticket,
            tethered=True,
        )
    server.output.say("The page for phones has stopped. A guest can run tichu-join --phones.")
    await asyncio.Event().wait()


def _child_arguments(args: argparse.Namespace, server: HostServer, data_dir: Path) -> list[str]:
    address = "127.0.0.1" if args.bind == EVERYWHERE else args.bind
    return [f"--host={address}:{server.port}", f"--data-dir={data_dir}"]


def _run_console_command(line: str, server: HostServer) -> None:
    request = console_commands.parse_command(line, server.host.state.evening)
    if isinstance(request, str):
        server.output.say(request)
    else:
        server.host.presence.change_door(request)
        server.wakeup.ring()


def _at_a_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


if __name__ == "__main__":
    sys.exit(main())
