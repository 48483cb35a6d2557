"""These tests set hostile guests against the real pairing server, and the reverse, on loopback."""

import asyncio
import os
import random
import sys
from dataclasses import replace

import msgpack
import pytest

from tests.protocol.joining.pairing_host import (
    CODE,
    mock_host,
    on_a_loop,
    open_host,
    relay,
    someone,
)
from tichu.client.joining import find_and_pair
from tichu.client.joining.find_and_pair import (
    TooManyGuesses,
    WrongCode,
    pair,
    probe,
)
from tichu.host.server import pairing_server
from tichu.host.server.code_rate_limit import FREE_GUESSES
from tichu.protocol.joining.beacon import Beacon, FoundHost, read_beacon, sign_beacon
from tichu.protocol.joining.framing import MAX_FRAME, FrameStream, call
from tichu.protocol.joining.pairing import (
    MESSAGES,
    GuestPairing,
    HostPairing,
    Knock,
    PairingAnswer,
    PairingProof,
    Wait,
    Wrong,
)
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.wire.crypto import Identity


@pytest.fixture(autouse=True)
def waits_outlast_any_test(monkeypatch):
    monkeypatch.setattr("tichu.host.server.code_rate_limit.FIRST_WAIT", 300.0)
    monkeypatch.setattr(pairing_server, "CALL_SECONDS", 300.0)


async def ask(line, message):
    line.send(MESSAGES.encode(message))
    return MESSAGES.decode(await line.receive())


async def up_to_the_proof(line, code, identity=None):
    pairing = GuestPairing(code, await line.receive(), identity or someone(), os.urandom)
    return pairing.prove(await ask(line, pairing.knock))


async def line_from(address, real_host):
    streams = await asyncio.open_connection(
        "127.0.0.1", real_host.port + 1, local_addr=(address, 0)
    )
    return FrameStream(*streams)


@on_a_loop
async def test_guessing_is_stopped_until_the_code_changes():
    async with open_host() as real_host:
        for _ in range(FREE_GUESSES):
            await probe("127.0.0.1", real_host.port)
            with pytest.raises(WrongCode):
                await pair([real_host.found], "wrong", someone())
        with pytest.raises(TooManyGuesses, match="try again in 5 minutes"):
            await pair([real_host.found], CODE, someone())
        assert "5 wrong codes" in real_host.told[-1]
        real_host.code = "tiger-tulip"
        await pair([real_host.found], "tiger-tulip", someone())
    assert len(real_host.asked) == 1


@on_a_loop
async def test_guesses_made_at_once_are_capped_too():
    async with open_host() as real_host:
        lines = [await line_from("127.0.0.1", real_host) for _ in range(FREE_GUESSES + 3)]
        proofs = [await up_to_the_proof(line, f"guess-{n}") for n, line in enumerate(lines)]
        replies = await asyncio.gather(*map(ask, lines, proofs))
    assert [type(reply) for reply in replies].count(Wrong) == FREE_GUESSES
    assert [type(reply) for reply in replies].count(Wait) == 3


@on_a_loop
async def test_a_code_that_was_changed_in_mid_pairing_opens_nothing():
    async with open_host() as real_host, call("127.0.0.1", real_host.port, 60) as line:
        proof = await up_to_the_proof(line, CODE)
        real_host.code = "tiger-tulip"
        assert await ask(line, proof) == Wrong()
    assert not real_host.asked


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
@on_a_loop
async def test_one_address_cannot_use_up_all_connections():
    async with open_host() as real_host:
        idle = [await line_from("127.0.0.2", real_host) for _ in range(pairing_server.MAX_CALLERS)]
        for line in idle:
            await line.receive()
        with pytest.raises(ConnectionResetError):
            await (await line_from("127.0.0.2", real_host)).receive()
        await pair([real_host.found], CODE, someone())
    assert len(real_host.asked) == 1


@on_a_loop
async def test_a_silent_caller_is_hung_up_on(monkeypatch):
    monkeypatch.setattr(pairing_server, "CALL_SECONDS", 0.05)
    async with open_host() as real_host, call("127.0.0.1", real_host.port, 60) as line:
        await line.receive()
        with pytest.raises(ConnectionResetError):
            await line.receive()


@pytest.mark.parametrize("borrowed", ["key", "curve"])
@on_a_loop
async def test_a_guest_must_hold_the_keys_that_it_presents(borrowed):
    other = someone().public

    class Impostor(Identity):
        @property
        def public(self):
            own = Identity(self.signing_secret, self.curve_secret).public
            return replace(own, **{borrowed: getattr(other, borrowed)})

    async with open_host() as real_host, call("127.0.0.1", real_host.port, 60) as line:
        proof = await up_to_the_proof(line, CODE, Impostor.new(os.urandom))
        with pytest.raises(ConnectionResetError):
            await ask(line, proof)
    assert not real_host.asked


@on_a_loop
async def test_a_recorded_pairing_cannot_be_replayed():
    async with open_host() as real_host:
        async with call("127.0.0.1", real_host.port, 60) as line:
            pairing = GuestPairing(CODE, await line.receive(), someone(), os.urandom)
            proof = pairing.prove(await ask(line, pairing.knock))
            assert isinstance(await ask(line, proof), PairingAnswer)
        async with call("127.0.0.1", real_host.port, 60) as line:
            await line.receive()
            await ask(line, pairing.knock)
            assert await ask(line, proof) == Wrong()
    assert len(real_host.asked) == 1


@on_a_loop
async def test_a_frame_past_the_limit_is_refused_though_well_formed():
    async with open_host() as real_host, call("127.0.0.1", real_host.port, 60) as line:
        knock = GuestPairing(CODE, await line.receive(), someone(), os.urandom).knock
        line.send(msgpack.packb(msgpack.unpackb(MESSAGES.encode(knock)) | {"x": bytes(MAX_FRAME)}))
        with pytest.raises(ConnectionError):
            await line.receive()


@on_a_loop
async def test_nonsense_ends_the_call_and_nothing_else():
    rng = random.Random(1)
    points = [bytes(32), b"\x01" + bytes(31), b"\x02" + bytes(31), b"\xff" * 32]
    knocks = [Knock(1, side + point) for side in (b"A", b"B", b"?") for point in points]
    proof = MESSAGES.encode(PairingProof(b""))
    openings = [MESSAGES.encode(message) for message in [*knocks, Knock(9, bytes(33)), Wrong()]]
    openings += [b"", proof, bytes(MAX_FRAME + 1), *(rng.randbytes(n) for n in range(1, 9))]
    async with open_host() as real_host:
        for opening in openings:
            with pytest.raises(ConnectionError):
                async with call("127.0.0.1", real_host.port, 60) as line:
                    line.send(opening)
                    line.send(proof)
                    for _ in range(3):  # at most the beacon and a challenge
                        await line.receive()
        assert not real_host.asked
        await pair([real_host.found], CODE, someone())


@on_a_loop
async def test_a_false_host_without_the_code_is_not_believed():
    identity = someone()
    beacon = sign_beacon(Beacon(bytes(16), 0, identity.public, 1, 0), identity)

    async def bluff(line):
        line.send(beacon)
        knock = MESSAGES.decode(await line.receive())
        await ask(line, HostPairing("a-guess", beacon, identity, knock, os.urandom).challenge)
        line.send(MESSAGES.encode(PairingAnswer(bytes(27))))

    async with mock_host(bluff) as port:
        host = FoundHost("127.0.0.1", replace(read_beacon(beacon), port=port))
        with pytest.raises(WrongCode):
            await pair([host], CODE, someone())


@on_a_loop
async def test_a_go_between_cannot_put_in_its_own_keys():
    identity = someone()

    def forge(beacon):
        return sign_beacon(replace(read_beacon(beacon), host=identity.public), identity)

    async with (
        open_host() as real_host,
        mock_host(lambda line: relay(line, real_host, forge)) as port,
    ):
        with pytest.raises(WrongCode):
            await pair(
                [FoundHost("127.0.0.1", replace(real_host.beacon(), port=port))], CODE, someone()
            )
    assert not real_host.asked


@on_a_loop
async def test_a_false_host_that_keeps_hanging_up_gets_three_guesses(monkeypatch):
    monkeypatch.setattr(find_and_pair, "_PAUSE", 0.001)
    identity = someone()
    beacon = sign_beacon(Beacon(bytes(16), 0, identity.public, 1, 0), identity)
    proofs = []

    async def collect(line):
        line.send(beacon)
        knock = MESSAGES.decode(await line.receive())
        pairing = HostPairing("a-guess", beacon, identity, knock, os.urandom)
        proofs.append(await ask(line, pairing.challenge))

    async with mock_host(collect) as port:
        host = FoundHost("127.0.0.1", replace(read_beacon(beacon), port=port))
        with pytest.raises(UserError):
            await pair([host, host], CODE, someone())
    assert len(proofs) == 3
