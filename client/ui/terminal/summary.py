"""The end of a round, with where each point came from, and the end of a game."""

from collections.abc import Sequence
from typing import TypeAlias

from tichu.client.text.cards import call_words
from tichu.client.text.language import _
from tichu.client.text.score import item_words, last_hand, outcome_words
from tichu.client.ui.terminal import big_text
from tichu.client.ui.terminal.canvas import Area, StyledLine, joined, shorten, width_of
from tichu.client.ui.terminal.cards import chips
from tichu.client.ui.terminal.chart import draw_chart
from tichu.client.ui.terminal.table.scene import Scene
from tichu.engine.cards import each
from tichu.engine.rules import Score
from tichu.engine.scoring import Source, add, score, tally

SheetRow: TypeAlias = tuple[str, str, str]  # a label, its points and their ink

_SHEET_WIDTH = 96


def draw_round(area: Area, scene: Scene, notes: Sequence[StyledLine] = ()) -> None:
    """The scene's board is a finished one, and its scores are those of the rounds before."""
    board = scene.board
    area = area.slab("felt")
    _draw_notes(area, notes)
    items = tally(board)
    most = max(sum(item.team == team for item in items) for team in scene.teams)
    if area.height >= most + 26:
        chart = area.cut_bottom(min(area.height - most - 16, 16)).inset(0, 1)
        draw_chart(
            chart.middle(_SHEET_WIDTH - 8, chart.height), scene, [*scene.scores, score(board)]
        )
    spare = area.height - most - 9
    tall, gap = spare >= 2, int(spare >= 5)
    area = area.middle(min(area.width, _SHEET_WIDTH), most + 9 + 2 * tall + 2 * gap + (spare >= 3))
    big_text.draw_tall(area.cut_top(big_text.HEIGHT if tall else 1), headline(scene), "accent")
    area.cut_top(int(spare >= 3))
    room = (area.width - 8) // len(board.out) - 5
    order = (
        [(f"{n}. ", "dim"), (shorten(scene.names[s], room), scene.seat_ink(s))]
        for n, s in enumerate(board.out, 1)
    )
    area.cut_top(1 + gap).centre(joined([[(_("Out:"), "dim")], *order]))
    sheets = area.cut_top(most + 6 + gap).rows(0, most + 6)
    for team, column in zip(scene.teams, (sheets.cut_left(sheets.width // 2), sheets), strict=True):
        _draw_sheet(column.slab("bar").inset(1), scene, team)
    if not board.swept:
        words, cards = last_hand(board, scene.names)
        area.centre([(words + " ", "dim"), *chips(each(cards))])


def draw_game_end(
    area: Area, scene: Scene, totals: Score, notes: Sequence[StyledLine] = ()
) -> None:
    """The scene's scores are those of all the rounds."""
    area = area.slab("felt")
    _draw_notes(area, notes)
    area = area.middle(min(area.width - 4, _SHEET_WIDTH), min(area.height, 30))
    ours, theirs = scene.teams
    roomy = int(area.height > 22)
    result = f"{totals[ours]} : {totals[theirs]}"
    big_text.draw_tall(area.cut_top(big_text.HEIGHT + roomy), result, "accent")
    verdict = outcome_words(totals, len(scene.scores), scene.team_members)
    area.cut_top(3 + roomy).centre(f" ✸ {verdict} ✸ ", 1, "turn")
    draw_chart(area.rows(0, area.height - roomy), scene, scene.scores)


def headline(scene: Scene) -> str:
    board = scene.board
    if board.swept:
        return item_words(tally(board)[0], board, scene.names) + "!"
    if call := board.calls[board.out[0]]:
        return f"{scene.names[board.out[0]]}: {call_words(call)}!"
    return " : ".join(str(score(board)[team]) for team in scene.teams)


def sheet_items(scene: Scene, team: int) -> list[SheetRow]:
    return [
        (
            item_words(item, scene.board, scene.names),
            str(item.points),
            ("good" if item.points > 0 else "bad") * (item.source is Source.CALL),
        )
        for item in tally(scene.board)
        if item.team == team
    ]


def sheet_sums(scene: Scene, team: int) -> list[SheetRow]:
    points = score(scene.board)
    return [
        (_("This round"), f"{points[team]:+}", "bold"),
        (_("Game"), str(add(scene.board.totals, points)[team]), "accent"),
    ]


def _draw_notes(area: Area, notes: Sequence[StyledLine]) -> None:
    for line in reversed(notes):
        if width_of(line) > area.width:
            area.cut_bottom(1).centre(line[1:])
            line = line[:1]
        area.cut_bottom(1).centre(line)


def _draw_sheet(area: Area, scene: Scene, team: int) -> None:
    def entry(row: Area, label: str, points: str, ink: str) -> None:
        row.cut_right(width_of(points) + 1).right(points, ink=ink)
        row.write(label, ink=ink)

    area.cut_top(1).write(scene.team_members(team), ink=scene.team_ink(team))
    for row in reversed(sheet_sums(scene, team)):
        entry(area.cut_bottom(1), *row)
    area.cut_bottom(1).write("─" * area.width, ink="dim")
    for row in sheet_items(scene, team):
        entry(area.cut_top(1), *row)
