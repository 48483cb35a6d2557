"""Bots. Each gets one seat's view and a source of chance, and nothing else."""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from random import Random
from typing import Protocol

from tichu.engine.actions import Action
from tichu.engine.view import View

LEVELS = ("easy", "normal", "hard")


class Bot(Protocol):
    def choose(self, view: View, rng: Random) -> Action:
        """A legal action for a seat that the board awaits. After a Tichu it is asked again."""

    def interject(self, view: View, rng: Random) -> Action | None:
        """A bomb or a call out of turn, or None. It is asked often, and always quick."""


def bot(level: str, should_stop: Callable[[], bool] | None = None) -> Bot:
    """`hard` cuts its search short once `should_stop` says so; without it, it counts its work."""
    from tichu.engine.bots.heuristic.player import EASY, NORMAL
    from tichu.engine.bots.neural.player import HardPlayer

    hard = HardPlayer(should_stop or (lambda: False)) if hard_is_installed() else NORMAL
    levels: dict[str, Bot] = {"easy": EASY, "normal": NORMAL, "hard": hard}
    return levels[level]


@cache
def hard_is_installed() -> bool:
    """Without numpy (the `hard` extra), `hard` plays as `normal` does."""
    # Asked by name, not by importing it, which would take a quarter of a second.
    return find_spec("numpy") is not None
