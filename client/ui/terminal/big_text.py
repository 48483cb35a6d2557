"""This module draws tall letters, three rows of half blocks high, for calls and scores."""

from tichu.client.ui.terminal.canvas import Area

HEIGHT = 3

# Five rows of dots for each sign; a row is a number in base 32 whose bits are its dots.
_DOTS = {
    "A": "69f99", "B": "e9e9e", "C": "78887", "D": "e999e", "E": "f8e8f", "F": "f8e88",
    "G": "78b97", "H": "99f99", "I": "72227", "J": "11196", "K": "9aca9", "L": "8888f",
    "M": "hrlhh", "N": "9db99", "O": "69996", "P": "e9e88", "Q": "699a5", "R": "e9ea9",
    "S": "7861e", "T": "v4444", "U": "99996", "V": "hhha4", "W": "hhlrh", "X": "ha4ah",
    "Y": "ha444", "Z": "f168f", "0": "75557", "1": "26227", "2": "71747", "3": "71717",
    "4": "55711", "5": "74717", "6": "74757", "7": "71111", "8": "75757", "9": "75717",
    "!": "11101", ":": "01010", "-": "00700", "+": "02720", " ": "00000",
}  # fmt: skip


def draw_tall(area: Area, text: str, ink: str) -> None:
    """Centre a text in the area, in plain letters if tall ones are missing or do not fit."""
    text = text.upper()
    if area.height >= HEIGHT and not area.canvas.look.ascii and set(text) <= _DOTS.keys():
        rows = [" ".join(row) for row in zip(*map(_tall, text), strict=True)]
        if rows and len(rows[0]) <= area.width:
            for y, row in enumerate(rows):
                area.centre(row, (area.height - HEIGHT) // 2 + y, ink)
            return
    area.centre(text, (area.height - 1) // 2, ink)


def _tall(sign: str) -> list[str]:
    rows = [int(row, 32) for row in "0" + _DOTS[sign]]
    columns = range(max(*rows, 1).bit_length())[::-1]
    return [
        "".join(" ▄▀█"[2 * (upper >> x & 1) + (lower >> x & 1)] for x in columns)
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
