"""One round played by bots alone, with no clock, hashing or signing."""

from collections.abc import Sequence
from random import Random

from tichu.engine.actions import Action, CloseTrick
from tichu.engine.board import Phase
from tichu.engine.bots import Bot
from tichu.engine.plays import has_bomb
from tichu.engine.round import Round
from tichu.engine.rules import Score, Seat
from tichu.engine.scoring import score

_CLOSE = CloseTrick()


def play_round(round_: Round, bots: Sequence[Bot], rng: Random) -> Score:
    """Play from wherever the round stands to its end. Only a bomb's holder is asked out of turn."""
    board, views, apply = round_.board, round_.views, round_.apply
    while board.phase is Phase.EXCHANGE:
        # Everyone hears the Grand Tichus before anyone pushes.
        seat = min(board.awaited(), key=board.decided.__getitem__)
        apply(seat, bots[seat].choose(views[seat], rng))
    bombers = [view.seat for view in views if has_bomb(view.hand)]
    closing, over = Phase.CLOSING, Phase.OVER
    while board.phase is not over:
        seat = board.turn
        if bombers and (interjection := _interjection(round_, bots, bombers, rng)):
            apply(*interjection)
        elif board.phase is closing:
            apply(seat, _CLOSE)
        else:
            apply(seat, bots[seat].choose(views[seat], rng))
    return score(board)


def _interjection(
    round_: Round, bots: Sequence[Bot], bombers: list[Seat], rng: Random
) -> tuple[Seat, Action] | None:
    board = round_.board
    if board.top is not None and board.phase is not Phase.GIFT:
        for seat in bombers:
            if seat != board.turn or board.phase is Phase.CLOSING:
                action = bots[seat].interject(round_.views[seat], rng)
                if action is not None:
                    return seat, action
    return None
