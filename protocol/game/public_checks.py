"""Whether a board can follow an event at all. Whether it was legal is for the audit to say."""

from tichu.engine.board import Board, Phase
from tichu.engine.cards import ALL_CARDS, DECK, RANKS, is_card
from tichu.engine.combos import read
from tichu.engine.events import (
    CardsDrawn,
    CardsPlayed,
    DragonGiven,
    DragonWon,
    Event,
    Passed,
    PickedUp,
    PlayBegan,
    Pushed,
    RoundEnded,
    TichuCalled,
    TrickTaken,
)
from tichu.engine.rules import VARIANTS

_MOST_PUSHED = max(len(rules.push_offsets) for rules in VARIANTS.values())


def plausible(board: Board, event: Event) -> bool:
    seats = range(board.rules.seats)
    if board.phase is Phase.OVER:
        return False
    if isinstance(event, RoundEnded):
        return board.finished
    if event.seat not in seats or not well_formed(event):
        return False
    if isinstance(event, CardsPlayed):
        return (
            board.phase is not Phase.EXCHANGE
            and not board.finished
            and not event.cards & board.played
            and event.cards.bit_count() <= board.counts[event.seat]
            and read(event.cards, event.phoenix_as, board.top) is not None
            and (event.wish is None or event.wish in RANKS)
            and (event.dog_to is None or event.dog_to in seats)
        )
    if isinstance(event, (Passed, TrickTaken, DragonWon)):
        return board.top is not None
    if isinstance(event, DragonGiven):
        return board.top is not None and event.to in seats
    return isinstance(event, TichuCalled) or (
        board.phase is Phase.EXCHANGE and _fits_the_exchange(board, event)
    )


def well_formed(event: Event) -> bool:
    """Whether the cards that an event names exist."""
    if isinstance(event, (CardsDrawn, CardsPlayed)):
        return not event.cards & ~ALL_CARDS
    if isinstance(event, (Pushed, PickedUp)):
        return len(event.cards) <= _MOST_PUSHED and all(map(is_card, event.cards))
    return True


def _fits_the_exchange(board: Board, event: Event) -> bool:
    if isinstance(event, CardsDrawn):
        largest_hand = len(DECK) // board.rules.seats + 1
        fits = 0 < event.count <= largest_hand - board.counts[event.seat]
        return fits and event.cards.bit_count() in (0, event.count)
    if isinstance(event, (Pushed, PickedUp)):
        sizes = (0, len(board.rules.push_offsets))
        return len(event.cards) in sizes
    return not isinstance(event, PlayBegan) or all(board.counts)
