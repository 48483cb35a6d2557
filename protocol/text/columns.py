"""This module pads and wraps text by terminal cells, of which a Korean letter takes two."""

from unicodedata import east_asian_width

from tichu.protocol.wire.sanitize import cells

_SECOND_CELL = "\0"


def padded(text: str, width: int, *, right: bool = False) -> str:
    """Return the text in a column of this width, at its left or else at its right."""
    spaces = " " * (width - cells(text))
    return spaces + text if right else text + spaces


def wrap_cells(text: str, width: int) -> list[str]:
    """Break the text at spaces only, so that a flag or an address stays whole."""
    from textwrap import wrap  # late: most runs print no help and no advice

    widened = "".join(c + _SECOND_CELL if east_asian_width(c) in "WF" else c for c in text)
    lines = wrap(widened, width, break_on_hyphens=False, break_long_words=False)
    return [line.replace(_SECOND_CELL, "") for line in lines]
