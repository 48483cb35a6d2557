"""Plain lines on the real engine, and on a whole evening in memory."""

from tests.client.ui.terminal.rig import AtTable
from tichu.client.settings import Settings
from tichu.client.ui.plain.command_loop import Talk
from tichu.client.ui.plain.evening import PlainEvening
from tichu.client.ui.plain.table import PlainTable
from tichu.client.ui.terminal.page_stack import PageStack


class Listener:
    def __init__(self):
        self.lines, self._heard = [], 0
        self.talk = Talk(self.lines.append)

    def catch_up(self):
        raise NotImplementedError

    def news(self):
        """All that has been said since the last time."""
        self.catch_up()
        news, self._heard = self.lines[self._heard :], len(self.lines)
        return "\n".join(news)

    def type(self, *lines):
        """Returns the answer."""
        self.news()
        for line in lines:
            self.talk.hear(line)
            self.catch_up()
        return self.news()


class Seat(Listener, AtTable):
    """Ann's, at a table with no host."""

    def __init__(self, round_, **extras):
        super().__init__()
        self.sit(round_, 0, extras)
        self.table = PlainTable(self.talk, self.scene, self.act)
        self.table.guard_seconds = 0
        self.talk.topics.append(self.table)

    def catch_up(self):
        self.table.follow()
        self.table.prompt()


class Guest(Listener):
    """One guest of a `tests.support.in_memory_evening.Rig`."""

    def __init__(self, evening, session):
        super().__init__()
        self.evening, self.session = evening, session
        self.record, self.refused = None, False
        self.plain = PlainEvening(self.talk, PageStack(Settings(), clock=lambda: evening.now), self)

    def flush(self):
        """The evening collects what the session has queued by itself."""

    def catch_up(self):
        self.plain.refresh()
        self.evening.settle(self.plain.refresh)
        self.plain.refresh()

    def wait(self, seconds):
        end = self.evening.now + seconds
        self.evening.run(lambda: self.plain.refresh() or self.evening.now >= end)

    def until(self, words):
        """Follow the hints until these words are said."""
        start = len(self.lines)
        for _step in range(2000):
            if any(words in line for line in self.lines[start:]):
                return "\n".join(self.lines[start:])
            game = self.plain.game
            if game and game.resting:
                self.type("next")
            elif game and game.table.urgent:
                self.type("hint", "ok")
            else:
                self.wait(0.5)
        raise AssertionError("\n".join(self.lines[-20:]))
