"""In no language is a text cut off in the smallest window."""

import pytest

from tests.client.tutorial.course import COURSE, KEY_NAMES
from tests.client.ui.terminal.rig import SMALL, Laptop, Rig, Tutorial
from tests.client.ui.terminal.test_snapshots import SCREENS
from tests.support.in_memory_evening import Rig as Evening
from tichu.client.ui.terminal.canvas import Area, width_of
from tichu.engine.board import Call
from tichu.protocol.game.facts import Terms
from tichu.protocol.text.language import LANGUAGES, using_language


@pytest.fixture(params=LANGUAGES)
def cut_off(request, monkeypatch):
    found, write = set(), Area.write

    def watched(area, line, y=0, x=0, ink=""):
        text = line if isinstance(line, str) else "".join(text for text, _ink in line)
        fits = x + width_of(text.rstrip()) <= area.width and y < area.height
        if not fits and any(character.isalpha() for character in text):
            found.add(text)
        return write(area, line, y, x, ink)

    monkeypatch.setattr(Area, "write", watched)
    with using_language(request.param):
        yield found


def test_the_main_screens(cut_off):
    for screen in SCREENS:
        screen(SMALL)
    assert not cut_off


@pytest.mark.parametrize("out", [[], [1, 3]])
def test_calls_at_the_side_seats(cut_off, out):
    rig = Rig.holding("5g", "2g", "3g", "4g")
    board = rig.round.board
    board.counts, board.out = [1, 14, 1, 14], out
    board.calls = [Call.NONE, Call.GRAND, Call.NONE, Call.GRAND]
    rig.draw()
    assert not cut_off


def test_the_tutorial(cut_off):
    window = Tutorial()
    coach = window.coach
    for _words, keys, _lines in COURSE:
        if coach.moving:
            window.press("enter")
        window.press(*(KEY_NAMES.get(key, key) for key in keys))
    assert coach.lesson is coach.lessons[-1]
    window.press("m", "escape")
    assert not cut_off


def test_an_evening_from_the_lobby_to_the_result(cut_off):
    evening = Evening(terms=Terms(rounds=1))
    ann = Laptop(evening, evening.join("Ann"))
    ann.press("t", "escape", "1", "i", "m", "escape", "f", "enter")
    evening.run(lambda: ann.session.view)
    ann.press("m", "e", "n", "y", "escape")
    evening.autopilot(ann.session, "normal")
    seen = set()

    def look():
        game = ann.session.game
        if game.length // 6 not in seen:
            seen.add(game.length // 6)
            ann.draw()
        return game.over

    evening.run(look)
    ann.now += 60
    ann.press("v", "v", "v", "r", "down", "tab", "?", "escape", "escape", "enter", "enter", "v")
    assert not cut_off
