"""These tests cover what `plays` lists, where plays that differ only in suit are given once."""

import pytest

from tests.engine.table import cards, combo
from tichu.engine.cards import ALL_CARDS, PHOENIX, names
from tichu.engine.combos import read
from tichu.engine.plays import bombs, has_bomb, plays


@pytest.mark.parametrize(("hand", "top", "offered"), [
    ("Phoenix", "A", "Phoenix"),
    ("Dragon", "A", "Dragon"),
    ("Phoenix 2g", "Dragon", ""),
    ("Dog MahJong 2g 2k", None, "Dog, MahJong, 2g, 2g 2k"),
    ("2g 3k 4g 5k 9r", None, "2g, 3k, 4g, 5k, 9r"),
    ("2g 2k 9g 9k", None, "2g, 9g, 2g 2k, 9g 9k"),
    # Of equal plays, the one that spares a bomb.
    ("2g 3g 4g 5g 6g 6r", "5", "6r, 2g 3g 4g 5g 6g"),
    ("3g 4g 5g 6g 7g 7k 7r", "5 5", "7k 7r, 3g 4g 5g 6g 7g"),
    # A straight of one suit is a bomb, and a plain straight too only if a card can be swapped.
    ("3g 4g 5g 6g 7g 8g", "3 4 5 6 7", "3g 4g 5g 6g 7g, 4g 5g 6g 7g 8g, 3g 4g 5g 6g 7g 8g"),
    ("3g 4g 5g 6g 7g 3k", "2 3 4 5 6", "3k 4g 5g 6g 7g, 3g 4g 5g 6g 7g"),
    ("3g 4g 5g 6g 7g 3k 4k 5k 6k 7k", "2 3 4 5 6",
     "3g 4g 5g 6g 7k, 3g 4g 5g 6g 7g, 3k 4k 5k 6k 7k"),
])  # fmt: skip
def test_what_is_offered(hand, top, offered):
    assert (
        ", ".join(names(play.cards) for play in plays(cards(hand), top and combo(top))) == offered
    )


@pytest.mark.parametrize(("under", "offered"), [("9", "10g Ag Dragon"), ("A", "Dragon")])
def test_what_is_offered_on_a_lone_phoenix(under, offered):
    found = plays(cards("9g 10g Ag Dragon"), read(PHOENIX, on=combo(under)))
    assert " ".join(names(play.cards) for play in found) == offered


def test_the_whole_deck_offers_each_shape_once():
    plain = [play for play in plays(ALL_CARDS) if play.kind != "bomb" and not play.cards & PHOENIX]
    assert len(plain) == 16 + 13 + 13 + 78 + 13 * 12 + 55  # singles to straights


def test_bombs_are_listed_from_the_weakest():
    found = bombs(cards("2g 3g 4g 5g 6g 7g A A A A 7 7 7"))
    assert [(bomb.size, bomb.rank) for bomb in found] == [(4, 7), (4, 14), (5, 6), (5, 7), (6, 7)]


@pytest.mark.parametrize(("hand", "holds_one"), [
    ("2 2 2 2", True), ("A A A A", True), ("2g 3g 4g 5g 6g", True), ("10r Jr Qr Kr Ar", True),
    ("2k 2b 2r 3g", False), ("Dog MahJong 2g 2k", False), ("Ab Ar Phoenix Dragon", False),
    ("MahJong 2r 3r 4r 5r", False), ("Dog 2b 3b 4b 5b", False), ("Jg Qg Kg Ag Phoenix", False),
    ("Jk Qk Kk Ak Dragon", False), ("2g 3g 4g 6g 7g 8g", False), ("2g 3g 4g 5g 7g", False),
])  # fmt: skip
def test_no_special_card_passes_for_part_of_a_bomb(hand, holds_one):
    assert has_bomb(cards(hand)) is holds_one
