"""This module collects the figures of tonight and of all time, ready to be printed."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from tichu.client.stats.figures import (
    Partnership,
    PersonStats,
    latest_evening,
    names_of,
    partnerships_of,
    people_of,
)
from tichu.client.stats.ratings import rating_histories, ratings_are_installed
from tichu.engine.board import Call
from tichu.engine.values import frozen
from tichu.protocol.game.standings import GameOutcome, ScoredGame, score_together
from tichu.protocol.wire.crypto import PublicKey

StatsRow: TypeAlias = dict[str, str | float | None]


@frozen
class Period:
    """A `Period` holds the figures for one span of time: tonight, or all time."""

    name: str
    games: Sequence[ScoredGame]
    people: list[PersonStats]
    partnerships: list[Partnership]

    @classmethod
    def of(cls, name: str, games: Sequence[ScoredGame]) -> "Period":
        return cls(name, games, people_of(games), partnerships_of(games))


class StatsReport:
    """A `StatsReport` holds all that `tichu stats` prints, whether as text, CSV or JSON."""

    def __init__(self, outcomes: Sequence[GameOutcome]) -> None:
        games = score_together(outcomes)
        self.tonight = Period.of("tonight", latest_evening(games))
        self.all_time = Period.of("all", games)
        self.names = names_of(self.all_time.people)
        self.rating_histories = rating_histories(games) if ratings_are_installed() else {}
        self.all_time.people.sort(key=self._by_rating)

    def rating(self, key: PublicKey) -> float | None:
        return self.rating_histories[key][-1] if key in self.rating_histories else None

    def rows(self) -> Iterator[StatsRow]:
        """Yield a row for each person in each period, for CSV and JSON."""
        for period in (self.tonight, self.all_time):
            for person in period.people:
                yield self._row(period, person)

    def _row(self, period: Period, person: PersonStats) -> StatsRow:
        standing, key = person.standing, person.standing.key
        rating = self.rating(key)
        partners = (k for p in period.partnerships if key in p.keys for k in p.keys if k != key)
        return {
            "period": period.name,
            "name": self.names[key],
            "games": standing.games,
            "wins": standing.wins,
            "rounds": standing.rounds,
            "margin": standing.margin,
            "points_a_round": round(person.points_a_round, 1),
            "margin_a_round": round(person.margin_a_round, 1),
            "tichus": person.calls[Call.TICHU],
            "tichus_won": person.calls_won[Call.TICHU],
            "grand_tichus": person.calls[Call.GRAND],
            "grand_tichus_won": person.calls_won[Call.GRAND],
            "best_partner": next((self.names[partner] for partner in partners), None),
            "rating": None if rating is None else round(rating, 1),
        }

    def _by_rating(self, person: PersonStats) -> tuple[bool, float]:
        rating = self.rating(person.standing.key)
        return rating is None, -(rating or 0)
