"""This measures the engine's speed.

python -m tests.benchmarks.engine [--peer NAME=COMMAND]...

A peer's command plays random rounds and prints one JSON object with its `rounds_per_second`, by
its own CPU clock. Ours and the peers take turns, so that a busy machine slows them all alike.
"""

import argparse
import json
import os
import platform
import shlex
import subprocess
import sys
import time
from random import Random
from statistics import median

from tests.engine.positions import POSITIONS
from tichu.client.text.cards import combo_words
from tichu.engine.actions import Play
from tichu.engine.cards import RANKS, each, named, names, union
from tichu.engine.combos import read, readings
from tichu.engine.deal import random_deal
from tichu.engine.legality import legal_plays, refusal
from tichu.engine.plays import plays
from tichu.engine.rules import TICHU
from tichu.engine.view import position

ARENA = [sys.executable, "-c", "from tichu.client.commands import main; main()", "arena"]


def arena_speed(deals, seed):
    """Return rounds a second of CPU, leaving out the start-up time as the peers do."""
    return 2 * deals / (arena_seconds(deals + 1, seed) - arena_seconds(1, seed))


def arena_seconds(deals, seed):
    flags = ["--jobs", "1", "--deals", str(deals), "--seed", str(seed)]
    before = os.times()
    subprocess.run([*ARENA, "random", "random", *flags], check=True, capture_output=True)
    after = os.times()
    spent = after.children_user + after.children_system
    return spent - before.children_user - before.children_system


def peer_speed(command):
    output = subprocess.run(shlex.split(command), check=True, capture_output=True).stdout
    return json.loads(output.splitlines()[-1])["rounds_per_second"]


def report_rounds(peers, deals, turns):
    ours, theirs = [], {name: [] for name in peers}
    for turn in range(turns):
        ours.append(arena_speed(deals, turn))
        for name, command in peers.items():
            theirs[name].append(peer_speed(command))
    print(f"tichu arena random random: {median(ours):.0f} rounds/s, the median of {turns} turns")
    for name, speeds in theirs.items():
        ratios = [our / their for our, their in zip(ours, speeds, strict=True)]
        print(
            f"{name}: {median(speeds):.0f} rounds/s; we are {median(ratios):.2f} times as fast "
            f"({min(ratios):.2f} to {max(ratios):.2f})"
        )


def seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def report_leads():
    rng = Random(1)
    hands = [union(drawn) for _ in range(1000) for drawn in random_deal(TICHU, rng)]
    for every_suit, label in ((False, "one for each shape"), (True, "in every suit")):
        spent = seconds(lambda every=every_suit: [len(plays(hand, None, every)) for hand in hands])
        print(f"The leads of 14 cards, {label}: {spent / len(hands) * 1e6:.0f} µs")


def preview(view, every_suit):
    """Do what a screen does after a key: rule on the selection, and list the plays to suggest."""
    readings.cache_clear()
    selection = union(each(view.hand)[1:])
    if refusal(view, Play(selection)) is None:
        combo_words(read(selection))
    legal_plays(view, every_suit)


def report_worst_hands():
    hands = [named(hard.hand) for hard in POSITIONS if not hard.top]
    views = [position(hand, None, wish) for hand in hands for wish in (None, *RANKS)]
    for every_suit, label in ((False, "The slowest preview"), (True, "Listing every suit too")):
        spent, hand = max(
            (median(seconds(lambda v=v, e=every_suit: preview(v, e)) for _ in range(3)), v.hand)
            for v in views
        )
        print(f"{label}: {spent * 1e3:.2f} ms, for {names(hand)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--deals", type=int, default=2000, help="each is played twice")
    parser.add_argument("--turns", type=int, default=5)
    args = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    report_worst_hands()
    report_leads()
    report_rounds(dict(peer.split("=", 1) for peer in args.peer), args.deals, args.turns)


if __name__ == "__main__":
    main()
