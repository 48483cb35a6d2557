"""These tests compare listing plays and judging one play with a brute-force reference."""

import os
from itertools import combinations
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.engine import brute_force
from tests.engine.table import plain
from tichu.engine.actions import Play
from tichu.engine.board import Phase
from tichu.engine.bots.random_play import RandomBot
from tichu.engine.bots.selfplay import play_round
from tichu.engine.cards import (
    DOG,
    DRAGON,
    MAHJONG,
    OF_RANK,
    OF_SUIT,
    PHOENIX,
    RANKS,
    each,
    names,
    rank_of,
    union,
)
from tichu.engine.combos import Kind, read, readings
from tichu.engine.deal import random_deal
from tichu.engine.legality import legal_plays, may_pass, refusal
from tichu.engine.plays import has_bomb, plays
from tichu.engine.round import Round
from tichu.engine.rules import TIENTSIN
from tichu.engine.view import View, position

seeded = settings(
    max_examples=int(os.environ.get("TICHU_EXAMPLES", "25")),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def window(ranks):
    """All the cards of some neighbouring ranks."""
    return st.integers(2, 15 - ranks).map(lambda low: union(OF_RANK[low : low + ranks]))


# Random hands hold few long plays and fewer bombs, so most are drawn from a part of the deck.
POOLS = {
    "any cards": window(13),
    "sets and fours": window(3),
    "stairs": window(5),
    "straights": window(7).map(lambda ranks: ranks & (OF_SUIT[1] | OF_SUIT[3])),
    "straight bombs": st.builds(
        lambda ranks, suit, four: ranks & suit | four,
        window(7),
        st.sampled_from(OF_SUIT),
        window(1),
    ),
}
chance = st.integers().map(Random)


@st.composite
def hands(draw, pool):
    suited = draw(chance).sample(each(draw(POOLS[pool])), draw(st.sampled_from([9, 8, 6, 3])))
    return union(suited) | union(draw(st.sets(st.sampled_from([PHOENIX, MAHJONG, DRAGON, DOG]))))


def tops_for(hand, others, rng):
    """Plays that are near misses for this hand: of its own shapes, and of others'."""
    by_kind = {}
    for play in plays(hand) + plays(others):
        by_kind.setdefault(play.kind, []).append(play)
    by_kind.pop(Kind.DOG, None)
    tops = [rng.choice(found) for found in by_kind.values()]
    return [top for top in tops if not top.cards & hand & PHOENIX or top.size > 1]


def shapes(found):
    """Plays with their suits left out."""
    return sorted(
        (kind, size, rank, sorted(brute_force.RANK_OF.get(card, 0) for card in laid), phoenix or 0)
        for kind, size, rank, laid, phoenix in found
        if kind != "bomb"
    )


def assert_agrees(view):
    board = view.board
    hand, top = names(view.hand).split(), board.top and plain(board.top)
    if board.phase is Phase.PLAY and board.turn == view.seat:
        right, can_pass = brute_force.on_turn(hand, top, board.wish)
    else:
        right, can_pass = brute_force.out_of_turn(hand, top), False
    every = [plain(play) for play in legal_plays(view, every_suit=True)]
    assert (set(every), len(every), may_pass(view)) == (right, len(right), can_pass)
    one_each = [plain(play) for play in legal_plays(view)]
    assert set(one_each) <= right
    assert shapes(one_each) == list({repr(shape): shape for shape in shapes(right)}.values())
    assert {play for play in right if play[0] == "bomb"} <= set(one_each)
    return right


@pytest.mark.parametrize("pool", POOLS)
@seeded
@given(data=st.data(), others=st.sampled_from(list(POOLS)).flatmap(hands), rng=chance)
def test_listing_and_judging_agree_with_the_brute_force(pool, data, others, rng):
    hand = data.draw(hands(pool))
    leads = plays(hand, every_suit=True)
    held = [rank_of(card) for card in each(hand) if rank_of(card) in RANKS]
    for top in [None, *tops_for(hand, others, rng)]:
        view = position(hand, top, rng.choice([None, rng.choice(RANKS), *held[::3]]))
        if rng.random() < 0.1:
            view = View(view.board, 1, hand)
        right = assert_agrees(view)
        for play in leads:
            allowed = refusal(view, Play.of(play)) is None
            assert allowed == (plain(read(play.cards, play.phoenix_as, top)) in right)


@pytest.mark.parametrize("pool", POOLS)
@settings(seeded, max_examples=seeded.max_examples // 2)
@given(data=st.data())
def test_every_subset_is_read_as_the_brute_force_reads_it(pool, data):
    hand = data.draw(hands(pool))
    for size in range(1, hand.bit_count() + 1):
        for subset in map(sum, combinations(each(hand), size)):
            right = brute_force.readings(names(subset).split())
            assert list(map(plain, readings(subset))) == sorted(right, key=lambda play: -play[2])
    assert has_bomb(hand) == any(play.kind is Kind.BOMB for play in plays(hand))


@pytest.mark.parametrize("low", [1, 2, 3, 10, 11])
@pytest.mark.parametrize("phoenix", [0, PHOENIX])
def test_runs_that_just_miss_at_either_end_of_the_ranks(low, phoenix):
    ranks = range(low, min(low + 5, 15))
    singles = [each(OF_RANK[rank])[rank % 2 - 1] for rank in ranks]
    pairs = [card for rank in ranks[-3:] for card in each(OF_RANK[rank])[:2]]
    for run in (singles, pairs):
        for missing in (0, *run):
            assert_agrees(position(union(run) & ~missing | phoenix))


def test_every_decision_of_six_player_rounds_agrees_with_the_brute_force():
    checked = []

    class Checked(RandomBot):
        def choose(self, view, rng):
            if view.board.phase is Phase.PLAY:
                checked.append(assert_agrees(view))
            return super().choose(view, rng)

    rng = Random(1)
    for _ in range(4):
        play_round(Round.dealt(TIENTSIN, random_deal(TIENTSIN, rng)), [Checked()] * 6, rng)
    assert len(checked) > 400
