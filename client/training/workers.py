"""Training on several cores: each learns from its own rounds, and their weights are averaged."""

from dataclasses import fields
from functools import cache

import numpy as np

from tichu.client.training.losses import Teacher, untrained
from tichu.client.training.self_play import Games

ROUNDS_AT_ONCE = 640


def learn(networks, rate, curiosity, seed):
    """Play and learn from one batch of rounds. Returns the new networks and the batch's figures."""
    teacher = _teacher()
    teacher.rng = np.random.default_rng(seed)
    average_into(teacher.networks, [networks])
    games = Games(teacher.networks, ROUNDS_AT_ONCE, teacher.rng)
    return teacher.networks, teacher.teach(games, rate, curiosity)


def average_into(networks, others):
    for array, *versions in zip(*map(_arrays, (networks, *others)), strict=True):
        array[:] = np.mean(versions, axis=0)


@cache
def _teacher():
    """One for each process, as it keeps the optimiser's momentum from batch to batch."""
    rng = np.random.default_rng(0)
    return Teacher(untrained(rng), rng)


def _arrays(networks):
    for field in fields(networks):
        for layer in getattr(networks, field.name):
            yield from layer
