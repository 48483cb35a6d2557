"""This module draws cards that look like cards, in three sizes."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tichu.client.model.styled_text import SUIT_SIGNS, StyledLine, chip, chips
from tichu.client.text.cards import card_words
from tichu.client.ui.terminal.canvas import Area, Canvas
from tichu.client.ui.terminal.theme import Look
from tichu.engine.cards import (
    ACE,
    DOG,
    DRAGON,
    MAHJONG,
    PHOENIX,
    SUITS,
    Card,
    Rank,
    rank_name,
    rank_of,
    suit_of,
)
from tichu.protocol.wire.sanitize import cells

LEAST_PITCH = 3  # an overlapped card still shows its edge and its rank


class CardSize(NamedTuple):
    """A `CardSize` is measured in terminal cells."""

    width: int
    height: int


SMALL, MEDIUM, LARGE = CardSize(5, 4), CardSize(7, 5), CardSize(9, 7)

_GROUNDS = {DOG: "dog", MAHJONG: "mahjong", PHOENIX: "phoenix", DRAGON: "dragon"}
_PICTURES: dict[Card, dict[CardSize, tuple[str, ...]]] = {
    DOG: {
        SMALL: ("DOG", "UxU"),
        MEDIUM: ("/^-^\\", "\\oxo/", " DOG "),
        LARGE: ("  ___  ", "/|o o|\\", "U\\ Y /U", "  `U'  "),
    },
    MAHJONG: {
        SMALL: ("1  ", "MAH"),
        MEDIUM: ("1  _ ", " <(o>", " MAH "),
        LARGE: ("1  __  ", "  ( o> ", "<//_)  ", '  " "  '),
    },
    PHOENIX: {
        SMALL: ("PHO", "\\V/"),
        MEDIUM: ("\\\\o//", " /|\\ ", " PHO "),
        LARGE: ("\\  ,  /", "\\\\(o>//", " \\\\V// ", "  /|\\  "),
    },
    DRAGON: {
        SMALL: ("DRA", "GON"),
        MEDIUM: ("\\^ ^/", "(O,O)", " DRA "),
        LARGE: ("\\\\ ^ //", "<(O O)>", "~\\. ./~", "  VvV  "),
    },
}
# How many pips stand in each of a large card's three middle rows.
_PIPS = {2: "101", 3: "111", 4: "202", 5: "212", 6: "222", 7: "232", 8: "323", 9: "333", 10: "343"}
_HEADS = {11: "╭───╮", 12: "╭○○○╮", 13: "╭^^^╮"}


def fitting_size(width: int, height: int, count: int) -> CardSize:
    """Return the largest size at which so many cards fit side by side."""
    fits = (s for s in (LARGE, MEDIUM) if s.width * count <= width and s.height <= height)
    return next(fits, SMALL)


def draw_card(area: Area, card: Card, *, chosen: bool = False, standing_for: Rank = 0) -> None:
    """Draw a card that fills the area, which has one of the three sizes."""
    size = CardSize(area.width, area.height)
    if size in (SMALL, MEDIUM, LARGE):
        label = card_words(card).upper()
        area.stamp(_picture(card, size, chosen, standing_for, label, area.canvas.look))


@lru_cache(maxsize=256)
def _picture(
    card: Card, size: CardSize, chosen: bool, standing_for: Rank, label: str, look: Look
) -> Canvas:
    picture = Canvas(*size, look)
    face = picture.whole.slab(_GROUNDS.get(card, "chosen" if chosen else "face"))
    for y, row in enumerate(_face(card, size)):
        face.write(row, y, ink=_ink(card))
    if card in _GROUNDS and size == LARGE:
        face.centre(label, face.height - 1, _ink(card))
    if standing_for:
        reading = f"={rank_name(standing_for)}".ljust(3)
        face.write(reading, 1 if size == SMALL else 0, ink=_ink(card))
    return picture


def draw_back(area: Area) -> None:
    face = area.slab("back")
    for y in range(face.height):
        face.write(("/\\" * face.width)[y % 2 :][: face.width], y, ink="pattern")


def draw_spread(area: Area, cards: Sequence[Card], phoenix_as: Rank | None = None) -> Area:
    """Draw cards side by side in the middle of an area, overlapping if they must."""
    count = len(cards)
    size = fitting_size(area.width, area.height, min(count, (count + 5) * 2 // 3))
    pitch = max(min(size.width, (area.width - size.width) // max(count - 1, 1)), LEAST_PITCH)
    spread = area.middle(pitch * (count - 1) + size.width, size.height)
    ground = area.canvas.grounds[area.y][area.x] if area.width and area.height else ""
    for place, card in enumerate(cards):
        spot = spread.part(place * pitch, 0, *size).fill(ground)
        draw_card(spot, card, standing_for=(phoenix_as or 0) if card == PHOENIX else 0)
    return spread


def chip_lines(cards: Iterable[Card], width: int) -> list[StyledLine]:
    lines: list[list[Card]] = []
    used = width
    for card in cards:
        length = cells(chip(card)[0])
        if used + 1 + length > width:
            lines.append([])
            used = -1
        lines[-1].append(card)
        used += 1 + length
    return [chips(line) for line in lines]


def _ink(card: Card) -> str:
    suit = suit_of(card)
    if suit is None:
        return "on-dark-face" if card == DRAGON else "bold"
    return f"suit-{SUITS[suit]}"


def _face(card: Card, size: CardSize) -> tuple[str, ...]:
    suit, rank = suit_of(card), rank_of(card)
    if suit is None:
        return _PICTURES[card][size]
    name, sign = rank_name(rank), SUIT_SIGNS[suit]
    if size == SMALL:
        return name, f" {sign}"
    if size == MEDIUM:
        return name, sign.center(5), name.rjust(5)
    if rank == ACE:
        middle = ["", f"({sign})", ""]
    elif rank in _HEADS:
        middle = [_HEADS[rank], f"│ {sign} │", "╰───╯"]
    else:
        middle = [" ".join(sign * int(count)) for count in _PIPS[rank]]
    return name, *(row.center(7) for row in middle), name.rjust(7)
