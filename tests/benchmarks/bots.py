"""How fast each level decides, and how often it agrees with people.

python -m tests.benchmarks.bots speed [--rounds N]
python -m tests.benchmarks.bots people FOLDER      a folder of BrettspielWelt logs
"""

import argparse
import os
import time
from pathlib import Path
from random import Random
from statistics import mean, quantiles

from tichu.client.replay.rounds import load_game
from tichu.engine.actions import CallTichu, Pass, Play
from tichu.engine.bots import LEVELS, bot
from tichu.engine.bots.random_play import RandomBot
from tichu.engine.bots.selfplay import play_round
from tichu.engine.bots.stack import stack_of
from tichu.engine.deal import random_deal
from tichu.engine.legality import legal_plays, may_pass, on_turn
from tichu.engine.round import Round
from tichu.engine.rules import TICHU


class Timed:
    def __init__(self, level):
        self.bot, self.seconds = bot(level), []
        self.interject = self.bot.interject

    def choose(self, view, rng):
        began = time.process_time()
        action = self.bot.choose(view, rng)
        self.seconds.append(time.process_time() - began)
        return action


def speed(rounds):
    for level in LEVELS:
        player, rng = Timed(level), Random(0)
        for _ in range(rounds):
            play_round(Round.dealt(TICHU, random_deal(TICHU, rng)), [player] * TICHU.seats, rng)
        first, *rest = (1000 * seconds for seconds in player.seconds)
        print(
            f"{level:<7} {len(rest)} decisions, ms of CPU: mean {mean(rest):.2f}, "
            f"p99 {quantiles(rest, n=100)[-1]:.1f}, most {max(rest):.0f}, the first {first:.0f}"
        )


def people(folder):
    turns = list(_turns_with_a_choice(folder))
    for level, player in {"random": RandomBot(), **{each: bot(each) for each in LEVELS}}.items():
        rng = Random(0)
        same = sum(_laid(_move(player, view, rng)) == _laid(made) for view, made in turns)
        print(f"{level:<7} the person's move, suits aside: {same / len(turns):.1%} of {len(turns)}")


def _turns_with_a_choice(folder):
    for path in sorted(folder.glob("*.tch")):
        for played in load_game(path).rounds:
            round_ = played.after(0)
            for seat, action in played.moves:
                view = round_.views[seat]
                moving = isinstance(action, Play | Pass) and on_turn(view)
                if moving and len(legal_plays(view)) + may_pass(view) > 1:
                    yield view.copy(), action
                round_.apply(seat, action)


def _move(player, view, rng):
    """The play or the pass, after any call."""
    action = player.choose(view, rng)
    if action == CallTichu():
        called = Round.from_view(view, [0] * TICHU.seats)
        called.apply(view.seat, action)
        return player.choose(called.views[view.seat], rng)
    return action


def _laid(action):
    return stack_of(action.cards) if isinstance(action, Play) else 0


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = argparse.ArgumentParser(description=__doc__)
    measures = parser.add_subparsers(dest="measure", required=True)
    measures.add_parser("speed").add_argument("--rounds", type=int, default=40)
    measures.add_parser("people").add_argument("folder", type=Path)
    args = parser.parse_args()
    if args.measure == "speed":
        speed(args.rounds)
    else:
        people(args.folder)
