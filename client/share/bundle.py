"""This module assembles the files that a guest installs from, and the command that they type."""

import ast
import hashlib
import shutil
from pathlib import Path
from pprint import pformat

from tichu.client.share.wheel import own_wheel, requirements
from tichu.client.share.wheel_cache import WheelCache
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.text.catalogue import catalogue
from tichu.protocol.text.columns import wrap_cells
from tichu.protocol.text.language import ENGLISH, LANGUAGES, _, using_language

SCRIPT_PATH = "/i"  # short, since the guest types it
HASH_DIGITS = 24
STICK_FOLDER = "tichu-install"


class Bundle:
    """A `Bundle` holds all that a guest may download: wheels, the install script and Pythons.

    A platform with a damaged wheel is left out, with a warning, so the others can still install.
    """

    def __init__(self, cache: WheelCache) -> None:
        manifest = cache.read()
        if not manifest.targets:
            raise UserError(
                _(
                    "Nothing has been gathered yet: run tichu share --gather while online (a "
                    "phone's hotspot will do), or play on the laptops that have Tichu."
                )
            )
        self.warnings: list[str] = []
        damaged = cache.damaged_wheels(manifest)
        intact = {name: each for name, each in manifest.targets.items() if damaged.isdisjoint(each)}
        if damaged:
            damage = _(
                "{name} is missing or damaged: run tichu share --gather while online."
            ).format(name=min(damaged))
            if not intact:
                raise UserError(damage)
            self.warnings.append(damage)
        if manifest.requirements != requirements():
            self.warnings.append(
                _(
                    "The files were gathered for another release, and may not fit this one: run "
                    "tichu share --gather when you are next online."
                )
            )
        own_name, own = own_wheel()
        gathered = sorted({name for each in intact.values() for name in each})
        self.targets = {name: [own_name, *each] for name, each in intact.items()}
        self.installers = cache.installers()
        self.files: dict[str, bytes | Path] = {
            f"wheels/{own_name}": own,
            **{f"wheels/{name}": cache.wheels / name for name in gathered},
            **{f"python/{path.name}": path for path in self.installers},
        }
        self._hashes = {name: manifest.hashes[name] for name in gathered}
        self._hashes[own_name] = hashlib.sha256(own).hexdigest()
        self._installer = Path(__file__).with_name("installer.py").read_text(encoding="utf-8")

    def script(self, url: str | None) -> bytes:
        """Return the install script. It lists each wheel's hash, so its own covers them all."""
        call = f"main(\n{url!r},\n{pformat(self.targets)},\n{pformat(self._hashes)},\n)"
        translate = f"TRANSLATIONS.update({_translations_for(self._installer)!r})"
        return f"{self._installer}\n\n{translate}\n{call}\n".encode()

    def line(self, url: str) -> str:
        """Return the command that the guest types, which checks the script and then runs it.

        Its quoting suits sh, zsh, fish, cmd.exe and PowerShell alike.
        """
        digits = hashlib.sha256(self.script(url)).hexdigest()[:HASH_DIGITS]
        return (
            'python3 -c "import urllib.request as u,hashlib as h;'
            f"s=u.urlopen('{url}{SCRIPT_PATH}').read();"
            f"exec(s) if h.sha256(s).hexdigest()[:{HASH_DIGITS}]=='{digits}' "
            "else exit('Wrong hash: check the line')\""
        )

    def write(self, stick: Path) -> Path:
        """Copy the bundle into a new folder on a USB stick, and return that folder."""
        folder = stick / STICK_FOLDER
        files = self.files | {"install.py": self.script(None), "README.txt": _readme().encode()}
        for name, content in files.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, bytes):
                path.write_bytes(content)
            else:
                shutil.copyfile(content, path)
        return folder


def _translations_for(source: str) -> dict[str, dict[str, str]]:
    """Return the script's sentences in each language, since it runs where there is no catalogue."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    sentences = [ast.literal_eval(call.args[0]) for call in calls if ast.unparse(call.func) == "_"]
    return {
        language: {sentence: catalogue(language).gettext(sentence) for sentence in sentences}
        for language in LANGUAGES
        if language != ENGLISH
    }


def _readme() -> str:
    """Return the stick's instructions in every language, since anyone may be handed it."""
    paragraphs = []
    for language in LANGUAGES:
        with using_language(language):
            needs = _(
                'It needs Python 3.11 or newer, and no internet. If there is a folder "python" '
                "here, it holds an installer for Python itself."
            )
            paragraphs += [
                _("To install Tichu, open a terminal in this folder and run:"),
                "  python3 install.py      " + _("(on Windows: py install.py)"),
                "\n".join(wrap_cells(needs, 79)),
            ]
    return "\n\n".join(paragraphs) + "\n"
