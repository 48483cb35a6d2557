"""A host that takes a move back, deals again or concedes without everyone's consent."""

from dataclasses import replace

import pytest

from tests.support.agreements import CONCEDE, REDEAL, TAKE_BACK, agree, agreement_for, move
from tests.system.security.cheating import Scene
from tichu.engine.actions import CallTichu
from tichu.host.game import all_tables
from tichu.protocol.audit.faults import HostFault
from tichu.protocol.audit.live import Audit
from tichu.protocol.game.agreements import consent_to
from tichu.protocol.game.facts import Agreed, Agreement, AgreementKind, DealCalled, GameBegan
from tichu.protocol.game.state import GameStage
from tichu.protocol.wire.messages import Denial


def after_the_first_lead(**options):
    scene = Scene(**options).to_first_lead()
    return scene, move(scene)


def signed_by(sessions, agreement):
    return tuple(consent_to(agreement, each.game, each.identity) for each in sessions)


def faults_after(scene, *facts):
    return {finding.fault for finding in Audit.of(scene.forge(*facts)).findings}


@pytest.mark.parametrize("kind", AgreementKind)
def test_an_honest_agreement_raises_no_alarm(kind):
    scene, leader = after_the_first_lead()
    agree(scene, leader, kind)
    scene.play_out()
    scene.assert_no_alarm()
    verdict = scene.verify()
    (made,) = verdict["agreements"]
    assert verdict["ok"] and verdict["voids"] == 0
    assert (made["kind"], made["seat"]) == (kind, leader.seat)
    assert len(made["signed_by"]) == (2 if kind is CONCEDE else 4)


@pytest.mark.parametrize("kind", AgreementKind)
@pytest.mark.parametrize("nobody", [False, True])
def test_an_agreement_that_lacks_a_signature(kind, nobody):
    scene, leader = after_the_first_lead()
    agreement, partner = agreement_for(leader, kind), scene.at((leader.seat + 2) % 4)
    signers = [] if nobody else [each for each in scene.people if each is not partner]
    scene.write(Agreed(agreement, signed_by(signers, agreement)))
    scene.assert_all_read("had not agreed.")
    scene.play_out()
    verdict = scene.verify()
    assert verdict["error"] == "not_agreed"
    assert nobody or [finding["seat"] for finding in verdict["findings"]] == [partner.seat]


def test_a_consent_that_the_host_has_signed_itself():
    scene, leader = after_the_first_lead()
    agreement = agreement_for(leader, TAKE_BACK)
    own = consent_to(agreement, scene.game(), scene.setup.identity)
    forged = tuple(replace(own, key=each.key) for each in scene.people)
    assert faults_after(scene, Agreed(agreement, forged)) == {HostFault.NOT_AGREED}


def test_consent_to_one_thing_is_used_for_another():
    scene, leader = after_the_first_lead()
    consents = signed_by(scene.people, agreement_for(leader, REDEAL))
    swapped = Agreed(agreement_for(leader, CONCEDE), consents)
    assert faults_after(scene, swapped) == {HostFault.NOT_AGREED}


def test_consent_to_one_take_back_is_used_for_a_longer_one():
    scene = Scene(people=1).to_first_lead()
    ana, _ = move(scene), move(scene)
    consents = signed_by([ana], agreement_for(ana, TAKE_BACK))
    longer = Agreed(agreement_for(ana, TAKE_BACK, back=1), consents)
    assert faults_after(scene, longer) == {HostFault.NOT_AGREED}


def test_consents_are_kept_until_the_round_goes_badly():
    scene = Scene().to_first_lead()
    scene.settle()
    agreement = Agreement(REDEAL, 0)
    kept = Agreed(agreement, signed_by(scene.people, agreement))
    assert not faults_after(scene, kept)
    move(scene)
    assert faults_after(scene, kept) == {HostFault.NOT_AGREED}


def test_a_take_back_where_the_table_has_forbidden_it(monkeypatch):
    strict = lambda **fields: GameBegan(**fields | {"take_backs": False})  # noqa: E731
    monkeypatch.setattr(all_tables, "GameBegan", strict)
    scene, leader = after_the_first_lead()
    agreement = agreement_for(leader, TAKE_BACK)
    fact = Agreed(agreement, signed_by(scene.people, agreement))
    assert faults_after(scene, fact) == {HostFault.NONSENSE}


def test_a_take_back_to_before_the_exchange():
    scene = Scene(people=1).to_stage(GameStage.PLAYING)
    (ana,) = scene.people
    scene.play(lambda: all(scene.board.decided))
    scene.settle()
    ana.act(CallTichu())
    scene.settle()
    agreement = agreement_for(ana, TAKE_BACK)
    assert not faults_after(scene, Agreed(agreement, signed_by([ana], agreement)))
    scene.to_first_lead().settle()
    late = Agreed(agreement, signed_by([ana], agreement))
    assert faults_after(scene, late) == {HostFault.NONSENSE}


def test_a_deal_after_a_concession():
    scene, leader = after_the_first_lead()
    game, agreement = scene.game(), agreement_for(leader, CONCEDE)
    conceded = Agreed(agreement, signed_by(scene.people, agreement))
    call = DealCalled(bytes(16), (game.id,), 1, 2, game.shuffler)
    assert faults_after(scene, conceded, call) == {HostFault.REDEAL}


def test_a_guests_false_consent_is_refused():
    scene, leader = after_the_first_lead(people=4)
    proposal = leader.proposal_of(agreement_for(leader, REDEAL))
    for consent in (None, replace(proposal.consent, signature=bytes(64))):
        assert scene.ask(leader, replace(proposal, consent=consent)) is Denial.BAD_SIGNATURE
    other = scene.at((leader.seat + 1) % 4)
    assert scene.ask(other, proposal) is Denial.NOT_SEATED
    assert scene.ask(leader, proposal) is None
    borrowed = replace(other.answer_to(other.status.vote, True), consent=proposal.consent)
    assert scene.ask(other, borrowed) is Denial.BAD_SIGNATURE
