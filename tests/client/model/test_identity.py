"""A person outlives their keys. Plain lines stand for every front end here."""

import re

from tests.client.ui.plain.rig import Guest
from tests.support.in_memory_evening import Rig
from tichu.client.session.session import Session
from tichu.protocol.game.facts import Terms
from tichu.protocol.game.record import audit_record, pack
from tichu.protocol.game.state import GameStage
from tichu.protocol.storage.journal import Journal
from tichu.protocol.wire.messages import Denial
from tichu.protocol.wire.requests import ConfirmIdentity, Rename, SetBot, SetReady, Watch


def choose(guest, label):
    return guest.type(re.search(rf"(\d+): {label}", guest.type("menu"))[1])


def two_people(rounds=1):
    rig = Rig(terms=Terms(target=None, rounds=rounds), bots=2)
    return rig, *rig.sit_down(2)


def play_out(rig, *sessions):
    for session in sessions:
        rig.autopilot(session, "easy")
    rig.run(lambda: not rig.host.state.evening.playing)
    rig.pilots.clear()
    rig.settle()


def comes_back(rig, lost):
    rig.offline.add(lost.key)
    rig.wait(8)
    again = Guest(rig, rig.join(lost.name))
    assert f"Are you {lost.name}?" in again.news()
    return again


def names(things):
    return sorted(each.name for each in things if each and each.key)


def test_e13_a_lost_journal_voids_a_deal_at_worst_and_accuses_nobody():
    rig = Rig(terms=Terms(target=None, rounds=1), bots=2)
    ana, ben = rig.join("Ana"), rig.join("Ben")
    for session in (ana, ben):
        session.request(SetReady(True))
    rig.settle(lambda: ana.game and ana.game.stage is GameStage.COMMITTING)
    rig.offline.add(ben.key)  # so the deal waits, with Ana's commitment in it
    rig.wait(2)
    wiped = rig.sessions[0] = Session(ana.identity, "Ana", Journal(None), rig.rng.randbytes)
    wiped.join(rig.found)
    rig.offline.clear()
    play_out(rig, wiped, ben)
    assert not (wiped.audit.findings or ben.audit.findings)
    assert len(wiped.game.results) == 1 and len(wiped.game.voids) <= 1


def test_e14_the_table_gives_a_returning_person_their_hand_and_no_other_is_offered():
    rig, ana, ben = two_people()
    hand, witness = ben.view.hand, Guest(rig, ana)
    again = comes_back(rig, ben)
    assert not [c for c in again.model.menu_commands() if c.id.startswith("claim")]
    again.type("yes")
    assert again.session.view is None
    witness.type("go", "yes")
    assert (again.session.view.hand, again.session.me.name) == (hand, "Ben")


def test_a_no_from_the_table_gives_no_hand():
    rig, ana, ben = two_people()
    again = comes_back(rig, ben)
    again.type("yes")
    Guest(rig, ana).type("go", "no")
    assert "did not confirm" in again.news() and again.session.view is None


def test_e15_there_is_one_ben_in_the_seats_and_in_the_standings():
    rig, ana, ben = two_people()
    play_out(rig, ana, ben)
    again = comes_back(rig, ben)
    again.type("yes")
    witness = Guest(rig, ana)
    assert "Is it really Ben?" in witness.type("go")
    witness.type("yes")
    for session in (ana, again.session):
        session.request(SetReady(True))
    rig.run(lambda: rig.host.state.evening.playing)
    play_out(rig, ana, again.session)
    evening = ana.evening
    assert names(evening.guests) == names(evening.tables[0].seats) == ["Ana", "Ben"]
    assert [(row.name, row.games) for row in evening.standings if "Ben" in row.name] == [("Ben", 2)]
    assert not audit_record(pack(rig.game().entries)).findings


def test_nobody_confirms_themselves_or_displaces_someone_who_is_here():
    rig = Rig()
    ana, ben = rig.join("Ana"), rig.join("Ben")
    other = Guest(rig, rig.join("Ben"))
    other.type("go", "yes")
    confirm = ConfirmIdentity(other.session.key, yes=True)
    assert rig.ask(other.session, confirm) and rig.ask(ana, confirm) is Denial.SEAT_TAKEN
    assert ben.me.name == "Ben" and other.session.me.name == "Ben 2"


def test_e16_a_name_changes_in_place_but_not_to_one_that_is_taken():
    rig = Rig()
    ana, ben = rig.join("Ana"), Guest(rig, rig.join("Ben"))
    choose(ben, "Change my name")
    ben.type("Benno")
    assert [player and player.name for player in ana.table.seats] == ["Ana", "Benno", None, None]
    assert rig.ask(ana, Rename("benno")) is Denial.NAME_TAKEN


def test_e17_who_chose_to_watch_is_still_watching_after_a_restart():
    rig = Rig(bots=3)
    ana = rig.join("Ana")
    rig.ask(ana, Watch(1))
    rig.ask(ana, SetBot(1, 0, "easy"))
    rig.wait(2)
    rig.sessions.remove(ana)
    rig.wait(70)
    rig.sessions.append(ana)
    ana = rig.restart(ana)
    rig.wait(2)
    assert ana.me.present and ana.me.watching and not ana.evening.table_of(ana.key)


def test_e18_leaving_for_good_lets_the_game_go_on_and_then_frees_the_seat():
    rig, ana, ben = two_people()
    leaver = Guest(rig, ben)
    assert "A bot plays your seat" in choose(leaver, "Leave for good")
    leaver.type("yes")
    ben.say_goodbye()
    rig.settle()
    rig.sessions.remove(ben)
    play_out(rig, ana)
    assert names(ana.table.seats) == ["Ana"]
