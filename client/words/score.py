"""Where a round's points came from, in words."""

from collections.abc import Sequence

from tichu.client.words.cards import call_words
from tichu.client.words.language import _
from tichu.engine.board import Board
from tichu.engine.scoring import Item, Source


def item_words(item: Item, board: Board, names: Sequence[str]) -> str:
    """A line of the score sheet, without its points."""
    return {
        Source.TRICKS: _("Tricks of {name}"),
        Source.FORFEITED_TRICKS: _("Tricks forfeited by {name}"),
        Source.LAST_HAND: _("Cards left to {name}"),
        Source.SWEEP: _("Double victory")
        if board.rules.team_size == 2
        else _("Whole team out first"),
        Source.CALL: _("{call} made by {name}") if item.points > 0 else _("{call} lost by {name}"),
    }[item.source].format(name=names[item.seat], call=call_words(board.calls[item.seat]))
