from collections import Counter
from itertools import pairwise

import pytest

from tests.host.lobby.seatings import evening, fewest_among_six, keys, repeats, unavoidable
from tichu.engine.rules import TICHU, TIENTSIN
from tichu.host.lobby.seating import PlayerHistory, Seating, has_bot_partner, with_newcomers


def people_at_tables(lineup, seats=4):
    return [sum(map(bool, lineup[at : at + seats])) for at in range(0, len(lineup), seats)]


@pytest.mark.parametrize(
    ("people", "rules", "spread"),
    [
        (1, TICHU, [1, 0]),
        (4, TICHU, [4, 0]),
        (5, TICHU, [3, 2]),
        (7, TICHU, [4, 3]),
        (9, TICHU, [4, 3, 2]),
        (10, TICHU, [4, 4, 2]),
        (5, TICHU, [3, 2, 0]),
        (7, TIENTSIN, [5, 2]),
    ],
)
def test_bots_fill_the_last_table_but_nobody_is_left_alone_with_them(people, rules, spread):
    for lineup in evening(people, rules, len(spread), games=2):
        assert people_at_tables(lineup, rules.seats) == spread
        assert sorted(filter(None, lineup)) == keys(people)


@pytest.mark.parametrize(
    ("people", "tables", "games"), [(5, 1, 6), (6, 1, 7), (8, 2, 8), (10, 3, 4), (200, 50, 5)]
)
def test_partners_repeat_no_more_than_they_must(people, tables, games):
    lineups = evening(people, TICHU, tables, games)
    for played in range(1, games + 1):
        assert repeats(TICHU, lineups[:played]) == unavoidable(people, TICHU, lineups[:played])


def test_teams_of_three_repeat_no_more_than_they_must():
    lineups = evening(6, TIENTSIN, 1, games=3)
    assert [repeats(TIENTSIN, lineups[:n]) for n in (2, 3)] == list(map(fewest_among_six, (2, 3)))


@pytest.mark.parametrize(("people", "tables"), [(5, 1), (7, 1), (13, 1), (13, 3), (15, 2)])
def test_nobody_waits_twice_before_all_have_waited_once(people, tables):
    lineups, waits = evening(people, TICHU, tables, games=6), Counter()
    for lineup in lineups:
        waits.update(key for key in keys(people) if key not in lineup)
        assert max(waits.values()) - min(waits[key] for key in keys(people)) <= 1
    if people <= 8 * tables:
        assert all(set(keys(people)) <= {*one, *next_} for one, next_ in pairwise(lineups))


@pytest.mark.parametrize(("people", "tables"), [(3, 1), (7, 2), (15, 4)])
def test_everyone_has_the_bot_once_before_anyone_has_it_twice(people, tables):
    partners = [
        key
        for lineup in evening(people, TICHU, tables, games=people)
        for place, key in enumerate(lineup)
        if key and has_bot_partner(TICHU, lineup, place)
    ]
    assert sorted(partners) == keys(people)


def test_a_latecomer_plays_at_once_and_owes_nothing():
    *others, late = keys(5)
    pasts = {key: PlayerHistory(key, run=2, waits=3, with_bot=2) for key in others}
    pasts = with_newcomers(pasts, keys(5))
    assert late in Seating(TICHU, 1, kept={}).lineup(keys(5), pasts)
    assert pasts[late].with_bot == 2


def test_a_kept_table_stays_where_it_is_and_the_others_fill_up_around_it():
    kept = dict(enumerate(keys(4), start=8))
    lineup = Seating(TICHU, 3, kept).lineup(keys(9), with_newcomers({}, keys(9)))
    assert lineup[8:] == keys(4)
    assert people_at_tables(lineup) == [3, 2, 4]
