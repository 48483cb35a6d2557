"""The live pages, on the real host and real sessions in memory."""

from dataclasses import replace

import pytest

from tests.client.ui.terminal.rig import LARGE, SMALL, Laptop
from tests.support.in_memory_evening import Rig as Evening
from tichu.client.session.session import Offer
from tichu.client.text.table import denial_words, fault_words
from tichu.client.ui.terminal.canvas import cells_of
from tichu.client.ui.terminal.theme import Look
from tichu.engine.board import Phase
from tichu.engine.cards import names
from tichu.protocol.audit.faults import Finding, HostFault
from tichu.protocol.game.facts import Terms
from tichu.protocol.game.state import GameStage
from tichu.protocol.wire.crypto import fingerprint
from tichu.protocol.wire.evening import Standing
from tichu.protocol.wire.messages import Denial
from tichu.protocol.wire.requests import OfferPhones, Say, SetReady


def seated(terms=None, pace="instant"):
    evening = Evening(terms=terms, pace=pace)
    return evening, [Laptop(evening, session) for session in evening.sit_down()]


def play_the_round(evening, *laptops):
    """Bots take the keys until the round is checked."""
    audit = laptops[0].session.audit
    opened = len(audit.opened)
    for session in evening.sessions:
        evening.autopilot(session, "easy")
    evening.run(lambda: all(len(s.audit.opened) > opened for s in evening.sessions))
    evening.pilots.clear()
    evening.settle()
    for laptop in laptops:
        laptop.draw()
        laptop.now += 5


def test_the_lobby_arranges_a_game():
    evening = Evening()
    ann, ben = (Laptop(evening, evening.join(name)) for name in ("Ann", "Ben"))
    assert evening.host.state.evening.code in ann.text
    assert f"Code of table {evening.found.beacon.tag}:" in ann.text
    ben.press("3", "s", "3", "i")
    ann.press("2", "e", "f", "t", "p", *"500", "enter", "escape", "enter")
    assert "Waiting for Ben." in ann.text
    assert "with hints" in ann.text
    ben.press("enter")
    game = evening.game()
    assert [(p.name, p.bot) for p in game.players if p.key] == [("Ann", None), ("Ben", None)]
    assert [p.bot for p in game.players] == [None, "easy", None, "normal"]
    assert game.terms.target == 500
    assert "i hint" in ben.text
    assert "i hint" not in ann.text
    ann.press("i")
    assert "Hints and the tracker are off" in ann.text


def test_a_number_out_of_bounds_is_not_sent():
    evening = Evening()
    ann = Laptop(evening, evening.join("Ann"))
    ann.press("t", "p", "0", "enter", "x", "enter")
    assert "Points (1-100000) › 0x" in ann.text
    assert ann.session.evening.terms == Terms()


def test_seven_people_are_offered_what_fits():
    evening = Evening()
    last = Laptop(evening, [evening.join(f"Guest {n}") for n in range(7)][-1])
    assert "The table is full" in last.text
    assert "2 tables of 4, 1 bot" in last.text
    assert "1 table of 6, 1 watching" in last.text
    last.press("t", "1", "escape")
    assert "Table 2 of 2" in last.text
    last.press("right")
    assert "Guest 0" in last.text


def test_a_summary_waits_for_its_reader_and_leads_to_the_lobby():
    evening, (ann, ben, *_others) = seated(Terms(target=None, rounds=2))
    play_the_round(evening, ann, ben)
    words = " ".join(evening.game().results[0].check_words)
    assert words in ann.text
    assert words in ben.text
    ann.press("r")
    assert "The exchange, move 0" in ann.text
    ann.press("escape")
    assert "The next round has begun" in ann.text
    ann.press("enter")
    assert "Grand Tichu?" in ann.text
    play_the_round(evening, ann)
    ann.press("enter")
    assert "Every deal checked." in ann.text
    ann.press("r")
    assert "The exchange, move 0" in ann.text
    ann.press("escape", "enter")
    assert "Enter ready" in ann.text


def test_the_lobby_shows_tonights_standings():
    evening = Evening()
    ann = Laptop(evening, evening.join("Ann"))
    evening.host.state.set_standings([Standing(ann.session.key, "Ann", 3, 2, 20, 415)])
    evening.wait(2)
    assert "Ann 2/3 +415" in " ".join(ann.text.split())


def test_the_next_deal_waits_until_all_have_read_and_takes_the_cut():
    evening, laptops = seated(pace="quick")
    for session in evening.sessions:
        evening.autopilot(session, "easy")
    evening.run(lambda: evening.game().stage is GameStage.RESTING)
    evening.pilots.clear()
    evening.settle()
    for laptop in laptops:
        laptop.press("x", "x", "x")  # the last play lingers
    (cutter,) = [laptop for laptop in laptops if "cut the deck" in laptop.text]
    cutter.press("k", "1", "7", "enter")
    for laptop in laptops:
        assert evening.game().stage is GameStage.RESTING
        laptop.press("enter")
        laptop.draw()
    evening.settle()
    cuts = {reveal.key: reveal.share.cut for reveal in evening.game().attempt.reveals}
    assert cuts[cutter.session.key] == 17


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_a_late_spectator_sees_the_trick_and_no_hand(size):
    evening, _laptops = seated()
    for session in evening.sessions:
        evening.autopilot(session, "easy")
    board = evening.game().round.board
    evening.run(lambda: board.phase is Phase.PLAY and board.played.bit_count() > 20 and board.top)
    evening.pilots.clear()
    late = Laptop(evening, evening.join("Eva", watching=True), size, Look(ascii=True))
    assert "To beat" in late.text
    assert all(session.name in late.text for session in evening.sessions[:4])
    shown = set(late.text.split())
    assert shown & set(names(board.played).split())
    assert not shown & set(names(sum(evening.game().round.hands)).split())
    assert late.model.game.table.snapshot.view is None


def test_a_spectators_screen_goes_on_to_the_result_by_itself():
    evening, _laptops = seated(Terms(target=None, rounds=1))
    wall = Laptop(evening, evening.join("Wall", watching=True), LARGE)
    play_the_round(evening, wall)
    assert "This round" in wall.text
    wall.now += 15
    assert "Every deal checked." in wall.text


def test_a_missing_player_is_shown_and_a_bot_stands_in_by_vote():
    evening, (ann, ben, cleo, dev) = seated()
    evening.offline.add(dev.session.key)
    evening.wait(8)
    assert "No word from the host" in dev.text
    dev.press("g")
    assert "any other can carry on" in " ".join(dev.text.split())
    assert "Away: Dev." in ann.text
    ann.press("g", "y")
    assert "Ana proposes that a bot plays until Dev is back." in ben.text
    ben.press("g", "y")
    assert "Waiting for Cleo." in ben.text
    cleo.press("g", "y")
    assert "a bot stands in" in ann.text


def test_the_shuffle_says_who_it_waits_for():
    evening = Evening()
    ann, *_others, dev = sessions = [evening.join(name) for name in ("Ann", "Ben", "Cleo", "Dev")]
    for session in sessions[1:]:
        session.request(SetReady(True))
    evening.settle()
    evening.offline.add(dev.key)
    laptop = Laptop(evening, ann, LARGE)
    laptop.press("enter")
    evening.wait(8)
    assert "Shuffling…" in laptop.text
    assert "Waiting for Dev." in laptop.text


def test_one_no_ends_a_vote_and_all_yes_the_game():
    evening, (ann, *others) = seated()
    ann.press("m", "e", "y")
    others[0].press("g", "n")
    assert "proposes" not in ann.text
    ann.press("m", "e", "y")
    for laptop in others:
        laptop.press("g", "y")
    assert "The game was ended early" in ann.text
    assert "No round was finished." in ann.text
    assert evening.game().over


def test_pause_chat_and_the_timer_reach_the_others():
    evening, (ann, ben, *_others) = seated(Terms(turn_seconds=30))
    assert " 30 s " in ben.text
    ann.press("m", "p", "c", *"Tea", "space", "?", "enter")
    assert "The game is paused." in ben.text
    assert "Ana: Tea ?" in ben.text
    ben.press("n")
    assert not evening.game().round.board.decided[1]
    ben.press("g")
    ben.now += 10
    assert "Tea" not in ben.text
    assert "paused" not in ann.text


def test_the_menu_shows_the_fingerprints_that_a_record_names():
    _evening, (ann, ben, *_others) = seated()
    ann.press("m", "f")
    assert f"{fingerprint(ben.session.key)} Ben" in ann.text


def test_each_item_of_the_menu_has_a_key_of_its_own():
    evening, (ann, ben, *_others) = seated()
    ben.session.request(OfferPhones("http://127.0.0.1:1/a/"))
    evening.settle()
    ann.press("m")
    keys = [item.key for item in ann.window.pages[-1].items()]
    assert len(keys) == len(set(keys))
    ann.press("j")
    assert "http://127.0.0.1:1/a/" in ann.text


def test_an_idle_screen_asks_for_no_redraw():
    _evening, (ann, *_others) = seated()
    ann.draw()
    assert ann.ui.next_update == float("inf")


def test_an_alarm_stays_until_it_is_read_and_leaves_a_mark():
    _evening, (ann, *_others) = seated()
    ann.session.audit.report(HostFault.DODGED_WISH, 1)
    ann.now += 60
    assert "Round 1: The host let Ben dodge the wish." in ann.text
    ann.press("g", "escape")
    assert "dodge" not in ann.text
    assert "check failed" in ann.text


def test_an_alarm_names_whoever_had_the_seat_in_that_round():
    evening, (ann, *_others) = seated()
    play_the_round(evening, ann)
    audit = ann.session.audit
    (result,) = audit.game.results
    first, second, *others = result.players
    audit.game.results[0] = replace(result, players=(first, replace(second, name="Old"), *others))
    audit.findings.append(Finding(HostFault.DODGED_WISH, 1, 1))
    assert "Round 1: The host let Old dodge the wish." in ann.text


def test_every_fault_and_denial_has_its_own_sentence():
    assert len({fault_words(fault, "Ann") for fault in HostFault}) == len(HostFault)
    assert len(set(map(denial_words, Denial))) == len(Denial)


def test_a_new_host_is_followed_only_on_a_yes():
    evening, (ann, *_others) = seated()
    found = evening.found
    offer = Offer("Ben", replace(found, beacon=replace(found.beacon, epoch=1)))
    ann.session.other_hosts.note(offer, ann.session.now)
    assert "Ben offers to carry on as the host." in ann.text
    ann.press("g", "enter")
    assert ann.session.membership.epoch == 0
    ann.press("y")
    assert ann.session.membership.epoch == 1


def test_ctrl_c_asks_before_leaving_a_game():
    _evening, (ann, *_others) = seated()
    ann.press("?", "c-c")
    assert "Leave the game?" in ann.text
    ann.press("c-c")
    assert ann.ui.has_quit


NAMES = ["김민준김민준김민준", "سنڌي ٻولي", "👨‍👩‍👧 🇨🇭 👍🏽❤️", "\x1b[2J\x1b]0;x\x07\u202eEve\x9b"]


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("look", [Look(), Look("none", True, "ascii")])
def test_any_name_or_chat_stays_text_and_keeps_the_layout(size, look):
    def check():
        for row in laptop.draw().texts:
            line = "".join(row)
            assert len(cells_of(line)) == size[0]
            assert line.replace("\u200c", "").isprintable()
            assert line.isascii() or not look.ascii

    evening = Evening(terms=Terms(target=None, rounds=1))
    sessions = [evening.join(name) for name in NAMES]
    laptop = Laptop(evening, sessions[0], size, look)
    for session, name in zip(sessions, NAMES, strict=True):
        check()
        session.request(Say(name * 5))
        session.request(SetReady(True))
        evening.settle()
    for key in ("n", "l", "escape", "c", "\x1b", "\u202e"):
        laptop.press(key)
        check()
    laptop.press("escape")
    play_the_round(evening, laptop)
    for _page in ("summary", "end", "lobby"):
        check()
        laptop.press("enter")


def test_the_canvas_itself_lets_no_control_through():
    assert "".join(cells_of("a\x1b[2J\u202e\x9b\n\u2066b")) == "a[2Jb"
