"""This module defines the reasons for refusing an action.

A reason is a code with facts, never a sentence, so that each client can word it in its own
language.
"""

from enum import StrEnum, auto

from tichu.engine.cards import Cards, Rank
from tichu.engine.values import frozen


class Why(StrEnum):
    """A `Why` is the code of the rule that an action breaks."""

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
    """A `Refusal` says why an action is not allowed, with the cards or the rank concerned."""

    why: Why
    cards: Cards = 0
    rank: Rank | None = None


class Refused(Exception):
    """`Round.apply` raises this for an action that is not allowed."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        # The facts may be hidden cards, and exceptions end up in logs.
        return self.refusal.why.value
