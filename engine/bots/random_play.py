"""The yardstick: any legal play or the pass, all equally likely, and never a call."""

from random import Random

from tichu.engine.actions import PASS, Action, DecideGrand, GiveDragon, Play, Push
from tichu.engine.board import EXCHANGE, GIFT
from tichu.engine.cards import DOG, MAHJONG, RANKS, each
from tichu.engine.legality import legal_plays, may_pass
from tichu.engine.view import View

_NO_GRAND = DecideGrand(call=False)


class RandomBot:
    def choose(self, view: View, rng: Random) -> Action:
        board, seat = view.board, view.seat
        if board.phase is EXCHANGE:
            if not board.decided[seat]:
                return _NO_GRAND
            cards = each(view.hand)
            offsets = board.rules.push_offsets
            return Push(tuple([cards.pop(int(rng.random() * len(cards))) for _ in offsets]))
        if board.phase is GIFT:
            return GiveDragon(rng.choice(board.rules.opponents_of(seat)))
        combos = legal_plays(view)
        if not combos:
            return PASS
        # The pass is drawn like a play; if it then turns out to be barred, draw again without it.
        pick = int(rng.random() * (len(combos) + 1))
        if pick < len(combos):
            combo = combos[pick]
        elif may_pass(view):
            return PASS
        else:
            combo = rng.choice(combos)
        if combo.cards & MAHJONG:
            return Play.of(combo, wish=rng.choice(RANKS))
        if combo.cards == DOG and (partners := board.dog_choices(seat)):
            return Play.of(combo, dog_to=rng.choice(partners))
        return Play.of(combo)

    def interject(self, view: View, rng: Random) -> Action | None:
        return None
