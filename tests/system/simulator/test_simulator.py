"""A few seeds of the simulator, and proof that its checks can fail."""

from collections import Counter

import pytest

from tests.system.simulator import laptops
from tests.system.simulator.simulation import simulate
from tichu.host.game import votes
from tichu.host.game.referee import Referee
from tichu.protocol.game.chain import Entry
from tichu.protocol.game.facts import AgreementKind


def test_games_survive_loss_crashes_sleeps_and_take_overs():
    total = Counter()
    for seed in range(25):
        total.update(simulate(seed))
    assert all(total[fault] for fault in ("lost", "repeated", "late", "crashes", "take-overs"))
    assert all(total[kind] for kind in AgreementKind)


def fails_with(message):
    with pytest.raises(AssertionError, match=message) as failure:
        for seed in range(40):
            simulate(seed)
    assert "--first" in failure.value.__notes__[0]


def test_it_notices_a_missing_filter(monkeypatch):
    monkeypatch.setattr(Entry, "for_viewer", lambda entry, key: entry)
    fails_with("another seat's secret")


def test_it_notices_a_host_that_sends_before_it_saves(monkeypatch):
    def reckless(laptop, save, sends):
        for send in sends:
            laptop.world.post(*send)
        if laptop.world.chance(0.02):
            laptop.crash()
            return False
        save()
        return True

    monkeypatch.setattr(laptops.HostLaptop, "carry_out", reckless)
    fails_with("false alarm|different things|stuck")


def test_it_notices_a_game_that_never_ends(monkeypatch):
    monkeypatch.setattr(Referee, "is_repeat", lambda referee, signed: True)
    fails_with("stuck")


def test_it_notices_a_host_that_asks_nobody(monkeypatch):
    monkeypatch.setattr(votes, "consenters", lambda agreement, game: [])
    fails_with("not_agreed")
