"""Bots. Each gets one seat's view and a source of chance, and nothing else."""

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


def bot(level: str) -> Bot:
    from tichu.engine.bots.random_play import RandomBot

    return RandomBot()
