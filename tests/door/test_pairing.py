"""The real door and the real guest, on loopback."""

import asyncio
import contextlib
import functools
import os
import random
import sys
from dataclasses import replace

import pytest

from tests.door.doors import CODE, open_porch, someone
from tichu.client import finding
from tichu.client.finding import NoHost, TooManyGuesses, TurnedAway, WrongCode, find_hosts, pair
from tichu.host import door
from tichu.host.guesses import FREE_GUESSES
from tichu.protocol.codec import Malformed
from tichu.protocol.door.beacon import Beacon, Found, read_beacon, sign_beacon
from tichu.protocol.door.line import MAX_FRAME, Line, call, probe
from tichu.protocol.door.pairing import (
    MESSAGES,
    Answer,
    GuestPairing,
    HostPairing,
    Knock,
    Proof,
    Turnaway,
    Wait,
    Wrong,
)
from tichu.protocol.failure import Failure
from tichu.protocol.keys import Identity


def on_a_loop(test):
    """Also fails on an exception that only the loop would have seen."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        unhandled = []
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(lambda _, context: unhandled.append(context))
            runner.run(asyncio.wait_for(test(*args, **kwargs), 120))
        assert not unhandled

    return run


@pytest.fixture(autouse=True)
def waits_outlast_any_test(monkeypatch):
    monkeypatch.setattr("tichu.host.guesses.FIRST_WAIT", 300.0)


async def ask(line, message):
    line.send(MESSAGES.encode(message))
    return MESSAGES.decode(await line.receive())


async def up_to_the_proof(line, code, identity=None):
    pairing = GuestPairing(code, await line.receive(), identity or someone(), os.urandom)
    return pairing.prove(await ask(line, pairing.knock))


async def line_from(address, porch):
    streams = await asyncio.open_connection("127.0.0.1", porch.port + 1, local_addr=(address, 0))
    return Line(*streams)


@contextlib.asynccontextmanager
async def mock_host(converse):
    """Yields the game port of a listener that does what it is told."""

    async def serve(reader, writer):
        with contextlib.closing(Line(reader, writer)) as line, contextlib.suppress(OSError):
            await converse(line)

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1] - 1


@pytest.mark.parametrize("typed", [CODE, "Maple Otter", "maple-otter ", "mapleotter"])
@on_a_loop
async def test_the_right_code_swaps_keys(typed):
    guest = someone()
    async with open_porch() as porch:
        host = await pair(await find_hosts(("localhost", porch.port)), typed, guest)
    assert host == porch.found
    assert porch.asked == [guest.public]
    assert not porch.told
    assert not porch.door.reached


@on_a_loop
async def test_a_wrong_code_admits_nobody_and_the_host_is_told():
    async with open_porch() as porch:
        with pytest.raises(WrongCode, match="check the words"):
            await pair([porch.found], "maple-oyster", someone())
    assert not porch.asked
    assert porch.told == ["Someone at 127.0.0.1 tried a wrong code."]


@pytest.mark.parametrize("turnaway", Turnaway)
@on_a_loop
async def test_a_guest_who_is_turned_away_hears_why(turnaway):
    async with open_porch(turnaway=turnaway) as porch:
        with pytest.raises(TurnedAway, match=f"{turnaway.value}.*: ask"):
            await pair([porch.found], CODE, someone())


@pytest.mark.parametrize(("ours", "theirs", "said"), [(1, 2, "too new"), (2, 1, "too old")])
@on_a_loop
async def test_a_host_of_another_version_costs_no_guess(monkeypatch, ours, theirs, said):
    monkeypatch.setattr("tichu.protocol.door.beacon.OLDEST_PROTOCOL", ours)
    async with open_porch(versions={"protocol": theirs, "oldest": theirs}) as porch:
        with pytest.raises(Failure, match=said):
            await pair(await find_hosts(("127.0.0.1", porch.port)), "wrong", someone())
    assert not porch.told


@on_a_loop
async def test_a_newer_host_that_still_speaks_our_version_lets_us_in():
    async with open_porch(versions={"protocol": 7, "oldest": 1}) as porch:
        assert await pair([porch.found], CODE, someone()) == porch.found


@on_a_loop
async def test_guessing_is_stopped_until_the_code_changes():
    async with open_porch() as porch:
        for _ in range(FREE_GUESSES):
            await probe("127.0.0.1", porch.port)
            with pytest.raises(WrongCode):
                await pair([porch.found], "wrong", someone())
        with pytest.raises(TooManyGuesses, match="try again in 5 minutes"):
            await pair([porch.found], CODE, someone())
        assert "5 wrong codes" in porch.told[-1]
        porch.code = "tiger-tulip"
        await pair([porch.found], "tiger-tulip", someone())
    assert len(porch.asked) == 1


@on_a_loop
async def test_guesses_made_at_once_are_capped_too():
    async with open_porch() as porch:
        lines = [await line_from("127.0.0.1", porch) for _ in range(FREE_GUESSES + 3)]
        proofs = [await up_to_the_proof(line, f"guess-{n}") for n, line in enumerate(lines)]
        replies = await asyncio.gather(*map(ask, lines, proofs))
    assert [type(reply) for reply in replies].count(Wrong) == FREE_GUESSES
    assert [type(reply) for reply in replies].count(Wait) == 3


@on_a_loop
async def test_a_code_that_was_changed_in_mid_pairing_opens_nothing():
    async with open_porch() as porch, call("127.0.0.1", porch.port, 60) as line:
        proof = await up_to_the_proof(line, CODE)
        porch.code = "tiger-tulip"
        assert await ask(line, proof) == Wrong()
    assert not porch.asked


@on_a_loop
async def test_a_crowd_with_the_right_code_all_gets_in(monkeypatch):
    monkeypatch.setattr(door, "MAX_CALLERS", 6)
    guests = [someone() for _ in range(14)]
    async with open_porch() as porch:
        await asyncio.gather(*(pair([porch.found], CODE, guest) for guest in guests))
    assert set(porch.asked) == {guest.public for guest in guests}
    assert not porch.told


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
@on_a_loop
async def test_one_address_cannot_fill_the_doorway():
    async with open_porch() as porch:
        idle = [await line_from("127.0.0.2", porch) for _ in range(door.MAX_CALLERS)]
        for line in idle:
            await line.receive()
        with pytest.raises(ConnectionResetError):
            await (await line_from("127.0.0.2", porch)).receive()
        await pair([porch.found], CODE, someone())
    assert len(porch.asked) == 1


@on_a_loop
async def test_a_silent_caller_is_hung_up_on(monkeypatch):
    monkeypatch.setattr(door, "CALL_SECONDS", 0.05)
    async with open_porch() as porch, call("127.0.0.1", porch.port, 60) as line:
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

    async with open_porch() as porch, call("127.0.0.1", porch.port, 60) as line:
        proof = await up_to_the_proof(line, CODE, Impostor.new(os.urandom))
        with pytest.raises(ConnectionResetError):
            await ask(line, proof)
    assert not porch.asked


@on_a_loop
async def test_a_recorded_pairing_cannot_be_replayed():
    async with open_porch() as porch:
        async with call("127.0.0.1", porch.port, 60) as line:
            pairing = GuestPairing(CODE, await line.receive(), someone(), os.urandom)
            proof = pairing.prove(await ask(line, pairing.knock))
            assert isinstance(await ask(line, proof), Answer)
        async with call("127.0.0.1", porch.port, 60) as line:
            await line.receive()
            await ask(line, pairing.knock)
            assert await ask(line, proof) == Wrong()
    assert len(porch.asked) == 1


@on_a_loop
async def test_nonsense_ends_the_call_and_nothing_else():
    rng = random.Random(1)
    points = [bytes(32), b"\x01" + bytes(31), b"\x02" + bytes(31), b"\xff" * 32]
    knocks = [Knock(1, side + point) for side in (b"A", b"B", b"?") for point in points]
    proof = MESSAGES.encode(Proof(b""))
    openings = [MESSAGES.encode(message) for message in [*knocks, Knock(9, bytes(33)), Wrong()]]
    openings += [b"", proof, bytes(MAX_FRAME + 1), *(rng.randbytes(n) for n in range(1, 9))]
    async with open_porch() as porch:
        for opening in openings:
            with pytest.raises(ConnectionError):
                async with call("127.0.0.1", porch.port, 60) as line:
                    line.send(opening)
                    line.send(proof)
                    for _ in range(3):  # at most the beacon and a challenge
                        await line.receive()
        assert not porch.asked
        await pair([porch.found], CODE, someone())


@on_a_loop
async def test_a_false_host_without_the_code_is_not_believed():
    identity = someone()
    beacon = sign_beacon(Beacon(bytes(16), 0, identity.public, 1, 0), identity)

    async def bluff(line):
        line.send(beacon)
        knock = MESSAGES.decode(await line.receive())
        await ask(line, HostPairing("a-guess", beacon, identity, knock, os.urandom).challenge)
        line.send(MESSAGES.encode(Answer(bytes(27))))

    async with mock_host(bluff) as port:
        host = Found("127.0.0.1", replace(read_beacon(beacon), port=port))
        with pytest.raises(WrongCode):
            await pair([host], CODE, someone())


@on_a_loop
async def test_a_go_between_cannot_put_in_its_own_keys():
    identity = someone()
    async with open_porch() as porch:

        async def relay(line):
            async with call("127.0.0.1", porch.port, 60) as onward:
                real = read_beacon(await onward.receive())
                line.send(sign_beacon(replace(real, host=identity.public), identity))
                for _ in range(2):
                    onward.send(await line.receive())
                    line.send(await onward.receive())

        async with mock_host(relay) as port:
            with pytest.raises(WrongCode):
                await pair(
                    [Found("127.0.0.1", replace(porch.beacon(), port=port))], CODE, someone()
                )
    assert not porch.asked


@on_a_loop
async def test_a_false_host_that_keeps_hanging_up_gets_three_guesses(monkeypatch):
    monkeypatch.setattr(finding, "_PAUSE", 0.001)
    identity = someone()
    beacon = sign_beacon(Beacon(bytes(16), 0, identity.public, 1, 0), identity)
    proofs = []

    async def collect(line):
        line.send(beacon)
        knock = MESSAGES.decode(await line.receive())
        pairing = HostPairing("a-guess", beacon, identity, knock, os.urandom)
        proofs.append(await ask(line, pairing.challenge))

    async with mock_host(collect) as port:
        host = Found("127.0.0.1", replace(read_beacon(beacon), port=port))
        with pytest.raises(Failure):
            await pair([host, host], CODE, someone())
    assert len(proofs) == 3


@on_a_loop
async def test_one_code_is_tried_on_three_hosts_at_most():
    async with contextlib.AsyncExitStack() as stack:
        codes = ["one", "two", "three", "four"]
        porches = [await stack.enter_async_context(open_porch(code=code)) for code in codes]
        hosts = [porch.found for porch in porches]
        with pytest.raises(WrongCode, match="--host"):
            await pair(hosts, "four", someone())
        assert [len(porch.told) for porch in porches] == [1, 1, 1, 0]
        assert await pair(hosts, "three", someone()) == hosts[2]


@on_a_loop
async def test_a_taken_port_is_an_error():
    async with open_porch() as first, open_porch() as second:
        second.door.close()
        with pytest.raises(OSError, match="address"):
            await second.door.open("127.0.0.1", first.port, discovery=False)


@on_a_loop
async def test_a_guest_waits_for_a_host_that_is_just_starting():
    async with open_porch() as porch:
        porch.door.close()
        with pytest.raises(NoHost, match="start tichu-host there"):
            await find_hosts(("127.0.0.1", porch.port), patience=0)
        search = asyncio.create_task(find_hosts(("127.0.0.1", porch.port), patience=60))
        await asyncio.sleep(0.05)
        await porch.door.open("127.0.0.1", porch.port, discovery=False)
        assert await search == [porch.found]


@on_a_loop
async def test_another_program_on_the_port_is_named_as_such():
    async def greet(line):
        line.send(b"220 ready")

    async with mock_host(greet) as port:
        with pytest.raises(Malformed):
            await probe("127.0.0.1", port)
        with pytest.raises(NoHost, match="is no Tichu host"):
            await find_hosts(("127.0.0.1", port))
