"""This module lists the operating systems and Python versions that wheels are gathered for."""

from datetime import date

from tichu.engine.values import frozen
from tichu.protocol.text.language import _

OLDEST_PYTHON = 11


@frozen
class System:
    """A `System` is an operating system on one kind of processor, with its wheel tags."""

    name: str
    tags: tuple[str, ...]
    sys_platform: str
    machine: str


@frozen
class Target:
    """A `Target` is a system and a Python version, which together decide the wheels needed."""

    system: System
    python: str

    @property
    def name(self) -> str:
        """Return the name that `installer.this_target` gives on such a laptop."""
        return f"{self.system.name} {self.python}"

    @property
    def markers(self) -> dict[str, str]:
        """Return the values that a requirement's environment marker has on such a laptop."""
        platform = self.system.sys_platform
        return {
            "extra": "",
            "implementation_name": "cpython",
            "os_name": "nt" if platform == "win32" else "posix",
            "platform_machine": self.system.machine,
            "platform_python_implementation": "CPython",
            "platform_system": "Windows" if platform == "win32" else platform.capitalize(),
            "python_full_version": f"{self.python}.0",
            "python_version": self.python,
            "sys_platform": platform,
        }


def _manylinux(machine: str) -> tuple[str, ...]:
    """Return the tags up to glibc 2.28, oldest first.

    pip prefers the earlier tags, and more laptops can run the older wheels.
    """
    newer = (f"manylinux_2_{minor}_{machine}" for minor in range(5, 29))
    return (f"manylinux2014_{machine}", *newer)


SYSTEMS = (
    System("linux-intel", _manylinux("x86_64"), "linux", "x86_64"),
    System("linux-arm", _manylinux("aarch64"), "linux", "aarch64"),
    System("macos-intel", ("macosx_11_0_x86_64",), "darwin", "x86_64"),
    System("macos-arm", ("macosx_11_0_arm64",), "darwin", "arm64"),
    System("windows-intel", ("win_amd64",), "win32", "AMD64"),
    System("windows-arm", ("win_arm64",), "win32", "ARM64"),
)


def current_pythons(today: date) -> list[str]:
    """Return the Python versions out by a date. One comes each October, as 3.14 did in 2025."""
    last_october = today.year if today.month >= 10 else today.year - 1
    newest = max(last_october - 2011, 14)
    return [f"3.{minor}" for minor in range(OLDEST_PYTHON, newest + 1)]


def choose(words: list[str], today: date) -> list[Target]:
    """Return the targets that the words name, or all if there are no words.

    Raise ValueError for a word that is neither a system nor a Python version.
    """
    pythons = current_pythons(today)
    words = [word.lower().strip(",") for word in words]
    named = {word: [s for s in SYSTEMS if word in (s.name, s.name.split("-")[0])] for word in words}
    if unknown := [word for word in words if word not in pythons and not named[word]]:
        choices = ", ".join([*(system.name for system in SYSTEMS), *pythons])
        raise ValueError(
            _("{word} is none of linux, macos, windows, {choices}").format(
                word=f"{unknown[0]!r}", choices=choices
            )
        )
    systems = [system for system in SYSTEMS if any(system in each for each in named.values())]
    return [
        Target(system, python)
        for system in systems or SYSTEMS
        for python in [python for python in pythons if python in words] or pythons
    ]


def summarise(names: list[str]) -> list[str]:
    """Group the names of targets into one line for each system."""
    pythons: dict[str, list[str]] = {}
    for name in sorted(names):
        system, _, python = name.partition(" ")
        pythons.setdefault(system, []).append(python)
    return [f"{system:<14} Python {', '.join(each)}" for system, each in pythons.items()]
