"""These tests cover the draw, the calls and the push.

A label such as "R1" groups the cases of one rule.
"""

from random import Random

import pytest

from tests.engine.table import outcome, snapshot
from tichu.engine.actions import CallTichu, DecideGrand, Pass, Play, Push, WithdrawPush
from tichu.engine.board import Call, Phase
from tichu.engine.cards import ALL_CARDS, DECK, DOG, DRAGON, MAHJONG, each, named, union
from tichu.engine.deal import cutter, draw, random_deal
from tichu.engine.refusals import Refused, Why
from tichu.engine.round import Round
from tichu.engine.rules import TICHU, TIENTSIN, VARIANTS

GRAND, NO_GRAND, CALL, WITHDRAW = DecideGrand(True), DecideGrand(False), CallTichu(), WithdrawPush()
PUSH = Push((DOG, named("2b"), named("3b")))  # seat 0's first three cards from an unshuffled deck


def unshuffled(rules=TICHU):
    return Round.dealt(rules, draw(rules, DECK))


def push_lowest(round_, seat):
    cards = each(round_.views[seat].hand)[: len(round_.board.rules.push_offsets)]
    round_.apply(seat, Push(tuple(cards)))
    return cards


def decided(rules=TICHU):
    round_ = unshuffled(rules)
    for seat in range(rules.seats):
        round_.apply(seat, NO_GRAND)
    return round_


@pytest.mark.parametrize(("case", "rules", "partners", "opponents"), [
    ("R1", TICHU, [3], [2, 0]),
    ("V1", TIENTSIN, [3, 5], [2, 4, 0]),
])  # fmt: skip
def test_teams_sit_alternately(case, rules, partners, opponents):
    assert (rules.partners_of(1), rules.opponents_of(1)) == (partners, opponents)
    assert {rules.team_of(seat) for seat in partners} == {1}
    assert {rules.team_of(seat) for seat in opponents} == {0}
    assert VARIANTS[rules.name] is rules


@pytest.mark.parametrize(("case", "rules", "shuffler", "first", "in_all"), [
    ("R1", TICHU, 0, 8, [14, 14, 14, 14]),
    ("V2", TIENTSIN, 0, 6, [10, 9, 9, 9, 9, 10]),
    ("V2", TIENTSIN, 3, 6, [9, 9, 10, 10, 9, 9]),
])  # fmt: skip
def test_the_whole_deck_is_drawn(case, rules, shuffler, first, in_all):
    deal = draw(rules, DECK, shuffler)
    assert {drawn.first.bit_count() for drawn in deal} == {first}
    assert [(drawn.first | drawn.rest).bit_count() for drawn in deal] == in_all
    assert union(drawn.first | drawn.rest for drawn in deal) == ALL_CARDS


@pytest.mark.parametrize(("shuffler", "cut", "drawers"), [
    (0, 0, [0, 3, 2, 1, 0]),
    (2, 0, [2, 1, 0, 3, 2]),
    (0, 5, [0, 3, 2, 1, 0]),
])  # fmt: skip
def test_r2_the_shuffler_draws_first_and_then_against_the_order_of_play(shuffler, cut, drawers):
    deal = draw(TICHU, DECK, shuffler, cut)
    assert all(deal[seat].first & card for seat, card in zip(drawers, DECK[cut:], strict=False))
    assert deal[TICHU.right_of(shuffler)].rest & DECK[cut - 1]


def test_r2_the_player_on_the_shufflers_left_cuts():
    assert [cutter(TICHU, shuffler) for shuffler in range(4)] == [3, 0, 1, 2]


def test_a_practice_deal_depends_on_its_seed_alone():
    assert random_deal(TICHU, Random(1)) == random_deal(TICHU, Random(1))
    assert random_deal(TICHU, Random(1)) != random_deal(TICHU, Random(2))


@pytest.mark.parametrize(("rules", "before", "after"), [(TICHU, 8, 14), (TIENTSIN, 6, 10)])
@pytest.mark.parametrize("decision", [GRAND, NO_GRAND])
def test_r3_the_rest_comes_with_the_decision_and_waits_for_nobody(rules, before, after, decision):
    round_ = unshuffled(rules)
    round_.apply(0, decision)
    sizes = [after] + [before] * (rules.seats - 1)
    assert [hand.bit_count() for hand in round_.hands] == round_.board.counts == sizes
    assert round_.board.calls[0] == (Call.GRAND if decision.call else Call.NONE)


@pytest.mark.parametrize(("case", "actions", "refused"), [
    ("R3", [PUSH], Why.GRAND_UNDECIDED),
    ("R4", [NO_GRAND, PUSH], None),
    ("R4", [NO_GRAND, PUSH, PUSH], Why.ALREADY_PUSHED),
    ("R4", [NO_GRAND, PUSH, WITHDRAW, PUSH], None),
    ("R4", [NO_GRAND, WITHDRAW], Why.NOTHING_PUSHED),
    ("R4", [NO_GRAND, Push(PUSH.cards[:2])], Why.BAD_PUSH),
    ("R4", [NO_GRAND, Push((*PUSH.cards, named("4b")))], Why.BAD_PUSH),
    ("R4", [NO_GRAND, Push((*PUSH.cards, DOG))], Why.BAD_PUSH),
    ("R4", [NO_GRAND, Push((DOG, DOG, named("2b")))], Why.BAD_PUSH),
    ("R4", [NO_GRAND, Push((DOG, named("2b"), named("3b 4b")))], Why.BAD_PUSH),
    ("R4", [NO_GRAND, Push((DOG, named("2b"), DRAGON))], Why.CARDS_NOT_HELD),
    ("R4", [NO_GRAND, Play(DOG)], Why.WRONG_PHASE),
    ("R4", [NO_GRAND, Pass()], Why.WRONG_PHASE),
    ("T1", [NO_GRAND, GRAND], Why.GRAND_TOO_LATE),
    ("T2", [CALL], None),
    ("T2", [CALL, NO_GRAND], None),
    ("T2", [NO_GRAND, CALL], None),
    ("T2", [NO_GRAND, PUSH, CALL], None),
    ("T3", [GRAND, CALL], Why.ALREADY_CALLED),
    ("T3", [CALL, GRAND], Why.ALREADY_CALLED),
    ("T3", [CALL, CALL], Why.ALREADY_CALLED),
    ("T3", [GRAND, NO_GRAND], Why.GRAND_TOO_LATE),
])  # fmt: skip
def test_one_seat_before_play(case, actions, refused):
    round_ = unshuffled()
    for action in actions[:-1]:
        round_.apply(0, action)
    before = snapshot(round_)
    try:
        round_.apply(0, actions[-1])
    except Refused as error:
        assert (error.refusal.why, snapshot(round_)) == (refused, before)
    else:
        assert refused is None


@pytest.mark.parametrize(("case", "moves", "then"), [
    ("T2", "C: tichu", "A leads"),
    ("T2", "A: 2; B: pass; B: tichu", "C is on turn"),
    ("T2", "A: 2; all pass; B: tichu", "A is about to take"),
    ("T2", "A: Dragon; all pass; A: take; B: tichu", "A must give"),
    ("T2", "A: 2; A: tichu", Why.TICHU_TOO_LATE),
    ("T2", "A: Dog; A: tichu", Why.TICHU_TOO_LATE),
    ("T4", "A: tichu; C: tichu; B: tichu", "A leads"),
])  # fmt: skip
def test_tichu_during_play(case, moves, then):
    assert outcome("2 Dog Dragon / 3 / 4 / 5", moves) == then


def test_t3_declining_grand_tichu_leaves_a_tichu_standing():
    round_ = unshuffled()
    round_.apply(0, CALL)
    round_.apply(0, NO_GRAND)
    assert round_.board.calls == [Call.TICHU, Call.NONE, Call.NONE, Call.NONE]


def test_r4_nobody_picks_up_until_all_have_pushed():
    round_ = decided()
    hands = round_.hands
    for seat in (0, 1, 2):
        push_lowest(round_, seat)
    round_.apply(1, WITHDRAW)
    push_lowest(round_, 3)
    assert (round_.hands, round_.board.awaited(), round_.views[1].gave) == (hands, [1], ())
    push_lowest(round_, 1)
    assert round_.board.phase is Phase.PLAY
    for too_late in (WITHDRAW, PUSH, GRAND):
        with pytest.raises(Refused, match="wrong_phase"):
            round_.apply(1, too_late)


@pytest.mark.parametrize(("case", "rules", "receivers", "givers"), [
    ("R4", TICHU, [2, 3, 0], [0, 3, 2]),
    ("V3", TIENTSIN, [3, 5], [5, 3]),
])  # fmt: skip
def test_each_card_reaches_its_receiver_who_knows_its_giver(case, rules, receivers, givers):
    round_ = decided(rules)
    dealt = round_.hands
    pushed = [push_lowest(round_, seat) for seat in range(rules.seats)]
    got = tuple(pushed[giver][slot] for slot, giver in enumerate(givers))
    assert (rules.receivers(1), rules.givers(1)) == (receivers, givers)
    assert (round_.views[1].gave, round_.views[1].got) == (tuple(pushed[1]), got)
    assert round_.hands[1] == dealt[1] - sum(pushed[1]) + sum(got)


@pytest.mark.parametrize(("slot", "leader"), [(0, 0), (1, 1), (2, 2), (3, 3)])
def test_r5_whoever_has_the_mahjong_after_the_push_leads_with_anything(slot, leader):
    round_ = decided()
    for seat in range(3):
        push_lowest(round_, seat)
    cards = each(round_.hands[3] ^ MAHJONG)
    cards.insert(slot, MAHJONG)
    round_.apply(3, Push(tuple(cards[:3])))
    assert round_.board.awaited() == [leader]
    round_.apply(leader, Play(each(round_.hands[leader])[-1]))
    assert round_.board.awaited() == [TICHU.right_of(leader)]


def test_a_round_knows_the_score_before_it():
    assert Round.dealt(TICHU, draw(TICHU, DECK), (30, 70)).board.totals == (30, 70)
    assert unshuffled().board.totals == Round.from_hands(DECK[:4]).board.totals == (0, 0)
