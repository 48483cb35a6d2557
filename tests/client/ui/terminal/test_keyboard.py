"""Other keyboard layouts, double taps, the cursor, and the key for passing."""

import pytest

from tests.client.ui.terminal.rig import Laptop, Rig, Tutorial
from tests.support.in_memory_evening import Rig as Evening
from tests.support.terminals import Program
from tichu.client.tutorial.basic_lessons import lessons
from tichu.client.tutorial.steps import FreePlay
from tichu.engine.actions import PASS, DecideGrand, Play
from tichu.engine.cards import named
from tichu.engine.legality import legal_plays

HANDS = ("MahJong 5g 5k 6g 6k Qg", "2g 3g", "2k 3k", "2b 3b")


def type_fast(rig, keys):
    for key in keys:
        rig.now += 0.1
        rig.window.press("enter" if key == "\r" else key)


@pytest.mark.parametrize("key", ["ㅜ", "\N{GREEK SMALL LETTER NU}", "т", "\u0422", "\uff4e"])
def test_m6_a_letter_of_another_layout_is_the_key_that_typed_it(key):
    rig = Rig.dealt()
    rig.press(key)
    assert rig.sent == [DecideGrand(call=False)]


@pytest.mark.parametrize(
    ("keys", "cards"), [("\uff15\uff15", "5g 5k"), ("5\u0665", "5g 5k"), ("ㅂ", "Qg"), ("й", "Qg")]
)
def test_m6_ranks_can_be_typed_under_other_layouts(keys, cards):
    rig = Rig.holding(*HANDS)
    rig.press(*keys, "enter")
    assert rig.sent == [Play(named(cards))]


@pytest.mark.parametrize(
    ("keys", "advice"), [("é(-_ç", "hold Shift"), ("ㅌㄹㅛ서н\u0430;ש", "Latin letters")]
)
def test_m6_an_unsure_key_makes_no_move_and_says_so(keys, advice):
    rig = Rig.holding(*HANDS, leader=3)
    rig.plays(3, "2b")
    for key in keys:
        rig.press(key)
        assert f"{key} does nothing here." in rig.text and advice in rig.text
    assert rig.sent == []
    rig.now += 10
    assert "does nothing" not in rig.text


@pytest.mark.parametrize("keys", ["((66\r", "--66\r", "66--\r", "66-\r"])
def test_m6_what_is_left_of_a_play_is_played_only_after_a_pause(keys):
    rig = Rig.holding(*HANDS)
    type_fast(rig, keys)
    assert rig.sent == [] and "hold Shift" in rig.text
    rig.now += 1
    rig.press("enter")
    assert rig.sent == [Play(named("6g 6k"))]


def test_m6_chat_stays_as_typed():
    evening, text = Evening(), "ㅜㅌ서τé(\uff15Xyy"
    laptop = Laptop(evening, evening.join("Ann"))
    type_fast(laptop, f"ㅊ{text}\r")
    evening.settle()
    assert [line.text for line in evening.host.state.evening.chat] == [text]


def test_m7_the_cursor_is_at_the_end_of_the_chat_and_else_hidden():
    evening = Evening()
    laptop = Laptop(evening, evening.join("Ann"))
    laptop.press("c", *"a한")
    assert laptop.draw().cursor == (len(" Say > a") + 2, 22)
    laptop.press(*"한" * 60)
    assert laptop.draw().cursor[0] in (77, 78)
    laptop.press("escape")
    assert laptop.draw().cursor is None


def test_m7_the_real_cursor_follows_a_name_on_the_start_screen(tmp_path):
    with Program("tichu.client.commands", TICHU_DATA_DIR=str(tmp_path)) as program:
        cursor = program.screen.cursor
        program.expect("Your name")
        program.send("n\x15민준x")
        program.expect("민준x")
        assert not cursor.hidden and program.screen.buffer[cursor.y][cursor.x - 1].data == "x"
        program.send("\r")
        program.expect("Your name: 민준x")
        assert cursor.hidden


def test_m11_the_tutorial_names_the_key_for_passing():
    tutorial = Tutorial(len(lessons()) - 1)
    coach = tutorial.coach
    while not isinstance(coach.step, FreePlay):
        coach.go_on()
    while coach.moving or coach.hint(coach.view)[0] != PASS or not legal_plays(coach.view):
        coach.advance() if coach.moving else coach.act(coach.hint(coach.view)[0])
    for key in ("i", "enter"):
        tutorial.press(key)
        assert "Press x to pass." in " ".join(tutorial.text.split())


def test_a_double_tap_does_not_answer_the_question_that_it_brought_up():
    rig = Rig.dealt()
    type_fast(rig, "y" * 20)  # held down
    assert rig.sent == [] and "Two quick presses count as one." in rig.text
    rig.press("y")
    assert rig.sent == [DecideGrand(call=True)]
