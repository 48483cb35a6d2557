"""The real host and real sessions, joined in memory, on a clock that the test turns."""

from random import Random

from tichu.client.session.autopilot import Autopilot
from tichu.client.session.session import Session
from tichu.engine.bots import bot
from tichu.host.core import Host
from tichu.host.lobby import saved_evenings
from tichu.host.state import Setup
from tichu.host.timing import PACES
from tichu.protocol.game.facts import Terms
from tichu.protocol.game.state import GameStage
from tichu.protocol.joining.beacon import FoundHost
from tichu.protocol.storage.journal import Journal
from tichu.protocol.wire.crypto import Identity
from tichu.protocol.wire.requests import SetReady

NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eli", "Fay")


class Rig:
    def __init__(self, seed=0, terms=None, pace="instant", tables=1, bots=0, level="normal"):
        self.rng = Random(seed)
        self.now = 0.0
        self.sessions = []
        self.pilots = {}  # by key
        self.offline = set()  # keys whose messages are lost, both ways
        self.delivered = []  # (key, bytes): all that guests were sent
        self.news = []
        identity = Identity.new(self.rng.randbytes)
        self.setup = Setup(
            identity, Journal(None), self.rng.randbytes, lambda: 1.8e9, PACES[pace], level
        )
        self.start_host(saved_evenings.new_evening(self.rng.randbytes, terms or Terms(), tables))
        self.host.lobby.add_bots(bots, level)

    def start_host(self, evening=None):
        """With no evening, as after a crash: from the journal alone."""
        self.host = Host(self.setup, evening or saved_evenings.latest(self.setup.store).evening)
        self._host_began = self.now

    @property
    def found(self):
        return FoundHost("127.0.0.1", self.host.rivals.beacon(1))

    def game(self, table=1):
        """As the host knows it, with every hand."""
        return self.host.games.tables[table].game

    def join(self, name, auto=None, **options):
        """A new guest. `auto` names the bot that plays for them."""
        identity = Identity.new(self.rng.randbytes)
        self.host.guests.admit(identity.public)
        session = Session(identity, name, Journal(None), self.rng.randbytes, **options)
        session.join(self.found)
        self.sessions.append(session)
        if auto:
            self.autopilot(session, auto)
        self.settle()
        return session

    def autopilot(self, session, level="normal"):
        self.pilots[session.key] = Autopilot(session, bot(level), Random(self.rng.random()))

    def restart(self, session):
        """The same guest after a crash: from their store alone, and with no autopilot."""
        fresh = Session(session.identity, session.name, session.store, self.rng.randbytes)
        self.sessions[self.sessions.index(session)] = fresh
        self.pilots.pop(session.key, None)
        return fresh

    def sit_down(self, people=4):
        """People join and get ready. Returns them, in seat order, with their first cards."""
        sessions = [self.join(NAMES[n] if n < len(NAMES) else f"Guest {n}") for n in range(people)]
        for session in sessions:
            session.request(SetReady(True))
        self.run(lambda: all(s.game and s.game.stage is GameStage.PLAYING for s in sessions))
        return sessions

    def ask(self, session, request):
        """Returns why the host said no, if it did."""
        session.declined = None
        session.request(request)
        self.settle()
        return session.declined and session.declined.denial

    def settle(self, until=lambda: False):
        """Pass messages back and forth, with the clock stopped, until nobody has more to say."""
        while not until() and self.step():
            pass

    def wait(self, seconds):
        end = self.now + seconds
        self.run(lambda: self.now >= end, step=min(seconds, 0.1))

    def run(self, until, step=0.1, limit=20_000):
        deadline = self.now + limit
        self.settle(until)
        while not until():
            assert self.now < deadline, "nothing more happens"
            self.now += step
            self.settle(until)

    def step(self):
        """One exchange in each direction. False if nothing was said."""
        now, said = self.now - self._host_began, False
        for session in self.sessions:
            session.tick(self.now)
            if pilot := self.pilots.get(session.key):
                pilot.step()
            outbox = session.outbox.take()
            session.store.commit(outbox.writes)
            for data in outbox.sends:
                said = True
                self.to_host(session.key, data, now)
        outbox = self.host.advance(now)
        self.setup.store.commit(outbox.writes)
        self.news += outbox.news
        for key, data in outbox.sends:
            self.to_guest(key, data)
        for question in outbox.questions:
            self.host.answer(question, self.bot_answer(question), now)
        return said or bool(outbox.sends or outbox.questions)

    def bot_answer(self, request):
        return request.put_to(bot(request.level))

    def to_host(self, key, data, now):
        if key not in self.offline:
            self.host.receive(key, data, now)

    def to_guest(self, key, data):
        for session in self.sessions:
            if session.key == key and key not in self.offline:
                self.delivered.append((key, data))
                session.receive(data, self.now)
