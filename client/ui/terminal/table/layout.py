"""Where the parts of the table go, in a window of any size from 80 x 24 up."""

from typing import TYPE_CHECKING

from tichu.client.text.language import _
from tichu.client.text.table import goal_words
from tichu.client.ui.terminal import big_text
from tichu.client.ui.terminal.canvas import Area, Span, joined, shorten, width_of, wrap
from tichu.client.ui.terminal.cards import LARGE, MEDIUM, SMALL
from tichu.client.ui.terminal.table import centre, hand
from tichu.client.ui.terminal.table.scene import Caption, Scene
from tichu.client.ui.terminal.table.side_panels import (
    SIDEBAR_FROM,
    draw_chat,
    draw_help_offer,
    draw_scores,
    draw_story,
)
from tichu.engine.board import Board, Phase
from tichu.engine.rules import Score
from tichu.engine.scoring import add, score

if TYPE_CHECKING:
    from tichu.client.ui.terminal.table.page import Table

_SIDEBAR_WIDTH = 38
_WIDEST, _TALLEST = 170, 52
_CAPTION_WIDTH = 100


def draw_table(area: Area, table: "Table") -> None:
    scene = table.scene
    draw_header(area.cut_top(1), scene).on_click(table.open_help)
    area = area.middle(min(area.width, _WIDEST), min(area.height, _TALLEST))
    if scene.view is not None:
        window = area.canvas.whole
        size = SMALL if window.width < 100 or window.height < 32 else MEDIUM
        size = LARGE if window.width >= 128 and window.height >= 42 else size
        prompt = area.cut_bottom(1 if size == SMALL else 2)
        hand.draw_hand(area.cut_bottom(size.height + 1), table, scene.view, size)
        own_line = area.cut_bottom(1 if size == SMALL else 2)
        hand.draw_own_line(own_line, table, scene.view)
    if scene.caption:
        _draw_caption(area, scene.caption)
    if area.width >= SIDEBAR_FROM:
        _draw_sidebar(area.cut_right(_SIDEBAR_WIDTH), table)
    elif area.height > centre.LEAST_HEIGHT:
        _draw_strip(area.cut_bottom(1).inset(1), table)
    centre.draw_felt(area, table)
    if scene.view is not None:
        above = own_line.canvas.whole.rows(0, own_line.y + own_line.height)
        if table.move.question:
            hand.draw_question(above.cut_bottom(2), table, table.move.question)
        else:
            above.cut_bottom(own_line.height)
        hand.draw_prompt(prompt, above, table, scene.view)


def draw_header(area: Area, scene: Scene) -> Area:
    """Returns where it offers help."""
    area.fill("bar")
    board = scene.board
    offer = draw_help_offer(area)
    area.cut_right(width_of([scene.badge]) + 1).write([scene.badge])
    left = joined([[(" TICHU", "accent")], [(scene.heading, "")]])
    goal = [(goal_words(board.rules), "dim")]
    if scene.seconds_left is not None:
        goal = [(" " + _("{seconds} s").format(seconds=scene.seconds_left) + " ", "turn")]
    room = (area.width - width_of(left) - width_of(goal) - 20) // 2
    area.write(joined([left, _score_line(scene, max(room, 6)), goal]))
    return offer


def _totals(board: Board) -> Score:
    return add(board.totals, score(board)) if board.phase is Phase.OVER else board.totals


def _score_line(scene: Scene, room: int) -> list[Span]:
    (ours, theirs), totals = scene.teams, _totals(scene.board)
    return [
        (f"{shorten(scene.team_name(ours), room)} {totals[ours]}", "us"),
        (" : ", "dim"),
        (f"{totals[theirs]} {shorten(scene.team_name(theirs), room)}", "them"),
    ]


def _draw_caption(area: Area, caption: Caption) -> None:
    width = min(area.width - 4, _CAPTION_WIDTH)
    lines = wrap(caption.text, width) if caption.text else []
    spare = area.height - centre.LEAST_HEIGHT
    margin = int(spare > 12)
    panel = area.cut_top(min(len(lines) + bool(caption.title) + 2 * margin, spare)).fill("bar")
    panel = panel.middle(width, panel.height - 2 * margin)
    if caption.title:
        panel.cut_top(1).write(caption.title, ink=caption.ink)
    for y, line in enumerate(lines):
        panel.write(line, y)


def _draw_strip(area: Area, table: "Table") -> None:
    """The latest lines of the log that fit in one, the newest last."""
    shown: list[Span] = []
    for _event, line in reversed(table.story.remembered(table.scene)):
        if shown and width_of(shown) + width_of(line) + 2 > area.width:
            break
        shown.insert(0, (line + "  ", "dim") if shown else (line, ""))
    area.write(shown)


def _draw_sidebar(area: Area, table: "Table") -> None:
    scene = table.scene
    if scene.view is None and area.height > 30:  # to be read from across the room
        for team in scene.teams:
            plate = area.cut_top(big_text.HEIGHT + 3).slab("bar")
            plate.cut_top(1).centre(scene.team_name(team), ink=scene.team_ink(team))
            big_text.draw_tall(plate, str(_totals(scene.board)[team]), scene.team_ink(team))
    elif scene.scores and area.height > 24:
        draw_scores(area.cut_top(min(len(scene.scores), 4) + 3).slab("bar").inset(1), scene)
    if scene.chat:
        draw_chat(area.cut_bottom(area.height // 3).slab("bar").inset(1), scene.chat)
    draw_story(area.slab("bar").inset(1), table.story.remembered(scene))
