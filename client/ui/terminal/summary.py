"""This module draws the end of a round, with where each point came from, and the end of a game."""

from collections.abc import Sequence

from tichu.client.model import summary
from tichu.client.model.game_result import GameResult
from tichu.client.model.styled_text import StyledLine, chips, joined
from tichu.client.model.table_snapshot import TableSnapshot
from tichu.client.text.score import last_hand
from tichu.client.ui.terminal import big_text
from tichu.client.ui.terminal.canvas import Area, shorten, width_of, wrap
from tichu.client.ui.terminal.chart import draw_chart
from tichu.engine.cards import each
from tichu.protocol.text.language import _

_SHEET_WIDTH = 96


def draw_round(area: Area, snapshot: TableSnapshot, notes: Sequence[StyledLine] = ()) -> None:
    """Draw the summary of the snapshot's board, which is a finished one."""
    board, teams = snapshot.board, [summary.team_summary(snapshot, team) for team in snapshot.teams]
    area = _felt_above(area, notes)
    rows = max(len(team.items) for team in teams)
    if area.height >= rows + 26 and summary.has_chart(snapshot):
        chart = area.cut_bottom(min(area.height - rows - 16, 16)).inset(0, 1)
        draw_chart(chart.middle(_SHEET_WIDTH - 8, chart.height), snapshot)
    # Rows to spare go first to a tall headline, then to a gap under it, then to further gaps.
    spare = area.height - rows - 9
    title_rows = big_text.HEIGHT if spare >= 2 else 1
    title_gap, gap = 1 if spare >= 3 else 0, 1 if spare >= 5 else 0
    area = area.middle(min(area.width, _SHEET_WIDTH), rows + 8 + title_rows + title_gap + 2 * gap)
    big_text.draw_tall(area.cut_top(title_rows), summary.headline(snapshot), "accent")
    area.cut_top(title_gap)
    width = (area.width - 8) // len(board.out) - 2
    order = ([(shorten(name, width), tone)] for name, tone in summary.finishing_order(snapshot))
    area.cut_top(1 + gap).centre(joined([[(_("Out:"), "dim")], *order]))
    sheets = area.cut_top(rows + 6 + gap).rows(0, rows + 6)
    for team, column in zip(teams, (sheets.cut_left(sheets.width // 2), sheets), strict=True):
        _draw_sheet(column.slab("bar").inset(1), team)
    if not board.swept:
        words, cards = last_hand(board, snapshot.names)
        area.centre([(words + " ", "dim"), *chips(each(cards))])


def draw_game_end(
    area: Area, snapshot: TableSnapshot, result: GameResult, notes: Sequence[StyledLine]
) -> None:
    area = _felt_above(area, notes)
    width = min(area.width - 4, _SHEET_WIDTH)
    verdict, gap = wrap(result.verdict, width - 6), 1 if area.height > 22 else 0
    rows = 30 if summary.has_chart(snapshot) else big_text.HEIGHT + len(verdict) + 3
    area = area.middle(width, min(area.height, rows))
    big_text.draw_tall(area.cut_top(big_text.HEIGHT + gap), result.figures, "accent")
    banner = area.cut_top(len(verdict) + 2 + gap)
    for y, line in enumerate(verdict, 1):
        banner.centre(f" ✸ {line} ✸ ", y, "turn")
    if summary.has_chart(snapshot):
        draw_chart(area.rows(0, area.height - gap), snapshot)


def _felt_above(area: Area, notes: Sequence[StyledLine]) -> Area:
    """Draw the felt with the notes at its foot, and return the rest of it."""
    area = area.slab("felt")
    for line in reversed(notes):
        if width_of(line) > area.width:
            area.cut_bottom(1).centre(line[1:])
            line = line[:1]
        area.cut_bottom(1).centre(line)
    return area


def _draw_sheet(area: Area, team: summary.TeamSummary) -> None:
    def draw_row(line: Area, row: summary.ScoreRow) -> None:
        label, points, ink = row
        line.cut_right(width_of(points) + 1).right(points, ink=ink)
        line.write(label, ink=ink)

    area.cut_top(1).write(team.name, ink=team.tone)
    for row in reversed(team.sums):
        draw_row(area.cut_bottom(1), row)
    area.cut_bottom(1).write("─" * area.width, ink="dim")
    for row in team.items:
        draw_row(area.cut_top(1), row)
