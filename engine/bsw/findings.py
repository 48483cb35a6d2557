"""This module names what can be wrong with a logged round."""

from dataclasses import dataclass
from enum import StrEnum, auto

from tichu.engine.refusals import Refusal
from tichu.engine.rules import Seat


class Flaw(StrEnum):
    """A `Flaw` is a defect of the log itself, rather than a move that the rules refuse."""

    UNREADABLE_LINE = auto()
    MISPLACED_LINE = auto()
    BAD_DEAL = auto()
    REPEATED_CARD = auto()
    EARLY_RESULT = auto()
    CUT_SHORT = auto()


class Oddity(StrEnum):
    """An `Oddity` is a known quirk of real logs, which does not stop a round being scored."""

    MOVES_AFTER_END = auto()
    GIFT_MISSING = auto()
    SCORE_DIFFERS = auto()
    GIFT_TO_SELF = auto()
    CALL_AFTER_PLAY = auto()
    DEALT_AGAIN = auto()


@dataclass
class Fault(Exception):
    """A `Fault` gives the line at which a round could not be followed, and the cause."""

    line: int
    cause: Flaw | Refusal
    seat: Seat = 0  # who was refused

    @property
    def code(self) -> str:
        return self.cause.value if isinstance(self.cause, Flaw) else self.cause.why.value
