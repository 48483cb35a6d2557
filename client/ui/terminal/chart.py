"""This module draws the course of a game's score as two lines."""

from itertools import pairwise

from tichu.client.model.styled_text import joined
from tichu.client.model.table_snapshot import TableSnapshot
from tichu.client.ui.terminal.canvas import Area

_MARKS = "●○"  # ours and theirs, told apart without colour


def draw_chart(area: Area, snapshot: TableSnapshot) -> None:
    totals = snapshot.running_totals
    rounds = len(totals) - 1
    if area.height < 6:
        return
    teams = list(zip(snapshot.teams, _MARKS, strict=True))
    labelled = zip(_MARKS, snapshot.team_labels, strict=True)
    legend = ([(f"{mark} {name}", tone)] for mark, (name, tone) in labelled)
    area.cut_top(1).centre(joined(legend, "    "))
    low, high = min(map(min, totals)), max(*map(max, totals), 1)
    labels = area.cut_left(max(len(str(low)), len(str(high))) + 2)
    numbers = area.cut_bottom(1)

    def row(points: int) -> int:
        return round((high - points) * (area.height - 1) / (high - low))

    def column(number: int) -> int:
        return number * (area.width - 2) // rounds

    for y in range(area.height):
        labels.right("│", y, "dim")
    for points in (high // 200 * 100, low, high, 0):
        labels.right(f"{points} ┤".rjust(labels.width), row(points), "dim")
    every = 1 + 4 * rounds // area.width
    for number in range(every, len(totals), every):
        numbers.write(str(number), x=column(number) + 1 - len(str(number)), ink="dim")
    for team, mark in reversed(teams):
        dots = [(column(number), row(total[team])) for number, total in enumerate(totals)]
        for start, end in pairwise(dots):
            _draw_line(area, start, end, snapshot.team_tone(team))
        for x, y in dots[1:] if every == 1 else dots[-1:]:
            area.write(mark, y, x, snapshot.team_tone(team))


def _draw_line(area: Area, start: tuple[int, int], end: tuple[int, int], ink: str) -> None:
    (left, first), (right, last) = start, end
    y = first
    for x in range(left + 1, right + 1):
        to = first + round((last - first) * min((x - left) / max(right - left - 1, 1), 1))
        for between in range(min(y, to) + 1, max(y, to)):
            area.write("│", between, x, ink)
        leaving, arriving = "──" if to == y else "╯╭" if to < y else "╮╰"
        area.write(leaving, y, x, ink)
        area.write(arriving, to, x, ink)
        y = to
