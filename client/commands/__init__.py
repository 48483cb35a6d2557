"""This package is the `tichu` command, with one module for each subcommand.

Such a module has `EXAMPLES`, `configure(parser)` and `run(args) -> int`. Only the one that is
asked for gets imported, so no subcommand slows the start of another. One whose help is translated
imports `adopt_language_early`, which is then called first.
"""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from tichu.client.ui.plain import at_a_terminal
from tichu.protocol.runtime.cli import new_parser, run_command

COMMANDS = {
    "games": "list the saved games, or put one away",
    "learn": "learn Tichu in about ten minutes",
    "plays": "what a hand may do on its turn",
    "check": "replay BrettspielWelt logs through the rules",
    "verify": "check a finished game's signatures, deals and moves",
    "export": "print a finished game as a BrettspielWelt log",
    "replay": "step through a record or a log",
    "review": "find the decisions that cost most",
    "stats": "tonight's standings, and those of all time",
    "arena": "measure one bot against another",
    "doctor": "find out why a guest cannot join",
    "share": "hand the program to a laptop that lacks it",
}
EXAMPLES = """\
  tichu                 at a terminal: play, join, learn, or go on with a game
  tichu learn
  tichu plays "5 5 6 Phoenix"
  tichu verify --help
To play, one of you runs tichu-host and the others tichu-join."""


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    return run_command(lambda: _dispatch(arguments))


def _dispatch(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in COMMANDS:
        overview = _overview()
        args = overview.parse_args(arguments)
        if at_a_terminal():
            from tichu.client.start_screen import run_start_screen

            return run_start_screen(args)
        overview.print_help()
        return 2
    name = arguments[0]
    module = import_module(f"{__name__}.{name}")
    if adopt_language_early := getattr(module, "adopt_language_early", None):
        adopt_language_early(arguments[1:])
    summary = COMMANDS[name]
    parser = new_parser(f"tichu {name}", f"{summary[0].upper()}{summary[1:]}.", module.EXAMPLES)
    module.configure(parser)
    status: int = module.run(parser.parse_args(arguments[1:]))
    return status


def _overview() -> argparse.ArgumentParser:
    parser = new_parser("tichu", "Tichu's start screen, and the tools around a game.", EXAMPLES)
    add = parser.add_argument_group("the start screen").add_argument
    add("--plain", action="store_true", help="lines of text, for screen readers")
    add("--lang", choices=("en", "de", "ko", "auto"), help="the language; it is remembered")
    add("--bind", metavar="ADDR", help="host and look for tables only there")
    kept = "where keys, games and records are kept"
    add("--data-dir", type=lambda text: Path(text).expanduser(), metavar="DIR", help=kept)
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
