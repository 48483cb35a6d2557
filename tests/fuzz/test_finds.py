"""Every input that a fuzzer saved passes, and still gets as far as its parser."""

import pytest

from tests.fuzz.corpus import replay, saved_inputs
from tests.fuzz.targets import TARGETS, warm_up
from tichu.client.session.session import Session
from tichu.engine.bsw.reader import read_rounds
from tichu.host.core import Host
from tichu.protocol.game.record import audit_record
from tichu.protocol.joining.beacon import read_beacon
from tichu.protocol.joining.pairing import GuestPairing, HostPairing

ENTRY_POINTS = {
    "messages": [Host.receive, Session.receive],
    "discovery": [read_beacon],
    "pairing": [GuestPairing.prove, HostPairing.check],
    "record": [audit_record],
    "log": [read_rounds],
}


@pytest.mark.parametrize("parser", TARGETS)
def test_the_saved_inputs_pass_and_reach_their_parser(parser):
    paths = saved_inputs(parser)
    assert paths, f"no input is saved: run `python -m tests.fuzz {parser}`"
    warm_up(parser)
    unchanged = replay(parser, b"")  # an empty input leaves the valid sample as it is
    reached = set().union(*(replay(parser, path.read_bytes()) for path in paths))
    called = {code for code, _line in reached}
    assert [each for each in ENTRY_POINTS[parser] if each.__code__ not in called] == []
    assert reached - unchanged, "the saved inputs no longer change what the parser reads"
