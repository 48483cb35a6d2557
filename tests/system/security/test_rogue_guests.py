"""A dishonest or broken guest changes nothing, and the table plays on."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from tests.system.security.cheating import Scene
from tichu.client.text.table import declined_words
from tichu.engine.actions import CallTichu, CloseTrick, DecideGrand, Play, Push, WithdrawPush
from tichu.engine.board import Phase
from tichu.engine.cards import each
from tichu.engine.refusals import Why
from tichu.host.game.referee import MOST_WITHDRAWALS
from tichu.host.lobby.guests import BURST, MESSAGES_A_SECOND
from tichu.host.timing import SHARE_SECONDS
from tichu.protocol.game.chain import SECRETS
from tichu.protocol.game.facts import Commitment, Proof, Reveal
from tichu.protocol.game.fair_deal import reveal
from tichu.protocol.game.state import GameStage
from tichu.protocol.wire.messages import (
    TO_GUEST,
    TO_HOST,
    Act,
    Contribute,
    Declined,
    Denial,
    Entries,
    Ping,
    Pulse,
)


def answers_to(scene, session, *messages):
    scene.settle()
    before = len(scene.delivered)
    for message in messages:
        data = message if isinstance(message, bytes) else TO_HOST.encode(message)
        scene.host.receive(session.key, data, scene.now)
    scene.settle()
    return [TO_GUEST.decode(data) for key, data in scene.delivered[before:] if key == session.key]


def offer(scene, session, proof):
    return answers_to(scene, session, Act(1, scene.game().id, proof))


@contextmanager
def nothing_changes(scene, rogue):
    scene.settle()
    head, before = scene.game().head, len(scene.delivered)
    yield
    assert scene.game().head == head
    assert {key for key, _ in scene.delivered[before:]} <= {rogue.key}
    assert not any("fault" in news for news in scene.news if isinstance(news, str))


def tamper_with(scene, session, kind, change):
    """Each part of this kind that the guest sends goes through `change`. None withholds it."""
    deliver = scene.to_host

    def to_host(key, data, now):
        message = TO_HOST.decode(data)
        if key == session.key and isinstance(getattr(message, "part", None), kind):
            part = change(message.part)
            data = TO_HOST.encode(replace(message, part=part)) if part else b""
        deliver(key, data, now)

    scene.to_host = to_host


def test_acting_for_another_seat():
    scene = Scene().to_stage(GameStage.PLAYING)
    ana, ben = scene.people[:2]
    with nothing_changes(scene, ben):
        for proof in (scene.sign(ben, CallTichu(), seat=ana.seat), scene.sign(ana, CallTichu())):
            (declined,) = offer(scene, ben, proof)
            assert declined.denial is Denial.BAD_SIGNATURE
    assert declined_words(declined, ben.view).startswith("The host did not accept your signature.")


def test_acting_with_no_seat():
    scene = Scene().to_stage(GameStage.PLAYING)
    eli = scene.join("Eli", watching=True)
    with nothing_changes(scene, eli):
        (declined,) = offer(scene, eli, scene.sign(eli, CallTichu(), seat=0))
    assert declined_words(declined, None) == "Only someone with a seat can do that."


def test_cards_not_held():
    scene = Scene().to_first_lead()
    leader = scene.at(scene.board.turn)
    others = [hand for seat, hand in enumerate(scene.game().round.hands) if seat != leader.seat]
    with nothing_changes(scene, leader):
        for cards in (*(each(hand)[0] for hand in others), 1 << 60, -1):
            (declined,) = offer(scene, leader, scene.sign(leader, Play(cards)))
            assert declined.refusal.why is Why.CARDS_NOT_HELD
            assert declined_words(declined, leader.view).startswith("You do not hold")


def test_a_replayed_action():
    scene = Scene().to_stage(GameStage.PLAYING)
    ben = scene.people[1]
    offer(scene, ben, scene.sign(ben, DecideGrand(False)))
    push = scene.sign(ben, Push(tuple(each(ben.view.hand)[:3])))
    offer(scene, ben, push)
    offer(scene, ben, scene.sign(ben, WithdrawPush()))
    with nothing_changes(scene, ben):
        assert offer(scene, ben, push) == []


def test_a_stale_action():
    scene = Scene().to_stage(GameStage.PLAYING)
    ana, ben = scene.people[:2]
    stale = scene.sign(ben, DecideGrand(True))
    offer(scene, ana, scene.sign(ana, DecideGrand(True)))
    with nothing_changes(scene, ben):
        (declined,) = offer(scene, ben, stale)
    assert declined_words(declined, ben.view).startswith("The table changed before your move")


def test_an_action_from_another_story_cannot_frame_the_host():
    scene = Scene().to_stage(GameStage.PLAYING)
    ben = scene.people[1]
    with nothing_changes(scene, ben):
        for seen in (scene.game().length, 2**31):
            proof = scene.sign(ben, CallTichu(), seen=seen, head=bytes(32))
            assert offer(scene, ben, proof) == [Declined(1, Denial.STALE)]


def test_closing_a_trick_to_shut_out_bombs():
    scene = Scene().to_stage(GameStage.PLAYING)
    ben = scene.people[1]
    with nothing_changes(scene, ben):
        assert offer(scene, ben, scene.sign(ben, CloseTrick())) == [Declined(1, Denial.NOT_ALLOWED)]


def test_swelling_the_chain_by_withdrawing_a_push():
    scene = Scene().to_stage(GameStage.PLAYING)
    ben = scene.people[1]
    offer(scene, ben, scene.sign(ben, DecideGrand(False)))
    for _ in range(MOST_WITHDRAWALS + 1):
        offer(scene, ben, scene.sign(ben, Push(tuple(each(ben.view.hand)[:3]))))
        answers = offer(scene, ben, scene.sign(ben, WithdrawPush()))
    assert [answer.denial for answer in answers] == [Denial.TOO_OFTEN]


def test_nonsense():
    scene = Scene().to_stage(GameStage.PLAYING)
    ben = scene.people[1]
    unreadable = Act(1, scene.game().id, Proof(b"\xc1", bytes(64)))
    with nothing_changes(scene, ben):
        assert not answers_to(scene, ben, b"", b"\x91" * 5000, b"\x81\xa4type\xa3New", unreadable)


def another_share(old, ben, scene):
    share = replace(old.share, secret=bytes(32))
    return reveal(ben.identity, share, scene.game().attempt.planned, old.head)


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda *_: None, id="withheld"),
        pytest.param(another_share, id="another share"),
        pytest.param(lambda old, *_: replace(old, signature=bytes(64)), id="unsigned"),
        pytest.param(
            lambda old, ben, s: reveal(
                ben.identity, old.share, s.game().attempt.planned, bytes(32)
            ),
            id="another story",
        ),
    ],
)
def test_a_reveal_that_is_withheld_or_wrong(change):
    scene = Scene()
    ben = scene.people[1]
    tamper_with(scene, ben, Reveal, lambda old: change(old, ben, scene))
    scene.to_stage(GameStage.PLAYING).settle()
    assert scene.now < SHARE_SECONDS + 2
    sentence = "A deal of round 1 is void: the shuffle lacked the part of Ben."
    scene.assert_all_read(sentence, but=[ben])
    scene.end()
    assert [session for session in scene.people if session.audit.findings] == [ben]
    assert scene.verify()["ok"]


def test_a_commitment_that_is_not_signed_cannot_frame_the_host():
    scene = Scene()
    ben = scene.people[1]
    tamper_with(scene, ben, Commitment, lambda old: replace(old, digest=bytes(32)))
    scene.to_stage(GameStage.PLAYING).end()
    assert scene.game().attempt.plan.absent == (ben.key,)
    assert scene.verify()["ok"]


def test_a_commitment_in_anothers_name():
    scene = Scene()
    ana, ben = scene.people[:2]
    scene.offline.add(ben.key)
    scene.settle()
    ana.resend()
    (hers,) = [m for m in map(TO_HOST.decode, ana.outbox.sends) if isinstance(m, Contribute)]
    scene.host.receive(ben.key, TO_HOST.encode(hers), scene.now)
    scene.offline.clear()
    scene.to_stage(GameStage.PLAYING).settle()
    scene.assert_no_alarm()


@pytest.mark.parametrize("watching", [False, True])
def test_asking_for_another_seats_events(watching):
    scene = Scene().to_first_lead()
    rogue = scene.join("Ana", watching=True) if watching else scene.people[1]
    pings = [Ping("Ana", 0.0, game=scene.game().id, length=start) for start in range(12)]
    pages = [a for a in answers_to(scene, rogue, *pings) if isinstance(a, Entries)]
    parts = [part for page in pages for entry in page.entries for part in entry.parts]
    assert len(pages) == len(pings) and scene.board.phase is Phase.PLAY
    assert {SECRETS.decode(part.secret).seat for part in parts} == {rogue.seat} - {None}


def test_a_flood_is_cut_down_to_the_rate():
    scene = Scene().to_stage(GameStage.PLAYING)
    ana, ben = scene.people[:2]
    flood = [TO_HOST.encode(Ping("Ben", 0.0, number=2**31))] * 2000

    def heard():
        return sum(isinstance(answer, Pulse) for answer in answers_to(scene, ben, *flood))

    assert 0 < heard() <= BURST
    scene.wait(1)
    assert 0 < heard() <= MESSAGES_A_SECOND
    ana.act(CallTichu())
    scene.settle()
    assert scene.board.calls[ana.seat]


def test_long_messages_use_up_the_rate_sooner():
    scene = Scene().to_stage(GameStage.PLAYING)
    assert not answers_to(scene, scene.people[1], *[bytes(120_000)] * 4, Ping("Ben", 0.0))
