"""These tests cover who may play what, and who is next.

A label such as "R6" groups the cases of one rule.
"""

# ruff: noqa: E501  (one case to a line)

import pytest

from tests.engine.table import cards, outcome, told
from tichu.engine.legality import bound_by_wish, legal_plays
from tichu.engine.refusals import Why

PLAIN = "2 6 10 / 3 7 J / 4 8 Q / 5 9 K"


@pytest.mark.parametrize(("case", "hands", "moves", "then"), [
    ("R6", PLAIN, "A: 2", "B is on turn"),
    ("R6", PLAIN, "A: 2; B: 3; C: 4; D: 5", "A is on turn"),
    ("R6", PLAIN, "A: pass", Why.MUST_LEAD),
    ("R6", PLAIN, "B: 3", Why.NOT_YOUR_TURN),
    ("R6", PLAIN, "A: 2; C: 4", Why.NOT_YOUR_TURN),
    ("R6", PLAIN, "A: 6; C: pass", Why.NOT_YOUR_TURN),
    ("R6", PLAIN, "A: 2; B: pass; C: 4; D: pass; A: pass; B: 7", "C is on turn"),
    ("R6", "2 6 / 3 / 4 8 / 5 9", "A: 2; B: 3; C: 4; D: 5; A: 6", "C is on turn"),
    ("R6", "2 6 9 / 3 / 4 / 5 9", "A: 2; B: 3; C: 4; D: 5; A: 6", "D is on turn"),
    ("R7", PLAIN, "A: 2; B: pass; C: pass", "D is on turn"),
    ("R7", PLAIN, "A: 2; B: pass; C: pass; A: take", Why.WRONG_PHASE),
    ("R7", PLAIN, "A: 2; B: pass; C: pass; D: pass", "A is about to take"),
    ("R7", PLAIN, "A: 2; all pass; A: 6", Why.NOT_YOUR_TURN),
    ("R7", PLAIN, "A: 2; all pass; A: pass", Why.WRONG_PHASE),
    ("R7", PLAIN, "A: 2; all pass; B: take", Why.NOT_YOUR_TURN),
    ("R7", PLAIN, "A: 2; B: 3; all pass; B: take", "B leads"),
    ("R7", "2 / 3 7 / 4 8 / 5 9", "A: 2; B: pass; C: pass", "D is on turn"),
    ("R7", "2 / 3 7 / 4 8 / 5 9", "A: 2; B: pass; C: pass; D: pass", "A is about to take"),
    ("R7", "2 / 3 7 / 4 8 / 5 9", "A: 2; all pass; A: take", "B leads"),
    ("R7", "2 9 / 3 / 4 8 / 5 9", "A: 2; B: 3; C: pass; D: pass; A: 9; all pass; A: take", "C leads"),
])  # fmt: skip
def test_the_turn(case, hands, moves, then):
    assert outcome(hands, moves) == then


BOMBS = "K 2 6 6 6 6 / A 2 / 3 7 7 7 7 / 3 8 8 8 8"
DRAGON = "Dragon 10 2 / 3 4 / 7 7 7 7 2 / 5 6"


@pytest.mark.parametrize(("case", "hands", "moves", "then"), [
    ("B1", BOMBS, "A: K; D: 8 8 8 8; C: 7 7 7 7", Why.TOO_LOW),
    ("B1", "2g 3g 4g 5g 6g 9 / A A A A / 7 / 8", "A: 2 3 4 5 6; B: A A A A", Why.TOO_LOW),
    ("B2", BOMBS, "A: K; D: 8 8 8 8", "A is on turn"),
    ("B2", BOMBS, "A: K; B: pass; C: pass; C: 7 7 7 7", "D is on turn"),
    ("B2", BOMBS, "A: K; C: 7 7 7 7", "D is on turn"),
    ("B2", BOMBS, "A: K; A: 6 6 6 6", "B is on turn"),
    ("B3", BOMBS, "A: 6 6 6 6", "B is on turn"),
    ("B3", BOMBS, "C: 7 7 7 7", Why.NOT_YOUR_TURN),
    ("B3", "Dog 2 / 7 7 7 7 / 3 / 4", "A: Dog; B: 7 7 7 7", Why.NOT_YOUR_TURN),
    ("B4", BOMBS, "A: K; all pass; D: 8 8 8 8", "A is on turn"),
    ("B4", BOMBS, "A: K; all pass; A: 6 6 6 6", "B is on turn"),
    ("B4", BOMBS, "A: K; all pass; A: take; D: 8 8 8 8", Why.NOT_YOUR_TURN),
    ("B4", DRAGON, "A: Dragon; all pass; A: take; C: 7 7 7 7", "D is on turn"),
    ("B4", DRAGON, "A: Dragon; all pass; A: take; A: give B; C: 7 7 7 7", Why.NOT_YOUR_TURN),
    ("B5", BOMBS, "A: K; B: pass; C: pass; D: 8 8 8 8; A: pass", "B is on turn"),
    ("B5", BOMBS, "A: K; C: 7 7 7 7; D: pass; A: pass; B: pass", "C is about to take"),
    ("B6", "2 / 3 4 / 5 / 8 8 8 8", "A: 2; B: 3; C: 5; D: 8 8 8 8", Why.WRONG_PHASE),
    ("B6", "2 / 3 / Dragon / 8 8 8 8", "A: 2; B: 3; C: Dragon; D: 8 8 8 8", Why.WRONG_PHASE),
    ("B6", "2 / 3 4 / 5 / 8 8 8 8 9", "A: 2; D: 8 8 8 8", "B is on turn"),
])  # fmt: skip
def test_bombs(case, hands, moves, then):
    assert outcome(hands, moves) == then


WISH = "MahJong 8 K / 8 9 / 2 10 / 3 J"
UNMET = "MahJong 8 8 9 Dog / 2 3 / 2 3 / 4 Phoenix"
LOW_STRAIGHT = "MahJong 2 3 4 5 K"
EIGHTS = "MahJong K K 2 / 3 4 / 3 4 / 8 8 8 8 A A"
BOMB_ONLY = f"{LOW_STRAIGHT} / 8 8 8 8 A A / 3 / 4"
NINES = "MahJong 2 / 8 9 9 9 9 / 3 4 / 5 6"


@pytest.mark.parametrize(("case", "hands", "moves", "then"), [
    ("W1", WISH, "A: MahJong; B: pass", "C is on turn"),
    ("W1", WISH, "A: MahJong wish 2", "B is on turn"),
    ("W1", WISH, "A: MahJong wish A", "B is on turn"),
    ("W1", WISH, "A: MahJong wish 1", Why.BAD_WISH),
    ("W1", WISH, "A: MahJong wish 15", Why.BAD_WISH),
    ("W1", WISH, "A: K wish 8", Why.BAD_WISH),
    ("W2", WISH, "A: MahJong wish 8; B: pass", Why.MUST_MEET_WISH),
    ("W2", WISH, "A: MahJong wish 8; B: 9", Why.MUST_MEET_WISH),
    ("W2", WISH, "A: MahJong wish 8; B: 8", "C is on turn"),
    ("W2", WISH, "A: MahJong wish 10; B: pass; C: 2", Why.MUST_MEET_WISH),
    ("W3", UNMET, "A: MahJong wish 8; B: 2; C: pass; D: pass; A: 9", Why.MUST_MEET_WISH),
    ("W3", UNMET, "A: MahJong wish 8; all pass; A: take; A: 9", Why.MUST_MEET_WISH),
    ("W3", UNMET, "A: MahJong wish 8; all pass; A: take; A: 8; all pass; A: take; A: 9", "B is on turn"),
    ("W3", f"{LOW_STRAIGHT} / 5 6 7 8 9 / 2 / 3", "A: MahJong 2 3 4 5 wish 5; B: pass", Why.MUST_MEET_WISH),
    ("W4", UNMET, "A: MahJong wish 8; all pass; A: take; A: Dog", Why.MUST_MEET_WISH),
    ("W4", UNMET, "A: MahJong wish 8; all pass; A: take; A: 8 8", "B is on turn"),
    ("W4", UNMET, "A: MahJong wish 7; all pass; A: take; A: Dog", "C leads"),
    ("W5", UNMET, "A: MahJong wish 8; B: pass; C: pass; D: pass", "A is about to take"),
    ("W5", f"{LOW_STRAIGHT} / 6 7 8 10 Phoenix / 2 / 3", "A: MahJong 2 3 4 5 wish 8; B: pass", Why.MUST_MEET_WISH),
    ("W5", f"{LOW_STRAIGHT} / 6 7 9 10 Phoenix / 2 / 3", "A: MahJong 2 3 4 5 wish 8; B: pass", "C is on turn"),
    ("W5", f"{LOW_STRAIGHT} / 6 7 8 9 10 Phoenix / 2 / 3", "A: MahJong 2 3 4 5 wish 8; B: 6 7 Phoenix 9 10", Why.MUST_MEET_WISH),
    ("W6", EIGHTS, "A: MahJong wish 8; B: pass; C: pass; D: 8", "A is on turn"),
    ("W6", BOMB_ONLY, "A: MahJong 2 3 4 5 wish 8; B: pass", Why.MUST_MEET_WISH),
    ("W6", BOMB_ONLY, "A: MahJong 2 3 4 5 wish 8; B: 8 8 8 8", "C is on turn"),
    ("W6", EIGHTS, "A: MahJong wish 8; B: 3", "C is on turn"),
    ("W6", "MahJong 8 8 8 8 / 2 / 3 / 4", "A: MahJong wish 8; all pass; A: take", "A leads"),
    ("W6", "MahJong 2 / 3 4 / 8 9 / 5 6", "A: MahJong wish 8; C: pass", Why.NOT_YOUR_TURN),
    ("W7", NINES, "A: MahJong wish 8; B: 9 9 9 9", "C is on turn"),
    ("W7", NINES, "A: MahJong wish 8; B: 9 9 9 9; all pass; B: take; B: 8", "C is on turn"),
    ("W7", "MahJong 2 / 3 4 / 8 9 9 9 9 / 5 6", "A: MahJong wish 8; C: 9 9 9 9", "D is on turn"),
    ("W7", "MahJong 8 9 9 9 9 / 2 / 3 / 4", "A: MahJong wish 8; all pass; A: take; A: 9 9 9 9", Why.MUST_MEET_WISH),
    ("W7", "MahJong 7 9 9 9 9 / 2 / 3 / 4", "A: MahJong wish 8; all pass; A: take; A: 9 9 9 9", "B is on turn"),
    ("W8", "MahJong 2 / Q 3 / 8 K / 4", "A: MahJong wish 8; B: Q; C: pass", "D is on turn"),
    ("W8", "MahJong 2 / Q 3 / 8 K / 4", "A: MahJong wish 8; B: Q; C: K", "D is on turn"),
])  # fmt: skip
def test_the_wish(case, hands, moves, then):
    assert outcome(hands, moves) == then


@pytest.mark.parametrize(("case", "hands", "moves", "open_wish"), [
    ("W3", WISH, "A: MahJong wish 8", 8),
    ("W3", WISH, "A: MahJong wish 8; B: 8", None),
    ("W3", WISH, "A: MahJong wish 7; B: 8; all pass; B: take", 7),
    ("W3", f"{LOW_STRAIGHT} / 2 / 3 / 4", "A: MahJong 2 3 4 5 wish 5", 5),
    ("W3", EIGHTS, "A: MahJong wish 8; D: 8 8 8 8", None),
    ("W5", f"{LOW_STRAIGHT} / 6 7 9 10 Phoenix / 2 / 3", "A: MahJong 2 3 4 5 wish 8; B: 6 7 Phoenix 9 10", 8),
    ("W7", NINES, "A: MahJong wish 8; B: 9 9 9 9", 8),
])  # fmt: skip
def test_when_the_wish_is_met(case, hands, moves, open_wish):
    assert told(hands, moves).board.wish == open_wish


@pytest.mark.parametrize(("case", "hands", "moves", "seat", "bound", "plays"), [
    ("W2", WISH, "A: MahJong wish 8", 1, True, 1),
    ("W6", EIGHTS, "A: MahJong wish 8", 3, False, 1),
    ("W6", "MahJong 8 8 8 8 / 2 / 3 / 4", "A: MahJong wish 8; all pass", 0, False, 1),
    ("W8", "MahJong 2 / Q 3 / 8 K A A / 4", "A: MahJong wish 8; B: Q", 2, False, 2),
    ("W1", WISH, "A: MahJong", 1, False, 2),
    ("B3", BOMBS, "", 2, False, 0),
    ("B6", "2 / 3 / Dragon / 8 8 8 8", "A: 2; B: 3; C: Dragon", 3, False, 0),
])  # fmt: skip
def test_what_a_seat_is_offered(case, hands, moves, seat, bound, plays):
    view = told(hands, moves).views[seat]
    assert (bound_by_wish(view), len(legal_plays(view))) == (bound, plays)


C_OUT = "A: 2; B: pass; C: 3; D: pass; A: 4; all pass; A: take"
C_AND_D_OUT = "A: 2; B: pass; C: 3; D: 4; A: 5; all pass; A: take"
DRAGON_WINS = "A: Dragon; all pass; A: take"


@pytest.mark.parametrize(("case", "hands", "moves", "then"), [
    ("D1", "Dog 2 / 3 / 4 / 5", "A: Dog", "C leads"),
    ("D1", "2 3 / Dog 3 / 4 / 5", "A: 2; B: Dog", Why.DOG_MUST_LEAD),
    ("D1", "Dog 2 / 3 / 4 / 5", "A: Dog to C", Why.BAD_DOG_CHOICE),
    ("D2", "2 4 Dog 9 / 6 / 3 / 7", f"{C_OUT}; A: Dog", "D leads"),
    ("D2", "2 5 Dog 9 / 6 / 3 / 4", f"{C_AND_D_OUT}; A: Dog", "A leads"),
    ("D3", "Dog / 3 / 4 / 5", "A: Dog", "C leads"),
    ("D3", "2 5 Dog / 6 / 3 / 4", f"{C_AND_D_OUT}; A: Dog", "over"),
    ("D4", DRAGON, DRAGON_WINS, "A must give"),
    ("D4", DRAGON, f"{DRAGON_WINS}; A: 2", Why.NOT_YOUR_TURN),
    ("D4", DRAGON, f"{DRAGON_WINS}; A: give B", "A leads"),
    ("D4", DRAGON, f"{DRAGON_WINS}; A: give D", "A leads"),
    ("D4", DRAGON, f"{DRAGON_WINS}; A: give C", Why.NOT_AN_OPPONENT),
    ("D4", DRAGON, f"{DRAGON_WINS}; A: give A", Why.NOT_AN_OPPONENT),
    ("D4", DRAGON, f"{DRAGON_WINS}; A: give F", Why.NOT_AN_OPPONENT),
    ("D4", DRAGON, f"{DRAGON_WINS}; C: give B", Why.NOT_YOUR_TURN),
    ("D4", DRAGON, "A: Dragon; all pass; A: give B", Why.WRONG_PHASE),
    ("D4", "2 Dragon 4 / 3 / 5 / 6", f"A: 2; B: 3; C: pass; D: pass; {DRAGON_WINS}; A: give B", "A leads"),
    ("D4", "Dragon / 3 / 4 / 5", DRAGON_WINS, "A must give"),
    ("D5", DRAGON, "A: Dragon; C: 7 7 7 7; all pass; C: take", "C leads"),
    ("D6", "2 / 3 / Dragon / 5", "A: 2; B: 3; C: Dragon", "C must give"),
    ("D6", "2 / 3 / Dragon / 5", "A: 2; B: 3; C: Dragon; C: give B", "over"),
    ("D6", "2 / 3 / Dragon / 5", "A: 2; B: pass; C: Dragon", "over"),
])  # fmt: skip
def test_dog_and_dragon(case, hands, moves, then):
    assert outcome(hands, moves) == then


@pytest.mark.parametrize(("case", "hands", "moves", "taken"), [
    ("R7", "2g 9 / 3g 9 / 4 / 5", "A: 2; B: 3; all pass; B: take", {1: "2g 3g"}),
    ("R7", "2g / 3 / 4 / 5", "A: 2; all pass; A: take", {0: "2g"}),
    ("D4", "Kg 2 / Dragon 3 / 4 / 5", "A: K; B: Dragon; all pass; B: take; B: give C", {2: "Kg Dragon"}),
    ("D5", DRAGON, "A: Dragon; C: 7 7 7 7; all pass; C: take", {2: "Dragon 7 7 7 7"}),
])  # fmt: skip
def test_where_the_trick_goes(case, hands, moves, taken):
    piles = told(hands, moves).board.taken
    assert piles == [cards(taken[seat]) if seat in taken else 0 for seat in range(4)]


SIX = "Dog 2 / 3 / 4 / 5 / 6 / 7"
BOTH_OUT = "A: 2; B: 3; C: 4; D: pass; E: 6; F: pass; A: 9; all pass; A: take"


@pytest.mark.parametrize(("case", "hands", "moves", "then"), [
    ("V1", SIX, "A: 2; B: pass; C: pass; D: pass; E: pass", "F is on turn"),
    ("V1", SIX, "A: 2; all pass; A: take", "A leads"),
    ("V1", "Dragon 2 / 3 / 4 / 5 / 6 / 7", f"{DRAGON_WINS}; A: give F", "A leads"),
    ("V1", "Dragon 2 / 3 / 4 / 5 / 6 / 7", f"{DRAGON_WINS}; A: give E", Why.NOT_AN_OPPONENT),
    ("V4", SIX, "A: Dog to C", "C leads"),
    ("V4", SIX, "A: Dog to E", "E leads"),
    ("V4", SIX, "A: Dog", Why.BAD_DOG_CHOICE),
    ("V4", SIX, "A: Dog to B", Why.BAD_DOG_CHOICE),
    ("V4", SIX, "A: Dog to A", Why.BAD_DOG_CHOICE),
    ("V4", SIX, "A: 2 to C", Why.BAD_DOG_CHOICE),
    ("V4", "2 4 Dog 9 / 6 / 3 / 7 / 8 / 9", "A: 2; B: pass; C: 3; D: pass; E: pass; F: pass; A: 4; all pass; A: take; A: Dog to C", Why.BAD_DOG_CHOICE),
    ("V4", "2 9 Dog K / 3 / 4 / 5 / 6 / 7", f"{BOTH_OUT}; A: Dog", "A leads"),
    ("V4", "2 9 Dog / 3 / 4 / 5 / 6 / 7", f"{BOTH_OUT}; A: Dog", "D leads"),
    ("V6", "2 / 3 / 4 / 5 / 6 / 7", "A: 2; B: pass; C: 4", "D is on turn"),
    ("V6", "2 / 3 / 4 / 5 / 6 / 7", "A: 2; B: pass; C: 4; D: pass; E: 6", "over"),
    ("V6", "2 / 3 / 4 / 5 / 6 / 7", "A: 2; B: 3; C: 4; D: pass; E: 6", "F is on turn"),
])  # fmt: skip
def test_six_players(case, hands, moves, then):
    assert outcome(hands, moves) == then
