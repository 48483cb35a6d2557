"""When moves take effect: bombs get their time, and no pause gives a card away."""

import pytest

from tests.host.game.known_hands import do, playing
from tests.support.in_memory_evening import Rig
from tichu.engine.actions import CallTichu, CloseTrick, DecideGrand, GiveDragon, Pass, Play, Push
from tichu.engine.board import Phase
from tichu.engine.cards import each, named
from tichu.engine.events import CardsPlayed, Passed
from tichu.host.timing import HOLD_SECONDS
from tichu.protocol.game.chain import BODIES
from tichu.protocol.game.facts import By, Terms
from tichu.protocol.wire.messages import AWAY_SECONDS, HOLDS_A_ROUND, Denial
from tichu.protocol.wire.requests import Hold, NextRound, SetPause

BOMBS = ("MahJong 3g Dragon", "4g 8g 8k 8b 8r", "5g", "9g 9k 9b 9r")
NO_BOMBS = ("MahJong 3g Dragon", "4g", "5g", "6g")


def play(cards):
    return Play(named(cards))


def board(rig):
    return rig.game().round.board


def seconds_until(rig, condition):
    start = rig.now
    rig.run(condition, step=0.01, limit=100)
    return rig.now - start


def lead_and_all_pass(rig, people, cards="3g"):
    do(rig, people[0], play(cards))
    for session in people[1:]:
        do(rig, session, Pass())


def test_b7_of_two_bombs_sent_at_once_the_second_is_refused_unseen():
    rig, (ana, ben, cleo, dev) = playing(*BOMBS)
    do(rig, ana, play("3g"))
    assert ben.act(play("8g 8k 8b 8r")) and dev.act(play("9g 9k 9b 9r"))
    rig.settle()
    assert dev.declined.denial is Denial.STALE
    assert cleo.view.board.played == named("3g 8g 8k 8b 8r")
    assert dev.view.hand & named("9g 9k 9b 9r") == named("9g 9k 9b 9r")
    do(rig, dev, play("9g 9k 9b 9r"))  # having seen the first, they may still want to


def test_two_pushes_that_cross_both_stand():
    rig = Rig()
    people = rig.sit_down()
    for session in people:
        assert session.act(DecideGrand(call=False))
    rig.settle()
    for session in people:
        assert session.act(Push(tuple(each(session.view.hand)[:3])))
    rig.settle()
    assert board(rig).phase is Phase.PLAY


def test_a_call_makes_a_play_that_crossed_it_stale():
    rig, (ana, ben, _, dev) = playing(*NO_BOMBS)
    do(rig, ana, play("3g"))
    assert ben.act(play("4g")) and dev.act(CallTichu())
    rig.wait(2)
    assert ben.declined.denial is Denial.STALE
    assert board(rig).played == named("3g")


def test_the_first_card_waits_until_all_have_seen_what_they_got():
    rig, (ana, *_) = playing(*NO_BOMBS)
    ana.act(play("3g"))
    assert seconds_until(rig, lambda: board(rig).played) == pytest.approx(3, abs=0.05)


def test_a_plain_play_is_held_back_for_a_second_and_a_bomb_overtakes_it():
    rig, (ana, ben, cleo, dev) = playing(*BOMBS)
    do(rig, ana, play("3g"))
    ben.act(play("4g"))
    assert seconds_until(rig, lambda: not ben.pending) == pytest.approx(1, abs=0.05)
    cleo.act(play("5g"))
    rig.wait(0.5)
    do(rig, dev, play("9g 9k 9b 9r"))
    rig.wait(1)
    assert cleo.declined.denial is Denial.STALE
    assert not board(rig).played & named("5g")


@pytest.mark.parametrize("hands", [BOMBS, NO_BOMBS])
def test_the_pause_after_the_last_pass_is_the_same_with_and_without_a_bomb(hands):
    rig, people = playing(*hands)
    lead_and_all_pass(rig, people)
    assert seconds_until(rig, lambda: board(rig).top is None) == pytest.approx(2.5, abs=0.05)


def test_b4_a_bomb_in_that_pause_takes_the_dragons_trick():
    rig, people = playing(*BOMBS)
    lead_and_all_pass(rig, people, "Dragon")
    rig.wait(2)
    do(rig, people[3], play("9g 9k 9b 9r"))
    assert (board(rig).phase, board(rig).top_seat) == (Phase.PLAY, 3)


def test_the_winner_cannot_cut_the_pause_short():
    rig, people = playing(*BOMBS)
    lead_and_all_pass(rig, people)
    people[0].act(CloseTrick())
    rig.settle()
    assert people[0].declined.denial is Denial.NOT_ALLOWED
    assert board(rig).phase is Phase.CLOSING


def test_a_hold_is_unnamed_and_limited():
    rig, people = playing(*BOMBS)
    lead_and_all_pass(rig, people)
    told = len(rig.delivered)
    for _ in range(HOLDS_A_ROUND):
        assert rig.ask(people[3], Hold()) is None
    assert people[0].status.held
    assert not any(people[3].key in data for _, data in rig.delivered[told:])
    assert rig.ask(people[3], Hold()) is Denial.TOO_OFTEN
    waited = seconds_until(rig, lambda: board(rig).top is None)
    assert waited == pytest.approx(HOLD_SECONDS, abs=0.05)


def test_a_hold_delays_the_dragons_gift():
    rig, people = playing(*BOMBS)
    lead_and_all_pass(rig, people, "Dragon")
    rig.run(lambda: people[0].view.board.phase is Phase.GIFT)
    rig.ask(people[3], Hold())
    people[0].act(GiveDragon(1))
    assert seconds_until(rig, lambda: board(rig).top is None) == pytest.approx(5, abs=0.05)


def test_nobody_is_passed_for_just_because_their_hidden_cards_cannot_win():
    rig, (ana, *_) = playing(*NO_BOMBS)
    do(rig, ana, play("Dragon"))
    rig.wait(60)
    assert board(rig).log[-1] == CardsPlayed(0, named("Dragon"))


def test_a_pause_stops_moves_and_timers_and_each_gets_its_full_time_after():
    rig, people = playing(*BOMBS)
    lead_and_all_pass(rig, people)
    rig.wait(2)
    rig.ask(people[1], SetPause(True))
    rig.wait(30)
    people[3].act(play("9g 9k 9b 9r"))
    rig.settle()
    assert people[3].declined.denial is Denial.PAUSED
    rig.ask(people[2], SetPause(False))
    assert seconds_until(rig, lambda: board(rig).top is None) == pytest.approx(2.5, abs=0.05)


def test_a_play_that_a_pause_caught_waiting_is_not_first_refused_and_then_made():
    rig, (ana, ben, *_) = playing(*NO_BOMBS)
    ana.act(play("3g"))
    rig.ask(ben, SetPause(True))
    rig.wait(5)
    assert (ana.declined, ana.pending) == (None, play("3g"))
    rig.ask(ben, SetPause(False))
    rig.wait(5)
    assert (ana.pending, board(rig).played) == (None, named("3g"))


def test_the_turn_timer_passes_for_a_dawdler_and_says_that_it_did():
    rig, (ana, ben, *_) = playing(*NO_BOMBS, terms=Terms(turn_seconds=10))
    do(rig, ana, play("3g"))
    assert ben.status.turn_left == pytest.approx(10, abs=0.2)
    assert seconds_until(rig, lambda: Passed(1) in board(rig).log) == pytest.approx(10, abs=0.15)
    assert BODIES.decode(rig.game().entries[-1].body).fact.by is By.TIMER


def test_whoever_sleeps_through_grand_tichu_still_gets_their_time_for_the_push():
    rig = Rig(terms=Terms(turn_seconds=10))
    rig.sit_down()
    assert seconds_until(rig, lambda: all(board(rig).decided)) == pytest.approx(10, abs=0.15)
    assert seconds_until(rig, lambda: any(board(rig).pushed)) == pytest.approx(10, abs=0.15)


def test_the_turn_timer_leaves_a_missing_player_alone():
    rig, (ana, ben, *_) = playing(*NO_BOMBS, terms=Terms(turn_seconds=int(AWAY_SECONDS) + 4))
    do(rig, ana, play("3g"))
    rig.offline.add(ben.key)
    rig.wait(60)
    assert board(rig).turn == 1


def test_a_whole_round_by_the_timer_passes_its_audit():
    rig = Rig(terms=Terms(rounds=1, turn_seconds=5), bots=3)
    (ana,) = rig.sit_down(1)
    rig.run(lambda: ana.game.over, step=1)
    assert ana.audit.verdict(1) == "ok"


def test_a_bot_takes_as_long_over_a_pass_as_over_a_play():
    rig = Rig(pace="normal", terms=Terms(rounds=2), bots=3)
    ana = rig.join("Ana", auto="normal")
    waits = {Passed: [], CardsPlayed: []}
    while not ana.game.over:
        length = rig.game().length
        waited = seconds_until(rig, lambda length=length: rig.game().length > length)
        fact = BODIES.decode(rig.game().entries[length].body).fact
        if getattr(fact, "by", None) is By.BOT and type(fact.events[0]) in waits:
            waits[type(fact.events[0])].append(waited)
    passes, plays = (sorted(each)[len(each) // 2] for each in waits.values())
    assert passes == pytest.approx(plays, abs=0.2)


def test_the_next_deal_waits_for_readers_of_the_summary_but_not_for_ever():
    rig = Rig(pace="quick", bots=2)
    ana, ben = rig.join("Ana", auto="normal"), rig.join("Ben", auto="normal")
    rig.run(lambda: rig.game().results, step=0.5)
    rig.pilots.clear()
    rig.wait(40)
    assert set(ana.status.resting) == {ana.key, ben.key}
    rig.ask(ana, NextRound())
    assert seconds_until(rig, lambda: rig.game().attempt.call.round == 2) == pytest.approx(10, 0.1)
