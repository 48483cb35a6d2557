"""This module defines the steps of a lesson: positions, texts to read, and moves to find.

Cards are written as a player would type them, so a lesson names no suit unless it matters.
"""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TypeAlias

from tichu.client.model.typed_moves import typed_push, typed_selection
from tichu.client.text.typed_hands import from_one_deck, typed_cards
from tichu.engine.actions import PASS, Action, Play, Push
from tichu.engine.board import Phase
from tichu.engine.cards import (
    ALL_CARDS,
    DECK,
    SUITS,
    Card,
    Cards,
    Rank,
    card_of,
    each,
    rank_of,
    suit_of,
    union,
)
from tichu.engine.deal import Draw
from tichu.engine.round import Round
from tichu.engine.rules import TICHU, Seat
from tichu.engine.values import frozen
from tichu.engine.view import View

YOU, LIN, MEI, BAO = range(TICHU.seats)
_HAND_SIZE = len(DECK) // TICHU.seats


@frozen
class ExpectedMove:
    """An `ExpectedMove` is a move in a lesson's script, by the learner or another player."""

    seat: Seat
    what: str | Action  # cards to play or to push, or any other action
    wish: Rank | None = None

    def action(self, view: View) -> Action:
        if not isinstance(self.what, str):
            return self.what
        if view.board.phase is Phase.EXCHANGE:
            return typed_push(view, self.what)
        return Play(typed_selection(view, self.what).cards, wish=self.wish)


you, lin, mei, bao = (partial(ExpectedMove, seat) for seat in (YOU, LIN, MEI, BAO))
ALL_PASS = lin(PASS), mei(PASS), bao(PASS)


@frozen
class Layout:
    """A `Layout` step sets up four hands in the middle of a round, the learner's first."""

    hands: tuple[str, str, str, str]
    leader: Seat = YOU
    may_call: bool = False

    def round(self) -> Round:
        hands = _cards(self.hands)
        round_ = Round.dealt(TICHU, tuple(Draw(hand, 0) for hand in hands))
        board, gone = round_.board, each(ALL_CARDS & ~union(hands))
        board.phase, board.turn = Phase.PLAY, self.leader
        board.has_played = [not self.may_call] * TICHU.seats
        board.played = union(gone)
        # The others get the cards already played, so the learner scores only tricks they see.
        board.taken = [0, *(union(gone[start::3]) for start in range(3))]
        return round_


@frozen
class DealStep:
    """A `DealStep` step starts a round, and fills up the given hands from the rest of the deck."""

    hands: tuple[str, str, str, str]

    def round(self) -> Round:
        hands, rng = _cards(self.hands), Random(0)
        rest = sorted(each(ALL_CARDS & ~union(hands)), key=lambda _card: rng.random())
        draws = []
        for hand in hands:
            hand |= union(rest.pop() for _card in range(_HAND_SIZE - hand.bit_count()))
            first = union(sorted(each(hand), key=lambda _card: rng.random())[: TICHU.first_draw])
            draws.append(Draw(first, hand & ~first))
        return Round.dealt(TICHU, tuple(draws))


@frozen
class Tell:
    """A `Tell` step shows a text, and waits until the learner has read it."""

    text: str
    after: Sequence[ExpectedMove] = ()  # the others' moves before the text is shown


@frozen
class Slip:
    """A `Slip` is a likely mistake in a task, with an explanation of its own."""

    fits: Callable[[Action], bool]
    why: str


@frozen
class Task:
    """A `Task` step asks the learner for a move. A wrong move is explained and taken back."""

    text: str
    answer: ExpectedMove
    otherwise: str = ""  # why any other move is a mistake, if the rules allow another
    then: Sequence[ExpectedMove] = ()  # the others' replies, which show why it is a mistake
    after: Sequence[ExpectedMove] = ()  # the others' moves before the task is set
    slips: Sequence[Slip] = ()
    guided: bool = False  # whether the learner is told which keys to press
    accepts: Callable[[Action], bool] | None = None  # for a task with several right answers

    def is_met_by(self, action: Action, view: View) -> bool:
        answer = self.answer.action(view)
        if self.accepts:
            return self.accepts(action)
        if isinstance(action, Play) and isinstance(answer, Play):
            return (ranks(action), action.wish) == (ranks(answer), answer.wish)
        return action == answer


@frozen
class FreePlay:
    """A `FreePlay` step lets the learner play the rest of the round against bots."""

    text: str


Step: TypeAlias = Layout | DealStep | Tell | Task | FreePlay


@frozen
class Lesson:
    """A `Lesson` is a titled series of steps on one topic."""

    key: str  # the name under which the settings remember it as finished
    title: str
    steps: Sequence[Step]


def ranks(action: Action) -> list[Rank]:
    """Return the ranks of a play, lowest first, or of a push, in the order Lin, Mei, Bao."""
    if isinstance(action, Play):
        return [rank_of(card) for card in each(action.cards)]
    return [rank_of(card) for card in action.cards] if isinstance(action, Push) else []


def passes(action: Action) -> bool:
    return action == PASS


def _cards(hands: Sequence[str]) -> list[Cards]:
    dealt = from_one_deck([typed_cards(hand) for hand in hands])
    return [union(map(_in_another_suit, each(hand))) for hand in dealt]


def _in_another_suit(card: Card) -> Card:
    """Change a card's suit, so that a hand looks shuffled and is not all Jade."""
    rank, suit = rank_of(card), suit_of(card)
    return card if suit is None else card_of(rank, (suit + rank + rank // 4) % len(SUITS))
