"""What the table says, before it is drawn: a terminal and a phone show the same lines."""

from typing import TYPE_CHECKING

from tichu.client.model import selection
from tichu.client.text.cards import rank_words, shape_words
from tichu.client.text.language import _
from tichu.client.text.table import waiting_words
from tichu.client.ui.terminal.canvas import Span, StyledLine, joined
from tichu.client.ui.terminal.cards import chip
from tichu.client.ui.terminal.table.scene import Scene
from tichu.client.ui.terminal.table.story import this_trick
from tichu.engine.board import Board, Phase
from tichu.engine.cards import ACE, DOG, DRAGON, OF_RANK, PHOENIX, Cards, points, rank_name
from tichu.engine.combos import Combo, read
from tichu.engine.events import CardsPlayed
from tichu.engine.legality import legal_plays, on_turn
from tichu.engine.values import frozen
from tichu.engine.view import View

if TYPE_CHECKING:
    from tichu.client.ui.terminal.table.page import Table

_TRACKED_RANKS = range(ACE, 9, -1)


@frozen
class Advice:
    """The sentences that differ between keys and thumbs."""

    hidden: str
    sending: str  # if empty, a move on its way is not mentioned
    to_fill_slots: str
    to_push: str
    to_play: str
    to_pass: str


def verdict(table: "Table", view: View, advice: Advice) -> Span:
    """The line under the hand: what the selection is, or else what there is to do."""
    if table.hidden:
        return advice.hidden, "dim"
    if table.move.note[0] or not table.playing:
        return table.move.note
    if table.scene.waiting and advice.sending:
        return advice.sending, "dim"
    if view.board.phase is Phase.EXCHANGE:
        return _exchange_advice(table, view, advice), "dim"
    seen = selection.preview(view, table.move.selection)
    if seen.text:
        return ("✓ " + seen.text, "good") if seen.playable else (seen.text, "bad" * on_turn(view))
    if not on_turn(view):
        return "", ""
    if duty := selection.wish_warning(view):
        return duty, "accent"
    return advice.to_play if legal_plays(view) else advice.to_pass, "dim"


def laid_play(board: Board) -> Combo | None:
    """The play to beat; or the Dog, or the round's last play, which lie there with no top."""
    if board.top is not None:
        return board.top
    events = board.log if board.finished else this_trick(board)
    plays = [event for event in events if isinstance(event, CardsPlayed)]
    return read(plays[-1].cards, plays[-1].phoenix_as) if plays else None


def trick_lines(scene: Scene) -> list[StyledLine]:
    top = scene.board.top
    return [_lead_line(scene)] if top is None else _top_lines(scene, top)


def wish_words(board: Board) -> str:
    return _("Wish: {rank}").format(rank=rank_words(board.wish)) if board.wish else ""


def state_line(scene: Scene) -> StyledLine:
    board = scene.board
    if scene.status:
        return [(scene.status, "accent")]
    if board.phase is Phase.CLOSING:
        return [(_("All passed. Any bombs?"), "accent")]
    if board.phase is Phase.GIFT:
        mine = board.turn == scene.me
        gift = _("Give the trick to an opponent.") if mine else _("The trick goes to an opponent…")
        return [(gift, "accent")]
    return []


def tracked_cards(scene: Scene) -> Cards:
    tracked = DRAGON | PHOENIX | DOG | sum(OF_RANK[rank] for rank in _TRACKED_RANKS)
    return tracked & ~scene.board.played & ~(scene.view.hand if scene.view else 0)


def still_out(scene: Scene) -> StyledLine:
    unseen = tracked_cards(scene)
    found: list[list[Span]] = [[chip(card)] for card in (DRAGON, PHOENIX, DOG) if card & unseen]
    for rank in _TRACKED_RANKS:
        if count := (unseen & OF_RANK[rank]).bit_count():
            found.append([(rank_name(rank), "bold"), (f"×{count}", "dim")])
    return joined([[(_("Still out:"), "dim")], *(found or [[(_("no high cards"), "")]])])


def grand_stakes(view: View) -> str:
    stakes = _("Will you go out first? Call now, on {count} cards, to win 200 or lose 200.")
    return stakes.format(count=view.hand.bit_count())


def _top_lines(scene: Scene, top: Combo) -> list[StyledLine]:
    board = scene.board
    owner = _("from you") if board.top_seat == scene.me else _("from {name}")
    title = _("The Dragon wins") if board.phase is Phase.GIFT else _("To beat: {combination}")
    return [
        [(title.format(combination=shape_words(top)), "bold")],
        [
            (owner.format(name=scene.names[board.top_seat]), scene.seat_ink(board.top_seat)),
            (" · " + _("{points} points").format(points=points(board.trick)), "dim"),
        ],
    ]


def _lead_line(scene: Scene) -> StyledLine:
    board = scene.board
    if board.finished:
        return [(_("The round is over."), "bold")]
    if board.turn == scene.me:
        return [(_("You lead: play any combination."), "bold")]
    return [(_("{name} leads.").format(name=scene.names[board.turn]), "bold")]


def _exchange_advice(table: "Table", view: View, advice: Advice) -> str:
    board = view.board
    if not board.decided[view.seat]:
        return _("Most hands say no. Your other cards come as soon as you answer.")
    if board.pushed[view.seat]:
        return waiting_words(table.scene.names[seat] for seat in board.awaited())
    return advice.to_push if table.move.push else advice.to_fill_slots
