"""The player's own end of the table: their state, their hand, and what their selection is."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from tichu.client.model import selection
from tichu.client.text.language import _
from tichu.client.text.table import waiting_words
from tichu.client.ui.terminal.canvas import Area, Span, StyledLine, joined, shorten, width_of, wrap
from tichu.client.ui.terminal.cards import SMALL, Size, arranged, chip, draw_back, draw_card
from tichu.client.ui.terminal.table.lines import Advice, verdict
from tichu.client.ui.terminal.table.scene import Scene
from tichu.client.ui.terminal.table.seats import call_badge, count_line
from tichu.engine.board import Phase
from tichu.engine.cards import Card
from tichu.engine.rules import Seat
from tichu.engine.view import View

if TYPE_CHECKING:
    from tichu.client.ui.terminal.table.page import Table


def draw_own_line(area: Area, table: "Table", view: View) -> None:
    scene, board = table.scene, view.board
    area = area.rows(0).inset(1)
    name: Span = scene.names[view.seat], "us"
    if table.urgent:
        name = f" ► {_('YOUR TURN')} ", "turn"
    elif board.phase is not Phase.EXCHANGE and view.seat in board.awaited():
        name = f" ► {name[0]} ", "turn"
    left: list[StyledLine] = [[name], call_badge(board, view.seat)]
    if view.seat in board.out:
        left.append(count_line(board, view.seat))
    if table.playing and not table.urgent and board.phase in (Phase.PLAY, Phase.GIFT):
        waiting = [(waiting_words([scene.names[board.turn]]), "dim")]
        # One's own name stays before one's own call, which would else look like the other's.
        left = [*left, waiting] if any(left[1:]) else [waiting]
    area.cut_left(area.write(joined(left)).width + 1)
    if view.got and view.gave and not table.hidden:
        ways = [_exchanged(scene, view, named=True), _exchanged(scene, view, named=False)]
        fitting = [*map(partial(joined, gap="   "), ways), ways[-1][-1]]
        line = next((line for line in fitting if width_of(line) < area.width), [])
        area.cut_right(area.right(line).width + 1)
    if table.urgent:
        area.write("━" * area.width, ink="accent")


def _exchanged(scene: Scene, view: View, *, named: bool) -> list[StyledLine]:
    """What was given and what was got, each card with a name or an arrow towards that player."""
    rules = view.board.rules

    def listed(verb: str, cards: Sequence[Card], seats: Sequence[Seat]) -> StyledLine:
        owners = dict(zip(seats, cards, strict=True))
        spans: list[Span] = [(verb, "dim")]
        for steps in range(1, rules.seats):
            if (seat := rules.left_of(view.seat, steps)) in owners:
                arrow = "←" if 2 * steps < rules.seats else "↑" if 2 * steps == rules.seats else "→"
                whom = f" {scene.names[seat]} " if named else f" {arrow}"
                spans += [(whom, scene.seat_ink(seat)), chip(owners[seat])]
        return spans

    return [
        listed(_("gave"), view.gave, rules.receivers(view.seat)),
        listed(_("got"), view.got, rules.givers(view.seat)),
    ]


def draw_hand(area: Area, table: "Table", view: View, size: Size) -> None:
    move = table.move
    cards = arranged(view.hand, table.stage.settings.sort)
    row = area.middle(size.width * len(cards), area.height)
    for place, card in enumerate(cards):
        column = row.part(place * size.width, 0, size.width, row.height)
        if table.hidden:
            draw_back(column.rows(1, size.height))
            continue
        chosen = bool(card & move.selection.cards)
        spot = column.rows(not chosen, size.height)
        if card in move.slots:
            spot.frame()
        else:
            draw_card(spot, card, chosen=chosen)
        if card == move.cursor:
            spot.centre(" ↑ ", size.height - 1, "turn")
        column.on_click(partial(table.click_card, card))


def draw_prompt(area: Area, above: Area, table: "Table", view: View) -> None:
    """What is too long for its line goes at the foot of `above`, so that the hand stays put."""
    move = table.move
    typed = "" if table.hidden or move.slots else move.typed
    text, ink = verdict(table, view, _advice())
    line = [(f"› {shorten(typed, 20)}   " if typed else "", "accent"), (text, ink)]
    if width_of(line) > area.width - 2:
        lines = wrap(line.pop()[0], area.width - 2)
        panel = above.cut_bottom(len(lines)).fill("bar")
        for y, part in enumerate(lines):
            panel.write(part, y, 1, ink)
    if area.height == 1 and area.width < SMALL.width * 20:
        area.inset(1).write(line)
    else:
        area.centre(line)


def draw_question(area: Area, table: "Table", question: selection.FollowUp) -> None:
    turn = [(f" ► {_('YOUR TURN')} " * table.urgent, "turn")]
    area.fill("bar").centre(joined([turn, [(question.text, "accent")]]))
    room = area.width // len(question.options) - 3
    labels = [_fitted(option.label, max(room, 8)) for option in question.options]
    row = area.rows(1).middle(sum(width_of(label) + 3 for label in labels), 1)
    for place, label in enumerate(labels):
        span = (f"►{label} ", "turn") if place == table.move.option else (f" {label} ", "")
        row.cut_left(width_of(label) + 3).write([span]).on_click(partial(table.answer, place))


def _fitted(label: str, width: int) -> str:
    """A name gives way before the facts in brackets that follow it."""
    name, bracket, facts = label.rpartition(" (")
    kept = width - width_of(bracket + facts)
    return shorten(shorten(name, max(kept, 5)) + bracket + facts, width)


def _advice() -> Advice:
    return Advice(
        hidden=_("Your hand is hidden. Press v to see it."),
        sending=_("Your move is on its way…"),
        to_fill_slots=_("Type a rank or click a card for each receiver."),
        to_push=_("Press Enter to push these cards, or Backspace to change one."),
        to_play=_("Type ranks (55, 3-7), click cards, or press Tab."),
        to_pass=_("Nothing in your hand beats this. Press x to pass."),
    )
