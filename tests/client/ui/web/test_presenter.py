"""What a phone is shown and can do, with no browser and no socket."""

from dataclasses import replace
from random import Random

import pytest

from tests.client.ui.web.handset import Hand, Handset, buttons_in, cards_in, find, next_button
from tests.support.in_memory_evening import Rig
from tichu.engine.actions import CloseTrick, GiveDragon, Play
from tichu.engine.board import Call
from tichu.engine.cards import named, union
from tichu.engine.rules import TIENTSIN
from tichu.protocol.game.facts import Terms
from tichu.protocol.game.state import GameStage
from tichu.protocol.wire.evening import Standing
from tichu.protocol.wire.requests import OfferPhones, SetAids


def at_table(seed=0, terms=None, **options):
    terms = terms or Terms()
    rig = Rig(seed, terms, bots=terms.rules.seats - 1, level="easy", **options)
    mira = Handset(rig, "Mira")
    mira.session.request(SetAids(1, 0, allowed=True))
    mira.tap("ready")
    rig.run(lambda: mira.session.game and mira.session.game.stage is GameStage.PLAYING)
    return rig, mira


def play_until(rig, handset, done):
    for _ in range(2000):
        if done(picture := handset.look()):
            return picture
        if button := next_button(picture):
            handset.phone.tap(button["tap"])
        rig.wait(0.5)
    raise AssertionError("it never came")


@pytest.mark.parametrize("variant", ["tichu", "tientsin"])
def test_a_phone_is_sent_no_hidden_card(variant):
    rig, mira = at_table(terms=Terms(variant, None, 1))
    onlooker = Handset(rig, "Olga")
    looks = 0

    def check(picture):
        nonlocal looks
        round_ = rig.game().round
        if round_.over:
            return True
        own, looks = round_.views[0], looks + 1
        assert cards_in(picture) & own.hand == own.hand
        assert not cards_in(picture) & ~(own.hand | union(own.gave) | round_.board.played)
        assert not cards_in(onlooker.look()) & ~round_.board.played
        mira.phone.tap("log")
        assert not cards_in(mira.look()) & ~(own.hand | union(own.gave) | round_.board.played)
        mira.phone.tap("close")
        return False

    play_until(rig, mira, check)
    assert looks > 15


def test_summary_end_and_back_to_the_lobby():
    rig, mira = at_table(terms=Terms(target=None, rounds=2), pace="quick")
    summary = play_until(rig, mira, lambda picture: picture["page"] == "summary")
    score = rig.game().results[0].score
    assert [sum(int(item[1]) for item in team["items"]) for team in summary["teams"]] == [*score]
    end = play_until(rig, mira, lambda picture: picture["page"] == "end")
    assert tuple(totals[-1] for totals in end["scores"]["totals"]) == rig.game().totals
    mira.tap("to the lobby")
    assert mira.look()["page"] == "lobby"


def test_a_host_that_leaves_after_the_game_gets_the_result_shown_at_once():
    rig, mira = at_table(terms=Terms(target=None, rounds=1))
    rig.host.state.setup = replace(rig.setup, once=True)
    picture = play_until(rig, mira, lambda _picture: rig.game().over)
    assert (picture["page"], picture["last"]) == ("end", True)


def test_the_lobby_is_arranged_by_thumb():
    rig = Rig()
    mira = Handset(rig, "Mira")
    mira.tap("seat 3", "Sit here", "seat 2", "Bot: hard", "add bots")
    mira.tap("options", "Play to points: 1000")
    mira.tap("send", text="many")
    mira.tap("send", text=" 500 ")
    mira.tap("close", "chat")
    mira.tap("send", text="hello\x1b[2J")
    evening = rig.host.state.evening
    assert [player.bot for player in evening.tables[0].seats] == ["normal", "hard", None, "normal"]
    assert (evening.terms.target, evening.chat[-1].text) == (500, "hello[2J")


def test_the_language_is_chosen_in_the_menu():
    mira = Handset(Rig(), "Mira")
    mira.tap("menu", "Language: English", "한국어")
    assert (mira.ui.settings.language, mira.look()["sheet"]) == ("ko", None)


def test_calls_are_asked_twice():
    rig, mira = at_table()
    mira.tap("grand", "no")
    assert not rig.game().round.board.decided[0]
    mira.tap("no-grand", "tichu", "yes")
    assert rig.game().round.board.calls[0] is Call.TICHU


def test_a_push_goes_to_the_names_under_its_slots_and_can_be_taken_back():
    rig = Rig(bots=2)
    mira, jon = Handset(rig, "Mira"), Handset(rig, "Jon")
    mira.tap("ready")
    jon.tap("ready")
    mira.tap("no-grand")
    cards = [card["tap"] for card in mira.look()["own"]["hand"]]
    mira.tap(*cards[:3], "slot 1", cards[5], "push")
    shown = {slot["label"]: slot["face"]["card"] for slot in mira.look()["middle"]["slots"]}
    game = rig.game()
    receivers = [game.players[seat].name for seat in game.rules.receivers(0)]
    assert game.round.views[0].gave == tuple(named(shown[name]) for name in receivers)
    assert f"card {shown[receivers[1]]}" == cards[5]
    mira.tap("withdraw")
    assert not game.round.board.pushed[0]


def test_a_late_tap_answers_no_later_play():
    rig, mira = at_table()
    old = play_until(rig, mira, lambda picture: find(picture, "pass"))
    mira.tap("pass")
    play_until(rig, mira, lambda picture: find(picture, "pass"))
    length = rig.game().length
    rig.wait(1)
    mira.phone.tap(find(old, "pass")["tap"])
    rig.settle()
    assert rig.game().length == length
    assert "The table changed" in mira.look()["own"]["verdict"][0][0]


def test_a_hint_picks_the_cards_and_a_hidden_hand_is_not_sent():
    rig, mira = at_table()
    mira.tap("no-grand", "hint")
    assert all(slot["face"] for slot in mira.look()["middle"]["slots"])
    mira.tap("menu", "Hide my hand")
    assert not cards_in(mira.look())
    mira.tap("show hand")
    assert cards_in(mira.look()) == rig.game().round.views[0].hand


def test_the_phoenix_and_the_wish_are_asked_for():
    phone = Hand("MahJong 2g 3k 4b 5r 6g Phoenix 9g", "Ag", "Ak", "Ab")
    phone.tap("card 3k", "card 4b", "card 5r", "card 6g", "card Phoenix", "play", "straight 2-6")
    assert phone.rig.sent == [Play(named("3k 4b 5r 6g Phoenix"), phoenix_as=2)]
    phone = Hand("MahJong 9g", "Ag", "Ak", "Ab")
    phone.tap("card MahJong", "play", "back", "play", "Q")
    assert phone.rig.sent == [Play(named("MahJong"), wish=12)]


def test_a_bomb_out_of_turn():
    phone = Hand("7g 7k 7b 7r 2g", "Ag 3g", "Ak 3k", "Ab 3b", leader=1)
    phone.rig.plays(1, "Ag")
    assert phone.tap("bomb", "play")["middle"]["bomb"]


def test_the_dragon_and_the_dog_ask_for_a_receiver():
    phone = Hand("Dragon 2g", "Ag 3g", "Ak 3k", "Ab 3b 4b")
    phone.tap("card Dragon", "play")
    phone.rig.passes(1, 2, 3)
    phone.rig.round.apply(0, CloseTrick())
    phone.tap("Lin (2 cards)")
    assert phone.rig.sent[-1] == GiveDragon(1)
    phone = Hand("Dog 2g", "3g", "4g", "5g", "6g", "7g", rules=TIENTSIN)
    phone.tap("card Dog", "play", "Eva (1 card)")
    assert phone.rig.sent == [Play(named("Dog"), dog_to=4)]


@pytest.mark.parametrize("seed", range(2))
def test_random_taps_break_nothing(seed):
    rng = Random(seed)
    rig, mira = at_table(seed, pace="quick")
    spared = ("Leave", "Propose to end the game", "hint")
    for _ in range(300):
        picture = mira.look()
        buttons = buttons_in(picture)
        assert all(button["label"] for button in buttons)
        sensible = rng.random() < 0.5 and not picture["sheet"] and next_button(picture)
        button = sensible or rng.choice([each for each in buttons if each["label"] not in spared])
        mira.phone.tap(button["tap"], rng.choice(["", "7", "²"]))
        rig.wait(0.5)
    assert rig.game().counters[mira.session.key] > 3
    assert not mira.session.audit.findings


def test_the_tracker_does_not_give_a_hidden_hand_away():
    hand = Hand("Dragon 2g", "3g", "4g", "5g", tracker=True)
    assert hand.look()["tracker"]
    hand.rig.press("v")
    assert not hand.look()["tracker"]  # the Dragon would be missing from it


def test_the_link_goes_with_the_laptop_that_serves_it():
    rig = Rig()
    ana, ben = rig.join("Ana"), rig.join("Ben")
    ana.request(OfferPhones("http://127.0.0.1:1/a/"))
    rig.settle()
    assert ben.evening.phone_link
    rig.offline.add(ana.key)
    rig.wait(10)
    assert not ben.evening.phone_link


def test_each_seat_shows_the_cards_that_it_got_and_gave_and_the_log_names_them():
    rig, mira = at_table()
    picture = play_until(rig, mira, lambda picture: any(picture["own"]["exchange"]))
    views = rig.game().round.views
    mira.tap("log")
    logged = {group["label"]: group["cards"] for group in mira.look()["sheet"]["hands"]}
    for seat in (1, 2, 3):
        got, gave = picture["own"]["exchange"][seat]
        assert named(got["cards"][0]["card"]) in set(views[seat].got) & set(views[0].gave)
        assert named(gave["cards"][0]["card"]) in set(views[seat].gave) & set(views[0].got)
        assert logged[f"{picture['seats'][seat]['name']} gave"] == gave["cards"]
    assert [seat["partner"] for seat in picture["seats"]] == ["", "", "partner", ""]


def test_a_led_phoenix_says_what_beats_it():
    phone = Hand("2g 3g", "Phoenix 4g", "5g", "6g", leader=1)
    phone.rig.plays(1, "Phoenix")
    assert phone.look()["middle"]["lines"][0][0][0] == "To beat: Phoenix (a 2 beats it)"


def test_the_goal_stays_in_the_bar_beside_the_timer_and_the_audit():
    rig, mira = at_table(terms=Terms(turn_seconds=60))
    picture = play_until(rig, mira, lambda p: p["badge"][0] and p.get("timer", [""])[0])
    assert picture["detail"][0] == "to 1000"


def test_the_standings_list_everyone():
    rig = Rig()
    mira = Handset(rig, "Mira")
    rig.host.state.set_standings([Standing(bytes([n]) * 32, f"Guest {n}") for n in range(10)])
    rig.settle()
    assert len(mira.look()["standings"]) == 10
