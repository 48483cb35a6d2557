"""This module opens ZIP archives of logs within limits, without unpacking them onto the disk."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from tichu.client.commands.paths import shown
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.text.language import _

MOST_FILES = 100_000
MOST_INDEX_BYTES = 16 << 20
MOST_GROWTH = 200  # real logs unpack to less than ten times their size
ANY_GROWTH_BYTES = 1 << 20

_ENCRYPTED = 1
_ENTRY = b"PK\1\2"  # how each file starts in the index
_DAMAGE = BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, NotImplementedError


class _LimitedFile(io.FileIO):
    """It refuses a huge index, which `ZipFile` would read in one piece and parse at length."""

    def read(self, size: int | None = -1, /) -> bytes:
        if (size or 0) > MOST_INDEX_BYTES or (data := super().read(size)).count(
            _ENTRY
        ) > MOST_FILES:
            raise _too_many(Path(str(self.name)))
        return data


@contextmanager
def open_archive(path: Path) -> Iterator[ZipFile]:
    """Open an archive. Raise `UserError` if it is damaged or beyond the limits."""
    with _damage_reported(path), _LimitedFile(path) as file, ZipFile(file) as archive:
        # `ZipFile` unpacks no more than a file declares, so these sizes cannot be understated.
        unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > max(ANY_GROWTH_BYTES, MOST_GROWTH * path.stat().st_size):
            sentence = _(
                "{path} would unpack to over {most} times its size, which logs never do: "
                "if you trust it, unpack it yourself."
            )
            raise UserError(sentence.format(path=shown(path), most=MOST_GROWTH))
        yield archive


def members_of(archive: ZipFile, path: Path) -> list[tuple[Path, ZipInfo]]:
    """Return the files but for hidden ones, sorted, each with a path that is only for show."""
    files = [member for member in archive.infolist() if not member.filename.endswith("/")]
    return [
        (Path(f"{path}/{member.filename}"), member)
        for member in sorted(files, key=lambda member: member.filename)
        if not member.filename.rpartition("/")[2].startswith(".")
    ]


@contextmanager
def open_member(archive: ZipFile, member: ZipInfo, path: Path) -> Iterator[io.BufferedReader]:
    # Python unpacks a block of the other methods whole, however large it turns out to be.
    if member.flag_bits & _ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        sentence = _("{path} is encrypted, or packed in an unusual way: unpack it yourself.")
        raise UserError(sentence.format(path=shown(path)))
    with _damage_reported(path), archive.open(member) as file:
        yield io.BufferedReader(file)  # type: ignore[arg-type]


@contextmanager
def _damage_reported(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        sentence = _("{path} is damaged: fetch or pack the ZIP archive again.")
        raise UserError(sentence.format(path=shown(path))) from None


def _too_many(path: Path) -> UserError:
    sentence = _("{path} lists over {most} files, or {size} MiB of names: split the archive.")
    size = MOST_INDEX_BYTES >> 20
    return UserError(sentence.format(path=shown(path), most=MOST_FILES, size=size))
