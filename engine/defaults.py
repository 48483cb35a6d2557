"""This module finds the moves that need no decision.

The host can make such a move for a seat, and anyone can check that it was the right one.
"""

from tichu.engine.actions import Action, DecideGrand, GiveDragon, Pass, Play, Push
from tichu.engine.board import Board, Phase
from tichu.engine.cards import DOG, each
from tichu.engine.combos import Kind
from tichu.engine.legality import legal_plays, may_pass
from tichu.engine.view import View

SMALLEST_BOMB = 4


def must_pass(board: Board) -> bool:
    """Return whether the public card counts alone show that the seat on turn cannot play."""
    if board.phase is not Phase.PLAY or board.top is None:
        return False
    needed = board.top.size if board.top.kind is Kind.BOMB else min(board.top.size, SMALLEST_BOMB)
    return board.counts[board.turn] < needed


def bomb_conceivable(board: Board) -> bool:
    """Return whether, for all that a spectator knows, someone could bomb the play on top."""
    return board.top is not None and not board.finished and max(board.counts) >= SMALLEST_BOMB


def timeout_action(view: View) -> Action:
    """Return the action that the turn timer takes for an awaited seat: the least it can do."""
    board, seat = view.board, view.seat
    if board.phase is Phase.EXCHANGE:
        if not board.decided[seat]:
            return DecideGrand(call=False)
        return Push(tuple(each(view.hand)[: len(board.rules.push_offsets)]))
    if board.phase is Phase.GIFT:
        return GiveDragon(board.rules.right_of(seat))
    if may_pass(view):
        return Pass()
    least = min(
        legal_plays(view, every_suit=True),
        key=lambda combo: (combo.kind is Kind.BOMB, combo.size, combo.rank, combo.cards),
    )
    partners = board.dog_choices(seat) if least.cards == DOG else []
    return Play.of(least, dog_to=partners[0] if partners else None)
