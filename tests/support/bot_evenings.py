"""Evenings in memory, at which every guest leaves the playing to a quick bot."""

import json

from tests.support.in_memory_evening import Rig
from tichu.client.commands import main
from tichu.host.outbox import GameNews
from tichu.protocol.game.facts import Terms

NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo", "Kim", "Lou")


def rounds(number, **terms):
    return Terms(target=None, rounds=number, **terms)


class Party(Rig):
    def __init__(self, people, terms=None, **options):
        super().__init__(terms=terms or rounds(1), **options)
        self.people = [self.join(name) for name in NAMES[:people]]

    @property
    def evening(self):
        return self.host.state.evening

    @property
    def games(self):
        return [table.game for table in self.host.games.tables.values()]

    @property
    def finished_games(self):
        return [news.game for news in self.news if isinstance(news, GameNews)]

    def seats(self):
        """A line for each table, such as `Ana - bot Ben`."""
        return [
            " ".join("-" if p is None else p.name if p.key else "bot" for p in table.seats)
            for table in self.evening.tables
        ]

    def waiting(self):
        return [guest.name for guest in self.evening.waiting]

    def play_until(self, condition, sessions=None):
        for session in sessions or self.sessions:
            self.autopilot(session, "easy")
        self.run(condition, limit=600)
        self.pilots.clear()
        self.settle()

    def play(self):
        """One game at every table. Returns them."""
        self.play_until(lambda: self.evening.playing)
        self.play_until(lambda: not self.evening.playing)
        return self.games

    def crash(self):
        self.start_host()
        self.wait(1.5)


def tichu(capsys, *arguments, status=0):
    """What the command prints, and its complaints."""
    assert main(list(map(str, arguments))) == status
    return capsys.readouterr()


def tichu_json(capsys, *arguments):
    return [json.loads(line) for line in tichu(capsys, *arguments, "--json").out.splitlines()]


def partners(*games):
    """Each pair of people who began one of these games as partners."""
    return [
        (one.name, other.name)
        for game in games
        for seat, one in enumerate(game.began.players)
        for other in (game.began.players[each] for each in game.rules.partners_of(seat))
        if one.key and other.key and one.name < other.name
    ]


def with_bot(players):
    return [p.name for seat, p in enumerate(players) if p.key and not players[seat - 2].key]
