"""The counts in positions.txt, by the engine and by the brute force."""

import pytest

from tests.engine import brute_force
from tests.engine.positions import POSITIONS
from tests.engine.table import cards, combo, plain
from tichu.engine.legality import legal_plays, may_pass
from tichu.engine.view import position


@pytest.mark.parametrize(("hand", "top", "wish", "plays", "can_pass"), POSITIONS)
def test_the_engine_finds_that_many_plays(hand, top, wish, plays, can_pass):
    view = position(cards(hand), combo(top) if top else None, wish)
    assert (len(set(legal_plays(view, every_suit=True))), may_pass(view)) == (plays, can_pass)


@pytest.mark.parametrize(("hand", "top", "wish", "plays", "can_pass"), POSITIONS)
def test_the_brute_force_finds_the_same_plays(hand, top, wish, plays, can_pass):
    top = combo(top) if top else None
    found = legal_plays(position(cards(hand), top, wish), every_suit=True)
    right = brute_force.on_turn(hand.split(), top and plain(top), wish)
    assert (set(map(plain, found)), can_pass) == right
