"""This module is the `tichu-join` command, which joins a table and starts a front end."""

import argparse
import asyncio
import atexit
import getpass
import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import AsyncExitStack, ExitStack, closing, suppress
from importlib import import_module
from pathlib import Path

from tichu.client.commands.prompts import ask
from tichu.client.joining.find_and_pair import parse_address
from tichu.client.joining.flow import Directions, arrive, shut_out
from tichu.client.session.session import Session
from tichu.client.settings import THEMES, Settings
from tichu.client.text.choose_language import add_language_flag, adopt_language
from tichu.client.text.language import _
from tichu.client.ui.plain import add_plain_flag, has_screen
from tichu.engine.bots import LEVELS
from tichu.protocol.runtime import zmq_asyncio
from tichu.protocol.runtime.child_process import CODE_VARIABLE, TETHER_VARIABLE, TICKET_VARIABLE
from tichu.protocol.runtime.cli import end_in_order_when_killed, new_parser, run_command
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.runtime.failure_log import log_to
from tichu.protocol.runtime.qr_code import require_extra
from tichu.protocol.storage.data_dir import (
    Locked,
    default_data_dir,
    load_identity,
    lock,
    player_dir,
    typed_path,
)
from tichu.protocol.storage.journal import Journal
from tichu.protocol.wire.sanitize import clean_name

_EXAMPLES = """\
  tichu-join                          find the table, and be asked for its code
  tichu-join maple otter --name Mira
  tichu-join --host 192.168.1.20      where the network hides the host
  tichu-join --watch                  look on"""


def main(argv: Sequence[str] | None = None) -> int:
    args = _parse(argv)
    return run_command(lambda: _run(args))


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = new_parser("tichu-join", "Sit down at a Tichu table on this network.", _EXAMPLES)
    add = parser.add_argument
    add("code", nargs="*", metavar="CODE", help="the words on the host's screen; needed only once")
    add("--host", type=parse_address, metavar="ADDR[:PORT]", help="go there, without discovery")
    add("--name", type=_name, help="your name at the table; another name is another player")
    add("--watch", action="store_true", help="look on, and see no hand")
    add("--phones", action="store_true", help="let phones join through this laptop, by a QR code")
    add_plain_flag(parser)
    add_language_flag(parser)
    add("--theme", choices=THEMES, help="the colours; remembered, and in the menu too")
    add("--ascii", action=argparse.BooleanOptionalAction, help="draw with ASCII only; remembered")
    kept = "where keys, the journal and records are kept"
    add("--data-dir", type=typed_path, metavar="DIR", help=kept)
    add("--auto", nargs="?", const="normal", metavar="LEVEL", help="let a bot play one game")
    add("--json", action="store_true", help="with --auto, print one JSON object a line")
    args = parser.parse_intermixed_args(argv)
    if args.auto and args.auto not in LEVELS:
        if args.code:
            parser.error(f"argument --auto: choose from {', '.join(LEVELS)}")
        args.code, args.auto = [args.auto], "normal"  # as in `--auto maple-otter`
    if args.json and not args.auto:
        parser.error("--json goes with --auto")
    return args


def _name(text: str) -> str:
    if name := clean_name(text):
        return name
    raise argparse.ArgumentTypeError("give a name with something visible in it")


def _run(args: argparse.Namespace) -> int:
    data_dir = args.data_dir or default_data_dir()
    log_to(data_dir)
    settings = Settings.load(data_dir)
    adopt_language(settings, args.lang)
    if args.phones:
        require_extra()
    if args.theme or args.ascii is not None:
        settings.theme = args.theme or settings.theme
        settings.ascii = settings.ascii if args.ascii is None else args.ascii
        settings.save()
    name = args.name or ("Auto" if args.auto else settings.name or _ask_name())
    folder = player_dir(data_dir, name)
    with ExitStack() as stack:
        try:
            stack.enter_context(lock(folder))
        except Locked:
            sentence = _("{name} is already playing on this laptop: close that, or use --name.")
            raise UserError(sentence.format(name=name)) from None
        if not args.auto and name != settings.name:
            settings.name = name
            settings.save()
        journal = stack.enter_context(closing(Journal(folder)))
        ticket = os.environ.get(TICKET_VARIABLE, "")
        session = Session(
            load_identity(folder), name, journal, os.urandom, watching=args.watch, ticket=ticket
        )
        end_in_order_when_killed()
        context = stack.enter_context(zmq_asyncio.new_context())
        return zmq_asyncio.run(_join(args, session, context, data_dir, settings))


async def _join(
    args: argparse.Namespace,
    session: Session,
    context: zmq_asyncio.Context,
    data_dir: Path,
    settings: Settings,
) -> int:
    unfinished = session.game.id if session.game and not session.game.over else None
    code = " ".join(args.code) or os.environ.get(CODE_VARIABLE) or None
    directions = Directions(args.host, code, may_ask=not args.auto)
    if tether := os.environ.get(TETHER_VARIABLE):
        _leave_with_the_host(int(tether))
    if not (args.auto or args.plain) and has_screen():
        # Load the screens whenever joining waits, for the host or for the code to be typed.
        threading.Thread(target=import_module, args=["tichu.client.ui.terminal.app"]).start()
    async with (
        arrive(session, context, data_dir, directions) as connection,
        AsyncExitStack() as extras,
    ):
        if args.phones:
            from tichu.client.ui.web.startup import serve_phones

            await extras.enter_async_context(serve_phones(connection, context))
        if args.auto:
            from tichu.client.session.auto_play import run_auto

            return await run_auto(connection, args.auto, args.json, unfinished)
        if args.plain or not has_screen():
            from tichu.client.ui.plain.run import run_plain

            await run_plain(connection, settings)
        else:
            from tichu.client.ui.terminal.app import run_screen

            await run_screen(connection, settings)
    if session.shut_out:
        raise shut_out(session.shut_out)
    return 0


def _leave_with_the_host(tether: int) -> None:
    """Exit when the host that started us dies, since the shell then has the terminal back."""
    loop = asyncio.get_running_loop()

    def leave() -> None:
        loop.remove_reader(tether)
        # Only once the screen is gone can this be read. Like all from the host, it is in English.
        atexit.register(print, "The host has stopped: start it again to go on.", file=sys.stderr)
        signal.raise_signal(signal.SIGTERM)

    loop.add_reader(tether, leave)


def _ask_name() -> str:
    suggestion = ""
    with suppress(OSError, KeyError, ImportError):
        suggestion = clean_name(getpass.getuser().capitalize())
    prompt = _("Your name [{name}]: ").format(name=suggestion) if suggestion else _("Your name: ")
    while not (name := clean_name(ask(prompt)) or suggestion):
        pass
    return name


if __name__ == "__main__":
    sys.exit(main())
