"""Who has done how well. The lobby and `tichu stats` both count in this one way."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from tichu.engine.rules import VARIANTS, Rules, Score, Seat
from tichu.engine.values import frozen
from tichu.protocol.game.facts import Player
from tichu.protocol.game.state import Game
from tichu.protocol.wire.crypto import Id, PublicKey
from tichu.protocol.wire.evening import Standing


@frozen
class Played:
    """One round."""

    deal: Id  # the same at all tables that played these cards
    players: tuple[Player, ...]
    score: Score
    calls: tuple[int, ...]  # by seat, the points at stake
    first_out: Seat


@frozen
class Outcome:
    """All that counts of a finished game."""

    game: Id
    evening: Id
    began: int
    variant: str
    ended_early: bool
    rounds: tuple[Played, ...]

    @classmethod
    def of(cls, game: Game) -> "Outcome":
        began = game.began
        rounds = (Played(r.deal, r.players, r.score, r.calls, r.first_out) for r in game.results)
        return cls(
            game.id, began.evening, began.began, game.terms.variant, game.ended_early, tuple(rounds)
        )


@frozen
class Scored:
    """A game with the margin of each round, for the team of seat 0."""

    outcome: Outcome
    margins: tuple[int, ...]

    @property
    def rules(self) -> Rules:
        return VARIANTS[self.outcome.variant]

    @property
    def winner(self) -> int | None:
        lead = sum(self.margins)
        return None if self.outcome.ended_early or not lead else int(lead < 0)

    def seats(self) -> Iterator[tuple[Played, Seat, Player, int]]:
        """Every seat of every round, with its own team's margin."""
        for played, margin in zip(self.outcome.rounds, self.margins, strict=True):
            for seat, player in enumerate(played.players):
                yield played, seat, player, -margin if self.rules.team_of(seat) else margin

    def teams(self) -> dict[PublicKey, int]:
        """A person who changed sides belongs to the one they played most for, or else last."""
        sides: defaultdict[PublicKey, list[int]] = defaultdict(list)
        for _, seat, player, _ in self.seats():
            if player.key:
                sides[player.key].append(self.rules.team_of(seat))
        return {key: Counter(reversed(teams)).most_common(1)[0][0] for key, teams in sides.items()}


def score_together(outcomes: Sequence[Outcome]) -> list[Scored]:
    """Where other tables played the same cards, a round is worth what it gained over their mean."""
    leads: defaultdict[Id, dict[Id, int]] = defaultdict(dict)
    for outcome in outcomes:
        for played in outcome.rounds:
            leads[played.deal][outcome.game] = played.score[0] - played.score[1]

    def margin(game: Id, deal: Id) -> int:
        elsewhere = [lead for other, lead in leads[deal].items() if other != game]
        return round(leads[deal][game] - fmean(elsewhere or [0]))

    return [Scored(o, tuple(margin(o.game, played.deal) for played in o.rounds)) for o in outcomes]


def standings_after(games: Iterable[Scored], before: Sequence[Standing] = ()) -> list[Standing]:
    """The best first. A game ended early counts by its rounds alone."""
    names = {standing.key: standing.name for standing in before}
    played = Counter({standing.key: standing.games for standing in before})
    wins = Counter({standing.key: standing.wins for standing in before})
    rounds = Counter({standing.key: standing.rounds for standing in before})
    margins = Counter({standing.key: standing.margin for standing in before})
    for game in games:
        for _, _, player, margin in game.seats():
            if player.key:
                names[player.key] = player.name
                rounds[player.key] += 1
                margins[player.key] += margin
        for key, team in game.teams().items():
            played[key] += not game.outcome.ended_early
            wins[key] += team == game.winner
    standings = (Standing(k, names[k], played[k], wins[k], rounds[k], margins[k]) for k in names)
    return sorted(standings, key=lambda s: (-s.wins, -s.margin, s.name.casefold(), s.key))
