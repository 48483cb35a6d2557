"""This module reads BrettspielWelt logs from disk, in whatever encoding they were saved."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path

from tichu.client.commands.paths import is_folder, shown
from tichu.engine.bsw.reader import LoggedRound, read_rounds
from tichu.protocol.runtime.errors import UserError

LONGEST_LINE = 10_000
STANDARD_INPUT = Path("-")


class NoLog(UserError):
    """The file can be read, but is not a BrettspielWelt log."""


def read_log(path: Path) -> Iterator[LoggedRound]:
    """Yield the file's rounds. Raise `UserError` if it cannot be read or holds none."""
    found = False
    try:
        with io.BufferedReader(io.FileIO(0 if path == STANDARD_INPUT else path)) as file:
            for logged in read_rounds(_lines(file, path)):
                found = True
                yield logged
    except OSError as error:
        raise UserError(
            f"Cannot read {shown(path)} ({error.strerror}): check the name and try again."
        ) from None
    if not found:
        raise NoLog(
            f"{shown(path)} is not a BrettspielWelt log: give a .tch file, "
            "in which each round starts with a line ---Gr.Tichukarten---."
        )


def files_in(folder: Path) -> Iterator[Path]:
    """Yield the files in a folder and its subfolders, sorted, leaving out hidden ones."""
    try:
        names = sorted(entry.name for entry in folder.iterdir() if not entry.name.startswith("."))
    except OSError:
        yield folder  # the caller then fails to read it, and reports the error
        return
    for name in names:
        entry = folder / name
        if is_folder(entry) and not entry.is_symlink():
            yield from files_in(entry)
        elif entry.is_file():
            yield entry


def _lines(file: "io.BufferedReader[io.FileIO]", path: Path) -> Iterator[str]:
    encoding = _encoding(file.peek(4))
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    with io.TextIOWrapper(file, encoding, errors) as text:
        while line := text.readline(LONGEST_LINE):
            if len(line) == LONGEST_LINE:
                raise NoLog(
                    f"{shown(path)} is not a BrettspielWelt log, for it has a line of over "
                    f"{LONGEST_LINE:,} characters: give a .tch file."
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
