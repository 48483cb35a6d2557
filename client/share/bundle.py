"""All that a guest is handed, and the line that fetches and checks it."""

import hashlib
import shutil
from pathlib import Path
from pprint import pformat

from tichu.client.share.wheel import own_wheel, requirements
from tichu.client.share.wheel_cache import WheelCache
from tichu.protocol.runtime.errors import UserError

SCRIPT_PATH = "/i"  # short, since it is typed
HASH_DIGITS = 24
STICK_FOLDER = "tichu-install"

_README = """\
To install Tichu, open a terminal in this folder and run:

  python3 install.py      (on Windows: py install.py)

It needs Python 3.11 or newer, and no internet. If there is a folder "python" here, it holds an
installer for Python itself.
"""


class Bundle:
    def __init__(self, shelf: WheelCache) -> None:
        stock = shelf.read()
        if not stock.targets:
            raise UserError(
                "Nothing has been gathered yet: run tichu share --gather while online "
                "(a phone's hotspot will do), or play on the laptops that have Tichu."
            )
        self.warnings: list[str] = []
        spoilt = shelf.spoilt(stock)
        whole = {name: each for name, each in stock.targets.items() if spoilt.isdisjoint(each)}
        if spoilt:
            damage = f"{min(spoilt)} is missing or damaged: run tichu share --gather while online."
            if not whole:
                raise UserError(damage)
            self.warnings.append(damage)
        if stock.requirements != requirements():
            self.warnings.append(
                "The files were gathered for another release, and may not fit this one: "
                "run tichu share --gather when you are next online."
            )
        own_name, own = own_wheel()
        gathered = sorted({name for each in whole.values() for name in each})
        self.targets = {name: [own_name, *each] for name, each in whole.items()}
        self.installers = shelf.installers()
        self.files: dict[str, bytes | Path] = {
            f"wheels/{own_name}": own,
            **{f"wheels/{name}": shelf.wheels / name for name in gathered},
            **{f"python/{path.name}": path for path in self.installers},
        }
        self._hashes = {name: stock.hashes[name] for name in gathered}
        self._hashes[own_name] = hashlib.sha256(own).hexdigest()
        self._installer = Path(__file__).with_name("installer.py").read_text(encoding="utf-8")

    def script(self, url: str | None) -> bytes:
        """The installer with every wheel's hash in it, so that its own hash covers them all."""
        call = f"main(\n{url!r},\n{pformat(self.targets)},\n{pformat(self._hashes)},\n)"
        return f"{self._installer}\n\n{call}\n".encode()

    def line(self, url: str) -> str:
        """What the guest types. Its quoting suits sh, zsh, fish, cmd.exe and PowerShell alike."""
        digits = hashlib.sha256(self.script(url)).hexdigest()[:HASH_DIGITS]
        return (
            'python3 -c "import urllib.request as u,hashlib as h;'
            f"s=u.urlopen('{url}{SCRIPT_PATH}').read();"
            f"exec(s) if h.sha256(s).hexdigest()[:{HASH_DIGITS}]=='{digits}' "
            "else exit('Wrong hash: check the line')\""
        )

    def write(self, stick: Path) -> Path:
        """Returns the folder that it made there."""
        folder = stick / STICK_FOLDER
        files = self.files | {"install.py": self.script(None), "README.txt": _README.encode()}
        for name, content in files.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, bytes):
                path.write_bytes(content)
            else:
                shutil.copyfile(content, path)
        return folder
