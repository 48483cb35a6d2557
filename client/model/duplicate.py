"""This module says what the other tables of a duplicate game made of the same cards."""

from statistics import fmean

from tichu.client.model.table_snapshot import TableSnapshot
from tichu.engine.rules import Score
from tichu.engine.values import frozen
from tichu.protocol.game.state import Game
from tichu.protocol.text.language import _
from tichu.protocol.wire.evening import DuplicateRound, Evening

MOST_TABLES_LISTED = 4  # more are given as one average


@frozen
class Comparison:
    """A `Comparison` is this table's latest round, beside the other tables' scores on that deal."""

    here: DuplicateRound
    elsewhere: dict[int, Score]  # by the table's number


def latest_comparison(game: Game, evening: Evening | None) -> Comparison | None:
    """Return None until the host has compared the latest round, which release 0.1.0 never does."""
    deal = game.results[-1].deal if game.results else None
    tables = evening.tables if evening else ()
    same_deal = {t.number: t.compared for t in tables if t.compared and t.compared.deal == deal}
    here = same_deal.pop(game.began.table, None)
    elsewhere = {number: played.score for number, played in same_deal.items()}
    return Comparison(here, elsewhere) if here else None


def comparison_lines(snapshot: TableSnapshot, comparison: Comparison, joiner: str) -> list[str]:
    """Return the other tables' scores, and what the round is then worth, the viewer's first."""
    here, elsewhere, teams = comparison.here, comparison.elsewhere, snapshot.teams

    def words(*tables: Score) -> str:  # with no spaces, at which a line could break
        return ":".join(str(round(fmean(score[team] for score in tables))) for team in teams)

    if len(elsewhere) > MOST_TABLES_LISTED:
        form = _("{score} on average at {count} other tables")
        scores = [form.format(score=words(*elsewhere.values()), count=len(elsewhere))]
    else:
        form = _("{score} at table {number}")
        scores = [form.format(score=words(score), number=n) for n, score in elsewhere.items()]
    if scores:
        others = _("The same cards made {scores}.").format(scores=", ".join(scores))
    else:
        others = _("There is no other table's score for these cards.")
    sign = -1 if teams[0] else 1
    worth = _("{names}: this round counts {round}, the game {game}.").format(
        names=snapshot.team_members(teams[0], joiner),
        round=f"{sign * here.margin:+}",
        game=f"{sign * here.total:+}",
    )
    return [others, worth]
