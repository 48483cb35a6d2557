"""A canvas as an SVG picture. Blocks and lines are drawn as shapes, so that no font leaves gaps."""

from itertools import groupby
from xml.sax.saxutils import escape

from tichu.client.ui.terminal.canvas import width_of

CELL_WIDTH, CELL_HEIGHT = 10, 20
# Left, top, width and height, as parts of a cell.
BLOCKS = {
    "█": (0, 0, 1, 1),
    "▀": (0, 0, 1, 0.5),
    "▄": (0, 0.5, 1, 0.5),
    "▌": (0, 0, 0.5, 1),
    "▏": (0, 0, 0.125, 1),
    "▐": (0.5, 0, 0.5, 1),
    "▘": (0, 0, 0.5, 0.5),
    "▝": (0.5, 0, 0.5, 0.5),
    "▖": (0, 0.5, 0.5, 0.5),
    "▗": (0.5, 0.5, 0.5, 0.5),
}


def svg(canvas):
    shapes, texts = [], []
    for y, cells in enumerate(zip(canvas.texts, canvas.grounds, canvas.inks, strict=True)):
        row = [
            (x, text, *colours(canvas.look.style(ground, ink)))
            for x, (text, ground, ink) in enumerate(zip(*cells, strict=True))
        ]
        for back, run in groupby(row, key=lambda cell: cell[3]):
            run = list(run)
            shapes.append(rectangle(run[0][0], y, len(run), 1, back))
        for (text, fore), run in groupby(row, key=lambda cell: cell[1:3]):
            if text in BLOCKS:
                left, top, width, height = BLOCKS[text]
                columns = [cell[0] for cell in run]
                if width == 1:
                    columns, width = columns[:1], len(columns)
                shapes += [rectangle(x + left, y + top, width, height, fore) for x in columns]
        letters = [cell for cell in row if cell[1].strip() and cell[1] not in BLOCKS]
        for (fore, bold), run in groupby(letters, key=lambda cell: (cell[2], cell[4])):
            texts.append(writing([cell[:2] for cell in run], y, fore, bold))
    width, height = canvas.whole.width * CELL_WIDTH, canvas.whole.height * CELL_HEIGHT
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
            f' width="{width}" height="{height}">',
            '<g shape-rendering="crispEdges">',
            *shapes,
            '</g><g font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16.6"'
            ' text-anchor="middle">',
            *texts,
            "</g></svg>\n",
        ]
    )


def colours(style):
    fore, back, words = "#d0d0d0", "#101010", style.split()
    for word in words:
        if word.startswith("bg:"):
            back = word.removeprefix("bg:")
        elif word.startswith("#"):
            fore = word
    return (back, fore, False) if "reverse" in words else (fore, back, "bold" in words)


def rectangle(x, y, width, height, colour):
    return (
        f'<rect x="{x * CELL_WIDTH:g}" y="{y * CELL_HEIGHT:g}" width="{width * CELL_WIDTH:g}"'
        f' height="{height * CELL_HEIGHT:g}" fill="{colour}"/>'
    )


def writing(cells, y, colour, bold):
    middles = (f"{(x + width_of(text) / 2) * CELL_WIDTH:g}" for x, text in cells)
    weight = ' font-weight="bold"' * bold
    return (
        f'<text x="{" ".join(middles)}" y="{y * CELL_HEIGHT + 16}" fill="{colour}"{weight}>'
        f"{escape(''.join(text[0] for _x, text in cells))}</text>"
    )
