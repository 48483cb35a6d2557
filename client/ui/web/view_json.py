"""What a page is sent: sentences, cards and buttons. It can ask only for what a button offers."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from tichu.client.text.cards import card_words
from tichu.client.ui.terminal.canvas import Callback
from tichu.client.ui.terminal.page_stack import KeyBinding
from tichu.engine.cards import (
    MAHJONG,
    PHOENIX,
    SUITS,
    Card,
    Rank,
    name,
    rank_name,
    rank_of,
    suit_of,
)

Picture: TypeAlias = dict[str, Any]  # as JSON


class Buttons:
    """Those of one picture. A tap on a button that is no longer there finds no deed."""

    def __init__(self) -> None:
        self.deeds: dict[str, Callable[[str], object]] = {}

    def button(self, tap: str, label: str, deed: Callback | None, look: str = "") -> Picture:
        """Without a deed it is greyed out, and keeps its place so that the others do not move."""
        if deed is None:
            return {"label": label, "look": look}
        self.deeds[tap] = lambda _text: deed()
        return {"tap": tap, "label": label, "look": look}

    def for_key(self, key: KeyBinding | None, look: str = "") -> Picture | None:
        # One key means many things in turn, so its label is part of what was tapped.
        return self.button(f"{key.name} {key.label}", key.label, key.deed, look) if key else None

    def field(
        self, tap: str, label: str, submit: str, most: int, take: Callable[[str], object]
    ) -> Picture:
        self.deeds[tap] = take
        return {"tap": tap, "label": label, "submit": submit, "most": most}


def by_name(keys: Sequence[KeyBinding]) -> dict[str, KeyBinding]:
    """Of two with one name, the first counts, as when it is pressed."""
    return {key.name: key for key in reversed(keys)}


def face(card: Card, phoenix_as: Rank | None = None) -> Picture:
    suit = suit_of(card)
    shown = {"card": name(card), "label": card_words(card)}
    if suit is not None:
        return shown | {"suit": SUITS[suit], "rank": rank_name(rank_of(card))}
    rank = {MAHJONG: rank_of(MAHJONG), PHOENIX: phoenix_as}.get(card)
    return shown | {"suit": name(card).lower(), "rank": rank_name(rank) if rank else ""}
