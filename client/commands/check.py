"""`tichu check` replays BrettspielWelt logs through the rules, and reports illegal moves."""

import argparse
import glob
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tichu.client.commands.paths import shown
from tichu.client.replay.log_files import LogSource, NoLog, logs_at
from tichu.client.text.logs import fault_words, oddity_words
from tichu.engine.bsw.reader import LoggedRound
from tichu.protocol.runtime.cli import example_lines, print_json
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.storage.data_path import typed_path
from tichu.protocol.text.language import _, current_language, ngettext


def examples() -> str:
    return example_lines(
        {"tichu check game.tch": "", "tichu check logs/ --json": "", "tichu check 2024.zip": ""},
        _("A score gives the team of seats 0 and 2 first."),
    )


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help=_("a log, a folder or ZIP archive of logs, or - for standard input"),
    )
    parser.add_argument("--json", action="store_true", help=_("one JSON object for each round"))


def run(args: argparse.Namespace) -> int:
    files = sum(1 for _source in _sources(args.files))
    progress_stream = sys.stderr if args.json else sys.stdout
    total: Counter[str] = Counter()
    for number, source in enumerate(_sources(args.files), start=1):
        counts = _check(source, as_json=args.json, every_round=files == 1)
        total += counts
        if files > 1 and counts["rounds"]:
            progress = f"[{number}/{files}] {shown(source.path)}: {_summary(counts)}"
            print(progress, file=progress_stream, flush=True)
    if not total["rounds"] and not total["unread"]:
        raise UserError(
            _(
                "There is no BrettspielWelt log in that folder or archive: give one with .tch "
                "files, or use tichu verify for .tichu records."
            )
        )
    if total["rounds"] and not args.json:
        print(_("In all: {summary}").format(summary=_summary(total)))
    return 1 if total["faulty"] or total["unread"] else 0


def _sources(arguments: list[str]) -> Iterator[LogSource]:
    for argument in arguments:
        # Windows' shells leave wildcards to the program.
        matches = sorted(glob.glob(argument)) if "*" in argument else []  # noqa: PTH207
        for path in map(typed_path, matches or [argument]):
            yield from logs_at(path)


def _check(source: LogSource, *, as_json: bool, every_round: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    try:
        for logged in source.rounds:
            counts.update(rounds=1, faulty=1 if logged.fault else 0, warnings=len(logged.oddities))
            if as_json:
                _print_as_json(source.path, logged)
            else:
                _print_for_people(source.path, logged, every_round)
    except UserError as failure:
        if source.must_be_log or counts or not isinstance(failure, NoLog):
            print(_error_message(source.path, failure), file=sys.stderr)
            counts.update(unread=1)
    return counts


def _error_message(path: Path, failure: UserError) -> str:
    # Imported here, because it loads the cryptography library, which is slow.
    from tichu.client.replay.saved_records import is_record

    if is_record(path):
        return _("{path} is a game's record, not a BrettspielWelt log: use tichu verify.").format(
            path=shown(path)
        )
    return str(failure)


def _print_as_json(path: Path, logged: LoggedRound) -> None:
    if fault := logged.fault:
        reason = fault_words(fault, logged)
        print_json(
            round=logged.number, error=fault.code, line=fault.line, reason=reason, file=str(path)
        )
    else:
        print_json(round=logged.number, score=logged.score, logged=logged.logged, file=str(path))
    for warning in _warnings(path, logged):
        print(warning, file=sys.stderr)


def _print_for_people(path: Path, logged: LoggedRound, every_round: bool) -> None:
    if logged.score and every_round:
        print(
            _("Round {round}: {ours} to {theirs}").format(
                round=f"{logged.number:>2}",
                ours=f"{logged.score[0]:>4}",
                theirs=f"{logged.score[1]:>4}",
            )
        )
    for warning in _warnings(path, logged):
        print(warning)
    if fault := logged.fault:
        print(f"{_place(path, logged, fault.line)}: {fault_words(fault, logged)}")


def _warnings(path: Path, logged: LoggedRound) -> Iterator[str]:
    for oddity, line in logged.oddities.items():
        yield _("{place}: warning: {text}").format(
            place=_place(path, logged, line), text=oddity_words(oddity, logged)
        )


def _place(path: Path, logged: LoggedRound, line: int) -> str:
    return _("{path}, round {round}, line {line}").format(
        path=shown(path), round=logged.number, line=line
    )


def _summary(counts: Counter[str]) -> str:
    rounds, warnings, unread = counts["rounds"], counts["warnings"], counts["unread"]
    parts = [
        ngettext("{count} round", "{count} rounds", rounds).format(count=_grouped(rounds)),
        _("{count} illegal or incomplete").format(count=counts["faulty"])
        if counts["faulty"]
        else _("no illegal move"),
    ]
    if warnings:
        counted = ngettext("{count} warning", "{count} warnings", warnings)
        parts.append(counted.format(count=_grouped(warnings)))
    if unread:
        counted = ngettext("{count} file not read", "{count} files not read", unread)
        parts.append(counted.format(count=_grouped(unread)))
    return ", ".join(parts) + "."


def _grouped(count: int) -> str:
    return f"{count:,}".replace(",", "." if current_language() == "de" else ",")
