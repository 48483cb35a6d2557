"""This module finds the records on this laptop, and lets the user of a command pick one."""

import argparse
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from tichu.client.commands.paths import is_folder, shown
from tichu.protocol.audit.live import Audit
from tichu.protocol.game.facts import GameBegan
from tichu.protocol.game.record import MAGIC, SUFFIX, BadRecord, read_ends, read_record, records_dir
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.storage.data_path import default_data_dir, typed_path
from tichu.protocol.text.language import _
from tichu.protocol.wire.sanitize import clean_name, harmless

OFFERED = 9


def add_record_arguments(parser: argparse.ArgumentParser, metavar: str = "RECORD") -> None:
    """Add the arguments that `chosen_record` reads."""
    add = parser.add_argument
    explanation = _("without it, the latest are offered")
    add("record", nargs="?", type=typed_path, metavar=metavar, help=explanation)
    add("--data-dir", type=typed_path, metavar="DIR", help=_("where the records are kept"))


def chosen_record(args: argparse.Namespace, *, name_only: bool = False) -> Path:
    """Return the record that the arguments name, or else one of the latest.

    A record that is picked without asking is announced with its players and score. A command
    that prints those itself passes `name_only`, to have only the file's name announced.
    """
    given: Path | None = args.record
    if given and not is_folder(given):
        return given
    folder = given or args.data_dir or default_data_dir()
    return offer_latest(folder, shown if name_only else describe)


def latest_records(folder: Path) -> list[Path]:
    """Return the records in a data folder, or in a folder of records, latest first."""
    found = []
    folders = filter(is_folder, (records_dir(folder), folder))
    for path in (path for each in folders for path in each.glob(f"*{SUFFIX}")):
        with suppress(OSError):
            # The name starts with the minute in which the game began.
            found.append((path.name[: len("2000-01-01-0000")], path.stat().st_mtime, path))
    return [path for _minute, _written, path in sorted(found, reverse=True)]


def offer_latest(folder: Path, label: Callable[[Path], str]) -> Path:
    """Ask on standard error which game is meant. Without a terminal, take the latest."""
    paths = latest_records(folder)[:OFFERED]
    if not paths:
        sentence = _("There is no finished game in {folder}: play one, or give a record's path.")
        raise BadRecord("no_record", sentence.format(folder=shown(folder)))
    if len(paths) == 1 or not (sys.stdin and sys.stdin.isatty()):
        print(_("The latest game: {game}").format(game=label(paths[0])), file=sys.stderr)
        return paths[0]
    choices = {str(number): path for number, path in enumerate(paths, start=1)}
    for number, path in choices.items():
        print(f"  {number}  {describe(path)}", file=sys.stderr)
    prompt = _("Which game (1 to {count}, or Enter for the latest)? ").format(count=len(paths))
    while True:
        print(prompt, end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline(100).strip().rstrip(".") or "1"
        if answer in choices:
            return choices[answer]


def describe(path: Path) -> str:
    """Return a record's date, players and score on one line, without verifying them."""
    try:
        began, ended = read_ends(path)
    except BadRecord:
        return _("{file} (cannot be read)").format(file=harmless(path.name))
    ours, theirs = teams([clean_name(player.name) for player in began.players])
    return f"{began_at(began)}  {ours}  {ended.totals[0]} : {ended.totals[1]}  {theirs}"


def began_at(began: GameBegan) -> str:
    return f"{datetime.fromtimestamp(began.began, UTC).astimezone():%Y-%m-%d %H:%M}"


def teams(names: list[str]) -> tuple[str, str]:
    return " & ".join(names[0::2]), " & ".join(names[1::2])


def is_record(path: Path) -> bool:
    try:
        if not path.is_file():  # a pipe can be read only once
            return False
        with path.open("rb") as file:
            return file.read(len(MAGIC)) == MAGIC
    except OSError:
        return False  # the caller then reads it as a log, and reports the error


def verified_record(path: Path) -> Audit:
    """Return a record's audit, which holds every round. Raise `UserError` if a check fails."""
    audit = read_record(path)
    if audit.findings:
        raise UserError(_("This game fails its checks: tichu verify says what the host did."))
    return audit
