"""The counts in positions.txt, by the engine and by the brute force."""

import pytest

from tests.engine import brute_force
from tests.engine.positions import POSITIONS
from tests.engine.table import cards, combo, plain
from tichu.engine.legality import legal_plays, may_pass
from tichu.engine.view import position


@pytest.mark.parametrize(("hand", "top", "wish", "plays", "can_pass"), POSITIONS)
def test_a_hard_position(hand, top, wish, plays, can_pass):
    top = combo(top) if top else None
    view = position(cards(hand), top, wish)
    found = legal_plays(view, every_suit=True)
    assert (len(found), may_pass(view)) == (plays, can_pass)
    right = brute_force.on_turn(hand.split(), top and plain(top), wish)
    assert (set(map(plain, found)), can_pass) == right
