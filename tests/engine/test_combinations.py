"""These tests cover which combination cards make, and what beats what.

A label such as "C1" groups the cases of one rule.
"""

import pytest

from tests.engine.table import cards, combo, outcome, seated, told
from tichu.engine.actions import Play
from tichu.engine.cards import (
    ALL_CARDS,
    DECK,
    PHOENIX,
    each,
    is_card,
    name,
    named,
    names,
    points,
    suit_of,
    union,
)
from tichu.engine.combos import beats, read, readings
from tichu.engine.legality import refusal
from tichu.engine.refusals import Refusal, Refused, Why


@pytest.mark.parametrize(("case", "laid", "read_as"), [
    ("C1", "7", "single 7"),
    ("C1", "7 7", "pair 7"),
    ("C1", "7 7 7", "triple 7"),
    ("C1", "7 7 8 8", "stairs 8"),
    ("C1", "2 2 3 3 4 4 5 5 6 6 7 7 8 8", "stairs 8"),
    ("C1", "7 7 7 2 2", "full_house 7"),
    ("C1", "7 7 7 A A", "full_house 7"),
    ("C1", "3 4 5 6 7", "straight 7"),
    ("C1", "7 8", ""),
    ("C1", "7 7 8", ""),
    ("C1", "7 7 9 9", ""),
    ("C1", "7 7 7 8", ""),
    ("C1", "7 7 7 8 8 8", ""),
    ("C1", "7 7 7 7 8", ""),
    ("C1", "7 7 7 7 8 8", ""),
    ("C1", "7 7 8 9 9 9", ""),
    ("C1", "3 4 5 6", ""),
    ("C1", "3 4 5 6 8", ""),
    ("C1", "3 4 5 5 6 7", ""),
    ("C3", "10 J Q K A", "straight 14"),
    ("C3", "A 2 3 4 5", ""),
    ("C3", "A A 2 2", ""),
    ("C4", "MahJong", "single 1"),
    ("C4", "MahJong 2 3 4 5", "straight 5"),
    ("C4", "MahJong 2 3 4 5 6 7 8 9 10 J Q K A", "straight 14"),
    ("C4", "MahJong Phoenix", ""),
    ("C4", "MahJong Phoenix 2 2", ""),
    ("C4", "MahJong Phoenix 2 2 2", ""),
    ("C5", "Phoenix 2 3 4 5", "straight 6"),
    ("C5", "J Q K A Phoenix", "straight 14"),
    ("C5", "MahJong Phoenix 3 4 5", "straight 5"),
    ("C5", "5 5 6 Phoenix", "stairs 6"),
    ("C5", "7 7 7 8 Phoenix", "full_house 7"),
    ("C5", "2 Phoenix", "pair 2"),
    ("C5", "A A Phoenix", "triple 14"),
    ("C6", "7 7 7 Phoenix", ""),
    ("C6", "3 3 3 3 Phoenix", ""),
    ("C7", "5 6 7 8 Phoenix", "straight 9, straight 8"),
    ("C7", "3 4 5 6 Phoenix", "straight 7, straight 6"),
    ("C7", "4 4 9 9 Phoenix", "full_house 9, full_house 4"),
    ("C8", "Phoenix", "single 1.5"),
    ("C9", "Dog", "dog 0"),
    ("C9", "Dragon Phoenix", ""),
    ("C9", "Dog Phoenix", ""),
    ("C9", "J Q K A Phoenix Dragon", ""),
    ("C9", "Dog MahJong 2 3 4", ""),
    ("C10", "2g 3g 4g 5g 6g", "bomb 6"),
    ("C10", "9k 10k Jk Qk Kk Ak", "bomb 14"),
    ("C10", "2b 3b 4b 5b 6b", "bomb 6"),
    ("C10", "10r Jr Qr Kr Ar", "bomb 14"),
    ("C10", "2g 3g Phoenix 5g 6g", "straight 6"),
    ("C10", "MahJong 2r 3r 4r 5r", "straight 5"),
    ("B1", "7 7 7 7", "bomb 7"),
])  # fmt: skip
def test_what_cards_are(case, laid, read_as):
    assert ", ".join(f"{c.kind} {c.rank}" for c in readings(cards(laid))) == read_as


@pytest.mark.parametrize(("case", "table", "play", "wins"), [
    ("C2", "7", "8", True),
    ("C2", "7", "7", False),
    ("C2", "7", "6", False),
    ("C2", "7", "8 8", False),
    ("C2", "2 3 4 5 6", "3 4 5 6 7", True),
    ("C2", "2 3 4 5 6", "3 4 5 6 7 8", False),
    ("C2", "2 2 3 3 4 4", "5 5 6 6", False),
    ("C2", "2 2 3 3 4 4", "5 6 7 8 9 10", False),
    ("C2", "4 4 4 A A", "5 5 5 2 2", True),
    ("C2", "5 5 5 2 2", "4 4 4 A A", False),
    ("C4", "MahJong", "2", True),
    ("C7", "5 6 7 8 Phoenix=4", "5 6 7 8 9", True),
    ("C7", "5 6 7 8 Phoenix", "5 6 7 8 9", False),
    ("C7", "4 4 9 9 Phoenix=4", "5 5 5 2 2", True),
    ("C7", "4 4 9 9 Phoenix", "5 5 5 2 2", False),
    ("C8", "Phoenix", "2", True),
    ("C8", "Phoenix", "MahJong", False),
    ("C9", "A", "Dragon", True),
    ("B1", "Dragon", "2 2 2 2", True),
    ("B1", "MahJong 2 3 4 5 6 7 8 9 10 J Q K A", "2 2 2 2", True),
    ("B1", "2 2 2 2", "K K A A", False),
    ("B1", "7 7 7 7", "8 8 8 8", True),
    ("B1", "8 8 8 8", "7 7 7 7", False),
    ("B1", "A A A A", "2g 3g 4g 5g 6g", True),
    ("B1", "2g 3g 4g 5g 6g", "A A A A", False),
    ("B1", "10r Jr Qr Kr Ar", "2g 3g 4g 5g 6g 7g", True),
    ("B1", "2g 3g 4g 5g 6g", "3r 4r 5r 6r 7r", True),
    ("B1", "2g 3g 4g 5g 6g", "2r 3r 4r 5r 6r", False),
])  # fmt: skip
def test_what_beats_what(case, table, play, wins):
    assert beats(combo(play), combo(table)) is wins


SINGLES = "9 A 2 / Phoenix 2 / 9 10 A 3 / Dragon 8 8 8 8 3"
READINGS = "5 6 7 8 Phoenix 2 / 5 6 7 8 9 10 / 2 2 3 3 / 4 4"


@pytest.mark.parametrize(("case", "hands", "moves", "then"), [
    ("C1", READINGS, "A: 5 6", Why.NO_COMBINATION),
    ("C2", READINGS, "A: 5 6 7 8 Phoenix=4; B: 5 6 7 8 9 10", Why.WRONG_LENGTH),
    ("C2", READINGS, "A: 5; B: pass; C: 3 3", Why.WRONG_KIND),
    ("C2", READINGS, "A: 6; B: 5", Why.TOO_LOW),
    ("C7", READINGS, "A: 5 6 7 8 Phoenix; B: 5 6 7 8 9", Why.TOO_LOW),
    ("C7", READINGS, "A: 5 6 7 8 Phoenix=4; B: 5 6 7 8 9", "C is on turn"),
    ("C7", READINGS, "A: 5 6 7 8 Phoenix=10", Why.NO_SUCH_READING),
    ("C8", READINGS, "A: Phoenix=10", Why.NO_SUCH_READING),
    ("C8", READINGS, "A: Phoenix; B: pass; C: 2", "D is on turn"),
    ("C8", SINGLES, "A: 9; B: Phoenix; C: 9", Why.TOO_LOW),
    ("C8", SINGLES, "A: 9; B: Phoenix; C: 10", "D is on turn"),
    ("C8", SINGLES, "A: A; B: Phoenix; C: A", Why.TOO_LOW),
    ("C8", SINGLES, "A: A; B: Phoenix; C: pass; D: Dragon", "A is on turn"),
    ("C8", SINGLES, "A: A; B: Phoenix; C: pass; D: 8 8 8 8", "A is on turn"),
    ("C8", SINGLES, "A: 2; B: pass; C: pass; D: Dragon; A: pass; B: Phoenix", Why.TOO_LOW),
    ("C8", "2 2 3 / Phoenix 4 / 5 / 6", "A: 2 2; B: Phoenix", Why.WRONG_KIND),
])  # fmt: skip
def test_combinations_on_the_table(case, hands, moves, then):
    assert outcome(hands, moves) == then


@pytest.mark.parametrize(("laid", "recorded"), [
    ("5 6 7 8 Phoenix", 9), ("5 6 7 8 Phoenix=4", 4), ("5 Phoenix", 5), ("Phoenix", None),
])  # fmt: skip
def test_c7_the_reading_is_recorded(laid, recorded):
    assert told(READINGS, f"A: {laid}").events[-1].phoenix_as == recorded


@pytest.mark.parametrize(
    ("under", "rank"), [("MahJong", 1.5), ("9", 9.5), ("A", 14.5), ("9 9", 1.5)]
)
def test_c8_the_lone_phoenix_is_half_a_rank_up(under, rank):
    assert read(PHOENIX, on=combo(under))[:3] == ("single", 1, rank)


@pytest.mark.parametrize(("laid", "refused"), [
    (0, Refusal(Why.NO_COMBINATION)),
    (named("2g Ar"), Refusal(Why.CARDS_NOT_HELD, named("Ar"))),
    (1 << 56, Refusal(Why.CARDS_NOT_HELD)),
    (-1, Refusal(Why.CARDS_NOT_HELD, ALL_CARDS & ~named("2g"))),
])  # fmt: skip
def test_any_number_in_place_of_cards_is_refused(laid, refused):
    assert refusal(seated("2g / 3 / 4 / 5").views[0], Play(laid)) == refused


def test_the_text_of_a_refusal_shows_no_card():
    assert str(Refused(Refusal(Why.CARDS_NOT_HELD, PHOENIX))) == "cards_not_held"


def test_r1_the_deck():
    assert len({name(card) for card in DECK}) == 56
    assert each(named(names(ALL_CARDS))) == list(DECK)
    assert names(union(DECK[:7])) == "Dog MahJong 2g 2k 2b 2r 3g"
    assert names(union(DECK[-3:])) == "Ar Phoenix Dragon"
    assert [suit_of(card) for card in DECK[:6]] == [None, None, 0, 1, 2, 3]
    assert [is_card(number) for number in (0, 1, 3, 1 << 56)] == [False, True, False, False]


@pytest.mark.parametrize(("held", "worth"), [
    ("5", 5), ("10", 10), ("K", 10), ("Dragon", 25), ("Phoenix", -25), ("5 5 K K 10", 40),
    ("Dog MahJong 2 3 4 6 7 8 9 J Q A", 0),
])  # fmt: skip
def test_s1_card_points(held, worth):
    assert points(cards(held)) == worth
    assert points(ALL_CARDS) == 100
