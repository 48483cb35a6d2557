"""This module has a grid of terminal cells, and rectangles of it that clip what is drawn.

Each cell has a ground (its background) and an ink (its text style), which `theme` colours.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from wcwidth import wcwidth

from tichu.client.model.commands import Callback
from tichu.client.model.styled_text import Span, StyledLine
from tichu.client.ui.terminal.theme import TO_ASCII, Look

_OUTLINE, _BLOCKS = "╭─╮││╰─╯", "▗▄▖▐▌▝▀▘"
_JOINERS = "\u200c\u200d"


@lru_cache(maxsize=4096)
def cells_of(text: str) -> tuple[str, ...]:
    """Split a text into cells, with an empty one after each wide character. Controls are dropped.

    Terminals disagree on the width of a composed emoji, so it is shown as its plain parts.
    """
    cells: list[str] = []
    for character in text:
        if character in _JOINERS or unicodedata.category(character) in ("Mn", "Me"):
            if cells and character != "\ufe0f" and (cells[-1] or character not in _JOINERS):
                cells[-1 if cells[-1] else -2] += character
        elif "\U0001f1e6" <= character <= "\U0001f1ff":  # half a flag: its country's letter
            cells.append(chr(ord(character) - 0x1F1E6 + ord("A")))
        elif unicodedata.category(character)[0] != "C" and not _is_skin_tone(character):
            if (width := wcwidth(character)) > 0:
                cells += [character, ""][:width]
            elif cells:
                cells[-1 if cells[-1] else -2] += character
    return tuple(cells)


def _is_skin_tone(character: str) -> bool:
    return "\U0001f3fb" <= character <= "\U0001f3ff"


@lru_cache(maxsize=4096)
def _cells_in_ascii(text: str, encoding: str) -> tuple[str, ...]:
    cells = list(cells_of(text.translate(TO_ASCII)))
    for place, cell in enumerate(cells):
        if cell.encode(encoding, "ignore").decode(encoding) != cell:
            width = 2 if cells[place + 1 : place + 2] == [""] else 1
            cells[place : place + width] = "?" * width
    return tuple(cells)


def width_of(line: StyledLine | str) -> int:
    if isinstance(line, str):
        return len(cells_of(line))
    return sum(len(cells_of(text)) for text, _ink in line)


def shorten(text: str, width: int) -> str:
    cells = cells_of(text)
    if len(cells) <= width:
        return text
    end = max(width - 1, 0)
    return "".join(cells[: end if cells[end] else end - 1]) + "…"


@lru_cache(maxsize=512)
def wrap(text: str, width: int) -> Sequence[str]:
    """Break at spaces and line ends, and within a word that is wider than a line."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            if line and width_of(line) + 1 + width_of(word) <= width:
                line += " " + word
                continue
            if line:
                lines.append(line)
            cells = cells_of(word)
            while len(cells) > width > 1:
                end = width if cells[width] else width - 1
                lines.append("".join(cells[:end]))
                cells = cells[end:]
            line = "".join(cells)
        lines.append(line)
    return lines


def padded(span: Span) -> StyledLine:
    """Give a span a margin if its tone has a background of its own."""
    text, tone = span
    return [(f" {text} " if tone in ("call", "made", "wish", "turn") else text, tone)]


class Canvas:
    """A `Canvas` is one frame: each cell's text and style, and what a click there does."""

    def __init__(self, width: int, height: int, look: Look) -> None:
        self.look, self.size = look, (width, height)
        self.texts = [[" "] * width for _row in range(height)]
        self.inks = [[""] * width for _row in range(height)]
        self.grounds = [["page"] * width for _row in range(height)]
        self.cursor: tuple[int, int] | None = None  # where text is being typed
        # These hold no Area, since that cycle would leave old frames to the garbage collector.
        self.targets: list[tuple[range, range, Callback]] = []

    @property
    def whole(self) -> "Area":
        return Area(self, 0, 0, *self.size)

    def target_at(self, x: int, y: int) -> Callback | None:
        for columns, rows, run in reversed(self.targets):
            if x in columns and y in rows:
                return run
        return None

    def row(self, y: int) -> tuple[list[str], list[str], list[str]]:
        return self.texts[y], self.grounds[y], self.inks[y]

    def text(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.texts)

    def cells(self, text: str) -> tuple[str, ...]:
        return _cells_in_ascii(text, self.look.encoding) if self.look.ascii else cells_of(text)

    def put(self, x: int, y: int, cells: Sequence[str], ink: str) -> None:
        row, end = self.texts[y], x + len(cells)
        # Half of a wide character cannot be shown.
        if not row[x]:
            row[x - 1] = " "
        if end < len(row) and not row[end]:
            row[end] = " "
        row[x:end] = cells
        self.inks[y][x:end] = [ink] * len(cells)


@dataclass(slots=True)
class Area:
    """An `Area` is a rectangle of a canvas. Layouts cut smaller ones off its edges."""

    canvas: Canvas
    x: int
    y: int
    width: int
    height: int

    def part(self, x: int, y: int, width: int, height: int) -> "Area":
        x, y = min(max(x, 0), self.width), min(max(y, 0), self.height)
        width, height = max(min(width, self.width - x), 0), max(min(height, self.height - y), 0)
        return Area(self.canvas, self.x + x, self.y + y, width, height)

    def rows(self, y: int, height: int = 1) -> "Area":
        return self.part(0, y, self.width, height)

    def inset(self, x: int, y: int = 0) -> "Area":
        return self.part(x, y, self.width - 2 * x, self.height - 2 * y)

    def middle(self, width: int, height: int) -> "Area":
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def cut_top(self, height: int) -> "Area":
        """Take rows off this area, and return them."""
        cut = self.rows(0, height)
        self.y, self.height = self.y + cut.height, self.height - cut.height
        return cut

    def cut_bottom(self, height: int) -> "Area":
        cut = self.rows(self.height - height, height)
        self.height -= cut.height
        return cut

    def cut_left(self, width: int) -> "Area":
        cut = self.part(0, 0, width, self.height)
        self.x, self.width = self.x + cut.width, self.width - cut.width
        return cut

    def cut_right(self, width: int) -> "Area":
        cut = self.part(self.width - width, 0, width, self.height)
        self.width -= cut.width
        return cut

    def fill(self, ground: str) -> "Area":
        if self.width:
            blank, grounds = [" "] * self.width, [ground] * self.width
            for y in range(self.y, self.y + self.height):
                self.canvas.put(self.x, y, blank, "")
                self.canvas.grounds[y][self.x : self.x + self.width] = grounds
        return self

    def write(self, line: StyledLine | str, y: int = 0, x: int = 0, ink: str = "") -> "Area":
        """Write one line, and return the cells that it took."""
        start = x
        for text, span_ink in [(line, ink)] if isinstance(line, str) else line:
            if x >= self.width or not 0 <= y < self.height:
                break
            if cells := self.canvas.cells(shorten(text, self.width - x)):
                self.canvas.put(self.x + x, self.y + y, cells, span_ink)
            x += len(cells)
        return self.part(start, y, x - start, 1)

    def centre(self, line: StyledLine | str, y: int = 0, ink: str = "") -> "Area":
        return self.write(line, y, max(self.width - width_of(line), 0) // 2, ink)

    def right(self, line: StyledLine | str, y: int = 0, ink: str = "") -> "Area":
        return self.write(line, y, max(self.width - width_of(line), 0), ink)

    def frame(self, ink: str = "dim", signs: str = _OUTLINE) -> "Area":
        """Draw a border, and return what is inside it."""
        across = max(self.width - 2, 0)
        self.write(signs[0] + signs[1] * across + signs[2], 0, ink=ink)
        left, right = (self.canvas.cells(sign) for sign in signs[3:5])
        for y in range(self.y + 1, self.y + self.height - 1) if self.width else ():
            self.canvas.put(self.x, y, left, ink)
            self.canvas.put(self.x + self.width - 1, y, right, ink)
        self.write(signs[5] + signs[6] * across + signs[7], self.height - 1, ink=ink)
        return self.inset(1, 1)

    def slab(self, ground: str) -> "Area":
        """Draw a card or a panel: a block of colour where the look allows, else an outline."""
        if self.canvas.look.solid:
            return self.frame(f"{ground}-edge", _BLOCKS).fill(ground)
        return self.frame().fill(ground)

    def stamp(self, picture: Canvas) -> None:
        """Copy a slab that was drawn ahead. Its border keeps the ground that is here."""
        canvas = self.canvas
        if (self.width, self.height) != picture.size:
            return
        for row, y in enumerate(range(self.y, self.y + self.height)):
            canvas.put(self.x, y, picture.texts[row], "")
            canvas.inks[y][self.x : self.x + self.width] = picture.inks[row]
            if 0 < row < self.height - 1:
                canvas.grounds[y][self.x + 1 : self.x + self.width - 1] = picture.grounds[row][1:-1]

    def on_click(self, run: Callback) -> None:
        columns, rows = range(self.x, self.x + self.width), range(self.y, self.y + self.height)
        self.canvas.targets.append((columns, rows, run))
