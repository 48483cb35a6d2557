"""Input that came too soon or too late, and what the screen says about it."""

from tests.client.ui.terminal.rig import Laptop
from tests.client.ui.web.handset import Handset, find
from tests.support.in_memory_evening import Rig
from tichu.client.model.commands import by_id
from tichu.engine.board import Phase
from tichu.engine.bots import bot
from tichu.engine.defaults import bomb_conceivable
from tichu.protocol.game.facts import Terms
from tichu.protocol.wire.requests import SetPause, SetReady


def phone_in_a_game(**terms):
    rig = Rig(terms=Terms(**terms), bots=3)
    mira = Handset(rig, "Mira")
    mira.tap("ready")
    rig.wait(1)
    return rig, mira


def play_until(rig, session, condition):
    while not condition(session.view):
        session.act(bot("normal").choose(session.view, rig.rng))
        rig.settle()


def to_beat(view):
    return view.board.phase is Phase.PLAY and bomb_conceivable(view.board)


def test_m4_a_second_enter_skips_neither_the_result_nor_the_lobby():
    rig = Rig(terms=Terms(target=None, rounds=1), bots=3)
    ann = Laptop(rig, rig.join("Ann"))
    ann.press("enter")
    while not ann.session.game.over:
        ann.draw()
        ann.session.act(bot("normal").choose(ann.session.view, rig.rng))
        rig.settle()
    ann.draw()
    for page in ("to the lobby", "not ready"):
        rig.wait(3)
        for _twice in range(2):
            ann.draw()
            ann.window.press("enter")
        assert page in ann.text
    assert not ann.session.evening.playing


def test_m8_a_tap_that_crossed_another_play_is_answered():
    rig, mira = phone_in_a_game()
    play_until(rig, mira.session, to_beat)
    mira.tap(mira.look()["own"]["hand"][0]["tap"])
    rig.ask(mira.session, SetPause(True))  # so that it is not her turn
    mira.look()
    mira.phone.tap("move 1 play")
    assert "The table changed" in str(mira.look()["own"]["verdict"])


def test_m10_the_lobbys_menus_close_when_the_game_begins():
    rig = Rig(bots=3)
    mira = Handset(rig, "Mira")
    mira.tap("options")
    assert mira.look()["sheet"]
    rig.ask(mira.session, SetReady(True))
    assert mira.look()["sheet"] is None


def test_a_second_ready_that_arrives_in_the_game_is_not_complained_of():
    rig = Rig(bots=3)
    mira = Handset(rig, "Mira")
    for _twice in range(2):
        mira.model.live.request(SetReady(True))
        rig.settle()
    assert mira.look()["banners"] == []


def test_m16_the_fourth_wait_is_greyed_and_has_a_true_reason():
    rig, mira = phone_in_a_game()
    play_until(rig, mira.session, to_beat)
    mira.tap("wait", "wait", "wait")
    assert not find(mira.look(), "wait")
    assert "one round allows" in by_id(mira.model.commands())["wait"].why_not


def test_m17_the_word_of_a_pause_goes_with_it():
    rig, mira = phone_in_a_game()
    rig.ask(mira.session, SetPause(True))
    mira.tap("no-grand")
    assert "paused" in str(mira.look()["own"]["verdict"])
    rig.ask(mira.session, SetPause(False))
    assert "paused" not in str(mira.look())


def test_m18_the_question_about_grand_tichu_goes_when_the_timer_has_answered():
    rig, mira = phone_in_a_game(turn_seconds=5)
    mira.tap("grand")
    assert mira.look()["sheet"]["title"] == "Call Grand Tichu?"
    rig.wait(6)
    assert mira.look()["sheet"] is None


def test_m21_added_bots_have_the_hosts_level():
    rig = Rig(level="easy")
    mira = Handset(rig, "Mira")
    mira.tap("add-bots")
    assert {player.bot for player in mira.session.table.seats} == {None, "easy"}
