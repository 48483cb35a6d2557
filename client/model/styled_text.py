"""This module defines text in spans, each with a tone that a front end turns into a style.

A tone names a meaning, such as `dim`, `accent`, `good`, `bad`, `us` or `them`, and never a colour.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from tichu.engine.cards import (
    DOG,
    DRAGON,
    MAHJONG,
    PHOENIX,
    SUITS,
    Card,
    name,
    rank_name,
    rank_of,
    suit_of,
)
from tichu.protocol.text.language import _

Span: TypeAlias = tuple[str, str]  # a text and its tone
StyledLine: TypeAlias = Sequence[Span]

NO_TEXT: Span = ("", "")
SUIT_SIGNS = "◆♠▲★"  # Jade, Sword, Pagoda, Star


def joined(lines: Iterable[StyledLine], gap: str = "  ") -> list[Span]:
    """Put the lines that are not empty side by side."""
    return [span for line in lines if text_of(line) for span in ((gap, "dim"), *line)][1:]


def text_of(line: StyledLine) -> str:
    return "".join(text for text, _tone in line)


def chip(card: Card) -> Span:
    """Return a card as it appears within a line of text."""
    suit = suit_of(card)
    if suit is None:
        short = {DOG: _("Dog"), MAHJONG: _("Mah"), PHOENIX: _("Pho"), DRAGON: _("Dra")}
        return short[card], f"{name(card).lower()}-chip"
    return rank_name(rank_of(card)) + SUIT_SIGNS[suit], f"chip-{SUITS[suit]}"


def chips(cards: Iterable[Card]) -> list[Span]:
    return joined(([chip(card)] for card in cards), " ")
