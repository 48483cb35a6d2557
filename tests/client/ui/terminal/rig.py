"""The real table on the real engine, with no terminal, network or clock."""

from dataclasses import replace
from random import Random

from tichu.client.model.context import FrontEndTraits, UiContext
from tichu.client.model.table import TableModel
from tichu.client.model.table_snapshot import TableSnapshot
from tichu.client.settings import Settings
from tichu.client.tutorial.runner import Coach
from tichu.client.ui.terminal.app import AppPage
from tichu.client.ui.terminal.table.page import TablePage
from tichu.client.ui.terminal.theme import Look
from tichu.client.ui.terminal.tutorial import TutorialPage
from tichu.client.ui.terminal.window import TerminalWindow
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
    """A terminal window that is looked at, typed into and clicked on."""

    def __init__(self, size=SMALL, look=None, traits=None):
        self.now, self.size, self._look = 0.0, size, look or Look()
        self.ui = UiContext(Settings(), traits, self.clock)

    def clock(self):
        return self.now

    def show(self, page):
        self.window = TerminalWindow(self.ui, page, self._look)
        return self

    def draw(self):
        self.window.update()
        return self.window.draw(*self.size)

    @property
    def text(self):
        return self.draw().text()

    def press(self, *keys):
        """As a person would: after a look at the screen."""
        for key in keys:
            self.draw()
            self.now += 1
            self.window.press(key)

    def click(self, text):
        canvas = self.draw()
        self.now += 1
        y, row = [(y, row) for y, row in enumerate(canvas.text().split("\n")) if text in row][-1]
        self.window.click(row.index(text), y)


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

    def snapshot(self):
        board = self.round.board
        view = None if self.seat is None else self.round.views[self.seat]
        snapshot = TableSnapshot(board, NAMES[: board.rules.seats], view, act=self.act)
        return replace(snapshot, **self.extras)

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
    def __init__(self, round_, seat=0, size=SMALL, look=None, **extras):
        super().__init__(size, look)
        self.sit(round_, seat, extras)
        self.table = TableModel(self.ui, self.snapshot)
        self.show(TablePage(self.table))


class Tutorial(Window):
    def __init__(self, lesson=None):
        super().__init__(traits=FrontEndTraits(guard_seconds=0))
        self.coach = Coach(self.ui.settings, lesson)
        self.show(TutorialPage(self.ui, self.coach))


class Laptop(Window):
    """The whole screen of one guest of an evening in memory."""

    def __init__(self, evening, session, size=SMALL, look=None):
        super().__init__(size, look)
        self.evening, self.session = evening, session
        self.record, self.refused = None, False
        self.show(AppPage(self.ui, self))
        self.model = self.window.root.model
        self.draw()

    def clock(self):
        return self.evening.now + self.now

    def flush(self):
        """The evening collects what the session has queued by itself."""

    def press(self, *keys):
        for key in keys:
            super().press(key)
            self.evening.settle()
