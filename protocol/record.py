"""The record of a finished game: its chain in one file, which anyone can check offline."""

import os
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from tichu.protocol.audit import Audit
from tichu.protocol.chain import Entry
from tichu.protocol.failure import Failure
from tichu.protocol.findings import Caught
from tichu.protocol.game import Game

MAGIC = b"TICHU RECORD\n"
FORMAT = 1
SUFFIX = ".tichu"
MAX_BYTES = 64 * 1024 * 1024


class BadRecord(Failure):
    """The file cannot even be read as a chain. `code` says why, for programs."""

    def __init__(self, code: str, sentence: str) -> None:
        super().__init__(sentence)
        self.code = code


def records_dir(data_dir: Path) -> Path:
    return data_dir / "records"


def pack(entries: Sequence[Entry]) -> bytes:
    """Private parts are left out: each opening holds those of its round.

    Not compressed, since a compressed stream has bits that can change unnoticed.
    """
    fields = (field for entry in entries for field in (entry.body, entry.seal))
    return MAGIC + FORMAT.to_bytes(2) + b"".join(len(f).to_bytes(4) + f for f in fields)


def save_record(data_dir: Path, game: Game) -> Path:
    began = datetime.fromtimestamp(game.began.began, UTC).astimezone()
    path = records_dir(data_dir) / f"{began:%Y-%m-%d-%H%M}-{game.id.hex()[:12]}{SUFFIX}"
    data = pack(game.entries)
    draft = path.with_suffix(f".{os.getpid()}.new")
    try:
        if path.exists() and path.read_bytes() != data:  # another telling of this game: keep both
            path = path.with_stem(f"{path.stem}-{game.head.hex()[:8]}")
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise Failure(
            f"Cannot write the record {path} ({error.strerror}), but the journal keeps the game: "
            "free some disk space, then start again."
        ) from None
    return path.absolute()


def read_record(path: Path) -> Audit:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        sentence = f"Cannot read {path} ({error.strerror}): check the path."
        raise BadRecord("unreadable", sentence) from None
    return audit_record(data)


def audit_record(data: bytes) -> Audit:
    """Raises BadRecord, or returns an audit whose findings say whether the game holds."""
    _check_header(data)
    entries = _entries(data)
    try:
        audit = Audit(next(entries))
    except StopIteration:
        raise _cut_short() from None
    except Caught as caught:
        sentence = "The record's first entry is damaged or forged: ask another player for theirs."
        raise BadRecord(caught.fault.value, sentence) from None
    for entry in entries:
        if audit.append(entry) is None:
            return audit
    if not audit.game.over:
        raise _cut_short()
    return audit


def _check_header(data: bytes) -> None:
    if len(data) < len(MAGIC) + 2 and data and MAGIC.startswith(data[: len(MAGIC)]):
        raise _cut_short()
    version = int.from_bytes(data[len(MAGIC) : len(MAGIC) + 2])
    if not data.startswith(MAGIC) or not version:
        raise BadRecord("not_a_record", f"This is no Tichu record: give a {SUFFIX} file.")
    if version > FORMAT:
        raise BadRecord("too_new", "The record is from a newer release: upgrade Tichu to read it.")
    if len(data) > MAX_BYTES:
        sentence = f"No record is larger than {MAX_BYTES >> 20} MiB: check the path."
        raise BadRecord("too_large", sentence)


def _entries(data: bytes) -> Iterator[Entry]:
    at = len(MAGIC) + 2
    while at < len(data):
        body, at = _field(data, at)
        seal, at = _field(data, at)
        yield Entry(body, seal)


def _field(data: bytes, at: int) -> tuple[bytes, int]:
    end = at + 4 + int.from_bytes(data[at : at + 4])
    if end > len(data):
        raise _cut_short()
    return data[at + 4 : end], end


def _cut_short() -> BadRecord:
    sentence = "The record stops before the game's end: ask another player for their copy."
    return BadRecord("cut_short", sentence)
