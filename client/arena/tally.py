"""What a match adds up to. Whole numbers only, so the order of adding changes nothing."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt

from tichu.engine.board import Board, Call
from tichu.engine.rules import Score

_Z95 = 1.96
# Student's t for 1 to 4 degrees of freedom; from there on a short series is within 1%.
_T95 = (12.706, 4.303, 3.182, 2.776)


@dataclass(slots=True)
class Tally:
    """Side 0 is A and side 1 is B, whichever seats they have."""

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
                self.won[side, call] += seat == board.out[0]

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
        """Half the interval's width. The two rounds of a deal are not independent; deals are."""
        freedom = self.deals - 1
        if not freedom:
            return None
        variance = (self.deals * self.squares - self.lead**2) / (self.deals * freedom)
        t = _T95[freedom - 1] if freedom <= len(_T95) else _Z95 + 2.37 / freedom + 3 / freedom**2
        return t * sqrt(variance / self.deals) / 2
