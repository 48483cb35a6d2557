"""Looking ahead: each option is tried on the same guessed deals, and the policy plays on."""

from collections.abc import Sequence

import numpy as np

from tichu.engine.bots.hard import features
from tichu.engine.bots.hard.networks import POINTS_PER_UNIT, Floats, Networks
from tichu.engine.bots.hard.policy import best_moves
from tichu.engine.bots.hard.tables import OURS, Stage, Tables
from tichu.engine.rules import Seat

TO_THE_END = 1000  # turns


def after_moves(networks: Networks, guesses: Tables, tried: Sequence[int], turns: int) -> Floats:
    """The margin for the deciding team: a row for each move, a column for each guess."""
    tables = guesses[np.tile(np.arange(len(guesses)), len(tried))]
    tables.play(np.repeat(tried, len(guesses)))
    return margins(networks, tables, int(guesses.seat[0]), turns).reshape(len(tried), -1)


def margins(networks: Networks, tables: Tables, seat: Seat, turns: int) -> Floats:
    """Play that many turns, then let the critic judge the tables that are not over."""
    found, rows = np.zeros(len(tables), np.float32), np.arange(len(tables))
    while tables.stage[0] <= Stage.PUSH_LEFT:
        tables.push(best_moves(networks, tables))
    for turns_left in range(turns, -1, -1):
        over = tables.stage == Stage.OVER
        if over.any():
            found[rows[over]] = (tables.margin() * OURS[tables.seat])[over]
            tables, rows = tables[np.flatnonzero(~over)], rows[~over]
        if not len(tables):
            break
        if turns_left:
            tables.play(best_moves(networks, tables))
        else:
            units = networks.critic(features.all_hands(tables))[:, 0]
            found[rows] = units * POINTS_PER_UNIT * OURS[tables.seat]
    found *= OURS[seat]
    return found
