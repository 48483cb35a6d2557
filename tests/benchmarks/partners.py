"""Repeated partners against the fewest possible: `python -m tests.benchmarks.partners`."""

import time

from tests.host.lobby.seatings import evening, fewest_among_six, repeats, unavoidable
from tichu.engine.rules import TICHU, TIENTSIN

EVENINGS = 3
CASES = [  # people, rules, tables, games
    *((people, TICHU, 1, 7) for people in (5, 6, 7)),
    *((people, TICHU, 2, 7) for people in (5, 6, 7, 8, 9)),
    *((people, TICHU, 3, 7) for people in (10, 11, 12)),
    (16, TICHU, 4, 10),
    (200, TICHU, 50, 10),
    (6, TIENTSIN, 1, 3),
    (6, TIENTSIN, 1, 4),
    (12, TIENTSIN, 2, 4),
]


def main():
    for people, rules, tables, games in CASES:
        began = time.process_time()
        evenings = [evening(people, rules, tables, games, seed) for seed in range(EVENINGS)]
        each = (time.process_time() - began) / (EVENINGS * (games - 1))
        six = (people, rules) == (6, TIENTSIN)
        over = [
            repeats(rules, lineups)
            - (fewest_among_six(games) if six else unavoidable(people, rules, lineups))
            for lineups in evenings
        ]
        print(
            f"{people:3} people, {tables:2} x {rules.seats}, {games:2} games: the fewest repeats "
            f"in {over.count(0)} of {EVENINGS} evenings, at worst {max(over)} more; "
            f"{each * 1000:.0f} ms a seating",
            flush=True,
        )


if __name__ == "__main__":
    main()
