"""How many turns "Pass when I cannot play" saves: `python -m tests.benchmarks.auto_pass`.

The normal bot plays all four seats of 200 seeded rounds. For one seat, the real table model says
which turns need an answer. A pass that the host makes by itself is no turn.
"""

from collections import Counter
from random import Random

from tests.client.ui.terminal.rig import Rig
from tichu.engine.actions import CloseTrick, Pass
from tichu.engine.board import Phase
from tichu.engine.bots import bot
from tichu.engine.defaults import must_pass


def answers(seed, automatic):
    """Yield the phase of each turn that the player has to answer."""
    ann, player = Rig.dealt(seed, live=True), bot("normal")
    ann.ui.settings.auto_pass, board = automatic, ann.round.board
    while board.phase is not Phase.OVER:
        if board.phase is Phase.CLOSING or must_pass(board):
            ann.round.apply(board.turn, CloseTrick() if board.phase is Phase.CLOSING else Pass())
            continue
        seat = board.awaited()[0]
        if seat == 0:
            ann.now += 1
            ann.table.update()
            if not ann.table.my_turn:
                continue
            yield board.phase
        ann.round.apply(seat, player.choose(ann.round.views[seat], Random(seed)))


def main():
    without, with_it = (
        Counter(phase for seed in range(200) for phase in answers(seed, automatic))
        for automatic in (False, True)
    )
    for what, before, after in [
        ("turns in tricks", without[Phase.PLAY], with_it[Phase.PLAY]),
        ("with Grand Tichu, the push and gifts", without.total(), with_it.total()),
    ]:
        print(f"{what}: {before} without, {after} with, {1 - after / before:.1%} fewer")


if __name__ == "__main__":
    main()
