import argparse
import math
import os
import time
from collections import Counter
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from tests.training.games import Games
from tests.training.lessons import Teacher, untrained

WEIGHTS = Path(__file__).parents[2] / "engine" / "bots" / "hard" / "weights.npz"
ROUNDS_AT_ONCE = 640
BATCHES_A_REPORT = 10
RATE = 2e-3
CURIOSITY = 0.02


def main():
    parser = argparse.ArgumentParser(description="Train the hard bot from nothing, by self-play.")
    parser.add_argument("--rounds", type=int, default=1_200_000)
    parser.add_argument("--minutes", type=float, default=math.inf, help="wind down by then")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    networks = untrained(rng)
    teacher, figures = Teacher(networks, rng), Counter()
    began, rounds, left = time.monotonic(), 0, 1.0
    while left > 0:
        for _ in range(BATCHES_A_REPORT):
            games = Games(networks, ROUNDS_AT_ONCE, rng)
            figures.update(teacher.teach(games, RATE * left, CURIOSITY * (0.2 + 0.8 * left)))
            rounds += ROUNDS_AT_ONCE
            minutes = (time.monotonic() - began) / 60
            left = max(1 - max(rounds / args.rounds, minutes / args.minutes), 0)
        means = (f"{name} {total / BATCHES_A_REPORT:.3f}" for name, total in figures.items())
        print(f"{rounds} rounds", f"{time.process_time():.0f} s", *means, sep="  ", flush=True)
        figures.clear()
        with args.out.open("wb") as file:
            networks.save(file)


if __name__ == "__main__":
    main()
