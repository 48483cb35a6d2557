"""These tests cover scoring. Cards that a case does not deal count as the last hand.

A label such as "S3" groups the cases of one rule.
"""

import pytest

from tests.engine.table import told
from tichu.engine.board import Call
from tichu.engine.events import RoundEnded
from tichu.engine.rules import TICHU, Rules
from tichu.engine.scoring import Source, add, score, tally

FOUR = "2 / 3 / 4 / 6"
ABC, DOUBLE = "A: 2; B: 3; C: 4", "A: 2; B: pass; C: 4"
D_TAKES_A_KING = "A: 2; B: pass; C: pass; D: K; all pass; D: take; D: 2"
B_OUT_FIRST = f"{D_TAKES_A_KING}; A: pass; B: 3; C: 4; D: pass; A: 6"


@pytest.mark.parametrize(("case", "hands", "moves", "result"), [
    # D is last, so A and C get the last hand, which is all the points that were not played.
    ("S3", FOUR, ABC, (100, 0)),
    ("S3", "5 / 10 / 2 / K", "A: 5; B: 10; C: pass; D: K", (0, 100)),
    ("S2", "2 / 3 K / 4 5 / 6", "A: 2; B: 3; C: 4; D: 6; B: K", (0, 100)),
    ("S3", "2 3 / 4 / 6 / K 2 7", f"{D_TAKES_A_KING}; A: 3; B: 4; C: 6", (100, 0)),
    ("S3", "2 6 / 3 / 4 / K 2 7", B_OUT_FIRST, (90, 10)),
    ("S3", "2 / 3 / Dragon / 6", "A: 2; B: 3; C: Dragon; C: give B", (75, 25)),
    ("S3", "2 / 3 / Dragon / 6", "A: 2; B: 3; C: Dragon; C: give D", (100, 0)),
    ("S5", "2 / Phoenix / 4 / 6", "A: 2; B: Phoenix; all pass; B: take; C: 4", (125, -25)),
    ("S4", FOUR, DOUBLE, (200, 0)),
    ("S4", "K 2 / 3 / 4 / 6", "A: K; all pass; A: take; A: 2; B: 3; C: pass; D: 6", (10, 90)),
    ("S4", "2 9 / 3 / 4 / 6", "A: 2; B: 3; C: pass; D: 6", (0, 200)),
    ("S4", FOUR, f"A: tichu; D: tichu; {DOUBLE}", (300, -100)),
    ("T4", FOUR, f"A: tichu; {ABC}", (200, 0)),
    ("T4", FOUR, f"B: tichu; {ABC}", (100, -100)),
    ("T4", FOUR, f"C: tichu; {DOUBLE}", (100, 0)),
    ("T4", FOUR, f"A: tichu; C: tichu; {ABC}", (100, 0)),
    ("T4", FOUR, f"B: tichu; D: tichu; {ABC}", (100, -200)),
    # B is second out and keeps the Kings.
    ("V5", "2 / K K 9 / 4 / 6 / 7 / 5 5 8", "A: 2; B: K; all pass; B: take; B: K; all pass;"
           "B: take; B: 9; all pass; B: take; C: 4; D: 6; E: 7", (80, 20)),
    # A is out first, and B fifth: B's King goes to A.
    ("V5", "2 / K 3 9 / 4 / 6 / 7 / 8 2", "A: 2; B: K; all pass; B: take; B: 3; C: 4; D: 6; E: 7;"
           "F: 8; B: 9", (100, 0)),
    # B is out first, and F last: F's King goes to the other team, not to B.
    ("V5", "2 9 / 3 / 4 / 6 / 7 / K 2 2", "A: 2; B: 3; C: 4; D: 6; E: 7; F: K; all pass; F: take;"
           "F: 2; A: 9", (100, 0)),
    # B is out first, and A fifth: A's King goes to B.
    ("V5", "2 K 9 / 3 / 4 / 6 / 7 / 2", "A: 2; B: 3; C: 4; D: 6; E: 7; F: pass; A: K; all pass;"
           "A: take; A: 9", (90, 10)),
    ("V6", "2 / 3 / 4 / 5 / 6 / 7", "A: 2; B: pass; C: 4; D: pass; E: 6", (300, 0)),
    ("V6", "2 / 3 / 4 / 5 / Dragon / 7", "B: tichu; A: 2; B: pass; C: 4; D: pass; E: Dragon",
           (300, -100)),
])  # fmt: skip
def test_the_score_of_a_round(case, hands, moves, result):
    round_ = told(hands, moves)
    assert round_.events[-1] == RoundEnded(result)
    assert (round_.over, round_.board.awaited()) == (True, [])


@pytest.mark.parametrize(("caller", "result"), [(0, (300, 0)), (1, (100, -200)), (2, (-100, 0))])
def test_t1_grand_tichu_is_worth_200(caller, result):
    board = told(FOUR, ABC).board
    board.calls[caller] = Call.GRAND
    assert score(board) == result


def test_the_score_sheet_says_where_points_come_from():
    board = told("2 6 / 3 / 4 / K 2 7", f"C: tichu; {B_OUT_FIRST}").board
    assert tally(board) == [
        (Source.TRICKS, 1, 1, 0),
        (Source.TRICKS, 2, 0, 0),
        (Source.TRICKS, 0, 0, 0),
        (Source.FORFEITED_TRICKS, 3, 1, 10),
        (Source.LAST_HAND, 3, 0, 90),
        (Source.CALL, 2, 0, -100),
    ]


def test_s5_totals_can_be_negative():
    assert add((30, 70), (-200, 5)) == (-170, 75)


@pytest.mark.parametrize(("rules", "totals", "rounds", "over"), [
    (TICHU, (999, 995), 30, False),
    (TICHU, (1000, 995), 9, True),
    (TICHU, (-300, 1000), 9, True),
    (TICHU, (1010, 1090), 9, True),
    (TICHU, (1050, 1050), 9, False),
    (TICHU, (-1000, 0), 9, False),
    (Rules(target=500), (500, 0), 2, True),
    (Rules(target=None, rounds=3), (1200, 0), 2, False),
    (Rules(target=None, rounds=3), (150, 150), 3, True),
    (Rules(target=None, rounds=3), (150, 250), 4, True),
])  # fmt: skip
def test_s5_the_end_of_the_game(rules, totals, rounds, over):
    assert rules.is_over(totals, rounds) is over
