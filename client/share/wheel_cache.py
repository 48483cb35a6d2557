"""The folder that holds what was gathered, and the list that says which wheel is for whom."""

import contextlib
import hashlib
import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from tichu.protocol.runtime.errors import UserError

FORMAT = 1
INSTALLER_ENDINGS = (
    *(".exe", ".msi", ".msix", ".pkg", ".dmg", ".deb", ".rpm", ".sh"),
    *(".zip", ".tgz", ".tar.gz", ".tar.xz", ".tar.zst"),
)

_WHEEL_NAME = re.compile(r"\w[\w.+!-]*\.whl", re.ASCII)


@dataclass(slots=True)
class Stock:
    requirements: list[str] = field(default_factory=list)  # of the release that gathered it
    targets: dict[str, list[str]] = field(default_factory=dict)  # the wheels that each needs
    hashes: dict[str, str] = field(default_factory=dict)  # each wheel's SHA-256


class Damaged(UserError):
    """The list cannot be read, and gathering again will replace it."""


class WheelCache:
    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "share"
        self.wheels = self.folder / "wheels"
        self.pythons = self.folder / "python"
        self._list = self.folder / "gathered.json"

    def read(self) -> Stock:
        if not self._list.exists():
            return Stock()
        with contextlib.suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
            fields = json.loads(self._list.read_bytes())
            if fields["format"] > FORMAT:
                raise UserError(f"{self._list} is from a newer release: update this one to use it.")
            stock = Stock(fields["requirements"], fields["targets"], fields["hashes"])
            listed = {name for names in stock.targets.values() for name in names}
            # A name with a folder in it could have any file on this laptop served.
            if listed == stock.hashes.keys() and all(map(_WHEEL_NAME.fullmatch, listed)):
                return stock
        raise Damaged(f"{self._list} is damaged: run tichu share --gather while online.")

    def write(self, stock: Stock) -> None:
        """Also clears away the wheels that no target needs any more."""
        needed = {name for names in stock.targets.values() for name in names}
        stock.hashes = {name: stock.hashes[name] for name in sorted(needed)}
        draft = self._list.with_suffix(".new")
        draft.write_text(json.dumps({"format": FORMAT, **asdict(stock)}, indent=1), "ascii")
        draft.replace(self._list)
        for wheel in self.wheels.glob("*.whl"):
            if wheel.name not in needed:
                wheel.unlink()

    def spoilt(self, stock: Stock) -> set[str]:
        """The wheels that are missing, or have changed since they were gathered."""
        paths = {name: self.wheels / name for name in stock.hashes}
        return {
            name
            for name, path in paths.items()
            if not path.is_file() or sha256_of(path) != stock.hashes[name]
        }

    def installers(self) -> list[Path]:
        """What the user has put here for guests without Python. A link could lead anywhere."""
        return sorted(
            path
            for path in self.pythons.glob("[!.]*")
            if path.name.lower().endswith(INSTALLER_ENDINGS)
            and path.is_file()
            and not path.is_symlink()
        )


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
