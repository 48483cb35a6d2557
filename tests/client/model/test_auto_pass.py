"""Passing in advance, on the real engine. Ann has seat 0, and seat 3 plays just before her."""

from random import Random
from statistics import median

import pytest

from tests.client.ui.plain.rig import Seat
from tests.client.ui.terminal.rig import Rig
from tichu.client.model.auto_pass import LONGEST_WAIT, PassScope
from tichu.engine.actions import CallTichu, CloseTrick, Pass

OTHERS = "3g 6g 9g Jg 2g", "3k 7k 9k Jk", "4g 8g Qg Kg 2k"


def table(hand="Ag 5k 5b 2b", others=OTHERS, rig=Rig, **extras):
    ann = rig.holding(hand, *others, leader=1, live=True, **extras)
    ann.plays(1, "3g")
    return ann


def wait(ann, seconds=2 * LONGEST_WAIT):
    for _tenth in range(round(10 * seconds)):
        ann.table.update()
        ann.now += 0.1


def test_a_pass_in_advance_is_for_the_play_on_top_only():
    ann, covered = table(), table()
    for each in (ann, covered):
        each.press("x")
        assert "You will pass on this play." in each.text
    ann.passes(2, 3)
    covered.plays(2, "7k")
    covered.passes(3)
    for each in (ann, covered):
        wait(each)
    assert (ann.sent, covered.sent, covered.table.my_turn) == ([Pass()], [], True)


def test_a_pass_for_the_trick_lasts_until_the_trick_is_taken():
    ann = table()
    ann.press("f")
    for plays in [[(2, "7k"), (3, "8g")], [(1, "9g"), (2, "Jk"), (3, "Qg")]]:
        for seat, card in plays:
            ann.plays(seat, card)
        assert "YOUR TURN" not in ann.text
        wait(ann)
    ann.passes(1, 2)
    ann.round.apply(ann.round.board.turn, CloseTrick())
    ann.plays(3, "2k")
    wait(ann)
    assert ann.sent == [Pass(), Pass()] and ann.table.my_turn


@pytest.mark.parametrize("key", ["x", "f"])
@pytest.mark.parametrize("what", ["call", "bomb", "second thoughts"])
def test_what_cancels_it(key, what):
    ann = table(others=("3g 6g 2g", "7k 7g 7b 7r 2r", "4g 8g Qg Kg 2k"))
    ann.press(key)
    if what == "call":
        ann.round.apply(3, CallTichu())
    elif what == "bomb":
        ann.plays(2, "7k 7g 7b 7r")
    else:
        ann.press("f")
    assert ("cancelled your pass" in ann.text) == (what != "second thoughts")
    ann.passes(*([3] if what == "bomb" else [2, 3]))
    wait(ann)
    assert ann.sent == []


def test_a_wish_cancels_it():
    """The MahJong can only be led, so the wish comes to a player who has not looked meanwhile."""
    ann = Rig.holding("5k 5b 6b", "2g 3g", "MahJong 4k 7k", "4g 2k", leader=2, live=True)
    ann.table.update()
    ann.table.auto_pass.set(PassScope.TRICK)
    ann.plays(2, "MahJong", wish=9)
    assert "cancelled your pass" in ann.text and ann.table.auto_pass.scope is None


@pytest.mark.parametrize(
    ("hand", "passes"), [("2b 5k 5b 6b", True), ("Ag 5k 5b", False), ("5k 5b 5g 5r", False)]
)
def test_the_setting_passes_only_when_nothing_beats_the_table(hand, passes):
    ann = table(hand)
    ann.ui.settings.auto_pass = True
    ann.plays(2, "7k")
    ann.passes(3)
    wait(ann)
    assert ann.sent == [Pass()] * passes


def test_a_bomb_gets_its_chance_at_each_new_play():
    ann = table("5k 5b 5g 5r 2b")
    ann.press("f")
    ann.plays(2, "7k")
    ann.passes(3)
    wait(ann)
    assert ann.sent == [] and ann.table.my_turn


def test_a_call_that_is_being_confirmed_comes_first():
    ann = table()
    ann.press("f", "!")
    ann.passes(2, 3)
    wait(ann)
    ann.press("y")
    wait(ann)
    assert ann.sent == [CallTichu()]


def test_passing_with_a_playable_selection_asks_first():
    ann = table()
    ann.passes(2, 3)
    ann.press("a", "x")
    assert "Pass, with cards selected?" in ann.text and ann.sent == []
    assert "To beat: single 3, from Lin" in ann.text
    ann.press("x")
    assert "Press y for yes" in ann.text
    ann.press("y")
    assert ann.sent == [Pass()] and not ann.table.draft.selection.cards


def test_in_plain_lines():
    ann = table(rig=Seat)
    assert "You pass for the rest of this trick." in ann.type("auto")
    ann.passes(2, 3)
    assert "Your turn" not in ann.news()
    wait(ann)
    assert ann.sent == [Pass()]


def seconds_to_pass(hand, seed, key="", chosen=()):
    ann = table(hand, among_people=True)
    ann.ui.settings.auto_pass, ann.table.auto_pass.rng = True, Random(seed)
    ann.table.auto_pass._chosen_waits.extend(chosen)
    ann.press(*key)
    ann.passes(2, 3)
    began = ann.now
    while not ann.sent:
        wait(ann, 0.1)
    return round(ann.now - began, 1)


def test_the_wait_is_the_same_whether_or_not_one_could_have_played():
    could = [seconds_to_pass("Ag 5k 5b", seed, "x") for seed in range(20)]
    assert could == [seconds_to_pass("2b 2r 3b", seed) for seed in range(20)]
    assert len(set(could)) > 8


def test_the_wait_follows_the_players_own_pace():
    ann = table(among_people=True)
    ann.passes(2, 3)
    wait(ann, 5)
    ann.press("x")
    (chosen,) = ann.table.auto_pass._chosen_waits
    waits = [seconds_to_pass("2b 2r 3b", seed, chosen=[chosen] * 5) for seed in range(20)]
    assert median(waits) == pytest.approx(6, abs=0.6)
