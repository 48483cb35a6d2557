"""This module reads sample.tch, a scripted round with calls, a wish, a bomb and a Dragon's gift."""

from pathlib import Path

PATH = Path(__file__).with_name("sample.tch")
TEXT = PATH.read_text(encoding="utf-8")
LINES = TEXT.splitlines()
NAMES = ["Ann", "Ben", "Cem", "Dörte"]
SCORE = (220, -20)


def edited(old, new):
    assert old in TEXT
    return TEXT.replace(old, new, 1)


def line_of(text):
    return LINES.index(text) + 1
