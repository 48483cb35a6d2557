"""This module sums up a finished round, with where each point came from."""

from typing import TypeAlias

from tichu.client.model.styled_text import Span
from tichu.client.model.table_snapshot import TableSnapshot
from tichu.client.text.cards import call_words
from tichu.client.text.score import item_words
from tichu.engine.scoring import Source, score, tally
from tichu.engine.values import frozen
from tichu.protocol.text.language import _

ScoreRow: TypeAlias = tuple[str, str, str]  # a label, its points and their tone


@frozen
class TeamSummary:
    """A `TeamSummary` is one team's side of a round's score sheet."""

    name: str
    tone: str
    items: list[ScoreRow]
    sums: list[ScoreRow]


def headline(snapshot: TableSnapshot) -> str:
    board = snapshot.board
    if board.swept:
        return item_words(tally(board)[0], board, snapshot.names) + "!"
    if call := board.calls[board.out[0]]:
        return f"{snapshot.names[board.out[0]]}: {call_words(call)}!"
    return snapshot.score_words(score(board))


def finishing_order(snapshot: TableSnapshot) -> list[Span]:
    names, out = snapshot.names, snapshot.board.out
    return [(f"{n}. {names[seat]}", snapshot.seat_tone(seat)) for n, seat in enumerate(out, 1)]


def has_chart(snapshot: TableSnapshot) -> bool:
    """Say whether the game has a course worth drawing. One round makes only two straight lines."""
    return len(snapshot.scores) > 1


def team_summary(snapshot: TableSnapshot, team: int) -> TeamSummary:
    board, items = snapshot.board, []
    for item in (item for item in tally(board) if item.team == team):
        tone = "" if item.source is not Source.CALL else "good" if item.points > 0 else "bad"
        items.append((item_words(item, board, snapshot.names), str(item.points), tone))
    sums = [
        (_("This round"), f"{score(board)[team]:+}", "bold"),
        (_("Game"), str(snapshot.totals[team]), "accent"),
    ]
    return TeamSummary(snapshot.team_members(team), snapshot.team_tone(team), items, sums)
