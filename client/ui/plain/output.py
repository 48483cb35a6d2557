"""This module writes the lines that a player reads or hears, and can repeat the latest."""

from collections import deque
from collections.abc import Callable

from tichu.protocol.wire.sanitize import harmless

REMEMBERED_LINES = 40
_SIGNS = str.maketrans({"…": ".", "✓": None, "✗": None, "○": None})  # read aloud, they are noise


class LineOutput:
    """A `LineOutput` cleans each line of control characters, and skips the empty ones."""

    def __init__(self, write: Callable[[str], object] | None = None) -> None:
        self._write = write or (lambda line: print(line, flush=True))
        self._recent: deque[str] = deque(maxlen=REMEMBERED_LINES)

    def say(self, *lines: str) -> None:
        for line in filter(None, (harmless(line.translate(_SIGNS)) for line in lines)):
            self._recent.append(line)
            self._write(line)

    def repeat(self, count: int) -> None:
        for line in list(self._recent)[-count:]:
            self._write(line)
