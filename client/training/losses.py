"""What each network learns from a batch of rounds.

The policy follows proximal policy optimisation. Its critic sees all four hands, which takes most of
the luck out of the advantages; the policy itself never does.
"""

from dataclasses import fields

import numpy as np

from tichu.client.training.optimizer import Learner, new_network
from tichu.client.training.self_play import Calls, Decisions
from tichu.engine.bots.neural import features
from tichu.engine.bots.neural.batch_simulator import SEATS, RoundBatch, SimPhase
from tichu.engine.bots.neural.networks import Networks
from tichu.engine.bots.neural.policy import LegalMoves
from tichu.engine.bots.neural.rank_count_arrays import RANK_COUNT

BATCH = 2400
TRACE = 0.8  # the lambda of generalised advantage estimation, for each decision at the table
CLIP = 0.2
SETTLED = np.log(0.98)  # a choice this sure has no slope worth computing


def untrained(rng):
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


class Teacher:
    def __init__(self, networks, rng):
        self.networks, self.rng = networks, rng
        self.learners = {f.name: Learner(getattr(networks, f.name)) for f in fields(networks)}

    def teach(self, games, rate, curiosity):
        """One pass over the games. `curiosity` is the weight of the policy's entropy."""
        advantage = _advantages(games)
        decisions = Decisions(*map(np.concatenate, zip(*games.decisions, strict=True)))
        starts = np.cumsum(decisions.choices) - decisions.choices
        for rows in self._batches(np.flatnonzero(decisions.log_chance < SETTLED)):
            self._policy(decisions, rows, starts[rows], advantage[rows], rate, curiosity)
        batches = self._batches(np.arange(len(advantage)))
        # Neighbouring positions say much the same, so a part of them teaches nearly as much.
        for rows in batches[: 1 + len(batches) * 2 // 3]:
            self._critic(decisions.all_hands[rows], decisions.value[rows] + advantage[rows], rate)
        for rows in batches[:2]:
            self._guesser(decisions.seen[rows], decisions.holders[rows], rate)
        calls = Calls(*map(np.concatenate, zip(*games.calls, strict=True)))
        went_first = games.first[calls.rounds] == calls.seat
        for rows in self._batches(np.arange(len(went_first)), BATCH // 2):
            self._caller(calls.seen[rows], calls.stake[rows] > 0, went_first[rows], rate)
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

    def _batches(self, rows, size=BATCH):
        return np.array_split(self.rng.permutation(rows), max(len(rows) // size, 1))

    def _policy(self, decisions, batch, sources, advantage, rate, curiosity):
        choices = decisions.choices[batch]
        rows, starts = np.repeat(np.arange(len(batch)), choices), np.cumsum(choices) - choices
        places = np.arange(len(rows)) + (sources - starts)[rows]
        situation = self.networks.situation.activations(decisions.seen[batch])
        option = self.networks.option.activations(decisions.options.take(places, axis=0))
        both = option[-1]
        both += situation[-1].take(rows, axis=0)
        judge = self.networks.judge.activations(np.maximum(both, 0, out=both))

        log_chances = LegalMoves(rows, places, starts).log_chances(judge[-1][:, 0])
        chances, chosen = np.exp(log_chances), starts + decisions.choice[batch]
        ratio = np.exp(log_chances[chosen] - decisions.log_chance[batch])
        pull = advantage * ratio * np.where(advantage > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
        entropy = -np.add.reduceat(chances * log_chances, starts)
        slope = chances * (pull[rows] + curiosity * (log_chances + entropy[rows]))
        slope[chosen] -= pull

        slope = self.learners["judge"].descend(judge, slope[:, None], rate, onward=True)
        self.learners["option"].descend(option, slope, rate)
        self.learners["situation"].descend(situation, _sums(slope, starts, choices), rate)

    def _critic(self, all_hands, target, rate):
        activations = self.networks.critic.activations(all_hands)
        self.learners["critic"].descend(activations, activations[-1] - target[:, None], rate)

    def _caller(self, seen, called, went_first, rate):
        activations = self.networks.caller.activations(seen)
        counted = np.stack([np.ones_like(called), called], axis=1).astype(np.float32)
        chance = 1 / (1 + np.exp(-(activations[-1] * counted).sum(axis=1)))
        self.learners["caller"].descend(activations, (chance - went_first)[:, None] * counted, rate)

    def _guesser(self, seen, holders, rate):
        activations = self.networks.guesser.activations(seen)
        odds = np.exp(activations[-1].reshape(holders.shape))
        unseen = holders.sum(axis=1, keepdims=True, dtype=np.float32)
        slope = odds / odds.sum(axis=1, keepdims=True) * unseen - holders
        self.learners["guesser"].descend(activations, slope.reshape(len(seen), -1), rate)


def _advantages(games):
    """How much better each decision turned out than the critic expected, for the decider."""
    ahead, found = games.margin.copy(), []
    for step in reversed(games.decisions):
        value = step.value * step.side
        found.append((ahead[step.rounds] - value) * step.side)
        ahead[step.rounds] = TRACE * ahead[step.rounds] + (1 - TRACE) * value
    return np.concatenate(found[::-1]).astype(np.float32)


def _sums(rows, starts, lengths):
    """`np.add.reduceat` over rows, several times as fast."""
    sums = rows[starts]
    longer = np.arange(len(starts))
    for offset in range(1, lengths.max()):
        longer = longer[lengths[longer] > offset]
        sums[longer] += rows[starts[longer] + offset]
    return sums
