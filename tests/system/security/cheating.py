"""Tools for a host or a guest that breaks the rules, and for seeing what the others make of it."""

import contextlib
import io
import json
import tempfile
from dataclasses import replace
from pathlib import Path

from tests.client.ui.terminal.rig import LARGE, Laptop
from tests.support.in_memory_evening import NAMES, Rig
from tichu.client.commands import main
from tichu.client.session.session import Session
from tichu.engine.board import Phase
from tichu.protocol.game.chain import (
    BODIES,
    INTENTS,
    Body,
    Entry,
    action_text,
    needs_seal,
    next_head,
    seal_text,
    successor_text,
)
from tichu.protocol.game.facts import Endorsement, Intent, Proof, Terms
from tichu.protocol.game.record import pack
from tichu.protocol.game.state import GameStage
from tichu.protocol.storage.journal import Journal
from tichu.protocol.wire.messages import TO_GUEST, Entries
from tichu.protocol.wire.requests import SetReady


class Scene(Rig):
    """A game whose first deal has been called. Nobody has answered yet."""

    def __init__(self, people=4, seed=0, rounds=1, **terms):
        terms = Terms(target=None, rounds=rounds, **terms)
        super().__init__(seed, terms, bots=terms.rules.seats - people)
        self.people = [self.join(name) for name in NAMES[:people]]
        for session in self.people or [self.join("Gus", watching=True)]:
            session.request(SetReady(True))
        self.run(lambda: self.host.games.tables)

    @property
    def table(self):
        return self.host.games.tables[1]

    @property
    def board(self):
        return self.game().round.board

    def at(self, seat):
        return next(session for session in self.people if session.seat == seat)

    def newcomer(self, identity, name):
        """Comes with no pairing, as one does who is known already."""
        session = Session(identity, name, Journal(None), self.rng.randbytes)
        session.join(self.found)
        self.sessions.append(session)
        self.settle()
        return session

    def to_stage(self, stage):
        self.run(lambda: self.game().stage is stage, limit=100)
        return self

    def play(self, until):
        """Bots take the keys for a while."""
        for session in self.people:
            self.autopilot(session, "easy")
        self.run(until, limit=100)
        self.pilots.clear()
        return self

    def to_first_lead(self):
        return self.play(lambda: self.game().round and self.board.phase is Phase.PLAY)

    def play_out(self):
        self.play(lambda: self.game().over)
        self.settle()

    def end(self):
        with self.host.games.at(1) as (table, _):
            table.end()
        self.settle()

    def write(self, fact, secrets=()):
        """The host writes what it likes."""
        with self.host.games.at(1) as (table, _):
            table.writer.write(fact, secrets)
        self.settle()

    def alter(self, kind, change):
        """From now on each fact of this kind goes through `change` before it is written."""
        write = self.table.writer.write
        self.table.writer.write = lambda fact, secrets=(): write(
            change(fact) if isinstance(fact, kind) else fact, secrets
        )

    def forge(self, *facts, after=None, signer=None):
        """The chain, going on with facts that the host's own fold would refuse."""
        after = self.game().length if after is None else after
        entries, head = self.game().entries[:after], self.game().heads[after]
        for fact in facts:
            body = BODIES.encode(Body(fact))
            head = next_head(head, body)
            seal = (signer or self.setup.identity).sign(seal_text(head))
            entries.append(Entry(body, seal if needs_seal(fact) else b""))
        return entries

    def tell(self, session, entries):
        theirs = tuple(entry.for_viewer(session.key) for entry in entries)
        session.receive(TO_GUEST.encode(Entries(1, self.game().id, 0, theirs)), self.now)

    def sign(self, session, action, seat=None, signer=None, **changes):
        """As the session would, but with no look at the rules."""
        game = self.game()
        counter = game.counters.get(session.key, 0) + 1
        intent = INTENTS.encode(replace(Intent(counter, game.length, game.head, action), **changes))
        seat = session.seat if seat is None else seat
        text = action_text(game.id, game.attempt.planned, seat, intent)
        return Proof(intent, (signer or session.identity).sign(text))

    def endorsement(self, identity, host, epoch=1, seen=None):
        seen = seen or self.game().length
        head = self.game().heads[seen]
        signature = identity.sign(successor_text(self.game().id, epoch, host, seen, head))
        return Endorsement(identity.key, seen, head, signature)

    def screen(self, session):
        return Laptop(self, session, LARGE).text

    def assert_all_read(self, sentence, but=()):
        for session in self.people:
            assert session in but or sentence in self.screen(session)

    def assert_no_alarm(self):
        assert [session.audit.findings for session in self.people] == [[]] * len(self.people)

    def verify(self, entries=None):
        return verdict_on(pack(entries or self.game().entries))


def first_scene_with(condition):
    """Real play, stopped at the first moment that has this."""
    for seed in range(30):
        scene = Scene(seed=seed).to_stage(GameStage.PLAYING)
        scene.play(lambda s=scene: s.game().over or condition(s))
        if not scene.game().over:
            return scene
    raise AssertionError("it never happens")


def run_on(data, command, *flags):
    """A `tichu` command on a record: its status, its output and its complaints."""
    output, errors = io.StringIO(), io.StringIO()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.tichu"
        path.write_bytes(data)
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(errors):
            status = main([command, str(path), *flags])
    return status, output.getvalue(), errors.getvalue()


def verdict_on(data):
    status, output, _ = run_on(data, "verify", "--json")
    verdict = json.loads(output)
    assert status == (0 if verdict["ok"] else 1)
    return verdict
