"""These tests compare `@frozen` with the dataclass that it stands for."""

import copy
import pickle
from dataclasses import FrozenInstanceError, dataclass, field, fields, replace

import pytest

from tichu.engine.actions import CloseTrick, Pass, Play
from tichu.engine.values import frozen


@pytest.fixture(params=[frozen, dataclass(frozen=True, slots=True)], ids=["frozen", "dataclass"])
def hand(request):
    @request.param
    class Hand:
        seat: int
        cards: int = field(default=0, repr=False)
        notes: tuple = field(default_factory=tuple)

    return Hand


def test_it_is_made_as_a_dataclass_is(hand):
    assert hand(1) == hand(1, 0, ()) == hand(notes=(), seat=1) == replace(hand(2), seat=1)
    assert [each.name for each in fields(hand)] == list(hand.__match_args__)
    for wrong in [(), (1, 2, (), 4)]:
        with pytest.raises(TypeError, match=r"Hand\.__init__"):
            hand(*wrong)


def test_it_compares_by_class_and_contents(hand):
    assert len({hand(1), hand(1), hand(1, 2), hand(2)}) == 3
    assert hand(1) != (1, 0, ())
    assert Pass() == Pass() != CloseTrick()


def test_it_cannot_be_changed(hand):
    with pytest.raises(FrozenInstanceError):
        hand(1).seat = 2
    with pytest.raises(FrozenInstanceError):
        del hand(1).seat
    assert not hasattr(hand(1), "__dict__")


def test_it_keeps_a_hidden_field_out_of_its_text(hand):
    assert repr(hand(1, 77)).endswith("Hand(seat=1, notes=())")


@pytest.mark.parametrize("value", [Pass(), Play(5, wish=8)])
def test_it_can_be_copied_and_sent_to_a_worker(value):
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
