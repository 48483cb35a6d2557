"""A guest drops: waiting, stand-ins, another laptop, a late arrival, and ending early."""

import pytest

from tests.host.game.known_hands import do
from tests.support.in_memory_evening import Rig
from tichu.client.session.session import Link
from tichu.engine.actions import DecideGrand
from tichu.host.timing import VOTE_SECONDS
from tichu.protocol.game.facts import Terms
from tichu.protocol.game.record import audit_record, pack
from tichu.protocol.game.state import GameStage
from tichu.protocol.wire.evening import Motion
from tichu.protocol.wire.messages import AWAY_SECONDS, Denial
from tichu.protocol.wire.requests import Answer, Propose, Say, SetReady, SetStandIn


@pytest.fixture
def rig():
    return Rig(terms=Terms(rounds=2))


def drop(rig, session):
    rig.offline.add(session.key)
    rig.wait(AWAY_SECONDS + 2)


def agree(rig, *voters):
    for voter in voters:
        rig.ask(voter, Answer(voter.status.vote.number, yes=True))


def finish(rig, *people):
    for session in people:
        rig.autopilot(session, "normal")
    rig.run(lambda: all(session.game.over for session in people))
    assert [session.audit.findings for session in people] == [[]] * len(people)
    assert not audit_record(pack(rig.game().entries)).findings


def test_all_see_who_is_missing_and_the_table_waits(rig):
    ana, ben, *_ = people = rig.sit_down()
    drop(rig, ben)
    assert ben.link is Link.LOST
    assert [guest.present for guest in ana.evening.guests] == [True, False, True, True]
    rig.wait(90)
    assert rig.game().round.board.decided == [False] * 4
    rig.offline.clear()
    finish(rig, *people)


def test_a_restarted_client_has_its_seat_and_its_hand(rig):
    _, ben, *_ = rig.sit_down()
    do(rig, ben, DecideGrand(call=True))
    again = rig.restart(ben)
    assert (again.seat, again.view.hand) == (1, ben.view.hand)
    rig.settle()
    assert again.link is Link.UP


def test_a_bot_stands_in_once_all_agree_and_steps_aside_on_return(rig):
    ana, ben, cleo, dev = rig.sit_down()
    drop(rig, ben)
    rig.ask(ana, Propose(Motion.STAND_IN, 1))
    agree(rig, cleo)
    assert ana.game.players[1].bot is None
    agree(rig, dev)
    assert ana.game.players[1].bot == "normal" and ana.view.board.pushed[1]
    rig.offline.clear()
    rig.wait(2)
    assert ben.game.players[1].bot is None
    assert ben.view.gave == rig.game().round.views[1].gave
    finish(rig, ana, ben, cleo, dev)


def test_a_real_absence_from_a_deal_is_listed_and_is_no_alarm(rig):
    ana, ben, cleo, dev = rig.sit_down()
    drop(rig, ben)
    rig.ask(ana, Propose(Motion.STAND_IN, 1))
    finish(rig, ana, cleo, dev)
    rig.offline.clear()
    rig.run(lambda: ben.game.over)
    assert [(each.round, each.key) for each in ben.audit.absences] == [(2, ben.key)]
    assert not ben.audit.findings


def test_nobody_present_can_be_replaced(rig):
    ana, *_ = rig.sit_down()
    assert rig.ask(ana, Propose(Motion.STAND_IN, 1)) is Denial.SEAT_TAKEN
    assert rig.ask(rig.join("Eli"), Propose(Motion.CLAIM, 1)) is Denial.SEAT_TAKEN


@pytest.mark.parametrize("ending", ["a no", "silence", "the return"])
def test_a_vote_fails_by(rig, ending):
    ana, ben, cleo, _ = rig.sit_down()
    drop(rig, ben)
    rig.ask(ana, Propose(Motion.STAND_IN, 1))
    if ending == "a no":
        rig.ask(cleo, Answer(cleo.status.vote.number, yes=False))
    elif ending == "silence":
        rig.wait(VOTE_SECONDS + 1)
    else:
        rig.offline.clear()
        rig.wait(2)
    assert (ana.status.vote, ana.game.players[1].bot) == (None, None)


def test_a_player_returns_from_another_laptop_if_the_table_agrees(rig):
    ana, ben, cleo, dev = rig.sit_down()
    do(rig, ben, DecideGrand(call=False))
    drop(rig, ben)
    other = rig.join("Ben")
    rig.ask(other, Propose(Motion.CLAIM, 1))
    assert other.view is None
    agree(rig, ana, cleo, dev)
    assert other.view.hand == ben.view.hand
    finish(rig, ana, other, cleo, dev)


def test_the_old_laptop_is_told_no_more_cards(rig):
    ana, ben, cleo, dev = rig.sit_down()
    first_eight = ben.view.hand
    drop(rig, ben)
    other = rig.join("Ben")
    rig.ask(other, Propose(Motion.CLAIM, 1))
    agree(rig, ana, cleo, dev)
    do(rig, other, DecideGrand(call=False))
    rig.offline.clear()
    rig.wait(2)
    assert (ben.seat, ben.game.round.views[1].hand, ben.audit.findings) == (None, first_eight, [])


def test_whoever_has_seen_one_hand_gets_no_other_in_that_round():
    rig = Rig(bots=1)
    ana, ben, cleo = rig.sit_down(3)
    drop(rig, ben)
    rig.ask(rig.join("Eli"), Propose(Motion.CLAIM, 1))
    agree(rig, ana, cleo)
    rig.offline.clear()
    rig.wait(2)
    assert rig.ask(ben, Propose(Motion.CLAIM, 3)) is Denial.SEEN_ANOTHER_HAND
    assert rig.ask(ana, Propose(Motion.CLAIM, 3)) is Denial.SEEN_ANOTHER_HAND


def test_a_late_arrival_takes_a_bots_seat_in_mid_round():
    rig = Rig(terms=Terms(rounds=1), bots=3)
    ana = rig.join("Ana")
    rig.autopilot(ana, "normal")
    rig.run(lambda: ana.view and ana.view.board.played.bit_count() > 10)
    del rig.pilots[ana.key]
    late = rig.join("Ben")
    rig.ask(late, Propose(Motion.CLAIM, 2))
    truth = rig.game().round.views[2]
    assert (late.view.hand, late.view.gave, late.view.got) == (truth.hand, truth.gave, truth.got)
    finish(rig, ana, late)


def test_a_player_can_hand_their_own_seat_to_a_bot_and_take_it_back(rig):
    people = ana, *_ = rig.sit_down()
    rig.ask(ana, SetStandIn(True))
    assert ana.view.board.pushed[0]
    rig.ask(ana, SetStandIn(False))
    finish(rig, *people)


def test_a_game_ended_by_agreement_verifies_and_the_table_can_play_again(rig):
    ana, *others = people = rig.sit_down()
    rig.ask(ana, Propose(Motion.END_GAME))
    agree(rig, *others)
    audit = audit_record(pack(ana.game.entries))
    assert (audit.game.ended_early, len(audit.game.voids), audit.findings) == (True, 1, [])
    first = ana.game.id
    for session in people:
        rig.ask(session, SetReady(True))
    assert ana.game.id != first and ana.game.stage is GameStage.PLAYING


def test_dropping_out_is_no_yes_to_ending_the_game(rig):
    ana, ben, cleo, dev = rig.sit_down()
    rig.ask(ana, Propose(Motion.END_GAME))
    agree(rig, cleo, dev)
    drop(rig, ben)
    assert not ana.game.over and ana.status.vote.awaited == (ben.key,)


def test_a_spectator_has_no_say_but_may_talk(rig):
    ana, *_ = rig.sit_down()
    eli = rig.join("Eli", watching=True)
    assert rig.ask(eli, Propose(Motion.END_GAME)) is Denial.NOT_SEATED
    rig.ask(eli, Say("good \x1b[2Jluck\u202e"))
    assert (ana.evening.chat[-1].name, ana.evening.chat[-1].text) == ("Eli", "good [2Jluck")
