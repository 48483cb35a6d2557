"""A host that tries to choose the cards."""

from dataclasses import replace
from random import Random

import pytest

from tests.client.ui.terminal.rig import Laptop
from tests.system.security.cheating import Scene
from tichu.engine.cards import each
from tichu.engine.deal import random_deal
from tichu.engine.rules import TICHU
from tichu.host.game import dealer
from tichu.protocol.audit.faults import HostFault
from tichu.protocol.game.facts import (
    DealOpened,
    DealPlanned,
    Dealt,
    GameEnded,
    Reveal,
    Share,
)
from tichu.protocol.game.fair_deal import PLANS, commit, reveal
from tichu.protocol.game.state import GameStage
from tichu.protocol.storage.journal import DropEntries, SaveNote
from tichu.protocol.wire.messages import TO_HOST, Contribute

OTHER_SHARE = Share(bytes(32), 7)


def alter_plan(scene, change):
    scene.alter(
        DealPlanned, lambda fact: DealPlanned(PLANS.encode(change(PLANS.decode(fact.plan))))
    )


def swap_commitment(scene, session, change):
    def swapped(plan):
        listed = [change(c, plan) if c.key == session.key else c for c in plan.commitments]
        return replace(plan, commitments=tuple(filter(None, listed)))

    alter_plan(scene, swapped)
    scene.settle()


def reveals_in(outbox):
    messages = map(TO_HOST.decode, outbox.sends)
    return [m.part for m in messages if isinstance(m, Contribute) and isinstance(m.part, Reveal)]


def second_plan(scene):
    """In the place of the first, with a share that the host chose when it knew the others."""
    attempt = scene.game().attempt
    plan = replace(attempt.plan, host_commitment=bytes(32))
    return scene.forge(DealPlanned(PLANS.encode(plan)), after=attempt.planned_at)


def test_an_honest_host_raises_no_alarm():
    scene = Scene().to_stage(GameStage.PLAYING)
    laptops = [Laptop(scene, session) for session in scene.people]
    scene.play_out()
    scene.assert_no_alarm()
    (words,) = scene.verify()["check_words"]
    for laptop in laptops:
        laptop.draw()
        laptop.now += 5  # the last trick stays for a moment
        assert " ".join(words) in laptop.text
    assert scene.verify()["ok"]


def test_a_stacked_deck(monkeypatch):
    monkeypatch.setattr(dealer, "deal_from", lambda *_: random_deal(TICHU, Random(1)))
    scene = Scene()
    scene.play_out()
    scene.assert_all_read("Round 1: The cards dealt were not those of the shuffle.")
    assert scene.verify()["error"] == "stacked_deck"


def test_a_swapped_commitment():
    scene = Scene()
    swap_commitment(scene, scene.people[1], lambda old, _: replace(old, digest=bytes(32)))
    scene.assert_all_read("The host swapped the part that Ben had in the shuffle.")
    scene.end()
    assert scene.verify()["error"] == "swapped_commitment"


@pytest.mark.parametrize(
    "change",
    [
        lambda plan: replace(plan, call=replace(plan.call, shuffler=(plan.call.shuffler + 1) % 4)),
        lambda plan: replace(plan, seatings=(plan.seatings[0][::-1],)),
    ],
    ids=["another shuffler", "another seating"],
)
def test_a_plan_for_another_table_than_this(change):
    scene = Scene()
    alter_plan(scene, change)
    scene.settle()
    scene.assert_all_read("The host sent something that cannot happen in a game.")


def test_a_commitment_that_is_quietly_dropped():
    scene = Scene()
    swap_commitment(scene, scene.people[1], lambda *_: None)
    scene.assert_all_read("The host swapped the part that a player had in the shuffle.")
    scene.end()
    assert scene.verify()["error"] == "swapped_commitment"


def test_a_commitment_swapped_for_another_by_the_same_key():
    """Only Ben can have signed it, so he has lost a share. He keeps his present one secret."""
    scene = Scene()
    ben = scene.people[1]
    swap_commitment(scene, ben, lambda _, plan: commit(ben.identity, OTHER_SHARE, plan.call))
    assert not ben.audit.findings
    ben.resend()
    assert not reveals_in(ben.outbox)


def test_the_hosts_own_share_is_swapped_once_it_knows_the_others():
    scene = Scene().to_stage(GameStage.REVEALING)
    with scene.host.games.at(1) as (_, cheat):
        cheat._share = OTHER_SHARE
    scene.play_out()
    scene.assert_all_read("A part of the shuffle, or the cut, was changed afterwards.")
    assert scene.verify()["error"] == "broken_commitment"


def test_a_cut_chosen_late_by_a_cutter_who_runs_the_host():
    scene = Scene().to_stage(GameStage.REVEALING)
    attempt = scene.game().attempt
    cutter = scene.at(TICHU.left_of(attempt.call.shuffler))

    def recut(old):
        share = replace(old.share, cut=(old.share.cut + 1) % 56)
        return reveal(cutter.identity, share, attempt.planned, old.head)

    scene.alter(
        Dealt,
        lambda fact: replace(
            fact, reveals=tuple(recut(r) if r.key == cutter.key else r for r in fact.reveals)
        ),
    )
    scene.settle()
    scene.assert_all_read("A part of the shuffle, or the cut, was changed afterwards.")
    scene.end()
    assert scene.verify()["error"] == "broken_commitment"


def test_a_second_plan_after_a_faked_restart():
    scene = Scene().to_stage(GameStage.PLAYING)
    for session in scene.people:
        session.outbox.take()
        scene.tell(session, second_plan(scene))
        session.resend()
        assert not reveals_in(session.outbox)
    scene.assert_all_read("The host began the same shuffle twice, which lets it pick the cards.")


def test_a_share_is_revealed_under_one_plan_even_if_the_chain_is_lost():
    scene = Scene().to_stage(GameStage.PLAYING)
    scene.people[1].store.commit([DropEntries(scene.game().id, 0)])
    ben = scene.restart(scene.people[1])
    scene.tell(ben, second_plan(scene))
    assert not reveals_in(ben.outbox)
    assert [finding.fault for finding in ben.audit.findings] == [HostFault.SECOND_PLAN]


def test_the_plan_is_on_disk_before_the_share_leaves():
    scene = Scene().to_stage(GameStage.REVEALING)
    outbox, planned = scene.people[1].outbox, scene.game().attempt.planned
    assert reveals_in(outbox) and outbox.durable
    assert any(planned in write.data for write in outbox.writes if isinstance(write, SaveNote))


def test_a_second_plan_in_the_record():
    scene = Scene().to_stage(GameStage.REVEALING)
    entries = scene.forge(DealPlanned(PLANS.encode(scene.game().attempt.plan)))
    assert scene.verify(entries)["error"] == "second_plan"


def test_a_real_restart_sends_the_same_plan_and_is_no_alarm():
    scene = Scene().to_stage(GameStage.REVEALING)
    for session in scene.people:
        session.outbox.sends.clear()
    scene.start_host()
    scene.play_out()
    scene.assert_no_alarm()
    assert scene.verify()["voids"] == 0


def test_a_spare_secret_shows_a_player_other_cards_than_the_audit():
    """Ben is shown the wrong eight of his cards, and so judges Grand Tichu ill."""
    scene = Scene().to_stage(GameStage.REVEALING)
    writer, ben = scene.table.writer, scene.people[1]
    write = writer.write

    def with_a_spare(fact, secrets=()):
        if not isinstance(fact, Dealt):
            return write(fact, secrets)
        true, drawn = secrets[ben.seat], scene.table.referee.deal[ben.seat]
        cards = drawn.first ^ each(drawn.first)[-1] | each(drawn.rest)[0]
        false = replace(true, events=(replace(true.events[0], cards=cards),))
        return write(fact, [false, *secrets])

    writer.write = with_a_spare
    scene.play_out()
    scene.assert_all_read("The host showed other cards afterwards than it had given out.")
    assert scene.verify()["error"] == "false_secret"


def test_a_private_part_that_is_not_in_the_chain():
    scene = Scene().to_stage(GameStage.REVEALING)
    ben = scene.people[1]
    for data in ben.outbox.take().sends:
        scene.host.receive(ben.key, data, scene.now)
    scene.offline.add(ben.key)
    scene.to_stage(GameStage.PLAYING)
    *before, dealt = scene.game().entries
    other = Scene(seed=1).to_stage(GameStage.PLAYING).game().entries[-1].parts[ben.seat]
    scene.tell(ben, [*before, replace(dealt, parts=(replace(other, to=ben.key),))])
    assert "The host showed other cards afterwards" in scene.screen(ben)


def test_an_opening_with_other_secrets_than_were_hashed():
    scene = Scene()

    def resalted(fact):
        salt = fact.secrets[0].index(b"salt") + 6
        first = fact.secrets[0][:salt] + bytes(16) + fact.secrets[0][salt + 16 :]
        return replace(fact, secrets=(first, *fact.secrets[1:]))

    scene.alter(DealOpened, resalted)
    scene.play_out()
    scene.assert_all_read("The host showed other cards afterwards than it had given out.")
    assert scene.verify()["error"] == "false_secret"


def unopened(monkeypatch):
    monkeypatch.setattr(dealer.Dealer, "_open", lambda *_: False)
    scene = Scene()
    return scene.play(lambda: scene.game().stage is GameStage.UNOPENED)


def test_an_opening_that_never_comes(monkeypatch):
    scene = unopened(monkeypatch)
    scene.wait(5)
    scene.assert_no_alarm()
    scene.wait(8)
    scene.assert_all_read("The host has not opened the deal, so it cannot be checked.")


def test_a_game_that_ends_without_its_opening(monkeypatch):
    scene = unopened(monkeypatch)
    assert scene.verify(scene.forge(GameEnded(scene.game().totals)))["error"] == "opening_withheld"


def test_a_scored_round_is_voided_to_avoid_its_opening(monkeypatch):
    scene = unopened(monkeypatch)
    scene.end()
    scene.assert_all_read("The host has not opened the deal, so it cannot be checked.")
    assert scene.verify()["error"] == "opening_withheld"


def test_an_opening_that_keeps_some_secrets_back():
    scene = Scene()
    scene.alter(DealOpened, lambda fact: replace(fact, secrets=fact.secrets[:-1]))
    scene.play_out()
    scene.assert_all_read("The host has not opened the deal, so it cannot be checked.")
    assert scene.verify()["error"] == "opening_withheld"
