"""Take-backs and votes, as each front end shows them."""

from pathlib import Path

import pytest

from tests.client.ui.plain.rig import Guest
from tests.client.ui.terminal.rig import LARGE, Laptop
from tests.client.ui.web.handset import Handset, buttons_in
from tests.host.test_features import RELEASED, MixedParty
from tests.support.agreements import REDEAL, answer, move, propose
from tests.support.in_memory_evening import Rig
from tests.system.security.cheating import Scene
from tichu.engine.actions import Play
from tichu.engine.events import CardsPlayed
from tichu.engine.legality import legal_plays
from tichu.host.server.console_output import ConsoleOutput
from tichu.protocol.game.agreements import moves_in_reach
from tichu.protocol.game.facts import Terms
from tichu.protocol.game.state import GameStage
from tichu.protocol.wire.evening import Motion
from tichu.protocol.wire.requests import Answer, Propose, SetReady, SetStandIn


def after_a_move(people):
    scene = Scene(people).to_first_lead()
    return scene, move(scene)


def tap(phone, start):
    phone.tap(next(b["tap"] for b in buttons_in(phone.look()) if b["tap"].startswith(start)))


def banners(phone):
    return " ".join(text for text, *_rest in phone.look()["banners"])


def test_the_key_asks_first_and_only_a_yes_takes_the_move_back():
    scene, ana = after_a_move(1)
    screen = Laptop(scene, ana, LARGE)
    screen.press("z", "z", "enter")
    assert "Take back your move?" in screen.text and not scene.game().agreements
    screen.press("y")
    assert screen.text.count("Ana took back a move") == 2  # as news, and in the log
    assert "YOUR TURN" in screen.text
    screen.press("z")
    assert "no play, pass or call that can still be taken back" in screen.text


def test_alone_with_bots_a_list_goes_further_back():
    scene, ana = after_a_move(1)
    first = scene.game().standing_moves
    move(scene), move(scene)
    own = [each.at for each in first if each.seat == ana.seat]
    Laptop(scene, ana).press("z", "3")
    assert scene.game().agreements[0].agreement.move == own[0]


def test_plain_lines_do_not_tell_the_round_again():
    scene, ana = after_a_move(1)
    lines = Guest(scene, ana)
    lines.news()
    assert "Take back your move?" in lines.type("undo")
    said = lines.type("yes")
    assert "Ana took back a move" in said and "Your turn." in said and "MahJong and" not in said
    move(scene)
    assert lines.news().startswith("You ")


def test_a_phone_takes_back_from_its_menu_once_the_other_person_agrees():
    evening = Rig(bots=2)
    phone, ben = Handset(evening, "Ann"), evening.join("Ben")
    for session in evening.sessions:
        evening.autopilot(session, "easy")
    evening.run(lambda: ben.view and ben.view.got)
    evening.pilots.clear()
    while move(evening) is ben:
        pass
    for button in ("menu", "take-back"):
        tap(phone, button)
    assert "This needs a yes from: Ben." in str(phone.look()["sheet"])
    tap(phone, "yes")
    assert "Waiting for Ben." in banners(phone)
    screen = Laptop(evening, ben)
    assert "Ann asks to take back a move" in screen.text and "YOUR TURN" not in screen.text
    screen.press("g", "y")
    assert "Ann took back a move" in banners(phone)


def test_a_question_that_play_has_overtaken_says_so():
    scene, leader = after_a_move(4)
    screen = Laptop(scene, leader, LARGE)
    screen.press("z")
    move(scene, Play.of(legal_plays(scene.at(scene.board.turn).view)[0]))
    screen.press("y")
    assert "only until another person plays a card" in screen.text and not leader.status.vote


def test_whoever_has_an_older_release_is_named():
    party = MixedParty(2, says={"Ben": RELEASED}, bots=2)
    party.play_until(lambda: party.people[0].view)
    screen = Laptop(party, party.people[0])
    screen.press("z")
    assert "That needs a newer Tichu for: Ben." in screen.text


def test_the_lobby_forbids_take_backs_for_all_to_see():
    evening = Rig(bots=2)
    screen, lines = Laptop(evening, evening.join("Ana")), Guest(evening, evening.join("Ben"))
    screen.press("t", "z", "escape")
    assert "no take-backs" in screen.text and "no take-backs" in lines.news()


@pytest.mark.parametrize("agreement", [False, True])
@pytest.mark.parametrize(
    ("ending", "sentence"),
    [
        ("no", "The vote has failed: Ben said no."),
        ("silence", "no answer came in time from Ben, Cleo, Dev, Eli."),
        ("withdrawal", "Ana has called the vote off."),
        ("restart", "The vote is over."),
    ],
)
def test_a_failed_vote_is_announced_and_closes_every_open_question(agreement, ending, sentence):
    evening = Rig(terms=Terms("tientsin"), bots=1)
    ana, ben = evening.join("Ana"), evening.join("Ben")
    screen, lines = Laptop(evening, evening.join("Cleo")), Guest(evening, evening.join("Dev"))
    phone = Handset(evening, "Eli")
    for session in evening.sessions:
        session.request(SetReady(True))
    evening.wait(1)
    propose(evening, ana, REDEAL) if agreement else evening.ask(ana, Propose(Motion.END_GAME))
    lines.news()
    screen.press("g"), lines.type("go"), tap(phone, "vote")
    assert all(each.ui.dialog for each in (screen, lines, phone))
    if ending == "restart":
        evening.start_host()
    elif ending != "silence":
        evening.ask(ben if ending == "no" else ana, Answer(ana.status.vote.number, yes=False))
    evening.wait(61 if ending == "silence" else 2)
    assert sentence in screen.text and sentence in lines.news() and sentence in banners(phone)
    assert not any(each.ui.dialog for each in (screen, lines, phone))


@pytest.mark.parametrize("owner", ["a bot", "someone away"])
def test_two_watchers_who_ask_for_one_seat_get_that_seat_or_a_refusal(owner):
    scene = Scene(people=2).to_first_lead()
    ana, ben = scene.people
    seat = 2 if owner == "a bot" else ben.seat
    phones = Handset(scene, "Eve"), Handset(scene, "Gus")
    if owner == "someone away":
        scene.offline.add(ben.key)
        scene.wait(8)
    taps = []
    for phone in phones:
        tap(phone, "menu")
        taps += [b["tap"] for b in buttons_in(phone.look()) if f"claim {seat + 1}" in b["tap"]]
    for phone, seen in zip(phones, taps, strict=True):
        phone.phone.tap(seen)
    scene.settle()
    if ana.status.vote:
        answer(scene, ana)
    assert [phone.session.seat for phone in phones] == [seat, None]
    assert "That seat is taken." in banners(phones[1])


def test_a_failed_vote_is_forgotten_once_the_next_begins():
    scene = Scene(people=2).to_first_lead()
    scene.settle()
    ana, ben = scene.people
    screen = Laptop(scene, ana)
    propose(scene, ana, REDEAL)
    screen.draw()
    answer(scene, ben, yes=False)
    assert "The vote has failed" in screen.text
    propose(scene, ana, REDEAL)
    assert "The vote has failed" not in screen.text


def test_a_card_that_a_stand_in_plays_is_no_persons():
    scene = Scene(people=2).to_first_lead()
    mover = move(scene)
    scene.ask(next(each for each in scene.people if each is not mover), SetStandIn(True))
    played = set()
    while not played >= {person.seat for person in scene.people}:
        played = {m.seat for m in mover.game.standing_moves if isinstance(m.event, CardsPlayed)}
        assert moves_in_reach(mover.game, mover.seat)
        move(scene)


def test_the_result_of_a_conceded_game_names_the_other_team(capsys):
    scene = Scene(people=1, rounds=3)
    scene.play(lambda: scene.game().results and scene.game().stage is GameStage.PLAYING)
    lines = Guest(scene, scene.people[0])
    lines.news()
    assert "the other team wins it" in lines.type("concede")
    said, winners = lines.type("yes"), scene.game().players[1::2]
    assert f"{winners[0].name} and {winners[1].name} win!" in said
    assert "The team of Ana conceded the game." in said
    ConsoleOutput(as_json=False).game(scene.game(), Path("record"))
    assert f"Ana & {scene.game().players[2].name} conceded it." in capsys.readouterr().out
