"""This module draws the top line of a game: the round, the score, the goal and the audit's mark."""

from dataclasses import replace
from itertools import chain

from tichu.client.model.commands import Callback
from tichu.client.model.styled_text import StyledLine, joined
from tichu.client.model.table_snapshot import TableSnapshot
from tichu.client.model.table_status import goal_or_timer
from tichu.client.ui.terminal.canvas import Area, padded, shorten, width_of
from tichu.client.ui.terminal.side_panels import draw_help_offer
from tichu.protocol.wire.sanitize import NAME_CELLS


def draw_header(area: Area, snapshot: TableSnapshot, open_help: Callback) -> None:
    draw_help_offer(area.fill("bar"), open_help)
    area.cut_right(width_of([snapshot.badge]) + 1).write([snapshot.badge])
    logo, heading = [(" TICHU", "accent")], [(snapshot.heading, "")]
    goal, score = padded(goal_or_timer(snapshot)), _score(snapshot, NAME_CELLS)
    # Who plays matters more than the logo or the goal, so names are the last thing to be cut.
    bare, timer = [(" ", ""), *heading], goal if snapshot.seconds_left is not None else []
    ways = chain(
        [(logo, heading, score, goal), (bare, score, goal)],
        ((bare, _score(snapshot, cells), timer) for cells in range(NAME_CELLS, 2, -1)),
    )
    fitting = (line for line in map(joined, ways) if width_of(line) <= area.width)
    area.write(next(fitting, None) or joined([bare, _score(snapshot, 2), timer]))


def _score(snapshot: TableSnapshot, name_cells: int) -> StyledLine:
    short = replace(snapshot, names=[shorten(name, name_cells) for name in snapshot.names])
    we, they = map(short.team_name, snapshot.teams)
    ours, theirs = (snapshot.totals[team] for team in snapshot.teams)
    return [(f"{we} {ours}", "us"), (" : ", "dim"), (f"{theirs} {they}", "them")]
