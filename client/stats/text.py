"""This module lays out the figures as tables and charts for a terminal of 80 columns."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from tichu.client.stats.figures import EVENING_GAP, PersonStats, uncompared_games
from tichu.client.stats.report import Period, StatsReport
from tichu.engine.board import Call
from tichu.engine.values import frozen
from tichu.protocol.text.columns import padded
from tichu.protocol.text.language import _, ngettext
from tichu.protocol.wire.sanitize import cells

_PARTNERSHIPS = 5
_BAR_CELLS, _HISTORY_CELLS = 40, 40


@frozen
class ChartSymbols:
    """`ChartSymbols` are the characters with which the charts are drawn."""

    bar: str
    axis: str
    heights: str  # from the lowest to the highest


BLOCKS, ASCII = ChartSymbols("█", "│", "▁▂▃▄▅▆▇█"), ChartSymbols("#", "|", "_.-=*#")


def report_lines(report: StatsReport, symbols: ChartSymbols, now: float) -> Iterator[str]:
    began = report.tonight.games[-1].outcome.began
    day = datetime.fromtimestamp(report.tonight.games[0].outcome.began, UTC).astimezone()
    title = (
        _("Tonight")
        if now - began < 2 * EVENING_GAP
        else _("The evening of {date}").format(date=f"{day:%Y-%m-%d}")
    )
    sections = [_standings(report, report.tonight, title)]
    if len(report.all_time.games) > len(report.tonight.games):
        sections.append(_standings(report, report.all_time, _("All time")))
    sections += [_partnerships(report), _margins(report, symbols), _rating_charts(report, symbols)]
    for section in sections:
        if lines := list(section):
            yield from (*lines, "")
    yield _("Points: your team's, a round. Margin: what that is more than your opponents'.")
    yield _("Tichu and Grand: calls won, of those made.")
    if count := uncompared_games(report.all_time.games):
        yield ngettext(
            "{count} duplicate game counts by its own score, so its winners may differ here.",
            "{count} duplicate games count by their own scores, so winners may differ here.",
            count,
        ).format(count=count)
        yield _("The host's laptop has the records of all tables.")


def _standings(report: StatsReport, period: Period, title: str) -> Iterator[str]:
    def row(person: PersonStats) -> list[str]:
        standing, rating = person.standing, report.rating(person.standing.key)
        return [
            report.names[standing.key],
            *map(str, (standing.games, standing.wins, standing.rounds)),
            f"{person.points_a_round:.1f}",
            f"{person.margin_a_round:+.1f}",
            *(f"{person.calls_won[c]}/{person.calls[c]}" for c in (Call.TICHU, Call.GRAND)),
            "" if rating is None else f"{rating:.1f}",
        ]

    early = sum(game.outcome.ended_early for game in period.games)  # the rows do not count these
    games = len(period.games) - early
    counted = ngettext("{count} game", "{count} games", games).format(count=games)
    yield f"{title}: " + (
        _("{games}, and {count} ended early").format(games=counted, count=early)
        if early
        else counted
    )
    head = [
        "",
        _("Games"),
        _("Wins"),
        _("Rounds"),
        _("Points"),
        _("Margin"),
        _("Tichu"),
        _("Grand"),
    ]
    yield from _columns(
        [[*head, _("Rating") if report.rating_histories else ""], *map(row, period.people)]
    )


def _partnerships(report: StatsReport) -> Iterator[str]:
    rows = [
        [
            " & ".join(sorted(report.names[key] for key in pair.keys)),
            *map(str, (pair.games, pair.wins, pair.rounds)),
            f"{pair.margin_a_round:+.1f}",
        ]
        for pair in report.all_time.partnerships[:_PARTNERSHIPS]
    ]
    if rows:
        yield _("Best partnerships")
        yield from _columns([["", _("Games"), _("Wins"), _("Rounds"), _("Margin")], *rows])


def _margins(report: StatsReport, symbols: ChartSymbols) -> Iterator[str]:
    people = sorted(report.all_time.people, key=lambda person: -person.margin_a_round)
    best, worst = max(people[0].margin_a_round, 0), min(people[-1].margin_a_round, 0)
    scale = _BAR_CELLS / max(best - worst, 1)

    def bar(margin: float) -> str:
        left, right = (symbols.bar * round(side * scale) for side in (-margin, margin))
        return left.rjust(round(-worst * scale)) + symbols.axis + right.ljust(round(best * scale))

    yield _("Margin a round")
    yield from _columns(
        [
            [report.names[p.standing.key], f"{p.margin_a_round:+.1f}", bar(p.margin_a_round)]
            for p in people
        ]
    )


def _rating_charts(report: StatsReport, symbols: ChartSymbols) -> Iterator[str]:
    keys = [person.standing.key for person in report.all_time.people]
    histories = {
        key: report.rating_histories[key][-_HISTORY_CELLS:]
        for key in keys
        if key in report.rating_histories
    }
    longest = max(map(len, histories.values()), default=0)
    if longest < 2:
        return
    low, high = min(map(min, histories.values())), max(map(max, histories.values()))
    scale = (len(symbols.heights) - 1) / max(high - low, 1)
    yield _("Rating, game by game")
    yield from _columns(
        [
            [
                report.names[key],
                "".join(symbols.heights[round((rating - low) * scale)] for rating in history),
                f"{history[-1]:.1f}",
            ]
            for key, history in histories.items()
        ]
    )


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Align the names left and the figures right, allowing for wide characters."""
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    for name, *figures in rows:
        aligned = (
            padded(figure, width, right=True)
            for figure, width in zip(figures, widths[1:], strict=True)
        )
        yield "  ".join([f"  {padded(name, widths[0])}", *aligned]).rstrip()
