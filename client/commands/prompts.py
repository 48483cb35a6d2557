"""This module asks questions on standard input, before any front end has started."""

import io
import signal
import sys
from collections.abc import Sequence

from tichu.protocol.runtime.errors import UserError
from tichu.protocol.text.language import _

_LONGEST_LINE = 4096  # bytes


def read_line() -> str | None:
    """Return the next line, cut to a maximum length, or None once the input has ended.

    It reads without buffering, so that later lines stay for the next reader, and so that a thread
    waiting here holds no lock that would stop the program from exiting.
    """
    buffer = getattr(sys.stdin, "buffer", None)
    if not isinstance(buffer, io.BufferedReader):
        return (sys.stdin and sys.stdin.readline(_LONGEST_LINE)) or None
    try:
        line = rest = buffer.raw.readline(_LONGEST_LINE)
        while rest and not rest.endswith(b"\n"):
            rest = buffer.raw.readline(_LONGEST_LINE)
    except OSError:
        return None
    return line.decode(sys.stdin.encoding, "replace") or None


def ask(prompt: str) -> str:
    # asyncio's own handler would delay Ctrl-C until the line is finished.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        print(prompt, end="", flush=True)
        line = read_line()
    finally:
        signal.signal(signal.SIGINT, handler)
    if line is None:
        raise UserError(_("There was no answer: run tichu-join CODE --name NAME."))
    return line.strip()


def ask_which(heading: str, choices: Sequence[str]) -> int:
    """List the choices, and return the index of the one that is picked."""
    numbers = [str(number) for number in range(1, len(choices) + 1)]
    print(heading)
    for number, choice in zip(numbers, choices, strict=True):
        print(f"  {number}  {choice}")
    prompt = _("Which one (1 to {count})? ").format(count=len(choices))
    while (answer := ask(prompt).rstrip(".")) not in numbers:
        pass
    return numbers.index(answer)
