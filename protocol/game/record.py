"""This module writes and reads records: files that each hold the chain of a finished game.

Anyone can audit a record offline. docs/protocol.md gives the format.
"""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain, islice
from pathlib import Path

from tichu.protocol.audit.faults import AuditFault, HostFault
from tichu.protocol.audit.live import Audit
from tichu.protocol.game.chain import BODIES, Entry, next_head, seal_text
from tichu.protocol.game.facts import GameBegan, GameEnded, HostChanged
from tichu.protocol.game.state import MOST_ENTRIES, Game
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.text.language import _
from tichu.protocol.text.system_errors import system_words
from tichu.protocol.wire.codec import MAX_BYTES as MAX_BODY
from tichu.protocol.wire.codec import Malformed
from tichu.protocol.wire.crypto import signed_by
from tichu.protocol.wire.sanitize import harmless

MAGIC = b"TICHU RECORD\n"
FORMAT = 1
SUFFIX = ".tichu"
MAX_BYTES = 64 * 1024 * 1024
_HEADER_BYTES = len(MAGIC) + 2


def _reason(code: str) -> str:
    return {
        "not_a_record": _("This is no Tichu record: give a {suffix} file.").format(suffix=SUFFIX),
        "too_new": _("The record is from a newer release: upgrade Tichu to read it."),
        "too_large": _("No record is larger than {size} MiB: check the path.").format(
            size=MAX_BYTES >> 20
        ),
        "cut_short": _(
            "The record stops before the game's end: ask another player for their copy."
        ),
        "damaged": _("The record is not as its host signed it: ask another player for their copy."),
    }[code]


class BadRecord(UserError):
    """`BadRecord` means that a file is not a whole game as its host signed it.

    `code` gives the reason in a form that programs can read.
    """

    def __init__(self, code: str, sentence: str = "") -> None:
        super().__init__(sentence or _reason(code))
        self.code = code


def records_dir(data_dir: Path) -> Path:
    return data_dir / "records"


def pack(entries: Iterable[Entry]) -> bytes:
    """Return the bytes of a record.

    Private parts are left out, since each round's opening repeats them. The file is not compressed,
    because some bits of a compressed stream can change without changing its content.
    """
    fields = (field for entry in entries for field in (entry.body, entry.seal))
    return MAGIC + FORMAT.to_bytes(2) + b"".join(len(f).to_bytes(4) + f for f in fields)


def unpack(data: bytes) -> Iterator[Entry]:
    """Yield a record's entries without auditing them. Raise BadRecord at an incomplete one."""
    _check_header(data)
    at = _HEADER_BYTES
    while at < len(data):
        body, at = _read_field(data, at)
        seal, at = _read_field(data, at)
        yield Entry(body, seal)


def save_record(data_dir: Path, game: Game) -> Path:
    began = datetime.fromtimestamp(game.began.began, UTC).astimezone()
    path = records_dir(data_dir) / f"{began:%Y-%m-%d-%H%M}-{game.id.hex()[:12]}{SUFFIX}"
    data = pack(game.entries)
    try:
        # A different record of the same game may be evidence against the host, so keep both.
        if path.exists() and path.read_bytes() != data:
            path = path.with_stem(f"{path.stem}-{game.head.hex()[:8]}")
        _write_atomically(path, data)
    except OSError as error:
        raise UserError(
            _(
                "Cannot write the record {path} ({reason}), but the journal keeps the game: free "
                "some disk space, then start again."
            ).format(path=path, reason=system_words(error))
        ) from None
    return path.absolute()


def _write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}.new")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        # A host and its own player save the same record at once, and Windows cannot replace a
        # file that is open. That is no failure if the other has written the same bytes.
        if not (path.is_file() and path.read_bytes() == data):
            raise


def read_record(path: Path) -> Audit:
    return audit_record(read_bytes(path))


def read_ends(path: Path) -> tuple[GameBegan, GameEnded]:
    """Return a record's first and last facts without an audit, which is enough to list games."""
    entries = unpack(read_bytes(path))
    with suppress(StopIteration, Malformed, IndexError):
        began = BODIES.decode(next(entries).body).fact
        ended = BODIES.decode(deque(entries, maxlen=1)[0].body).fact
        if isinstance(began, GameBegan) and isinstance(ended, GameEnded):
            return began, ended
    raise BadRecord("damaged")


def audit_record(data: bytes) -> Audit:
    """Audit a record, or raise BadRecord if the file itself is damaged.

    Every finding in the result lies in entries that the host signed, so it is the host's fault.
    """
    entries = unpack(data)
    try:
        audit = Audit(next(entries))
    except StopIteration:
        raise BadRecord("cut_short") from None
    except AuditFault as error:
        raise BadRecord("too_new" if error.fault is HostFault.TOO_NEW else "damaged") from None
    for entry in entries:
        if audit.append(entry) is None:
            if not _next_seal_is_valid(audit.game, chain([entry], entries)):
                raise BadRecord("damaged")
            if any(finding.fault is HostFault.TOO_NEW for finding in audit.findings):
                raise BadRecord("too_new")
            return audit
    if not audit.game.over:
        raise BadRecord("cut_short")
    return audit


def _next_seal_is_valid(game: Game, rest: Iterable[Entry]) -> bool:
    """Return whether the host signed what follows. If not, the file is at fault, not the host."""
    head, host = game.head, game.host
    for entry in islice(rest, MOST_ENTRIES):  # every deal ends in a seal within this many
        head = next_head(head, entry.body)
        if entry.seal:
            with suppress(Malformed):
                fact = BODIES.decode(entry.body).fact
                host = fact.host if isinstance(fact, HostChanged) else host
            return signed_by(host, entry.seal, seal_text(head))
    return False


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            header = file.read(_HEADER_BYTES)
            _check_header(header)
            if os.fstat(file.fileno()).st_size > MAX_BYTES:
                raise BadRecord("too_large")
            return header + file.read(MAX_BYTES)  # bounded, since a pipe reports no size
    except OSError as error:
        sentence = _("Cannot read {path} ({reason}): check the path.").format(
            path=harmless(str(path)), reason=system_words(error)
        )
        raise BadRecord("unreadable", sentence) from None


def _check_header(data: bytes) -> None:
    if len(data) < _HEADER_BYTES and data and MAGIC.startswith(data[: len(MAGIC)]):
        raise BadRecord("cut_short")
    version = int.from_bytes(data[len(MAGIC) : _HEADER_BYTES])
    if not data.startswith(MAGIC) or not version:
        raise BadRecord("not_a_record")
    if version > FORMAT:
        raise BadRecord("too_new")
    if len(data) > MAX_BYTES:
        raise BadRecord("too_large")


def _read_field(data: bytes, at: int) -> tuple[bytes, int]:
    length = int.from_bytes(data[at : at + 4])
    if length > MAX_BODY:
        raise BadRecord("damaged")
    end = at + 4 + length
    if end > len(data):
        raise BadRecord("cut_short")
    return data[at + 4 : end], end
