"""This module reads the cards in a typed line: `5 5`, `3-8`, `king phoenix`, `10r`, `König`."""

import re

from tichu.client.model.selection import (
    KEY_OF,
    RANK_KEYS,
    Selection,
    lacking_words,
    select_ranks,
    select_typed,
)
from tichu.client.text.cards import face_words
from tichu.client.text.language import _
from tichu.client.text.parse_cards import Mistyped, TypedCards, typed_cards
from tichu.engine.actions import Push
from tichu.engine.cards import DECK, Card, Cards, Rank, rank_of
from tichu.engine.view import View

_KEYS = re.compile(r"10|[0-9tjqkahpd-]")
_MOST_KEYS = 32


def looks_like_cards(line: str) -> bool:
    try:
        _read(line)
    except Mistyped:
        return False
    return True


def typed_selection(view: View, line: str) -> Selection:
    keys, exact, phoenix_as = "", 0, None
    for part in _read(line):
        if isinstance(part, str):
            keys += " " + part
        else:
            exact, phoenix_as = exact | part.cards, part.phoenix_as or phoenix_as
    found = select_typed(view, keys, exact)
    return Selection(found.cards, phoenix_as or found.phoenix_as, found.lacking)


def typed_push(view: View, line: str) -> Push:
    """Read a push whose cards are named in the order of play, as hints and the log name them."""
    parts = _read(line)
    used: Cards = sum({part.cards for part in parts if isinstance(part, TypedCards)})
    cards: list[Card] = []
    for part in parts:
        if isinstance(part, TypedCards):
            cards.append(part.cards)
        elif part in RANK_KEYS:
            found = select_ranks(view, [RANK_KEYS[part]], used)
            if found.lacking is not None:
                raise Mistyped(lacking_words(view.hand, found.lacking))
            cards.append(found.cards & ~used)
            used = found.cards
    return Push(tuple(cards))


def typed_rank(line: str) -> Rank | None:
    parts = _read(line) if looks_like_cards(line) else []
    return RANK_KEYS.get(parts[0]) if len(parts) == 1 and isinstance(parts[0], str) else None


def _read(line: str) -> list[str | TypedCards]:
    """Return each card as the key of its rank, or as the particular card that was named."""
    faces = {face_words(card).casefold(): KEY_OF[rank_of(card)] for card in DECK}
    parts: list[str | TypedCards] = []
    line = re.sub(r"(?i)\bmah?[\s_-]*jongg?\b", "mahjong", line)
    for word in re.findall(r"-|[^\s,;+.-]+", line):
        low = word.casefold()
        # `5k` and `Kk` are cards of Swords, but `kk` is two Kings.
        suited = word == "Kk" or (low != "kk" and re.fullmatch(r"(10|[2-9tjqa])k", low))
        if low in faces:
            parts.append(faces[low])
        elif not suited and not _KEYS.sub("", low):
            parts += _KEYS.findall(low)
        else:
            parts.append(_named(word))
    if not 0 < len(parts) <= _MOST_KEYS:
        raise Mistyped(_("Name the cards, as in: 5 5, or 3-7, or king phoenix."))
    return parts


def _named(word: str) -> str | TypedCards:
    typed = typed_cards(word)
    return KEY_OF[next(iter(typed.bare))] if typed.bare else typed
