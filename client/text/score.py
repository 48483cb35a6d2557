"""This module says where a round's points came from."""

from collections.abc import Sequence

from tichu.client.text.cards import call_words
from tichu.engine.board import Board
from tichu.engine.cards import ALL_CARDS, Cards
from tichu.engine.scoring import Item, Source
from tichu.protocol.text.language import _


def item_words(item: Item, board: Board, names: Sequence[str]) -> str:
    """Return a line of the score sheet, without its points."""
    return {
        Source.TRICKS: _("Tricks of {name}"),
        Source.FORFEITED_TRICKS: _("Tricks forfeited by {name}"),
        Source.LAST_HAND: _("Points in {name}'s hand"),
        Source.SWEEP: _("Double victory")
        if board.rules.team_size == 2
        else _("Whole team out first"),
        Source.CALL: _("{call} made by {name}") if item.points > 0 else _("{call} lost by {name}"),
    }[item.source].format(name=names[item.seat], call=call_words(board.calls[item.seat]))


def last_hand(board: Board, names: Sequence[str]) -> tuple[str, Cards]:
    """Return the words that introduce the last player's cards, and those cards."""
    words = _("{name} was left with").format(name=names[board.holder_from(0)])
    return words, ALL_CARDS & ~board.played
