"""This module holds the random bot, the baseline that other bots are measured against."""

from math import floor
from random import Random

from tichu.engine.actions import PASS, Action, DecideGrand, GiveDragon, Play, Push
from tichu.engine.board import GIFT, PLAY
from tichu.engine.cards import DOG, MAHJONG, RANKS, each
from tichu.engine.legality import legal_plays, may_pass
from tichu.engine.view import View

_NO_GRAND = DecideGrand(call=False)


class RandomBot:
    """A `RandomBot` picks evenly among the legal plays and the pass, and never calls."""

    def choose(self, view: View, rng: Random) -> Action:
        if view.board.phase is not PLAY:
            return _choose_outside_play(view, rng)
        combos = legal_plays(view)
        if not combos:
            return PASS
        # The pass is drawn like a play; if it then turns out to be barred, draw again without it.
        pick = floor(rng.random() * (len(combos) + 1))
        if pick < len(combos):
            combo = combos[pick]
        elif may_pass(view):
            return PASS
        else:
            combo = rng.choice(combos)
        if combo.cards & MAHJONG:
            return Play.of(combo, wish=rng.choice(RANKS))
        if combo.cards == DOG and (partners := view.board.dog_choices(view.seat)):
            return Play.of(combo, dog_to=rng.choice(partners))
        return Play.of(combo)

    def interject(self, view: View, rng: Random) -> Action | None:
        return None


def _choose_outside_play(view: View, rng: Random) -> Action:
    board = view.board
    if board.phase is GIFT:
        return GiveDragon(rng.choice(board.rules.opponents_of(view.seat)))
    if not board.decided[view.seat]:
        return _NO_GRAND
    cards, offsets = each(view.hand), board.rules.push_offsets
    return Push(tuple([cards.pop(floor(rng.random() * len(cards))) for _ in offsets]))
