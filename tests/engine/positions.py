"""This module reads positions.txt, a list of hard positions with their numbers of plays."""

from pathlib import Path
from typing import NamedTuple


class Position(NamedTuple):
    hand: str
    top: str
    wish: int | None
    plays: int
    may_pass: bool


def _read(line):
    hand, top, wish, plays, may_pass = (field.strip() for field in line.split("|"))
    return Position(hand, top, int(wish) if wish else None, int(plays), may_pass == "yes")


_LINES = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
POSITIONS = [_read(line) for line in _LINES if line and not line.startswith("#")]
