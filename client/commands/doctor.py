"""This module is `tichu doctor`, which checks why a guest cannot join and points to the log."""

import argparse
import asyncio
import shutil

from tichu.client.joining.diagnose import CheckStatus, Examination
from tichu.client.joining.find_and_pair import parse_address
from tichu.protocol.runtime.cli import example_lines, print_json
from tichu.protocol.runtime.network_advice import as_list
from tichu.protocol.storage.data_path import default_data_dir, typed_path
from tichu.protocol.text.columns import padded
from tichu.protocol.text.language import _
from tichu.protocol.wire.sanitize import cells, harmless


def examples() -> str:
    return example_lines(
        {
            "tichu doctor": _("look for hosts, and try each one"),
            "tichu doctor --host 192.168.1.20": _("try the address that the host shows"),
        },
        _("Run it on the laptop that cannot join, while the host is running. It needs no code."),
    )


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", type=parse_address, metavar="ADDR[:PORT]", help=_("try this host"))
    add("--data-dir", type=typed_path, metavar="DIR", help=_("where your keys are kept"))
    add("--json", action="store_true", help=_("one JSON object a line"))


def run(args: argparse.Namespace) -> int:
    examination = Examination(_print_object if args.json else _print_row)
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        joinable = runner.run(examination.run(args.host, args.data_dir or default_data_dir()))
    if args.json:
        print_json(ok=joinable, advice=examination.advice)
    else:
        print()
        print(_("This laptop can join.") if joinable else _("This laptop cannot join yet."))
        if examination.advice:
            print(as_list(examination.advice, shutil.get_terminal_size().columns))
    return 0 if joinable else 1


def _print_row(check: str, status: CheckStatus, seen: str) -> None:
    statuses = {
        CheckStatus.OK: _("ok"),
        CheckStatus.NOTE: _("note"),
        CheckStatus.PROBLEM: _("problem"),
    }
    checks = {
        "versions": _("versions"),
        "encryption": _("encryption"),
        "data": _("data"),
        "log": _("log file"),
        "network": _("network"),
        "discovery": _("discovery"),
        "address": _("address"),
        "pairing": _("pairing"),
        "game": _("game"),
    }
    width = max(map(cells, checks.values())) + 1
    print(padded(statuses[status], 8), padded(checks[check], width), harmless(seen), flush=True)


def _print_object(check: str, status: CheckStatus, seen: str) -> None:
    print_json(check=check, status=status, seen=seen)
