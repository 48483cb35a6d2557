"""This module checks an event against the public board, without seeing any hand.

It keeps an impossible event from crashing a client. Whether a move was legal can only be judged by
the audit, once the hands are open.
"""

from typing import assert_never

from tichu.engine.board import Board, Phase
from tichu.engine.cards import ALL_CARDS, DECK, RANKS, is_card
from tichu.engine.combos import read
from tichu.engine.events import (
    CardsDrawn,
    CardsPlayed,
    DragonGiven,
    DragonWon,
    Event,
    GrandDecided,
    Passed,
    PickedUp,
    PlayBegan,
    Pushed,
    PushWithdrawn,
    RoundEnded,
    TichuCalled,
    TrickTaken,
)
from tichu.engine.rules import VARIANTS

_MOST_PUSHED = max(len(rules.push_offsets) for rules in VARIANTS.values())


def plausible(board: Board, event: Event) -> bool:
    """Return whether the event can be applied to the board at all."""
    seats = range(board.rules.seats)
    if board.phase is Phase.OVER:
        return False
    if isinstance(event, RoundEnded):
        return board.finished
    if event.seat not in seats or not well_formed(event):
        return False
    match event:
        case CardsPlayed():
            return (
                board.phase is not Phase.EXCHANGE
                and not board.finished
                and not event.cards & board.played
                and event.cards.bit_count() <= board.counts[event.seat]
                and read(event.cards, event.phoenix_as, board.top) is not None
                and (event.wish is None or event.wish in RANKS)
                and (event.dog_to is None or event.dog_to in seats)
            )
        case Passed() | TrickTaken() | DragonWon():
            return board.top is not None
        case DragonGiven():
            return board.top is not None and event.to in seats
        case TichuCalled():
            return True
        case CardsDrawn():
            return board.phase is Phase.EXCHANGE and _draw_fits_the_hand(board, event)
        case Pushed() | PickedUp():
            sizes = (0, len(board.rules.push_offsets))  # 0 if the cards are hidden from us
            return board.phase is Phase.EXCHANGE and len(event.cards) in sizes
        case PlayBegan():
            return board.phase is Phase.EXCHANGE and all(board.counts)
        case GrandDecided() | PushWithdrawn():
            return board.phase is Phase.EXCHANGE
        case _:
            assert_never(event)


def well_formed(event: Event) -> bool:
    """Return whether all the cards that an event names exist."""
    match event:
        case CardsPlayed() | CardsDrawn():
            return not event.cards & ~ALL_CARDS
        case Passed() | TrickTaken() | DragonWon() | DragonGiven() | RoundEnded():
            return True
        case Pushed() | PickedUp():
            return len(event.cards) <= _MOST_PUSHED and all(map(is_card, event.cards))
        case GrandDecided() | TichuCalled() | PushWithdrawn() | PlayBegan():
            return True
        case _:
            assert_never(event)


def _draw_fits_the_hand(board: Board, event: CardsDrawn) -> bool:
    largest_hand = len(DECK) // board.rules.seats + 1
    fits = 0 < event.count <= largest_hand - board.counts[event.seat]
    return fits and event.cards.bit_count() in (0, event.count)
