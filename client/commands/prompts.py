"""Questions on plain lines, for the moments before there is a table to draw."""

import io
import signal
import sys
from collections.abc import Sequence

from tichu.client.text.language import _
from tichu.protocol.runtime.errors import UserError

_LONGEST_LINE = 4096  # bytes


def read_line() -> str | None:
    """None once the input has ended. What is past the longest line is dropped.

    Unbuffered, so that no later line is swallowed, and a thread waiting here blocks no exit.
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
    # An event loop's own handler would put Ctrl-C off until the line is finished.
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
    numbers = [str(number) for number in range(1, len(choices) + 1)]
    print(heading)
    for number, choice in zip(numbers, choices, strict=True):
        print(f"  {number}  {choice}")
    prompt = _("Which one (1 to {count})? ").format(count=len(choices))
    while (answer := ask(prompt).rstrip(".")) not in numbers:
        pass
    return numbers.index(answer)
