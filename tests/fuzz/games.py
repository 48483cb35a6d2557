"""Real games for the fuzzers to start from, and a host that signs whatever they make of them."""

from contextlib import suppress
from dataclasses import replace
from functools import cache

import msgpack

from tests.fuzz.mangling import Mangler
from tests.support.in_memory_evening import Rig
from tests.system.security.cheating import Scene
from tichu.engine.actions import CallTichu, DecideGrand, GiveDragon, Pass, Play, Push, WithdrawPush
from tichu.engine.cards import each
from tichu.engine.refusals import Refusal, Why
from tichu.protocol.game.chain import EMPTY_HEAD, Entry, Part, next_head, seal_text, secret_hash
from tichu.protocol.game.facts import (
    DealVoided,
    GameEnded,
    Handover,
    HostChanged,
    SeatsChanged,
    Terms,
)
from tichu.protocol.game.state import GameStage
from tichu.protocol.wire import requests
from tichu.protocol.wire.evening import Motion, Status, Vote
from tichu.protocol.wire.messages import TO_GUEST, TO_HOST, Act, Declined, Goodbye, Ping, Pulse

STAGES = ("lobby", "exchange", "play")
REQUESTS = (
    *(
        requests.Sit(1, 2),
        requests.Watch(1),
        requests.SetBot(1, 3, "easy"),
        requests.FillWithBots("easy"),
    ),
    *(
        requests.DrawLots(),
        requests.SetAids(1, 0, True),
        requests.SetReady(True),
        requests.Say("hello"),
    ),
    *(requests.Arrange(Terms(rotate=True), 2), requests.Arrange(Terms("tientsin", None, 2), 1)),
    *(
        requests.Arrange(Terms(target=None, rounds=1, duplicate=True), 2),
        requests.OfferPhones("link"),
    ),
    *(
        requests.Hold(),
        requests.SetPause(True),
        requests.NextRound(),
        requests.SetStandIn(True),
        Goodbye(),
    ),
    *(requests.Propose(motion, 3) for motion in Motion),
    *(requests.Answer(1, True), requests.SetDoor(False), Ping("Ana", 0.0, watching=True)),
)


@cache
def played(stage):
    if stage == "lobby":
        scene = Rig()
        for name in ("Ana", "Ben"):
            scene.join(name)
        said = []
    else:
        scene = Scene(people=3).to_stage(GameStage.PLAYING)
        scene.join("Eli")
        if stage == "play":
            scene.play(lambda: scene.board.played.bit_count() > 12)
        scene.settle()
        said = [message for session in scene.people for message in _moves(scene, session)]
        _add_spare_facts(scene)
    scene.to_the_host = [TO_HOST.encode(message) for message in (*REQUESTS, *said)]
    key, game = scene.sessions[0].key, scene.sessions[0].game
    status = Status(True, True, False, 3.0, (key,), Vote(1, Motion.CLAIM, key, 1, (key,)))
    scene.to_the_guest = [
        TO_GUEST.encode(replace(scene.host.state.evening, number=1000)),
        TO_GUEST.encode(Pulse(0.0, 1, game and game.id, status=status)),
        *(TO_GUEST.encode(Declined(refusal=Refusal(why, 4, 2))) for why in Why),
        *{data[:20]: data for to, data in scene.delivered if to == key}.values(),
    ]
    bodies = [] if stage == "lobby" else [e.body for e in scene.game().entries] + scene.spares
    scene.mangler = Mangler([*scene.to_the_host, *scene.to_the_guest, *bodies])
    return scene


@cache
def finished(people, variant):
    scene = Scene(people, variant=variant)
    scene.play_out()
    _add_spare_facts(scene)
    scene.mangler = Mangler([*(entry.body for entry in scene.game().entries), *scene.spares])
    return scene


def _moves(scene, session):
    hand = each(session.view.hand)
    actions = DecideGrand(True), CallTichu(), Push(tuple(hand[:3])), WithdrawPush(), Pass()
    for action in (*actions, Play(hand[-1]), Play(hand[0], 2, 3, 1), GiveDragon(1)):
        yield Act(1, scene.game().id, scene.sign(session, action))


def _add_spare_facts(scene):
    """Those that no smooth game has."""
    game, host = scene.game(), scene.setup.identity
    signers = [session.identity for session in scene.people] or [host]
    facts = (
        DealVoided(tuple(game.people[:1])),
        *(SeatsChanged(game.players, why) for why in Handover),
        HostChanged(host.key, 1, tuple(scene.endorsement(i, host.key, seen=1) for i in signers)),
        GameEnded((0, 0), early=True),
    )
    scene.spares = [entry.body for entry in scene.forge(*facts, after=0)]


def resealed(scene, tape):
    """The scene's chain, changed in a few places, with every hash and seal made good."""
    links = [[entry.body, entry.parts] for entry in scene.game().entries]
    for _ in range(tape.below(5)):
        at, way = tape.below(len(links)), tape.below(8)
        if way == 0:
            links.insert(at, [tape.pick(scene.spares), tape.pick(links)[1]])
        elif way == 1:
            links[at : at + 1] = [tape.pick(links).copy()] * tape.below(3)
        elif way == 2:
            _change_a_secret(links, scene.mangler, tape)
        else:
            at = tape.pick([at, at, at % 4, -2])
            links[at][0] = scene.mangler.mangle(links[at][0], tape)
    entries, head = [], EMPTY_HEAD
    for body, parts in links:
        body = body if isinstance(body, bytes) else b""
        head, unsealed = next_head(head, body), False
        with suppress(ValueError, TypeError, KeyError):
            unsealed = msgpack.unpackb(body)["fact"]["type"] in ("Moved", "Dealt", "DealCalled")
        seal = b"" if unsealed else scene.setup.identity.sign(seal_text(head))
        entries.append(Entry(body, seal, parts))
    return entries


def _change_a_secret(links, mangler, tape):
    old = tape.pick([part.secret for _, parts in links for part in parts])
    new = mangler.mangle(old, tape)
    for link in links:
        body = link[0].replace(secret_hash(old), secret_hash(new))
        link[0] = body.replace(msgpack.packb(old), msgpack.packb(new))
        link[1] = tuple(Part(new, part.to) if part.secret == old else part for part in link[1])
