"""Why an action is not allowed: a code and its facts, never a sentence."""

from enum import StrEnum, auto

from tichu.engine.cards import Cards, Rank
from tichu.engine.values import frozen


class Why(StrEnum):
    WRONG_PHASE = auto()
    NOT_YOUR_TURN = auto()
    CARDS_NOT_HELD = auto()  # `cards`: those missing from the hand
    NO_COMBINATION = auto()
    NO_SUCH_READING = auto()  # `rank`: what the Phoenix cannot be here
    DOG_MUST_LEAD = auto()
    WRONG_KIND = auto()
    WRONG_LENGTH = auto()
    TOO_LOW = auto()
    MUST_LEAD = auto()
    MUST_MEET_WISH = auto()  # `rank`: the wish
    BAD_WISH = auto()
    BAD_DOG_CHOICE = auto()
    GRAND_TOO_LATE = auto()
    GRAND_UNDECIDED = auto()
    ALREADY_CALLED = auto()
    TICHU_TOO_LATE = auto()
    BAD_PUSH = auto()
    ALREADY_PUSHED = auto()
    NOTHING_PUSHED = auto()
    NOT_AN_OPPONENT = auto()


@frozen
class Refusal:
    why: Why
    cards: Cards = 0
    rank: Rank | None = None


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        # The facts may be hidden cards, and exceptions end up in logs.
        return self.refusal.why.value
