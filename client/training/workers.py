"""This module holds what each training process does, and averages their weights.

Every process learns from rounds of its own, so training scales over several cores.
"""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import cache

import numpy as np

from tichu.client.training.losses import Trainer, untrained
from tichu.client.training.self_play import SelfPlay
from tichu.engine.bots.neural.networks import Floats, Networks

ROUNDS_PER_BATCH = 640


def train_batch(
    networks: Networks, rate: float, entropy_bonus: float, seed: Sequence[int]
) -> tuple[Networks, dict[str, float]]:
    """Play one batch of rounds and learn from it. Return the new networks and the metrics."""
    trainer = _trainer()
    trainer.rng = np.random.default_rng(seed)
    average_into(trainer.networks, [networks])
    games = SelfPlay(trainer.networks, ROUNDS_PER_BATCH, trainer.rng)
    return trainer.networks, trainer.train_step(games, rate, entropy_bonus)


def average_into(networks: Networks, others: Sequence[Networks]) -> None:
    """Overwrite the weights of `networks` with the mean of those of `others`."""
    for array, *versions in zip(*map(_arrays, (networks, *others)), strict=True):
        array[:] = np.mean(versions, axis=0)


@cache
def _trainer() -> Trainer:
    """Return this process's trainer, which keeps its momentum from batch to batch."""
    rng = np.random.default_rng(0)
    return Trainer(untrained(rng), rng)


def _arrays(networks: Networks) -> Iterator[Floats]:
    for field in fields(networks):
        for layer in getattr(networks, field.name):
            yield from layer
