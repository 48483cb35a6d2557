"""The whole tutorial through the real `tichu learn`, on a terminal and through pipes."""

import re
import subprocess
import sys
from random import Random

from tests.client.tutorial.course import COURSE
from tests.client.ui.terminal.rig import Tutorial
from tests.support.terminals import Program
from tichu.client.settings import Settings
from tichu.client.tutorial.basic_lessons import lessons

ALL_DONE = [lesson.key for lesson in lessons()]
# The same program, with the others moving at once.
HURRIED = """
from tichu.client.commands import main
from tichu.client.ui.terminal import tutorial
tutorial.MOVE_SECONDS = tutorial.BOMB_SECONDS = 0
"""


class Learner(Program):
    @property
    def text(self):
        """However the captions are wrapped."""
        return " ".join(super().text.split())


def learn(folder, lines, *flags):
    command = [sys.executable, "-c", HURRIED + "exit(main())", "learn", "--data-dir", folder]
    done = subprocess.run(
        [*command, *flags],
        input="\n".join(lines) + "\n",
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_whole_tutorial_on_a_terminal(tmp_path):
    (tmp_path / "hurried.py").write_text(HURRIED)
    with Learner("hurried", "learn", "--data-dir", tmp_path, PYTHONPATH=str(tmp_path)) as learner:
        for words, keys, _lines in COURSE:
            learner.expect(words)
            if words in ("your 3 beats almost nothing", "A single card lets Lin out"):
                learner.expect("Press Enter to take it back")
            learner.send(keys)
        learner.expect("Grand Tichu?")
        learner.send("n")
        while (
            learner.expect("That was real Tichu", "YOUR TURN", "confirm") != "That was real Tichu"
        ):
            hinted = {"Pass:": "x", "Call Tichu:": "!y", "Enter ": "\r"}
            learner.send(next((keys for text, keys in hinted.items() if text in learner.text), "i"))
        learner.send("\r")
        assert learner.finish() == 0
    assert Settings.load(tmp_path).lessons == ALL_DONE


def test_the_whole_tutorial_through_pipes(tmp_path):
    lines = [line for _words, _keys, typed in COURSE for line in typed]
    said = learn(tmp_path, [*lines, *["hint", "ok", ""] * 40])
    place = 0
    for words, _keys, _lines in [*COURSE, ("That was real Tichu", "", "")]:
        place = said.index(words, place)
    assert "\x1b" not in said
    assert Settings.load(tmp_path).lessons == ALL_DONE


def test_a_lesson_is_chosen_by_number_or_from_the_list(tmp_path):
    said = learn(tmp_path, ["dragon", "bao", "lessons", "7", "quit", "help"], "6")
    assert "6: The Dragon (done)." in said
    assert said.index("Lesson 6 of 10: The Dragon.") < said.index("Lesson 7 of 10: Bombs.")
    assert "the rules in brief" not in said


def test_escape_takes_a_mistake_back_and_opens_no_menu():
    window = Tutorial()
    window.press("enter", "a", "enter")
    assert "Not the best move" in window.text
    window.press("escape", "escape")
    assert "You lead, so you may play" in window.text
    assert not window.ui.dialogs


def test_a_hinted_push_is_right_when_typed_as_it_is_read():
    window = Tutorial(ALL_DONE.index("push"))
    coach = window.coach
    window.press("enter", "n", "enter")
    hinted = coach.answer
    window.press("i")
    ranks = re.search(r"Push (\w+) to Bao, (\w+) to Mei, (\w+) to Lin", window.text).groups()
    window.press("escape", *(rank[0].lower() for rank in ranks), "enter")
    assert tuple(coach.view.gave) == hinted.cards


def test_random_keys_break_no_lesson():
    rng = Random(6)
    keys = [*"123456789tjqkapdhxbi!ynuvsm-", *["enter", "tab"] * 8, "space", "left", "escape"]
    for start in range(len(ALL_DONE)):
        window = Tutorial(start)
        for _key in range(50):
            window.press(rng.choice(keys))  # the engine raises if a move is illegal
        assert window.ui.has_quit or "lesson" in window.text
