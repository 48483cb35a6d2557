"""This module computes the gradient of each network's loss over a batch of rounds, and applies it.

The policy is trained by proximal policy optimisation. Its critic sees all four hands, which takes
most of the luck out of the advantages; the policy itself never sees them.
"""

from dataclasses import fields

import numpy as np

from tichu.client.training.optimizer import Optimizer, new_network
from tichu.client.training.self_play import CallSamples, DecisionSamples, SelfPlay
from tichu.engine.bots.neural import features
from tichu.engine.bots.neural.batch_simulator import SEATS, RoundBatch, SimPhase
from tichu.engine.bots.neural.features import Bits
from tichu.engine.bots.neural.networks import Floats, Networks
from tichu.engine.bots.neural.policy import LegalMoves
from tichu.engine.bots.neural.rank_count_arrays import RANK_COUNT, Ints

MINIBATCH = 2400
GAE_LAMBDA = 0.8  # the lambda of generalised advantage estimation, for each decision at the table
CLIP = 0.2
NEARLY_CERTAIN = np.log(0.98)  # a choice this likely has too small a gradient to compute


def untrained(rng: np.random.Generator) -> Networks:
    """Return networks of the shipped shape, with random weights."""
    nothing = np.zeros((1, SEATS), np.int64)
    tables = RoundBatch.holding(nothing, nothing, SimPhase.PLAY)
    seen, all_hands = features.seen(tables).size, features.all_hands(tables).size
    option = features.options(tables, nothing[0, :1], nothing[0, :1]).size
    return Networks(
        situation=new_network(rng, seen, 160, 64, last_scale=0.7),
        option=new_network(rng, option, 64, last_scale=0.7),
        judge=new_network(rng, 64, 48, 1),
        critic=new_network(rng, all_hands, 160, 64, 32, 1),
        caller=new_network(rng, seen, 64, 32, 2),
        guesser=new_network(rng, seen, 128, (SEATS - 1) * RANK_COUNT),
    )


class Trainer:
    """A `Trainer` improves a set of networks in place, with an optimiser for each."""

    def __init__(self, networks: Networks, rng: np.random.Generator) -> None:
        self.networks, self.rng = networks, rng
        self.optimizers = {f.name: Optimizer(getattr(networks, f.name)) for f in fields(networks)}

    def train_step(self, games: SelfPlay, rate: float, entropy_bonus: float) -> dict[str, float]:
        """Train on one pass over the games, and return metrics to print.

        `entropy_bonus` is the weight of the policy's entropy in its loss, which keeps it exploring.
        """
        advantage = _advantages(games)
        decisions = DecisionSamples(*map(np.concatenate, zip(*games.decisions, strict=True)))
        starts = np.cumsum(decisions.choices) - decisions.choices
        for rows in self._minibatches(np.flatnonzero(decisions.log_chance < NEARLY_CERTAIN)):
            self._train_policy(decisions, rows, starts[rows], advantage[rows], rate, entropy_bonus)
        batches = self._minibatches(np.arange(len(advantage)))
        # Successive positions are much alike, so a sample of them trains nearly as well as all.
        for rows in batches[: 1 + len(batches) * 2 // 3]:
            self._train_critic(
                decisions.all_hands[rows], decisions.value[rows] + advantage[rows], rate
            )
        for rows in batches[:2]:
            self._train_guesser(decisions.seen[rows], decisions.holders[rows], rate)
        calls = CallSamples(*map(np.concatenate, zip(*games.calls, strict=True)))
        went_first = games.first[calls.rounds] == calls.seat
        for rows in self._minibatches(np.arange(len(went_first)), MINIBATCH // 2):
            self._train_caller(calls.seen[rows], calls.stake[rows] > 0, went_first[rows], rate)
        return {
            "entropy": -decisions.log_chance.mean(),
            "critic_error": np.std(
                games.margin[decisions.rounds] * decisions.side - decisions.value
            ),
            "advantage": advantage.std(),
            "decisions": len(advantage) / len(games.margin),
            **{
                f"{name}_{what}": value / (SEATS * len(games.margin))
                for name, stake in (("tichu", 100), ("grand", 200))
                for what, value in (
                    ("called", (calls.stake == stake).sum()),
                    ("won", (went_first & (calls.stake == stake)).sum()),
                )
            },
        }

    def _minibatches(self, rows: Ints, size: int = MINIBATCH) -> list[Ints]:
        return np.array_split(self.rng.permutation(rows), max(len(rows) // size, 1))

    def _train_policy(
        self,
        decisions: DecisionSamples,
        batch: Ints,
        first_options: Ints,
        advantage: Floats,
        rate: float,
        entropy_bonus: float,
    ) -> None:
        choices = decisions.choices[batch]
        rows, starts = np.repeat(np.arange(len(batch)), choices), np.cumsum(choices) - choices
        places = np.arange(len(rows)) + (first_options - starts)[rows]
        situation = self.networks.situation.activations(decisions.seen[batch])
        option = self.networks.option.activations(decisions.options.take(places, axis=0))
        both = option[-1]
        both += situation[-1].take(rows, axis=0)
        judge = self.networks.judge.activations(np.maximum(both, 0, out=both))

        log_chances = LegalMoves(rows, places, starts).log_chances(judge[-1][:, 0])
        chances, chosen = np.exp(log_chances), starts + decisions.choice[batch]
        ratio = np.exp(log_chances[chosen] - decisions.log_chance[batch])
        clipped_gain = (
            advantage * ratio * np.where(advantage > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
        )
        entropy = -np.add.reduceat(chances * log_chances, starts)
        gradient = chances * (clipped_gain[rows] + entropy_bonus * (log_chances + entropy[rows]))
        gradient[chosen] -= clipped_gain

        gradient = self.optimizers["judge"].step(judge, gradient[:, None], rate, to_input=True)
        self.optimizers["option"].step(option, gradient, rate)
        self.optimizers["situation"].step(situation, _segment_sums(gradient, starts, choices), rate)

    def _train_critic(self, all_hands: Bits, target: Floats, rate: float) -> None:
        activations = self.networks.critic.activations(all_hands)
        self.optimizers["critic"].step(activations, activations[-1] - target[:, None], rate)

    def _train_caller(self, seen: Bits, called: Ints, went_first: Ints, rate: float) -> None:
        activations = self.networks.caller.activations(seen)
        counted = np.stack([np.ones_like(called), called], axis=1).astype(np.float32)
        chance = 1 / (1 + np.exp(-(activations[-1] * counted).sum(axis=1)))
        self.optimizers["caller"].step(activations, (chance - went_first)[:, None] * counted, rate)

    def _train_guesser(self, seen: Bits, holders: Ints, rate: float) -> None:
        activations = self.networks.guesser.activations(seen)
        odds = np.exp(activations[-1].reshape(holders.shape))
        unseen = holders.sum(axis=1, keepdims=True, dtype=np.float32)
        gradient = odds / odds.sum(axis=1, keepdims=True) * unseen - holders
        self.optimizers["guesser"].step(activations, gradient.reshape(len(seen), -1), rate)


def _advantages(games: SelfPlay) -> Floats:
    """Return how much better than the critic expected each decision turned out for its player."""
    returns, found = games.margin.copy(), []
    for step in reversed(games.decisions):
        value = step.value * step.side
        found.append((returns[step.rounds] - value) * step.side)
        returns[step.rounds] = GAE_LAMBDA * returns[step.rounds] + (1 - GAE_LAMBDA) * value
    return np.concatenate(found[::-1]).astype(np.float32)


def _segment_sums(rows: Floats, starts: Ints, lengths: Ints) -> Floats:
    """Return what `np.add.reduceat` over rows would, several times as fast."""
    sums: Floats = rows[starts]
    longer = np.arange(len(starts))
    for offset in range(1, lengths.max()):
        longer = longer[lengths[longer] > offset]
        sums[longer] += rows[starts[longer] + offset]
    return sums
