"""This module slows down guessing of the join code. Only wrong codes count, and waits end."""

from dataclasses import dataclass

FREE_GUESSES = 5  # for each address: people mishear and mistype
FIRST_WAIT = 2.0  # seconds, doubling with each further guess
LONGEST_WAIT = 600.0
CAP = 200  # from all addresses together, since a guesser can take many
WAIT_PAST_CAP = 60.0
MAX_ADDRESSES = 1024


@dataclass(slots=True)
class _Guesser:
    wrong: int = 0
    until: float = 0.0

    def record_wrong(self, now: float) -> None:
        self.wrong += 1
        if self.wrong >= FREE_GUESSES:
            doublings = min(self.wrong - FREE_GUESSES, 16)
            self.until = now + min(FIRST_WAIT * 2**doublings, LONGEST_WAIT)


class CodeRateLimit:
    """A `CodeRateLimit` counts the wrong guesses at one code, by address and in total.

    Times are seconds on a clock that never goes back.
    """

    def __init__(self, code: str) -> None:
        self.code = code
        self.total = 0
        self._until = 0.0
        self._guessers: dict[str, _Guesser] = {}

    def wait(self, address: str, now: float) -> float:
        """Return how long this address must wait before its next guess is checked, or 0."""
        until = max(self._until, self._guessers.get(address, _Guesser()).until)
        return max(until - now, 0.0)

    def record_wrong(self, address: str, now: float) -> int:
        """Count a wrong code, and return how many this address has now tried."""
        guesser = self._guessers.setdefault(address, _Guesser())
        guesser.record_wrong(now)
        self.total += 1
        if self.total >= CAP:
            self._until = now + WAIT_PAST_CAP
        if len(self._guessers) > MAX_ADDRESSES:
            del self._guessers[next(iter(self._guessers))]
        return guesser.wrong
