"""This module reads BrettspielWelt logs from files and ZIP archives, in any encoding."""

import codecs
import io
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import NamedTuple

from tichu.client.commands.paths import is_folder, shown
from tichu.engine.bsw.reader import LoggedRound, read_rounds
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.text.language import _
from tichu.protocol.text.system_errors import system_words

LONGEST_LINE = 10_000
MOST_IDLE_LINES = 10_000  # from one round to the next, in an archive
STANDARD_INPUT = Path("-")

_ZIP_STARTS = b"PK\3\4", b"PK\5\6"


class NoLog(UserError):
    """The file can be read, but is not a BrettspielWelt log."""


class LogSource(NamedTuple):
    """A `LogSource` is a file, on disk or in an archive, that may be a log."""

    path: Path
    rounds: Iterator[LoggedRound]  # to be read before the next source is asked for
    must_be_log: bool  # false for the other files of a folder or an archive


def read_log(path: Path) -> Iterator[LoggedRound]:
    """Yield the rounds of one log. Raise `UserError` if it cannot be read or holds none.

    The path may be that of an archive with one log, or lead into one: `2024.zip/1.tch`.
    """
    archive = next(filter(_is_archive, (path, *path.parents)), None)
    try:
        if archive:
            yield from _read_one_of(archive, path)
        else:
            file = io.FileIO(0 if path == STANDARD_INPUT else path)
            yield from _read(io.BufferedReader(file), path)
    except OSError as error:
        raise UserError(
            _("Cannot read {path} ({reason}): check the name and try again.").format(
                path=shown(path), reason=system_words(error)
            )
        ) from None


def logs_at(path: Path) -> Iterator[LogSource]:
    """Yield the file itself, or the files of a folder or an archive."""
    if not is_folder(path):
        yield from _logs_in_file(path)
        return
    for file in _files_in(path):
        if _named_as_log(file):
            yield from _logs_in_file(file)
        elif not _is_archive(file):  # an office document is a ZIP archive too
            yield LogSource(file, read_log(file), must_be_log=False)


def _logs_in_file(path: Path) -> Iterator[LogSource]:
    if _is_archive(path):
        # Imported here, so that checking a plain log starts faster.
        from tichu.client.replay.log_archive import members_of, open_archive, open_member

        with suppress(UserError), open_archive(path) as archive:
            members = members_of(archive, path)
            for inside, member in members:
                rounds = _read(open_member(archive, member, inside), inside, MOST_IDLE_LINES)
                yield LogSource(inside, rounds, _named_as_log(inside))
            if members:
                return
    # If this is an archive that was refused or is empty, `read_log` says so.
    yield LogSource(path, read_log(path), must_be_log=True)


def _read_one_of(path: Path, wanted: Path) -> Iterator[LoggedRound]:
    from tichu.client.replay.log_archive import members_of, open_archive, open_member

    with open_archive(path) as archive:
        members = [each for each in members_of(archive, path) if wanted in (path, each[0])]
        logs = [each for each in members if each[0].suffix.lower() == ".tch"] or members
        if not logs:
            sentence = _("There is no log at {path}: see what the archive holds.")
            raise UserError(sentence.format(path=shown(wanted)))
        inside, member = logs[0]
        if len(logs) > 1:
            sentence = _("{path} holds {count} files: name one of them, as in {first}.")
            raise UserError(sentence.format(path=shown(path), count=len(logs), first=shown(inside)))
        yield from _read(open_member(archive, member, inside), inside, MOST_IDLE_LINES)


def _read(
    opened: AbstractContextManager[io.BufferedReader], path: Path, most_idle: int | None = None
) -> Iterator[LoggedRound]:
    found, idle = False, 0

    def counted(lines: Iterator[str]) -> Iterator[str]:
        nonlocal idle
        for line in lines:
            idle += 1
            if most_idle and idle > most_idle:  # a small archive can hold millions of empty lines
                raise NoLog(
                    _(
                        "{path} is not a BrettspielWelt log, for it has over {count} lines "
                        "without a round: give a .tch file."
                    ).format(path=shown(path), count=f"{most_idle:,}")
                )
            yield line

    with opened as file:
        if file.peek(4).startswith(_ZIP_STARTS):
            raise NoLog(
                _(
                    "{path} is a ZIP archive inside another, or in a pipe: save it as a file, and "
                    "give that."
                ).format(path=shown(path))
            )
        for logged in read_rounds(counted(_lines(file, path))):
            found, idle = True, 0
            yield logged
    if not found:
        raise NoLog(
            _(
                "{path} is not a BrettspielWelt log: give a .tch file, in which each round starts "
                "with a line ---Gr.Tichukarten---."
            ).format(path=shown(path))
        )


def _is_archive(path: Path) -> bool:
    try:
        if path == STANDARD_INPUT or not path.is_file():  # a pipe cannot be read twice
            return False
        with path.open("rb") as file:
            return file.read(4) in _ZIP_STARTS
    except OSError:  # the caller then reads it as a log, and reports the error
        return False


def _named_as_log(path: Path) -> bool:
    return path.suffix.lower() in (".tch", ".zip")


def _files_in(folder: Path) -> Iterator[Path]:
    """Yield the files in a folder and its subfolders, sorted, leaving out hidden ones."""
    try:
        names = sorted(entry.name for entry in folder.iterdir() if not entry.name.startswith("."))
    except OSError:
        yield folder  # the caller then fails to read it, and reports the error
        return
    for name in names:
        entry = folder / name
        if is_folder(entry) and not entry.is_symlink():
            yield from _files_in(entry)
        elif entry.is_file():
            yield entry


def _lines(file: io.BufferedReader, path: Path) -> Iterator[str]:
    encoding = _encoding(file.peek(4))
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    with io.TextIOWrapper(file, encoding, errors) as text:
        while line := text.readline(LONGEST_LINE):
            if len(line) == LONGEST_LINE:
                raise NoLog(
                    _(
                        "{path} is not a BrettspielWelt log, for it has a line of over {count} "
                        "characters: give a .tch file."
                    ).format(path=shown(path), count=f"{LONGEST_LINE:,}")
                )
            yield line if line.isascii() else _decoded(line)


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a byte order mark, UTF-16 is recognised by the zero byte in each Latin letter.
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) * 4 > len(start):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _decoded(line: str) -> str:
    """Decode a line as UTF-8, or else as Windows-1252.

    Each line is judged alone, because people join logs of different encodings into one file.
    """
    raw = line.encode("utf-8", "surrogateescape")
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")
