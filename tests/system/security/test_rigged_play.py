"""A host that changes, invents or lets through moves, or tells different stories."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from tests.system.security.cheating import Scene, first_scene_with
from tichu.engine.actions import CallTichu, DecideGrand, Pass, Play, Push
from tichu.engine.board import Phase
from tichu.engine.cards import SUITED, each, rank_of
from tichu.engine.combos import Kind
from tichu.engine.defaults import timeout_action
from tichu.engine.events import (
    CardsDrawn,
    CardsPlayed,
    GrandDecided,
    Passed,
    PickedUp,
    RoundEnded,
    TichuCalled,
)
from tichu.engine.legality import bound_by_wish
from tichu.engine.refusals import Refusal, Why
from tichu.host.game.referee import PendingMove, Signed
from tichu.protocol.game.chain import BODIES, EMPTY_HEAD, Entry, next_head, seal_text
from tichu.protocol.game.facts import (
    By,
    Dealt,
    DealVoided,
    GameEnded,
    Handover,
    Moved,
    SeatsChanged,
)
from tichu.protocol.game.fair_deal import reveal
from tichu.protocol.game.state import GameStage, events_of
from tichu.protocol.wire.messages import TO_GUEST, Declined, Entries, Pulse

INVENTED = "The host made a move that Ben did not make."


def let_through(scene, session, action, event):
    proof = scene.sign(session, action)
    scene.write(Moved(session.seat, By.PERSON, (event,), counter_of(proof), proof))


def counter_of(proof):
    return Signed.read(b"", proof).intent.counter


def make(scene, session, action, by, proof=None):
    """With none of the referee's checks."""
    with scene.host.games.at(1) as (table, _):
        signed = proof and Signed.read(session.key, proof)
        table.referee.make(PendingMove(session.seat, action, by, signed))
    scene.settle()


def test_a_changed_pushed_card():
    scene = Scene().to_stage(GameStage.PLAYING)
    ben = scene.people[1]
    make(scene, ben, DecideGrand(False), By.PERSON, scene.sign(ben, DecideGrand(False)))
    hand = each(ben.view.hand)
    signed = scene.sign(ben, Push(tuple(hand[:3])))
    make(scene, ben, Push((hand[-1], *hand[1:3])), By.PERSON, signed)
    scene.play_out()
    scene.assert_all_read("The host changed a card that Ben pushed or picked up.")
    assert scene.verify()["error"] == "changed_push"


def test_a_card_that_comes_from_the_wrong_giver():
    scene = Scene().to_stage(GameStage.PLAYING)
    writer, seat = scene.table.writer, scene.people[1].seat
    split = writer.split

    def mixed_up(event):
        his = isinstance(event, PickedUp) and event.seat == seat
        return replace(event, cards=event.cards[::-1]) if his else event

    writer.split = lambda events: split([*map(mixed_up, events)])
    scene.play_out()
    scene.assert_all_read("The host changed a card that Ben pushed or picked up.")
    assert scene.verify()["error"] == "changed_push"


def test_an_illegal_move_is_let_through():
    def too_low(scene):
        board = scene.board
        if board.phase is not Phase.PLAY or not board.top or board.top.kind is not Kind.SINGLE:
            return []
        hand = each(scene.game().round.hands[board.turn] & SUITED)
        return [card for card in hand if rank_of(card) < min(rank_of(board.top.cards), 8)]

    scene = first_scene_with(lambda s: too_low(s) and s.board.top.cards & SUITED)
    friend, card = scene.at(scene.board.turn), too_low(scene)[0]
    let_through(scene, friend, Play(card), CardsPlayed(friend.seat, card))
    scene.play_out()
    scene.assert_all_read(f"The host let through an illegal move by {friend.name}.")
    assert scene.verify()["error"] == "illegal_move"


def test_a_card_is_played_twice():
    scene = first_scene_with(lambda s: s.board.played & SUITED and s.board.phase is Phase.PLAY)
    seat, ben = scene.board.turn, scene.people[1]
    again = CardsPlayed(seat, each(scene.board.played & SUITED)[0])
    entries = scene.forge(Moved(seat, By.BOT, (again,)), DealVoided())
    scene.tell(ben, entries)
    assert "The host let through an illegal move" in scene.screen(ben)
    assert scene.verify(entries)["findings"][-1]["error"] == "illegal_move"


def test_a_dodged_wish():
    scene = first_scene_with(
        lambda s: s.board.top and any(map(bound_by_wish, s.game().round.views))
    )
    friend = scene.at(scene.board.turn)
    let_through(scene, friend, Pass(), Passed(friend.seat))
    scene.play_out()
    scene.assert_all_read(f"The host let {friend.name} dodge the wish.")
    assert scene.verify()["error"] == "dodged_wish"


def test_a_wrong_score_for_a_round():
    def padded(event):
        ended = isinstance(event, RoundEnded)
        return RoundEnded((event.score[0] + 5, event.score[1] - 5)) if ended else event

    scene = Scene()
    scene.alter(Moved, lambda fact: replace(fact, events=tuple(map(padded, fact.events))))
    scene.play_out()
    scene.assert_all_read("Round 1: The host gave a wrong score.")
    assert scene.verify()["error"] == "wrong_score"


def test_a_wrong_total():
    scene = Scene()
    scene.alter(GameEnded, lambda fact: replace(fact, totals=(fact.totals[0] + 5, fact.totals[1])))
    scene.play_out()
    scene.assert_all_read("The host gave a wrong score.")
    assert scene.verify()["error"] == "wrong_score"


def test_the_game_goes_on_though_it_is_decided():
    scene = Scene()
    scene.play_out()
    game = scene.game()
    call = replace(game.attempt.call, round=2, shuffler=game.shuffler)
    entries = scene.forge(call, DealVoided(), GameEnded(game.totals), after=game.length - 1)
    assert scene.verify(entries)["error"] == "wrong_score"


def test_a_move_with_a_false_signature():
    scene = Scene().to_first_lead()
    ben = scene.people[1]
    forged = scene.sign(ben, CallTichu(), signer=scene.setup.identity)
    scene.write(Moved(ben.seat, By.PERSON, (TichuCalled(ben.seat),), counter_of(forged), forged))
    assert INVENTED in scene.screen(ben)  # at once; the others find it when the round is opened
    scene.play_out()
    scene.assert_all_read(INVENTED)
    assert scene.verify()["error"] == "invented_move"


def test_another_move_than_the_one_signed():
    scene = Scene().to_stage(GameStage.PLAYING)
    ben = scene.people[1]
    make(scene, ben, DecideGrand(True), By.PERSON, scene.sign(ben, DecideGrand(False)))
    scene.play_out()
    scene.assert_all_read(INVENTED)
    assert scene.verify()["error"] == "invented_move"


def test_a_signed_move_is_kept_back_for_a_worse_moment():
    scene = Scene().to_stage(GameStage.PLAYING)
    ana, ben = scene.people[:2]
    kept = scene.sign(ben, DecideGrand(True))
    ana.act(DecideGrand(True))
    scene.settle()
    make(scene, ben, DecideGrand(True), By.PERSON, kept)
    scene.play_out()
    scene.assert_all_read(INVENTED)
    assert scene.verify()["error"] == "invented_move"


def test_a_signed_move_is_used_twice():
    scene = Scene().to_stage(GameStage.PLAYING)
    ben = scene.people[1]
    proof = scene.sign(ben, CallTichu())
    again = Moved(ben.seat, By.PERSON, (TichuCalled(ben.seat),), counter_of(proof), proof)
    for _ in range(2):
        scene.write(again)
    scene.assert_all_read(INVENTED)


@pytest.mark.parametrize("by", [By.BOT, By.TIMER])
def test_a_move_is_put_down_to_a_bot_or_a_timer_that_is_not_there(by):
    scene = Scene().to_stage(GameStage.PLAYING)
    make(scene, scene.people[1], DecideGrand(False), by)
    scene.assert_all_read(INVENTED)
    scene.play_out()
    assert scene.verify()["error"] == "invented_move"


def test_the_timer_does_more_than_the_least():
    scene = Scene(turn_seconds=5).to_stage(GameStage.PLAYING)
    make(scene, scene.people[1], DecideGrand(True), By.TIMER)
    scene.play_out()
    scene.assert_all_read(INVENTED)
    assert scene.verify()["error"] == "invented_move"


def test_the_timer_moves_long_before_its_time():
    scene = Scene(turn_seconds=30).to_stage(GameStage.PLAYING)
    ben = scene.people[1]
    scene.wait(3)
    make(scene, ben, timeout_action(ben.view), By.TIMER)
    assert INVENTED in scene.screen(ben)


def test_an_honest_timer_is_marked_and_no_alarm():
    scene = Scene(turn_seconds=10).to_stage(GameStage.PLAYING)
    scene.run(lambda: scene.board.played, step=0.5)
    scene.play_out()
    scene.assert_no_alarm()
    assert scene.verify()["timer_moves"] == 9  # each seat's Grand Tichu and push, and the lead


class TwoFaced(Scene):
    """Ben alone hears that the bot has called Grand Tichu, under seals that all hold."""

    def story_for_ben(self):
        entries, head = [], EMPTY_HEAD
        for entry in self.game().entries:
            body = BODIES.decode(entry.body)
            fact, packed = body.fact, entry.body
            if (
                isinstance(fact, Moved)
                and fact.by is By.BOT
                and type(fact.events[0]) is GrandDecided
            ):
                events = (GrandDecided(fact.seat, not fact.events[0].called), *fact.events[1:])
                packed = BODIES.encode(replace(body, fact=replace(fact, events=events)))
            head = next_head(head, packed)
            seal = entry.seal and self.setup.identity.sign(seal_text(head))
            entries.append(Entry(packed, seal, entry.parts))
        return entries

    def lie_to(self, ben):
        deliver = self.to_guest

        def to_guest(key, data):
            message = TO_GUEST.decode(data)
            if key != ben.key or not isinstance(message, Entries | Pulse):
                deliver(key, data)
            elif isinstance(message, Pulse):
                deliver(key, TO_GUEST.encode(replace(message, head=None)))
            else:
                self.tell(ben, self.story_for_ben())

        self.to_guest = to_guest
        self.game().had_head = lambda *_: True


def test_different_events_are_told_to_different_players():
    scene = TwoFaced(people=3)
    ana, ben, _ = scene.people
    scene.lie_to(ben)
    scene.play_out()
    scene.assert_all_read("The host told Ben a different game than this one.", but=[ben])
    # In his story Ana answered a call that she had not yet heard.
    assert "The host made a move that Ana did not make." in scene.screen(ben)
    assert ana.game.results[0].check_words != ben.game.results[0].check_words
    assert scene.verify(ana.game.entries)["error"] == "different_stories"
    assert scene.verify(ben.game.entries)["error"] == "invented_move"


def test_a_share_was_revealed_in_another_story():
    scene = Scene().to_stage(GameStage.REVEALING)
    ben, planned = scene.people[1], scene.game().attempt.planned

    def elsewhere(old):
        return reveal(ben.identity, old.share, planned, bytes(32)) if old.key == ben.key else old

    scene.alter(Dealt, lambda fact: replace(fact, reveals=tuple(map(elsewhere, fact.reveals))))
    scene.settle()
    scene.assert_all_read("The host told Ben a different game than this one.")
    scene.end()
    assert scene.verify()["error"] == "different_stories"


def test_an_entry_is_taken_back():
    scene = Scene().to_first_lead()
    ben = scene.people[1]
    scene.tell(ben, scene.forge(DealVoided(), after=scene.game().length - 1))
    assert "The host changed what had already happened." in scene.screen(ben)


def test_a_pulse_names_another_head():
    scene = Scene().to_first_lead()
    ben, game = scene.people[1], scene.game()
    ben.receive(TO_GUEST.encode(Pulse(None, 1, game.id, game.length, bytes(32))), scene.now)
    assert "The host changed what had already happened." in scene.screen(ben)


def test_a_seal_by_another_key():
    scene = Scene().to_stage(GameStage.PLAYING)
    ana, ben = scene.people[:2]
    scene.tell(ben, scene.forge(DealVoided(), signer=ana.identity))
    assert "The host's signature on the game is false." in scene.screen(ben)


def test_a_refusal_that_names_cards_which_do_not_exist():
    scene = Scene().to_stage(GameStage.PLAYING)
    ben = scene.people[1]
    ben.receive(TO_GUEST.encode(Declined(refusal=Refusal(Why.CARDS_NOT_HELD, 1 << 60))), scene.now)
    assert "That cannot be done just now." in scene.screen(ben)


def test_a_newcomer_is_told_of_cards_which_do_not_exist():
    scene = Scene().to_stage(GameStage.PLAYING)
    ben, writer = scene.people[1], scene.table.writer
    secret = writer.secret(ben.seat, [CardsDrawn(ben.seat, 1, 1 << 60)])
    with patch("tichu.protocol.game.state.well_formed"):  # the host's own fold looks away
        writer.write(SeatsChanged(scene.game().players, Handover.CLAIM), [secret])
    scene.tell(ben, scene.game().entries)
    assert "The host sent something that cannot happen in a game." in scene.screen(ben)


def test_a_newcomer_is_told_of_another_hand():
    scene = Scene(people=3).to_stage(GameStage.PLAYING)
    secret = scene.table.writer.secret(3, events_of(scene.game().round, 3)[:-1])
    with patch.object(scene.game(), "_reseat"):
        scene.write(SeatsChanged(scene.game().players, Handover.CLAIM), [secret])
    scene.play_out()
    assert scene.verify()["error"] == "false_secret"


def test_a_restart_does_not_clear_what_only_the_player_saw():
    scene = Scene(turn_seconds=30).to_stage(GameStage.PLAYING)
    ben = scene.people[1]
    make(scene, ben, timeout_action(ben.view), By.TIMER)
    assert scene.restart(ben).audit.findings == ben.audit.findings != []
