"""The real host and the real session, each in a simulated process with a journal of its own."""

from random import Random

from tests.system.simulator.world import Process
from tichu.client.session.autopilot import Autopilot
from tichu.client.session.session import Link, Session
from tichu.engine.bots.random_play import RandomBot
from tichu.host.core import Host
from tichu.host.lobby import saved_evenings
from tichu.protocol.game.agreements import moves_in_reach
from tichu.protocol.game.facts import Agreement, AgreementKind
from tichu.protocol.joining.beacon import FoundHost
from tichu.protocol.storage.journal import Journal
from tichu.protocol.wire.crypto import Identity
from tichu.protocol.wire.evening import Motion
from tichu.protocol.wire.requests import Propose


class HostLaptop(Process):
    def __init__(self, world, setup, checks):
        super().__init__(world)
        self.setup, self.checks = setup, checks
        self.guests = {}  # by key
        self.gone = False
        self._routes = {}  # by key: the run of that guest that was last heard, as a socket would be

    @property
    def found(self):
        return FoundHost("", self.host.rivals.beacon(1))

    def boot(self):
        if not self.gone:
            self.host = Host(self.setup, saved_evenings.latest(self.setup.store).evening)
            self.running, self._booted = True, self.world.now
            self.turn()

    def receive(self, key, run, data):
        if self.running:
            self._routes[key] = run
            self.host.receive(key, data, self.world.now - self._booted)
            self.turn()

    def turn(self):
        now = self.world.now - self._booted
        outbox = self.host.advance(now)
        sends = [(self.guests[k].receive, self, self._routes.get(k), d) for k, d in outbox.sends]
        if not self.carry_out(lambda: self.setup.store.commit(outbox.writes), sends):
            return
        self.checks.host_said(outbox)
        for question in outbox.questions:
            self.host.answer(question, question.put_to(RandomBot()), now)
        self.wake_in(0 if outbox.questions else self.host.wake - now)


class GuestLaptop(Process):
    def __init__(self, world, name, bot, hosts, checks, watching=False):
        super().__init__(world)
        self.name, self.watching = name, watching
        self.identity = Identity.new(world.rng.randbytes)
        self.store = Journal(None)
        self.asleep = False
        self._bot, self._hosts, self._checks = bot, hosts, checks
        self._on_the_platter = None  # the journal as a power cut would leave it
        self._impatient = world.chance(0.5)
        self._regrets = world.rng.choice((0, 0, 2, 6))  # how often they will ask for an agreement

    def pair(self, host):
        host.host.guests.admit(self.identity.public)
        self._start()
        self.session.join(host.found)
        self._save(self.session.outbox.take())

    def boot(self):
        if self.world.chance(0.3):
            self.store._db.deserialize(self._on_the_platter)
        self._start()
        self.turn()

    def receive(self, host, run, data):
        if self.running and not self.asleep and run is self.session and host is self._host():
            self.session.receive(data, self.world.now - self._booted)
            self._checks.guest_heard(self.session, data)
            self.turn()

    def turn(self):
        session, world = self.session, self.world
        if self.asleep:
            return
        session.tick(world.now - self._booted)
        if session.link is not Link.UP:
            self._look_for_a_successor()
        elif self._impatient and world.chance(0.1):
            self._propose()
        elif self._regrets and world.chance(0.03):
            self._ask_for_agreement()
        if session.status.vote and session.status.vote.agreement and world.chance(0.15):
            session.request(session.answer_to(session.status.vote, yes=world.chance(0.5)))
        self._pilot.step()
        outbox, host = session.outbox.take(), self._host()
        sends = [(host.receive, session.key, session, data) for data in outbox.sends]
        if not self.carry_out(lambda: self._save(outbox), sends):
            return
        self.wake_in(session.next_tick - session.now)
        if world.chance(world.weather.crash / 3):
            world.tally["sleeps"] += 1
            self.asleep = True
            world.after(world.rng.uniform(1, 25), self._open_the_lid)

    def _start(self):
        rng = self.world.rng
        self.session = Session(
            self.identity, self.name, self.store, rng.randbytes, watching=self.watching
        )
        self._pilot = Autopilot(self.session, self._bot, Random(rng.random()))
        self.running, self._booted = True, self.world.now

    def _open_the_lid(self):
        self.asleep = False
        self.turn()

    def _save(self, outbox):
        self.store.commit(outbox.writes)
        if outbox.durable:
            self._on_the_platter = self.store._db.serialize()

    def _host(self):
        followed = self.session.membership.host
        return next(host for host in self._hosts if host.setup.identity.public == followed)

    def _look_for_a_successor(self):
        for host in self._hosts:
            if host.running:
                self.session.consider(host.found)

    def _propose(self):
        session, game = self.session, self.session.game
        if game and not game.over and not session.status.vote:
            for seat, player in enumerate(game.players):
                guest = player.key and session.evening.guest(player.key)
                if guest and not guest.present and not player.bot:
                    session.request(Propose(Motion.STAND_IN, seat))

    def _ask_for_agreement(self):
        session, game, rng = self.session, self.session.game, self.world.rng
        if game is None or session.seat is None:
            return
        (kind,) = rng.choices(list(AgreementKind), (70, 15, 15))
        moves = [move.at for move in moves_in_reach(game, session.seat)]
        if moves or (kind is not AgreementKind.TAKE_BACK and self.world.chance(0.5)):
            self._regrets -= 1
            move = rng.choice(moves) if kind is AgreementKind.TAKE_BACK else 0
            session.request(session.proposal_of(Agreement(kind, session.seat, move)))
