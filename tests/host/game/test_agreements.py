"""Taking a move back, dealing again and conceding, between a real host and real sessions."""

from dataclasses import replace

import pytest

from tests.host.test_features import RELEASED, MixedParty
from tests.support.agreements import (
    CONCEDE,
    REDEAL,
    TAKE_BACK,
    agree,
    agreement_for,
    answer,
    move,
    propose,
)
from tests.support.bot_evenings import Party, rounds
from tests.system.security.cheating import Scene, run_on
from tichu.engine.actions import CallTichu, Pass, Play
from tichu.engine.board import Phase
from tichu.engine.cards import MAHJONG
from tichu.engine.defaults import timeout_action
from tichu.engine.legality import legal_plays
from tichu.host.game.take_over import inherit
from tichu.host.game.votes import MOST_AGREEMENT_VOTES
from tichu.protocol.game.agreements import Obstacle, moves_in_reach, obstacle_to
from tichu.protocol.game.facts import Agreement, AgreementKind
from tichu.protocol.game.record import audit_record, pack
from tichu.protocol.game.state import GameStage
from tichu.protocol.storage.journal import Journal
from tichu.protocol.wire.evening import Motion
from tichu.protocol.wire.messages import Denial
from tichu.protocol.wire.requests import AllowTakeBacks, Propose, SetStandIn


def at_first_lead(people=4, **options):
    scene = Scene(people, **options).to_first_lead()
    scene.settle()
    return scene


def standing(round_):
    return round_.hands, round_.events, round_.board.turn, round_.board.top, round_.board.calls


def others(scene, session):
    return [each for each in scene.people if each is not session]


@pytest.mark.parametrize("variant", ["tichu", "tientsin"])
def test_a_take_back_restores_every_view_and_sends_no_secret(variant):
    scene = at_first_lead(4 if variant == "tichu" else 6, variant=variant)
    before = [
        standing(each.round.copy()) for each in (scene.game(), *(s.game for s in scene.people))
    ]
    leader = move(scene, Play(MAHJONG))
    move(scene, Pass())  # which does not put the lead out of reach
    agree(scene, leader, TAKE_BACK)
    assert [standing(g.round) for g in (scene.game(), *(s.game for s in scene.people))] == before
    assert not scene.game().entries[-1].parts
    scene.play_out()
    scene.assert_no_alarm()


def test_alone_with_bots_it_is_at_once_and_goes_back_to_the_first_lead():
    scene = at_first_lead(1)
    before = standing(scene.game().round.copy())
    for _ in range(6):
        ana = move(scene)
    assert propose(scene, ana, TAKE_BACK) is None and ana.status.vote is None
    assert len(moves_in_reach(ana.game, ana.seat)) == 5
    assert propose(scene, ana, TAKE_BACK, back=4) is None
    assert standing(scene.game().round) == before
    scene.play_out()
    assert scene.verify()["ok"]


def test_replay_and_export_have_only_the_moves_that_stood(tmp_path):
    scene = at_first_lead()
    leader = scene.at(scene.board.turn)
    leader.act(CallTichu())
    scene.settle()
    agree(scene, leader, TAKE_BACK)
    while scene.board.turn != leader.seat or not scene.board.has_played[leader.seat]:
        move(scene)
    scene.play_out()
    record = pack(scene.game().entries)
    (opened,) = audit_record(record).opened
    assert (leader.seat, CallTichu()) not in opened.moves
    assert opened.round.board.log == scene.board.log
    status, log, _ = run_on(record, "export")
    assert status == 0 and f"Tichu: ({leader.seat})" not in log
    assert run_on(log.encode(), "check")[0] == 0
    assert f"{leader.name} took back a move: Tichu. Signed by: " in run_on(record, "verify")[1]


def test_another_persons_card_puts_a_move_out_of_reach():
    scene = at_first_lead()
    leader = move(scene)
    agreement = agreement_for(leader, TAKE_BACK)
    move(scene, Play.of(legal_plays(scene.at(scene.board.turn).view)[0]))
    assert obstacle_to(agreement, leader.game) is Obstacle.OUT_OF_REACH
    assert scene.ask(leader, leader.proposal_of(agreement)) is Denial.NOT_NOW


def test_among_people_one_take_back_does_not_lead_to_another():
    scene = at_first_lead()
    leader = scene.at(scene.board.turn)
    leader.act(CallTichu())
    move(scene)
    assert len(moves_in_reach(leader.game, leader.seat)) == 1
    agree(scene, leader, TAKE_BACK)
    assert scene.board.calls[leader.seat] and not moves_in_reach(leader.game, leader.seat)


def test_play_and_the_timer_wait_for_the_vote_and_go_on_after_a_no():
    scene = at_first_lead(turn_seconds=5)
    leader = move(scene)
    propose(scene, leader, TAKE_BACK)
    length, on_turn = scene.game().length, scene.at(scene.board.turn)
    on_turn.act(timeout_action(on_turn.view))
    scene.wait(20)
    assert on_turn.declined.denial is Denial.VOTE_OPEN
    answer(scene, on_turn, yes=False)
    scene.wait(4)
    assert scene.game().length == length
    scene.wait(2)
    assert scene.game().length > length and not scene.game().agreements
    scene.assert_no_alarm()


def test_someone_who_drops_out_is_not_taken_to_agree():
    scene = at_first_lead(2)
    ana, ben = scene.people
    propose(scene, ana, REDEAL)
    scene.offline.add(ben.key)
    scene.wait(61)
    assert ana.status.vote is None and not scene.game().agreements
    assert propose(scene, ana, REDEAL) is Denial.NOT_NOW
    scene.ask(ana, Propose(Motion.STAND_IN, ben.seat))
    assert propose(scene, ana, REDEAL) is None and scene.game().agreements


def test_someone_who_takes_their_seat_back_during_the_vote_is_not_passed_over():
    scene = at_first_lead(3)
    ana, ben, cleo = scene.people
    scene.ask(cleo, SetStandIn(True))
    propose(scene, ana, REDEAL)
    scene.ask(cleo, SetStandIn(False))
    assert ben.status.vote is None and not scene.game().agreements


def test_nobody_can_hold_up_the_play_for_ever():
    scene = at_first_lead(2)
    ana, ben = scene.people
    for _ in range(MOST_AGREEMENT_VOTES):
        assert propose(scene, ana, REDEAL) is None
        answer(scene, ben, yes=False)
    assert propose(scene, ana, REDEAL) is Denial.ASKED_ENOUGH


def test_a_newcomer_keeps_their_hand_through_a_take_back():
    scene = at_first_lead(1)
    ana = move(scene)
    eve = scene.join("Eve")
    scene.ask(eve, Propose(Motion.CLAIM, 1))
    assert not moves_in_reach(ana.game, ana.seat)
    while move(scene) is not eve:
        pass
    agree(scene, eve, TAKE_BACK)
    assert eve.view.hand == scene.game().round.hands[1] != 0


def test_a_new_deal_gives_other_cards_and_never_opens_the_old_ones():
    scene = at_first_lead(2)
    ana, hands = scene.people[0], scene.game().round.hands
    secrets = [part.secret for entry in scene.game().entries for part in entry.parts]
    agree(scene, ana, REDEAL)
    assert (ana.game.round_number, ana.game.attempt.call.attempt) == (1, 2)
    assert scene.board.phase is Phase.EXCHANGE and ana.view.hand & ~hands[ana.seat]
    scene.play_out()
    record = pack(scene.game().entries)
    assert not any(secret in record for secret in secrets)


@pytest.mark.parametrize("stage", [GameStage.PLAYING, GameStage.RESTING])
def test_a_team_concedes_without_asking_the_other(stage):
    party = Party(4, rounds(3), pace="quick")
    party.play_until(lambda: party.evening.playing and party.game().results)
    if stage is GameStage.PLAYING:
        party.play_until(lambda: party.game().stage is stage)
    party.settle()
    game = party.game()
    leading = game.totals.index(max(game.totals))
    asker, partner = (s for s in party.people if s.seat % 2 == leading)
    assert game.stage is stage and propose(party, asker, CONCEDE) is None
    assert asker.status.vote.awaited == (partner.key,)
    answer(party, partner)
    assert game.over and game.conceded == leading and len(game.results) == 1
    assert not audit_record(pack(game.entries)).findings
    standings = {row.key: (row.games, row.wins) for row in party.evening.standings}
    assert standings == {s.key: (1, int(s.seat % 2 != leading)) for s in party.people}


def test_a_take_back_survives_restarts_of_the_host_and_of_a_guest():
    scene = at_first_lead()
    leader = move(scene)
    scene.start_host()
    scene.wait(2)
    agree(scene, leader, TAKE_BACK)
    before = standing(scene.game().round)
    scene.start_host()
    scene.people[scene.people.index(leader)] = again = scene.restart(leader)
    scene.wait(2)
    assert standing(scene.game().round) == before and again.view.hand == before[0][again.seat]
    scene.play_out()
    scene.assert_no_alarm()


def test_a_new_host_goes_on_after_a_take_back_and_allows_more():
    scene = at_first_lead(2)
    ana = scene.people[0]
    agree(scene, move(scene), TAKE_BACK)
    journal = Journal(None)
    journal.commit(inherit(ana.membership, ana.key, ana.store, 1))
    scene.setup = replace(scene.setup, identity=ana.identity, store=journal)
    scene.start_host()
    for session in scene.people:
        session.join(scene.found)
    scene.wait(7)
    agree(scene, move(scene.to_first_lead()), TAKE_BACK)
    scene.play_out()
    verdict = scene.verify()
    assert verdict["ok"] and len(verdict["agreements"]) == 2 and verdict["host_changes"]


def begun(party):
    party.play_until(lambda: party.evening.playing and party.game().standing_moves)
    party.settle()
    return party.people[0]


def test_the_table_can_forbid_take_backs():
    party = Party(1, rounds(1), bots=3)
    party.ask(party.people[0], AllowTakeBacks(False))
    ana = begun(party)
    while not moves_in_reach(ana.game, ana.seat):
        move(party)
    assert obstacle_to(agreement_for(ana, TAKE_BACK), ana.game) is Obstacle.FORBIDDEN
    assert propose(party, ana, TAKE_BACK) is Denial.NOT_NOW
    assert propose(party, ana, REDEAL) is None


@pytest.mark.parametrize("kind", AgreementKind)
def test_duplicate_allows_no_agreement(kind):
    party = Party(1, rounds(1, duplicate=True), tables=2, bots=7)
    ana = begun(party)
    agreement = Agreement(kind, ana.seat)
    assert obstacle_to(agreement, ana.game) is Obstacle.DUPLICATE
    assert party.ask(ana, ana.proposal_of(agreement)) is Denial.NOT_NOW


@pytest.mark.parametrize("seated", [True, False])
def test_a_released_client_at_the_table_keeps_the_game_ordinary(seated):
    party = MixedParty(1 + seated, says={"Ben": RELEASED}, bots=3 - seated)
    ana = begun(party)
    ben = party.people[1] if seated else party.join("Ben", watching=True)
    assert propose(party, ana, REDEAL) is Denial.OTHERS_MUST_UPDATE
    assert ben.game and not party.game().features
    assert b"take_backs" not in party.game().entries[0].body


def test_a_released_client_who_comes_after_an_agreement_waits_for_the_next_game():
    party = MixedParty(1, rounds(2, rotate=True), says={"Old": RELEASED}, bots=3)
    ana = begun(party)
    agree(party, ana, REDEAL)
    game, old = party.game(), party.join("Old")
    assert old.evening.chat[-1].text.startswith("Old must update Tichu")
    assert party.ask(old, Propose(Motion.CLAIM, 1)) is Denial.NOT_ALLOWED
    agree(party, ana, REDEAL)
    party.play_until(lambda: game.over, [ana])
    party.wait(2)
    assert old.game is None and old.key not in game.names
    party.play()
    assert old.game.over and not old.audit.findings
