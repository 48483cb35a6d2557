"""The yardstick: any legal play or the pass, all equally likely, and never a call."""

from random import Random

from tichu.engine.actions import PASS, Action, DecideGrand, GiveDragon, Play, Push
from tichu.engine.board import EXCHANGE, GIFT
from tichu.engine.cards import DOG, MAHJONG, RANKS, each
from tichu.engine.legality import legal_plays, may_pass
from tichu.engine.view import View


class RandomBot:
    def choose(self, view: View, rng: Random) -> Action:
        board, seat = view.board, view.seat
        if board.phase is EXCHANGE:
            if not board.decided[seat]:
                return DecideGrand(call=False)
            return Push(tuple(rng.sample(each(view.hand), len(board.rules.push_offsets))))
        if board.phase is GIFT:
            return GiveDragon(rng.choice(board.rules.opponents_of(seat)))
        combos = legal_plays(view)
        if not combos:
            return PASS
        pick = int(rng.random() * (len(combos) + may_pass(view)))
        if pick == len(combos):
            return PASS
        combo = combos[pick]
        if combo.cards & MAHJONG:
            return Play.of(combo, wish=rng.choice(RANKS))
        if combo.cards == DOG and (partners := board.dog_choices(seat)):
            return Play.of(combo, dog_to=rng.choice(partners))
        return Play.of(combo)

    def interject(self, view: View, rng: Random) -> Action | None:
        return None
