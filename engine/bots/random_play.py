"""The yardstick: any legal play or the pass, all equally likely, and never a call."""

from random import Random

from tichu.engine.actions import Action, DecideGrand, GiveDragon, Pass, Play, Push
from tichu.engine.board import Phase
from tichu.engine.cards import DOG, each
from tichu.engine.legality import legal_plays, may_pass
from tichu.engine.view import View


class RandomBot:
    def choose(self, view: View, rng: Random) -> Action:
        board, seat = view.board, view.seat
        if board.phase is Phase.EXCHANGE:
            if not board.decided[seat]:
                return DecideGrand(call=False)
            return Push(tuple(rng.sample(each(view.hand), len(board.rules.push_offsets))))
        if board.phase is Phase.GIFT:
            return GiveDragon(rng.choice(board.rules.opponents_of(seat)))
        combos = legal_plays(view)
        pick = rng.randrange(len(combos) + may_pass(view))
        if pick == len(combos):
            return Pass()
        partners = board.dog_choices(seat) if combos[pick].cards == DOG else []
        return Play.of(combos[pick], dog_to=rng.choice(partners) if partners else None)

    def interject(self, view: View, rng: Random) -> Action | None:
        return None
