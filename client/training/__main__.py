"""This module is the training command, which saves the weights after every batch of rounds."""

import argparse
import math
import time
from multiprocessing import get_context
from pathlib import Path
from statistics import mean

import numpy as np

from tichu.client.training import workers
from tichu.client.training.losses import untrained
from tichu.engine.bots.neural.networks import Networks
from tichu.protocol.runtime.bot_workers import keep_numpy_to_one_core

WEIGHTS = Path(__file__).parents[2] / "engine" / "bots" / "neural" / "weights.npz"
LEARNING_RATE = 2e-3
ENTROPY_BONUS = 0.02


def main() -> None:
    args = parse()
    if args.start:
        with args.start.open("rb") as file:
            networks = Networks.load(file)
    else:
        networks = untrained(np.random.default_rng(args.seed))
    began, rounds, share_left = time.monotonic(), 0, 1.0
    keep_numpy_to_one_core()  # this takes effect in the workers, which import numpy afresh
    with get_context("spawn").Pool(args.jobs) as pool:
        while share_left > 0:
            scale = args.heat * share_left
            settings = networks, LEARNING_RATE * scale, ENTROPY_BONUS * (0.2 + 0.8 * scale)
            seeds = [(args.seed, rounds, job) for job in range(args.jobs)]
            updated, metrics = zip(
                *pool.starmap(workers.train_batch, [(*settings, seed) for seed in seeds], 1),
                strict=True,
            )
            workers.average_into(networks, updated)
            with args.out.open("wb") as file:
                networks.save(file)
            rounds += args.jobs * workers.ROUNDS_PER_BATCH
            minutes = (time.monotonic() - began) / 60
            share_left = 1 - max(rounds / args.rounds, minutes / args.minutes)
            means = (f"{name} {mean(each[name] for each in metrics):.3f}" for name in metrics[0])
            print(f"{rounds} rounds", *means, sep="  ", flush=True)


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Train the hard bot by self-play.")
    add = parser.add_argument
    add("--rounds", type=int, default=1_000_000)
    add("--minutes", type=float, default=math.inf, help="finish by then, even with fewer rounds")
    add("--jobs", type=int, default=1, help="processes, whose weights are averaged")
    add("--start", type=Path, help="weights to go on from; without it, random ones")
    add("--heat", type=float, default=1.0, help="scales the learning rate, which falls to 0")
    add("--seed", type=int, default=1)
    add("--out", type=Path, default=WEIGHTS)
    return parser.parse_args()


if __name__ == "__main__":
    main()
