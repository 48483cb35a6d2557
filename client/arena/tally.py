"""This module adds up the results of a match.

It keeps only whole numbers, so the order in which batches finish changes nothing.
"""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt

from tichu.engine.board import Board, Call
from tichu.engine.rules import Score

_Z95 = 1.96
# Student's t for 1 to 4 degrees of freedom. For more, the series in `ci95` is within 1%.
_T95 = (12.706, 4.303, 3.182, 2.776)


@dataclass(slots=True)
class Tally:
    """A `Tally` sums the points and calls of some deals. Side 0 is A and 1 is B, in any seats."""

    deals: int = 0
    lead: int = 0  # A's points less B's
    squares: int = 0  # of each deal's lead, both of its rounds together
    made: Counter[tuple[int, Call]] = field(default_factory=Counter)
    won: Counter[tuple[int, Call]] = field(default_factory=Counter)

    def count_calls(self, board: Board, team_of_a: int) -> None:
        for seat, call in enumerate(board.calls):
            if call:
                side = board.rules.team_of(seat) ^ team_of_a
                self.made[side, call] += 1
                if seat == board.out[0]:
                    self.won[side, call] += 1

    def count_deal(self, first: Score, swapped: Score) -> None:
        lead = first[0] - first[1] + swapped[1] - swapped[0]
        self.deals += 1
        self.lead += lead
        self.squares += lead * lead

    def add(self, other: "Tally") -> None:
        self.deals += other.deals
        self.lead += other.lead
        self.squares += other.squares
        self.made.update(other.made)
        self.won.update(other.won)

    @property
    def rounds(self) -> int:
        return 2 * self.deals

    @property
    def margin(self) -> float:
        return self.lead / self.rounds

    @property
    def ci95(self) -> float | None:
        """Return half the width of the margin's 95% interval, or None after a single deal.

        The two rounds of a deal are not independent, so each deal is one sample.
        """
        degrees = self.deals - 1
        if not degrees:
            return None
        variance = (self.deals * self.squares - self.lead**2) / (self.deals * degrees)
        t = _T95[degrees - 1] if degrees <= len(_T95) else _Z95 + 2.37 / degrees + 3 / degrees**2
        return t * sqrt(variance / self.deals) / 2
