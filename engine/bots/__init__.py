"""This package holds the bots. Each gets one seat's view and a random generator, and no more."""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from random import Random
from typing import Protocol

from tichu.engine.actions import Action
from tichu.engine.view import View

LEVELS = ("easy", "normal", "hard")


class Bot(Protocol):
    """A `Bot` decides for one seat. Every level has this interface."""

    def choose(self, view: View, rng: Random) -> Action:
        """Return a legal action for an awaited seat. After calling Tichu, it is asked again."""

    def interject(self, view: View, rng: Random) -> Action | None:
        """Return a bomb or a call out of turn, or None. This is asked often, so it is quick."""


def bot(level: str, should_stop: Callable[[], bool] | None = None) -> Bot:
    """Return the bot of one of the LEVELS.

    `hard` cuts its search short once `should_stop` returns true. Without it, `hard` does a fixed
    amount of work, so that a seed fixes its play.
    """
    # These are imported late, so that a program that only needs LEVELS starts quickly.
    from tichu.engine.bots.heuristic.player import EASY, NORMAL
    from tichu.engine.bots.neural.player import HardPlayer

    hard = HardPlayer(should_stop or (lambda: False)) if hard_is_installed() else NORMAL
    levels: dict[str, Bot] = {"easy": EASY, "normal": NORMAL, "hard": hard}
    return levels[level]


@cache
def hard_is_installed() -> bool:
    """Return whether numpy (the `hard` extra) is there. Without it, `hard` plays as `normal`."""
    # Importing numpy to find out would take a quarter of a second.
    return find_spec("numpy") is not None
