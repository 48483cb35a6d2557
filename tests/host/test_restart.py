"""The host dies and is started again from its journal."""

import pytest

from tests.support.in_memory_evening import Rig
from tichu.host.lobby import saved_evenings
from tichu.host.timing import SHARE_SECONDS
from tichu.protocol.game.facts import Terms
from tichu.protocol.game.state import GameStage
from tichu.protocol.storage.hosted_evenings import hosted_evening
from tichu.protocol.wire.requests import Say, SetPause, SetReady
from tichu.protocol.wire.sanitize import CHAT_CELLS, NAME_CELLS


@pytest.mark.parametrize("stage", [GameStage.COMMITTING, GameStage.REVEALING, GameStage.PLAYING])
def test_it_goes_on_from_the_very_entry_with_no_void(stage):
    rig = Rig(terms=Terms(rounds=1))
    people = [rig.join(name) for name in ("Ana", "Ben", "Cleo", "Dev")]
    for session in people:
        rig.autopilot(session, "normal")
    rig.run(lambda: rig.host.games.tables and rig.game().stage is stage)
    heads = list(rig.game().heads)
    rig.start_host()
    assert rig.game().heads == heads
    rig.run(lambda: all(session.game and session.game.over for session in people))
    assert [session.audit.verdict(1) for session in people] == ["ok"] * 4
    assert not rig.game().voids


def test_a_deal_waits_for_guests_who_are_slow_to_find_the_host_again():
    rig = Rig(bots=3)
    ana = rig.join("Ana")
    ana.request(SetReady(True))
    rig.run(lambda: rig.host.games.tables and rig.game().stage is GameStage.REVEALING)
    rig.offline.add(ana.key)
    rig.start_host()
    rig.wait(4 * SHARE_SECONDS)
    rig.offline.clear()
    rig.run(lambda: ana.game.stage is GameStage.PLAYING)
    assert not ana.game.voids


def test_a_new_table_opened_by_mistake_does_not_lose_the_unfinished_game():
    rig = Rig(bots=3)
    (ana,) = rig.sit_down(1)
    game, hand, evening = ana.game.id, ana.view.hand, ana.evening.id
    rig.start_host(saved_evenings.new_evening(rig.rng.randbytes, Terms()))
    rig.wait(2)
    assert ana.game is None and ana.table.seat_of(ana.key) == 0
    rig.start_host(hosted_evening(rig.setup.store, evening).evening)
    rig.wait(2)
    assert (ana.game.id, ana.view.hand) == (game, hand)


def test_text_that_grows_when_it_is_cleaned_spoils_neither_the_evening_nor_the_journal():
    letter = "\ufb2c"  # three characters once normalised, and still one cell wide
    rig = Rig()
    ana = rig.join((letter + "\u05b8") * NAME_CELLS)
    ana.request(Say(letter * CHAT_CELLS))
    rig.settle()
    rig.start_host()
    ben = rig.join("Ben")
    assert ben.evening.chat == rig.host.state.evening.chat != ()


def test_e7_a_pause_outlives_the_host():
    rig = Rig(terms=Terms(turn_seconds=5), bots=3)
    (ana,) = rig.sit_down(1)
    rig.ask(ana, SetPause(True))
    length = ana.game.length
    rig.start_host()
    rig.wait(30)
    assert ana.status.paused and ana.game.length == length
