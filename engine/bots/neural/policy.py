"""The policy network's choice at many tables at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tichu.engine.bots.neural import features
from tichu.engine.bots.neural.batch_simulator import RoundBatch
from tichu.engine.bots.neural.features import Bits
from tichu.engine.bots.neural.networks import Floats, Networks
from tichu.engine.bots.neural.rank_count_arrays import Ints


class LegalMoves(NamedTuple):
    """The options of several tables in one list, table after table."""

    rows: Ints
    moves: Ints
    starts: Ints  # where each table's options begin

    @classmethod
    def of(cls, allowed: Ints) -> "LegalMoves":
        rows, moves = np.divmod(np.flatnonzero(allowed), allowed.shape[1])
        return cls(rows, moves, np.searchsorted(rows, np.arange(len(allowed))))

    def best(self, scores: Floats | NDArray[np.float64]) -> Ints:
        """The place in the list of each table's highest score."""
        places = np.flatnonzero(scores == np.maximum.reduceat(scores, self.starts)[self.rows])
        return places[np.searchsorted(places, self.starts)]

    def log_chances(self, scores: Floats) -> Floats:
        shifted = scores - np.maximum.reduceat(scores, self.starts)[self.rows]
        logs: Floats = shifted - np.log(np.add.reduceat(np.exp(shifted), self.starts))[self.rows]
        return logs


class Opinion(NamedTuple):
    menu: LegalMoves
    seen: Bits
    options: Bits
    scores: Floats


def opinion(networks: Networks, tables: RoundBatch, allowed: Ints) -> Opinion:
    menu = LegalMoves.of(allowed)
    seen, options = features.seen(tables), features.options(tables, menu.rows, menu.moves)
    return Opinion(menu, seen, options, networks.scores(seen, options, menu.rows))


def forced_and_free(allowed: Ints) -> tuple[Ints, Ints]:
    """Each table's first option, and the tables that have more than that one."""
    menu = LegalMoves.of(allowed)
    return menu.moves[menu.starts], np.flatnonzero(np.bincount(menu.rows) > 1)


def best_moves(networks: Networks, tables: RoundBatch) -> Ints:
    allowed = tables.options()
    chosen, free = forced_and_free(allowed)
    if free.size:
        menu, _, _, scores = opinion(networks, tables[free], allowed[free])
        chosen[free] = menu.moves[menu.best(scores)]
    return chosen
