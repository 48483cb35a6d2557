"""These tests check what a person expects of a bot partner, at every level."""

import pytest

from tests.engine.bots.positions import after_push, choice, choices, dealt, first_play, position
from tichu.engine.actions import GiveDragon
from tichu.engine.bots import LEVELS
from tichu.engine.cards import MAHJONG, OF_RANK

pytestmark = pytest.mark.parametrize("level", LEVELS)


def test_leaves_a_trick_to_the_partner(level):
    round_ = position(
        me="3 5 8 9 J A",
        right="2 4 6 7 10 Q",
        partner="4 6 9 10 Q K",
        left="2 3 5 7 8 J",
        lead="partner",
        then=["partner: K", "left: pass"],
    )
    assert choices(level, round_) == {"pass"}


def test_does_not_overtake_a_partner_who_called(level):
    round_ = position(
        me="3 5 8 9 K A",
        right="2 4 6 7 10 Q",
        partner="4 Q A Dragon",
        left="2 3 5 7 8 J",
        called=["partner"],
        lead="partner",
        then=["partner: Q", "left: pass"],
    )
    assert choices(level, round_) == {"pass"}


def test_does_not_go_out_ahead_of_a_partner_who_called(level):
    round_ = position(
        me="A",
        right="2 4 6 7 10 Q",
        partner="4 K Dragon",
        left="2 3 5 7 8 J",
        called=["partner"],
        lead="left",
        then=["left: 7"],
    )
    assert choices(level, round_) == {"pass"}


def test_splits_its_last_pair_to_stay_behind_the_caller(level):
    round_ = position(
        me="6 6", right="2 4 7 10 Q", partner="4 A Dragon", left="2 3 5 8 J", called=["partner"]
    )
    assert choices(level, round_) == {"6"}


def test_goes_out_once_nobody_has_a_call_to_lose(level):
    round_ = position(me="6 6", right="2 4 7 10 Q", partner="4 A Dragon", left="2 3 5 8 J")
    assert choices(level, round_) == {"6 6"}


def test_plays_the_dog_to_a_partner_who_called(level):
    round_ = position(
        me="Dog 3 4 4 7 9 J K",
        right="2 4 6 7 10 Q Q",
        partner="5 5 A Dragon",
        left="2 3 5 7 8 J K",
        called=["partner"],
    )
    assert choices(level, round_) == {"Dog"}


def test_leads_a_low_single_to_a_caller_with_one_card(level):
    round_ = position(
        me="3 6 6 9 9 K",
        right="2 4 6 7 10 Q",
        partner="A",
        left="2 3 5 7 8 J",
        called=["partner"],
    )
    assert choices(level, round_) == {"3"}


def test_leads_no_single_to_an_opponent_who_called_and_has_one_card(level):
    round_ = position(
        me="3 6 6 9 9 Q",
        right="K",
        partner="2 4 6 7 10 A",
        left="2 3 5 7 8 J",
        called=["right"],
    )
    assert choices(level, round_) <= {"6 6", "9 9"}


def test_spends_its_best_card_to_keep_a_caller_from_the_lead(level):
    round_ = position(
        me="3 5 5 8 8 Dragon",
        right="4 4 A",
        partner="2 4 6 7 10 Q",
        left="2 3 5 7 9 J",
        called=["right"],
        lead="right",
        then=["right: A", "partner: pass", "left: pass"],
    )
    assert choices(level, round_) == {"Dragon"}


def test_keeps_its_bomb_off_a_trick_that_does_not_matter(level):
    round_ = position(
        me="2 3 6 7 7 7 7 9 J Q",
        right="2 3 4 5 6 8 9 10 J K",
        partner="2 3 4 5 6 8 9 10 Q A",
        left="2 3 4 5 6 8 9 10 J Q Q A",
        lead="left",
        then=["left: Q Q"],
    )
    assert choices(level, round_) == {"pass"}


def test_bombs_a_caller_who_is_about_to_go_out(level):
    round_ = position(
        me="3 3 7 7 7 7 9 9",
        right="4 Dragon",
        partner="2 4 6 8 10 A",
        left="2 3 5 8 9 J",
        called=["right"],
        lead="right",
        then=["right: Dragon", "partner: pass", "left: pass"],
    )
    assert choices(level, round_) == {"7 7 7 7"}


def test_bombs_out_of_turn_before_a_caller_can_lay_the_last_card(level):
    round_ = position(
        me="3 3 7 7 7 7 9 9",
        right="2 4 5 8 J",
        partner="2 4 6 8 10 Q",
        left="A",
        called=["left"],
        lead="right",
        then=["right: 2", "partner: pass"],
    )
    assert choices(level, round_) == {"7 7 7 7"}


def test_bombs_after_the_last_pass_when_the_partner_could_not_stop_a_caller(level):
    hands = {
        "me": "3 3 7 7 7 7 9 9",
        "right": "2 4 5 8 J",
        "partner": "2 4 6 8 10 Q",
        "left": "5 A",
    }
    steps = ["left: A", "me: pass", "right: pass", "partner: pass"]
    before, after = (
        position(**hands, called=["left"], lead="left", then=steps[:count]) for count in (3, 4)
    )
    assert choices(level, before) == {"wait"}
    assert choices(level, after) == {"7 7 7 7"}


def test_does_not_bomb_its_partner(level):
    round_ = position(
        me="3 7 7 7 7",
        right="2 4 5 8 J",
        partner="2 4 K K",
        left="5 6 9 Q",
        lead="partner",
        then=["partner: K K", "left: pass"],
    )
    assert choices(level, round_) == {"pass"}


def test_gives_the_dragon_to_the_opponent_likelier_to_come_last(level):
    round_ = position(
        me="3 Dragon",
        right="2 4 5 8 9 J Q",
        partner="2 4 K",
        left="5 6",
        then=["me: Dragon", "right: pass", "partner: pass", "left: pass", "me: takes"],
    )
    assert choice(level, round_) == GiveDragon(1)


OPENING = {"hand": "MahJong 3 4 5 7 7 9 9 10 Q K K A A", "push": "4 10 3", "got": "7 Dragon Q"}


def test_opens_with_a_wish_for_a_rank_that_it_does_not_hold(level):
    round_ = after_push(**OPENING)
    play = first_play(level, round_)
    assert play.cards == MAHJONG
    assert not round_.hands[0] & OF_RANK[play.wish]


def test_beside_a_caller_wishes_only_for_the_card_that_it_pushed_to_the_next_player(level):
    play = first_play(level, after_push(**OPENING, grand="partner"))
    assert (play.cards, play.wish) == (MAHJONG, 4)


def test_pushes_its_best_card_to_a_partner_who_called(level):
    round_ = dealt("Dog 2 3 5 6 8 9 9 J Q Q K A Dragon", grand="partner")
    for push in choices(level, round_):
        assert push.split()[1] == "Dragon"
        assert "Dog" not in push


@pytest.mark.parametrize(("caller", "place"), [("right", 0), ("left", 2)])
def test_pushes_the_dog_to_an_opponent_who_called(level, caller, place):
    round_ = dealt("Dog 2 3 5 6 8 9 9 J Q Q K A A", grand=caller)
    assert {push.split()[place] for push in choices(level, round_)} == {"Dog"}


def test_pushes_odd_to_the_left_and_even_to_the_right(level):
    round_ = dealt("2 3 6 6 7 7 9 9 J J Q Q K A")
    assert {tuple(push.split()[::2]) for push in choices(level, round_)} == {("2", "3")}


def test_does_not_push_a_card_of_its_bomb(level):
    round_ = dealt("2 2 2 2 5 6 8 9 J Q Q K A A")
    assert not any("2" in push.split() for push in choices(level, round_))


STRONG = {"hand": "MahJong 2 3 4 5 6 7 9 Q Q K A A Dragon", "push": "6 9 7", "got": "K A 6"}
FAIR = {"hand": "MahJong 2 3 4 5 6 7 9 9 J Q K K A", "push": "6 J 7", "got": "6 A 8"}


def test_calls_tichu_on_a_strong_hand(level):
    assert choices(level, after_push(**STRONG)) == {"tichu"}


def test_does_not_call_against_its_partner(level):
    assert "tichu" not in choices(level, after_push(**STRONG, grand="partner"))


def test_takes_no_risk_when_the_cards_alone_will_win_the_game(level):
    assert "tichu" not in choices(level, after_push(**FAIR, totals=(990, 900)))


def test_gambles_when_the_opponents_are_about_to_win(level):
    hand = "3 5 8 9 Q K A A"
    assert choices(level, dealt(hand)) == {"no grand"}
    assert choices(level, dealt(hand, totals=(700, 980))) == {"grand"}
