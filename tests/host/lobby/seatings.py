"""Whole evenings of seating alone, and the fewest repeats that any seating could have."""

from itertools import combinations
from math import comb
from random import Random

from tichu.host.lobby.seating import Seating, after_turn, partner_places, with_newcomers


def keys(people):
    return [number.to_bytes(32) for number in range(1, people + 1)]


def evening(people, rules, tables, games, seed=0):
    """The lineup of each game."""
    rng, everyone, seating = Random(seed), keys(people), Seating(rules, tables, kept={})
    pasts = with_newcomers({}, everyone)
    lineups = [seating.lineup(everyone, pasts)]
    while len(lineups) < games:
        pasts = after_turn(pasts, rules, lineups[-1])
        lineups.append(seating.plan(everyone, pasts, rng))
    return lineups


def pairs(rules, lineups):
    return [
        (key, lineup[other])
        for lineup in lineups
        for place, key in enumerate(lineup)
        for other in partner_places(rules, place)
        if key and lineup[other] and key < lineup[other]
    ]


def repeats(rules, lineups):
    return len(pairs(rules, lineups)) - len(set(pairs(rules, lineups)))


def unavoidable(people, rules, lineups):
    """No seating can do better: there are only so many pairs."""
    return max(len(pairs(rules, lineups)) - comb(people, 2), 0)


def fewest_among_six(games):
    """Teams of three, by trying every evening."""
    splits = [
        {*combinations((0, *two), 2), *combinations(sorted({1, 2, 3, 4, 5} - set(two)), 2)}
        for two in combinations(range(1, 6), 2)
    ]
    return min(6 * games - len(set().union(*chosen)) for chosen in combinations(splits, games))
