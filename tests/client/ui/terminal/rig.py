"""The real table on the real engine, with no terminal, network or clock."""

from dataclasses import replace
from random import Random

from tichu.client.settings import Settings
from tichu.client.ui.terminal.live.desk import Desk
from tichu.client.ui.terminal.live.root import Root
from tichu.client.ui.terminal.page_stack import PageStack
from tichu.client.ui.terminal.table.page import Table
from tichu.client.ui.terminal.table.scene import Scene
from tichu.client.ui.terminal.theme import Look
from tichu.engine.actions import CloseTrick, Pass, Play
from tichu.engine.board import Phase
from tichu.engine.bots.random_play import RandomBot
from tichu.engine.cards import named
from tichu.engine.deal import random_deal
from tichu.engine.round import Round
from tichu.engine.rules import TICHU

NAMES = ("Ann", "Lin", "Mira", "Jon", "Eva", "Omar")
SMALL, LARGE = (80, 24), (140, 45)


class Window:
    """A stage that is looked at, typed into and clicked on."""

    def __init__(self, size=SMALL, look=None):
        self.now, self.size = 0.0, size
        self.stage = PageStack(Settings(), look or Look(), lambda: self.now)

    def draw(self):
        return self.stage.draw(*self.size)

    @property
    def text(self):
        return self.draw().text()

    def press(self, *keys):
        """As a person would: after a look at the screen."""
        for key in keys:
            self.draw()
            self.now += 1
            self.stage.press(key)

    def click(self, text):
        canvas = self.draw()
        self.now += 1
        y, row = [(y, row) for y, row in enumerate(canvas.text().split("\n")) if text in row][-1]
        self.stage.click(row.index(text), y)


class AtTable:
    """One seat's end of a round with no host. The test plays the other seats."""

    def sit(self, round_, seat, extras):
        self.round, self.seat, self.extras, self.sent = round_, seat, extras, []

    @classmethod
    def holding(cls, *hands, leader=0, rules=TICHU, **more):
        return cls(Round.from_hands([named(hand) for hand in hands], leader, rules), **more)

    @classmethod
    def dealt(cls, seed=0, rules=TICHU, **more):
        return cls(Round.dealt(rules, random_deal(rules, Random(seed)), (345, 255)), **more)

    def scene(self):
        board = self.round.board
        view = None if self.seat is None else self.round.views[self.seat]
        return replace(Scene(board, NAMES[: board.rules.seats], view), **self.extras)

    def act(self, action):
        self.sent.append(action)
        self.round.apply(self.seat, action)  # raises if an illegal move gets out

    def plays(self, seat, cards, **more):
        self.round.apply(seat, Play(named(cards), **more))

    def passes(self, *seats):
        for seat in seats:
            self.round.apply(seat, Pass())

    def step(self, rng):
        """One move by whoever is awaited."""
        board = self.round.board
        if board.phase is Phase.CLOSING:
            self.round.apply(board.turn, CloseTrick())
        else:
            seat = rng.choice(board.awaited())
            self.round.apply(seat, RandomBot().choose(self.round.views[seat], rng))


class Rig(Window, AtTable):
    def __init__(self, round_, seat=0, size=SMALL, look=None, **scene):
        super().__init__(size, look)
        self.sit(round_, seat, scene)
        self.table = Table(self.stage, self.scene, self.act)
        self.stage.open(self.table)


class Laptop(Window):
    """The whole screen of one guest of an evening in memory."""

    def __init__(self, evening, session, size=SMALL, look=None):
        super().__init__(size, look)
        self.evening, self.session = evening, session
        self.record, self.refused = None, False
        self.stage.clock = lambda: evening.now + self.now
        self.root = Root(Desk(self.stage, self))
        self.stage.open(self.root)
        self.draw()

    def flush(self):
        """The evening collects what the session has queued by itself."""

    def press(self, *keys):
        for key in keys:
            super().press(key)
            self.evening.settle()
