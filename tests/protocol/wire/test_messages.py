"""What a newer peer adds to a message costs only the part that we cannot read."""

import msgpack
import pytest

from tichu.protocol.wire.codec import Malformed
from tichu.protocol.wire.evening import Status
from tichu.protocol.wire.messages import TO_GUEST, Declined, Pulse


def received(**fields):
    return TO_GUEST.decode(msgpack.packb(fields))


def pulse_with(motion):
    vote = {"number": 1, "motion": motion, "proposer": bytes(32)}
    return received(type="Pulse", clock=2.5, length=7, status={"paused": True, "vote": vote})


def test_an_unknown_motion_costs_only_the_vote():
    assert pulse_with("end_game").status.vote
    assert pulse_with("order_pizza") == Pulse(2.5, length=7, status=Status(paused=True))


def test_a_malformed_vote_is_still_refused():
    with pytest.raises(Malformed):
        pulse_with(5)


@pytest.mark.parametrize("reason", [{"denial": "too_tired"}, {"refusal": {"why": "house_rule"}}])
def test_an_unknown_reason_still_answers_the_move(reason):
    assert received(type="Declined", counter=3, **reason) == Declined(3)
