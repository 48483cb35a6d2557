"""This module plays a round with bots alone, with no clock, hashing or signing."""

from collections.abc import Sequence
from random import Random

from tichu.engine.actions import Action, CloseTrick
from tichu.engine.board import CLOSING, EXCHANGE, OVER, PLAY
from tichu.engine.bots import Bot
from tichu.engine.events import RoundEnded
from tichu.engine.plays import has_bomb
from tichu.engine.round import Round
from tichu.engine.rules import Score, Seat
from tichu.engine.view import View

_CLOSE = CloseTrick()


def play_round(round_: Round, bots: Sequence[Bot], rng: Random) -> Score:
    """Play from wherever the round stands to its end. Only a bomb's holder is asked out of turn."""
    board, views, apply = round_.board, round_.views, round_.apply
    if board.phase is EXCHANGE:
        # Everyone hears the Grand Tichus before anyone pushes.
        for done in (board.decided, board.pushed):
            for seat, player in enumerate(bots):
                while not done[seat]:
                    apply(seat, player.choose(views[seat], rng))
    bombers = [view for view in views if has_bomb(view.hand)]
    while (phase := board.phase) is not OVER:
        seat = board.turn
        if bombers and board.top and (bomb := _interjection(bombers, bots, rng)):
            apply(*bomb)
        elif phase is CLOSING:
            apply(seat, _CLOSE)
        else:
            apply(seat, bots[seat].choose(views[seat], rng))
    ending = round_.events[-1]
    assert isinstance(ending, RoundEnded)
    return ending.score


def _interjection(
    bombers: list[View], bots: Sequence[Bot], rng: Random
) -> tuple[Seat, Action] | None:
    """Return the first bomb that a bot wants to throw. Seats with none left leave `bombers`."""
    for view in tuple(bombers):
        if not has_bomb(view.hand):
            bombers.remove(view)
            continue
        board = view.board
        out_of_turn = board.phase is CLOSING or (board.phase is PLAY and board.turn != view.seat)
        if out_of_turn and (action := bots[view.seat].interject(view, rng)):
            return view.seat, action
    return None
