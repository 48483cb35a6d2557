"""The middle of the table: the play to beat, or the exchange while it lasts."""

from functools import partial
from typing import TYPE_CHECKING

from tichu.client.text.cards import as_laid
from tichu.client.text.language import _
from tichu.client.ui.terminal import big_text
from tichu.client.ui.terminal.canvas import Area, joined, wrap
from tichu.client.ui.terminal.cards import SMALL, draw_back, draw_card, draw_spread, fitting_size
from tichu.client.ui.terminal.table import lines
from tichu.client.ui.terminal.table.seats import draw_seats
from tichu.engine.board import Phase
from tichu.engine.combos import Kind
from tichu.engine.view import View

if TYPE_CHECKING:
    from tichu.client.ui.terminal.table.page import Table

LEAST_HEIGHT = 9


def draw_felt(area: Area, table: "Table") -> None:
    scene = table.scene
    board, view = scene.board, scene.view
    bombed = board.top is not None and board.top.kind is Kind.BOMB
    ground = "hot" if bombed else "felt"
    if area.height < LEAST_HEIGHT + (2 if view else 4) + 2 * bool(scene.open_hands):
        area = area.fill(ground)
    else:
        area = area.slab(ground)
    if table.shows_tracker:
        area.cut_bottom(int(area.height > LEAST_HEIGHT)).centre(lines.still_out(scene))
    draw_seats(area, scene)
    _draw_moment(area, table, bombed)
    if board.phase is not Phase.EXCHANGE:
        _draw_trick(area, table)
    elif not all(board.counts):
        why = _("Every laptop adds its own part to the shuffle.")
        _draw_note(area, _("Shuffling…"), f"{why}\n{scene.status}".rstrip())
    elif view is None or not (table.playing or view.gave):
        _draw_note(area, _("The exchange"), _("Everyone decides on Grand Tichu, then pushes."))
    elif board.decided[view.seat]:
        _draw_push(area, table, view)
    else:
        _draw_grand(area, table, view)


def _draw_moment(area: Area, table: "Table", bombed: bool) -> None:
    """Its rows are kept free when there is none, so that the cards do not jump."""
    tall = area.height >= 15
    place = area.cut_bottom(big_text.HEIGHT + 1 if tall else int(area.height > 7))
    area.cut_top(2 if area.height > 13 else 0)
    if moment := table.story.moment:
        place.cut_top(1).centre(f" ✸ {moment.sentence} ✸ ", ink=moment.ink)
        big_text.draw_tall(place, moment.word, "accent")
    elif bombed and tall:
        big_text.draw_tall(place, _("Bomb!"), "accent")
    elif bombed:
        place.centre(f" ✸ ✸ ✸  {_('Bomb!').upper()}  ✸ ✸ ✸ ", ink="turn")


def _draw_trick(area: Area, table: "Table") -> None:
    scene = table.scene
    board = scene.board
    size = fitting_size(area.width, area.height - 3, 1)
    block = area.middle(area.width, size.height + 3)
    cards = block.cut_top(size.height)
    if laid := lines.laid_play(board):
        draw_spread(cards, as_laid(laid), laid.phoenix_as)
    else:
        _draw_note(cards, "", table.story.last_trick_words)
    for y, line in enumerate(lines.trick_lines(scene)):
        block.centre(line, y)
    wish = lines.wish_words(board)
    block.centre(joined([[(wish and f" {wish} ", "wish")], lines.state_line(scene)]), 2)


def _draw_note(area: Area, title: str, text: str) -> None:
    spans = [(title, "accent")] * bool(title)
    spans += [(line, "dim") for line in wrap(text, area.width - 2)]
    for y, span in enumerate(spans, max(area.height - len(spans), 0) // 2):
        area.centre([span], y)


def _draw_grand(area: Area, table: "Table", view: View) -> None:
    block = area.middle(area.width, 7)
    buttons = block.cut_bottom(2).middle(min(area.width, 36), 2).rows(1)
    _draw_note(block, _("Grand Tichu?"), lines.grand_stakes(view))
    for key, label, call in (("n", _("No"), False), ("y", _("Yes, call it"), True)):
        place = buttons if call else buttons.cut_left(buttons.width * 2 // 5)
        button = place.centre(f"  {key}  {label}  ", ink="call" if call else "notice")
        button.on_click(partial(table.decide_grand, call))


def _draw_push(area: Area, table: "Table", view: View) -> None:
    scene, move = table.scene, table.move
    pushed = view.board.pushed[view.seat]
    size = fitting_size(area.width, area.height - 3, len(move.slots))
    block = area.middle(min(area.width, 18 * len(move.slots)), size.height + 2 + (size != SMALL))
    title = _("Pushed, face down") if pushed else _("Push one card to each")
    block.cut_top(1 + (size != SMALL)).centre(title, ink="accent")
    width = block.width // len(move.slots)
    for slot, seat in enumerate(view.board.rules.receivers(view.seat)[::-1]):
        column, card = block.cut_left(width), move.slots[slot]
        column.on_click(partial(table.click_slot, slot))
        current = slot == move.slot and not pushed
        name = scene.names[seat]
        label = (f" ► {name} ", "turn") if current else (name, scene.seat_ink(seat))
        column.cut_bottom(1).part(1, 0, width - 1, 1).centre([label])
        spot = column.middle(*size)
        if not card:
            spot.frame("accent" if current else "dim")
        elif table.hidden:
            draw_back(spot)
        else:
            draw_card(spot, card)
