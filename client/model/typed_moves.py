"""This module turns a typed line into a play, a push or a wish from a player's hand."""

from tichu.client.model.selection import Selection, lacking_words, select_ranks, select_read
from tichu.client.text.parse_cards import (
    CardsRead,
    Mistyped,
    NoCards,
    TypedFor,
    read_cards,
    read_rank,
)
from tichu.engine.actions import Push
from tichu.engine.cards import Card, Rank, union
from tichu.engine.view import View
from tichu.protocol.text.language import _


def looks_like_cards(line: str) -> bool:
    """Tell whether the line was meant as cards, even if they are in doubt or do not exist."""
    try:
        _read(line, TypedFor.PLAY)
    except Mistyped as mistyped:
        return not isinstance(mistyped, NoCards)
    return True


def typed_selection(view: View, line: str) -> Selection:
    return select_read(view, _read(line, TypedFor.PLAY))


def typed_push(view: View, line: str) -> Push:
    """Read a push whose cards are named in the order of play, as hints and the log name them."""
    typed = _read(line, TypedFor.PUSH).named
    used = union(named.card for named in typed)
    cards: list[Card] = []
    for named in typed:
        found = select_ranks(view, [] if named.card else [named.rank], used)
        if found.lacking is not None:
            raise Mistyped(lacking_words(view.hand, found.lacking))
        cards.append(named.card or found.cards & ~used)
        used = found.cards
    return Push(tuple(cards))


def typed_rank(line: str) -> Rank | None:
    try:
        return read_rank(line, TypedFor.PLAY)
    except Mistyped:
        return None


def _read(line: str, purpose: TypedFor) -> CardsRead:
    typed = read_cards(line, purpose)
    if not typed.named:
        raise NoCards(_("Name the cards, as in: 5 5, or 3-7, or king phoenix."))
    return typed
