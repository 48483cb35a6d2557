"""Plain lines on the real engine, and on a whole evening in memory."""

from tests.client.ui.terminal.rig import AtTable
from tichu.client.model.context import TYPED, UiContext
from tichu.client.model.table import TableModel
from tichu.client.settings import Settings
from tichu.client.ui.plain.app import PlainApp
from tichu.client.ui.plain.command_loop import CommandLoop
from tichu.client.ui.plain.output import LineOutput
from tichu.client.ui.plain.table import PlainTable


class Listener:
    def __init__(self, clock, traits=TYPED):
        self.lines, self._heard = [], 0
        self.ui, self.out = UiContext(Settings(), traits, clock), LineOutput(self.lines.append)

    def catch_up(self):
        self.loop.update()

    def news(self):
        """All that has been said since the last time."""
        self.catch_up()
        news, self._heard = self.lines[self._heard :], len(self.lines)
        return "\n".join(news)

    def type(self, *lines):
        """Returns the answer."""
        self.news()
        for line in lines:
            self.loop.hear(line)
            self.catch_up()
        return self.news()


class Seat(Listener, AtTable):
    """Ann's, at a table with no host."""

    def __init__(self, round_, traits=TYPED, **extras):
        super().__init__(lambda: self.now, traits)
        self.now = 0.0
        self.sit(round_, 0, extras)
        self.table = TableModel(self.ui, self.snapshot)
        self.loop = CommandLoop(self.ui, self.out, PlainTable(self.out, self.table))


class Guest(Listener):
    """One guest of a `tests.support.in_memory_evening.Rig`."""

    def __init__(self, evening, session):
        super().__init__(lambda: evening.now)
        self.evening, self.session = evening, session
        self.record, self.refused = None, False
        self.loop = CommandLoop(self.ui, self.out, PlainApp(self.ui, self.out, self))
        self.model = self.loop.root.model

    def flush(self):
        """The evening collects what the session has queued by itself."""

    def catch_up(self):
        self.loop.update()
        self.evening.settle(self.loop.update)
        self.loop.update()

    def wait(self, seconds):
        end = self.evening.now + seconds
        self.evening.run(lambda: self.loop.update() or self.evening.now >= end)

    def until(self, words):
        """Follow the hints until these words are said."""
        start = len(self.lines)
        for _step in range(2000):
            if any(words in line for line in self.lines[start:]):
                return "\n".join(self.lines[start:])
            game = self.model.game
            if game and game.holds_up_next_round:
                self.type("next")
            elif game and game.table.my_turn and not self.session.pending:
                self.type("hint", "ok")
            else:
                self.wait(0.5)
        raise AssertionError("\n".join(self.lines[-20:]))
