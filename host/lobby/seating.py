"""This module works out who plays next and with whom, for fair turns and new partners.

A turn is a game, or a round at a table where people rotate between rounds. A place is the index of
a seat when the seats of all tables are listed in one row.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import TypeAlias

from tichu.engine.rules import Rules
from tichu.engine.values import frozen
from tichu.protocol.game.facts import Count
from tichu.protocol.wire.crypto import PublicKey

PARTNERS_REMEMBERED = 64

# A bot for a partner costs more than any number of repeated partners. A repeat costs more than
# the tie-breakers, which are how recent it is and how often someone has sat among bots.
_BOT_PARTNER, _REPEAT = 10**9, 10**5

# In a larger crowd it takes more games than an evening has to run out of new partners.
_SMALL_CROWD = 12
_TRIALS, _TURNS_AHEAD = 30, 7


@frozen
class PlayerHistory:
    """A `PlayerHistory` records how much a person has played and waited tonight, and with whom."""

    key: PublicKey
    run: int = 0  # turns played in a row; below zero, turns waited
    waits: Count = 0
    with_bot: Count = 0  # turns as a bot's partner
    among_bots: Count = 0  # turns at a table with any bot
    partners: tuple[PublicKey, ...] = ()  # the latest last


Pasts: TypeAlias = Mapping[PublicKey, PlayerHistory]
Lineup: TypeAlias = list[PublicKey | None]  # every seat, table by table; None where no person sits


def with_newcomers(pasts: Pasts, people: Sequence[PublicKey]) -> dict[PublicKey, PlayerHistory]:
    """Return each person's past. A latecomer owes no turns with a bot for games they missed."""
    known = [pasts[key] for key in people if key in pasts]
    with_bot = min((past.with_bot for past in known), default=0)
    among_bots = min((past.among_bots for past in known), default=0)
    return {key: pasts.get(key) or PlayerHistory(key, 0, 0, with_bot, among_bots) for key in people}


def after_turn(pasts: Pasts, rules: Rules, lineup: Lineup) -> dict[PublicKey, PlayerHistory]:
    """Return the pasts after this lineup has played, and everyone else has waited."""
    after = {k: replace(p, run=min(p.run, 0) - 1, waits=p.waits + 1) for k, p in pasts.items()}
    for place, key in enumerate(lineup):
        if key:
            past = pasts[key]
            partners = [lineup[other] for other in partner_places(rules, place)]
            after[key] = replace(
                past,
                run=max(past.run, 0) + 1,
                with_bot=past.with_bot + (1 if None in partners else 0),
                among_bots=past.among_bots + (1 if None in lineup[_table_of(rules, place)] else 0),
                partners=(*past.partners, *filter(None, partners))[-PARTNERS_REMEMBERED:],
            )
    return after


def queue(people: Iterable[PublicKey], pasts: Pasts) -> list[PublicKey]:
    """Sort people from the longest wait to the longest run of play. Equals keep their order."""
    return sorted(people, key=lambda key: (pasts[key].run, -pasts[key].waits))


def has_bot_partner(rules: Rules, lineup: Lineup, place: int) -> bool:
    return any(lineup[partner] is None for partner in partner_places(rules, place))


def partner_places(rules: Rules, place: int) -> list[int]:
    seat = place % rules.seats
    return [place - seat + partner for partner in rules.partners_of(seat)]


@frozen
class Seating:
    """A `Seating` describes the seats to fill, and finds the best lineup for them."""

    rules: Rules
    tables: int
    kept: Mapping[int, PublicKey]  # by place: whole teams that stay if it is their turn

    def lineup(self, people: Sequence[PublicKey], pasts: Pasts) -> Lineup:
        """Return a lineup with people in the given order, moved only where that improves it."""
        return self._cheapest_lineup(people, pasts)[1]

    def staying(self, lineup: Lineup) -> set[PublicKey]:
        """Return the people of kept teams whose whole team is in this lineup."""
        return {key for place, key in self.kept.items() if self._team_plays(place, set(lineup))}

    def plan(self, people: Sequence[PublicKey], pasts: Pasts, rng: Random) -> Lineup:
        """Return a lineup that also leaves new partners for later turns.

        The best lineup for now may leave only repeats for later. So for a small crowd this
        simulates several evenings, and starts the one that puts off repeats longest.
        """
        if len(people) > _SMALL_CROWD:
            return self.lineup(rng.sample(people, len(people)), pasts)
        best: list[int] = []
        for _ in range(_TRIALS):
            cost, lineup = self._cheapest_lineup(rng.sample(people, len(people)), pasts)
            costs = [cost // _REPEAT]
            later = self._costs_after(lineup, people, pasts, rng)
            while len(costs) < _TURNS_AHEAD and (not best or costs <= best):
                costs.append(next(later))
            if not best or costs < best:
                best, chosen = costs, lineup
            if not any(best):
                break
        return chosen

    def _costs_after(
        self, lineup: Lineup, people: Sequence[PublicKey], pasts: Pasts, rng: Random
    ) -> Iterator[int]:
        while True:
            pasts = after_turn(pasts, self.rules, lineup)
            cost, lineup = self._cheapest_lineup(rng.sample(people, len(people)), pasts)
            yield cost // _REPEAT

    def _team_plays(self, place: int, playing: Container[PublicKey | None]) -> bool:
        return all(
            self.kept[each] in playing for each in (place, *partner_places(self.rules, place))
        )

    def _cheapest_lineup(self, people: Sequence[PublicKey], pasts: Pasts) -> tuple[int, Lineup]:
        rules, kept = self.rules, set(self.kept.values())
        in_turn = queue(sorted(people, key=lambda key: key not in kept), pasts)
        playing = set(in_turn[: rules.seats * self.tables])
        lineup: Lineup = [None] * (rules.seats * self.tables)
        for place, key in self.kept.items():
            if self._team_plays(place, playing):
                lineup[place] = key
        movable = [place for place, key in enumerate(lineup) if key is None]
        others = [key for key in people if key in playing and key not in lineup]
        for place, key in zip(self._spread(lineup, len(others)), others, strict=True):
            lineup[place] = key
        return _Swaps(rules, lineup, pasts).improve(movable), lineup

    def _spread(self, lineup: Lineup, people: int) -> list[int]:
        """Return places for this many people: full tables first, but nobody alone among bots."""
        seats = self.rules.seats
        free = [
            [place for place in range(first, first + seats) if lineup[place] is None]
            for first in range(0, len(lineup), seats)
        ]
        places = [place for table in sorted(free, key=len) for place in table]
        taken, rest = places[:people], places[people:]
        if people > 1 and len(rest) % seats == seats - 1 and taken[-1] // seats == rest[0] // seats:
            taken[-2] = rest[0]
        return taken


class _Swaps:
    """It improves a lineup in place, by swapping two seats for as long as that lowers the cost."""

    def __init__(self, rules: Rules, lineup: Lineup, pasts: Pasts) -> None:
        self._rules, self._lineup = rules, lineup
        self._teams = [[place, *partner_places(rules, place)] for place in range(len(lineup))]
        self._has_bots = [None in lineup[_table_of(rules, place)] for place in range(len(lineup))]
        self._pasts = {key: pasts[key] for key in lineup if key}
        self._fewest = min((past.with_bot for past in self._pasts.values()), default=0)
        self._repeats: Counter[tuple[PublicKey, PublicKey]] = Counter()
        for key, past in self._pasts.items():
            for recency, partner in enumerate(past.partners):
                self._repeats[key, partner] += _REPEAT + recency

    def improve(self, movable: list[int]) -> int:
        """Swap among these places, and return the cost that remains."""
        while any([self._swap_away(place, movable) for place in movable]):  # noqa: C419
            pass
        return sum(self._cost(team[0]) for team in self._teams if team[0] == min(team))

    def _swap_away(self, place: int, movable: list[int]) -> bool:
        lineup, seats, own = self._lineup, self._rules.seats, self._cost(place)
        for other in movable if own else ():
            # A bot stays at its table, or the spread would come undone.
            fits = (lineup[place] and lineup[other]) or place // seats == other // seats
            if fits and other not in self._teams[place]:
                before = own + self._cost(other)
                lineup[place], lineup[other] = lineup[other], lineup[place]
                if self._cost(place) + self._cost(other) < before:
                    return True
                lineup[place], lineup[other] = lineup[other], lineup[place]
        return False

    def _cost(self, place: int) -> int:
        """Return the cost of the team at this place."""
        team = self._teams[place]
        people = [key for each in team if (key := self._lineup[each])]
        cost = sum(self._repeats.get((min(pair), max(pair)), 0) for pair in combinations(people, 2))
        if self._has_bots[place]:
            cost += sum(self._pasts[key].among_bots for key in people)
        if len(people) < len(team):
            cost += sum(self._pasts[key].with_bot - self._fewest for key in people) * _BOT_PARTNER
        return cost


def _table_of(rules: Rules, place: int) -> slice:
    first = place - place % rules.seats
    return slice(first, first + rules.seats)
