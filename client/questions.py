"""Questions on plain lines, for the moments before there is a table to draw."""

import signal
import sys
from collections.abc import Sequence

from tichu.client.words.language import _
from tichu.protocol.failure import Failure

_LONGEST_ANSWER = 1000


def ask(prompt: str) -> str:
    # An event loop's own handler would put Ctrl-C off until the line is finished.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        print(prompt, end="", flush=True)
        line = sys.stdin.readline(_LONGEST_ANSWER)
    finally:
        signal.signal(signal.SIGINT, handler)
    if not line:
        raise Failure(_("There was no answer: run tichu-join CODE --name NAME."))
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
