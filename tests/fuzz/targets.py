"""This module has one fuzz target for each parser.

A target reads the fuzzer's bytes as changes to a valid sample. The parser may refuse the result,
but only in the way in which a user would be told; any other exception is a failure.
"""

import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import msgpack

from tests.client.ui.terminal.rig import Laptop
from tests.fuzz.games import STAGES, finished, played, resealed
from tests.fuzz.mangling import Mangler, Tape
from tests.protocol.docs import ROOT
from tests.system.security.cheating import run_on
from tichu.client.replay.log_files import read_log
from tichu.client.session.session import Session
from tichu.client.text.logs import fault_words, oddity_words
from tichu.engine.bots import bot
from tichu.host.core import Host
from tichu.host.lobby import saved_evenings
from tichu.protocol.game.chain import action_text
from tichu.protocol.game.record import pack
from tichu.protocol.joining.beacon import Beacon, read_beacon, sign_beacon
from tichu.protocol.joining.pairing import (
    MESSAGES,
    Challenge,
    GuestPairing,
    HostPairing,
    Knock,
    Mismatch,
    PairingAnswer,
    PairingProof,
)
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.storage.journal import Journal
from tichu.protocol.wire.codec import Malformed
from tichu.protocol.wire.crypto import Identity, Label, framed
from tichu.protocol.wire.messages import TO_GUEST, Entries

HOST, GUEST = (Identity.new(Random(seed).randbytes) for seed in (1, 2))
BEACON = sign_beacon(Beacon(bytes(16), 0, HOST.public, 47800, 1), HOST)
SAMPLE_LOG = ROOT / "tests" / "engine" / "sample.tch"


def messages(data):
    tape = Tape(data)
    tape.pick([_to_a_host, _to_a_guest])(tape)


def _to_a_host(tape):
    scene = played(tape.pick(STAGES))
    host = Host(scene.setup, saved_evenings.latest(scene.setup.store).evening)  # it saves nothing
    for now in range(6):
        guest = tape.pick(scene.sessions)
        message = _mangled_sample(tape, scene.to_the_host, scene.mangler)
        host.receive(guest.key, _signed_again(message, scene, guest), now)
        outbox = host.advance(now)
        for question in outbox.questions:
            host.answer(question, question.put_to(bot("easy")), now)
        assert not any("fault" in news for news in outbox.news if isinstance(news, str))
        for _, sent in outbox.sends:
            TO_GUEST.decode(sent)


def _to_a_guest(tape):
    scene, old = played("play"), played("play").people[0]
    session = Session(old.identity, old.name, Journal(None), Random(0).randbytes)
    session.join(scene.found)
    session.receive(TO_GUEST.encode(old.evening), 0)
    laptop = Laptop(scene, session)
    entries = resealed(scene, tape)
    theirs = tuple(entry.for_viewer(session.key) for entry in entries)
    session.receive(TO_GUEST.encode(Entries(1, scene.game().id, 0, theirs)), 0)
    laptop.draw()
    for now in range(3):
        if tape:
            session.receive(_mangled_sample(tape, scene.to_the_guest, scene.mangler), now)
            laptop.draw()
    session.store.commit(session.outbox.take().writes)
    Session(old.identity, old.name, session.store, Random(0).randbytes)
    session.store.close()


def _mangled_sample(tape, samples, mangler):
    message, changes = tape.pick(samples), tape.below(5)
    if changes == 4:
        return tape.take(tape.below(256))
    for _ in range(changes):
        message = mangler.mangle(message, tape)
    return message if isinstance(message, bytes) else b""


def _signed_again(message, scene, guest):
    """Sign a mangled move again, since a dishonest guest can sign anything."""
    with suppress(ValueError, TypeError, KeyError, AttributeError):
        plain, game = msgpack.unpackb(message), scene.game()
        text = action_text(game.id, game.attempt.planned, guest.seat, plain["proof"]["intent"])
        plain["proof"]["signature"] = guest.identity.sign(text)
        return msgpack.packb(plain)
    return message


def discovery(data):
    tape = Tape(data)
    body = _mangled_sample(tape, [msgpack.unpackb(BEACON)["body"]], _beacon_mangler())
    signed = msgpack.packb({"body": body, "signature": HOST.sign(framed(Label.BEACON, body))})
    for answer in (signed, data):
        with suppress(Malformed):
            beacon = read_beacon(answer)
            assert beacon.host.key == HOST.key and beacon.tag.isalpha()


def pairing(data):
    tape = Tape(data)
    guest = GuestPairing("maple-otter", BEACON, GUEST, Random(3).randbytes)
    mangled_step = tape.below(5)

    def delivered(step, message, kind):
        packed = MESSAGES.encode(message)
        arrived = MESSAGES.decode(
            _mangled_sample(tape, [packed], _beacon_mangler()) if step == mangled_step else packed
        )
        if not isinstance(arrived, kind):
            raise Malformed
        return arrived

    with suppress(Malformed, Mismatch):
        knock = delivered(0, guest.knock, Knock)
        host = HostPairing("maple-otter", BEACON, HOST, knock, Random(4).randbytes)
        proof = guest.prove(delivered(1, host.challenge, Challenge))
        if mangled_step == 4:  # the proof comes from someone who knows the code
            plain = guest._shared_key.unseal(b"guest", proof.sealed)
            proof = PairingProof(
                guest._shared_key.seal(b"guest", _mangled_sample(tape, [plain], _beacon_mangler()))
            )
        assert host.check(delivered(2, proof, PairingProof)) == GUEST.public
        assert guest.verdict(delivered(3, host.answer(None), PairingAnswer)) is None


@cache
def _beacon_mangler():
    return Mangler([BEACON])


def record(data):
    tape = Tape(data)
    scene = finished(*tape.pick([(0, "tichu"), (0, "tientsin"), (2, "tichu")]))
    packed = pack(resealed(scene, tape))
    if not tape.below(8):
        at = tape.below(len(packed))
        packed = packed[:at] + tape.rest() + packed[at + 4 :]
    status, *printed = run_on(packed, "verify")
    if status == 0:
        printed += run_on(packed, "export")[1:]
    assert "\x1b" not in "".join(printed)


def log(data):
    tape, lines = Tape(data), SAMPLE_LOG.read_bytes().splitlines(keepends=True)
    words = b" ".join(lines).split()
    for _ in range(8):
        if not tape:
            break
        at, way = tape.below(len(lines)), tape.below(5)
        parts = lines[at].split() or [b""]
        parts[tape.below(len(parts))] = tape.pick(words) if way else tape.take(tape.below(30))
        reworded = b" ".join(parts) + b"\n"
        other = tape.pick(lines)
        lines[at : at + 1] = [[reworded], [reworded], [other], [other, lines[at]], []][way]
    with tempfile.TemporaryDirectory() as folder, suppress(UserError):
        path = Path(folder) / "game.tch"
        path.write_bytes(b"".join(lines) if data[:1] != b"\xff" else data)
        for logged in read_log(path):
            told = [oddity_words(oddity, logged) for oddity in logged.oddities]
            told += [fault_words(logged.fault, logged)] if logged.fault else []
            assert "\x1b" not in "".join(told) and (logged.fault or logged.score)


TARGETS = {target.__name__: target for target in (messages, discovery, pairing, record, log)}


def warm_up(parser):
    """Play the games that a target starts from, so that no input is charged with that work."""
    for first in range(6):
        TARGETS[parser](bytes([first % 2 if parser == "messages" else first, first // 2]))
