"""Where a laptop keeps its keys: a folder for the host, and one for each player."""

import contextlib
import hashlib
import json
import os
import re
import sys
import tempfile
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_data_path

from tichu.protocol.runtime.cli import typed_path
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.wire.crypto import Identity

FORMAT = 1
KEY_FILE = "keys.json"
LOCK_FILE = "lock"
MAX_KEY_FILE = 4096  # bytes


class Locked(UserError):
    """Another running program has the folder."""


def default_data_dir() -> Path:
    if chosen := os.environ.get("TICHU_DATA_DIR"):
        return typed_path(chosen)
    return user_data_path("tichu-lan", appauthor=False)


def host_dir(data_dir: Path) -> Path:
    return data_dir / "host"


def player_dir(data_dir: Path, name: str) -> Path:
    """The hash tells names apart on any file system; the letters before it are for people."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    folded = " ".join(folded.split())
    letters = re.sub("[^a-z0-9]", "", folded)[:16] or "player"
    mark = hashlib.sha256(folded.encode(errors="surrogatepass")).hexdigest()[:12]
    return data_dir / "players" / f"{letters}-{mark}"


def player_dirs(data_dir: Path) -> list[Path]:
    """The folders of all who have played from here."""
    return sorted(path.parent for path in data_dir.glob(f"players/*/{KEY_FILE}"))


def load_identity(folder: Path) -> Identity:
    """The folder's keys, made on first use."""
    path = folder / KEY_FILE
    with _usable(folder):
        if not path.exists():
            _create(path, Identity.new(os.urandom))
        with path.open("rb") as file:
            identity = _parse(path, file.read(MAX_KEY_FILE))
    # A copy from a backup or a USB stick may have lost its mode, and some disks have none.
    with contextlib.suppress(OSError):
        path.chmod(0o600)
    return identity


@contextlib.contextmanager
def lock(folder: Path) -> Iterator[None]:
    """Have the folder to ourselves. The system lets go of it however the process ends."""
    with _usable(folder):
        descriptor = os.open(folder / LOCK_FILE, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        with _usable(folder):
            _take(descriptor, folder)
        yield
    finally:
        os.close(descriptor)


def _take(descriptor: int, folder: Path) -> None:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise Locked(
            f"Another Tichu program is using {folder}: close it, or choose another --data-dir."
        ) from None


@contextlib.contextmanager
def _usable(folder: Path) -> Iterator[None]:
    """Make the folder, private, and put the disk's complaints about it into words."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with contextlib.suppress(OSError):
            folder.chmod(0o700)
        yield
    except OSError as error:
        raise UserError(
            f"Cannot use the folder {folder} ({error.strerror}): "
            "mend that, or choose another --data-dir."
        ) from None


def _create(path: Path, identity: Identity) -> None:
    fields = {
        "format": FORMAT,
        "signing_secret": identity.signing_secret.hex(),
        "curve_secret": identity.curve_secret.hex(),
    }
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".keys-")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w", encoding="ascii") as file:
            print(json.dumps(fields, indent=2), file=file, flush=True)
            os.fsync(descriptor)
        try:
            # Unlike a rename, a link never replaces keys that another process has just made.
            os.link(draft, path)
        except OSError:
            if not path.exists():  # a disk without links
                draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _parse(path: Path, data: bytes) -> Identity:
    with contextlib.suppress(ValueError, TypeError, KeyError, RecursionError):
        fields = json.loads(data)
        if fields["format"] > FORMAT:
            raise UserError(f"{path} is from a newer release of Tichu: update this one to use it.")
        secrets = [bytes.fromhex(fields[name]) for name in ("signing_secret", "curve_secret")]
        if fields["format"] == FORMAT and all(len(secret) == 32 for secret in secrets):
            return Identity(*secrets)
    raise UserError(
        f"{path} is damaged: restore it from a backup, or move it away to get new keys."
    )
