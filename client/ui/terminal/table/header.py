"""This module draws the top line of a game: the round, the score, the goal and the audit's mark."""

from tichu.client.model.commands import Callback
from tichu.client.model.styled_text import joined
from tichu.client.model.table_snapshot import TableSnapshot
from tichu.client.model.table_status import goal_or_timer
from tichu.client.ui.terminal.canvas import Area, padded, shorten, width_of
from tichu.client.ui.terminal.side_panels import draw_help_offer


def draw_header(area: Area, snapshot: TableSnapshot, open_help: Callback) -> None:
    draw_help_offer(area.fill("bar"), open_help)
    area.cut_right(width_of([snapshot.badge]) + 1).write([snapshot.badge])
    left = joined([[(" TICHU", "accent")], [(snapshot.heading, "")]])
    goal = padded(goal_or_timer(snapshot))
    name_width = max((area.width - width_of(left) - width_of(goal) - 20) // 2, 6)
    we, they = (shorten(snapshot.team_name(team), name_width) for team in snapshot.teams)
    ours, theirs = (snapshot.totals[team] for team in snapshot.teams)
    score = [(f"{we} {ours}", "us"), (" : ", "dim"), (f"{theirs} {they}", "them")]
    area.write(joined([left, score, goal]))
