"""The hard bot's simulator must agree with the engine, and its guesses with what was seen."""

from dataclasses import fields
from random import Random

import numpy as np
import pytest

from tests.engine.bots.positions import after_push, pick
from tichu.engine.actions import CallTichu, CloseTrick, DecideGrand, GiveDragon, Pass, Play
from tichu.engine.board import Phase
from tichu.engine.bots.neural import features, move_index
from tichu.engine.bots.neural.batch_simulator import TEAM_SIGN, RoundBatch, SimPhase
from tichu.engine.bots.neural.deal_sampling import guessed_hands, own_table
from tichu.engine.bots.neural.networks import trained
from tichu.engine.bots.neural.rank_count_arrays import flush_ranks
from tichu.engine.bots.random_play import RandomBot
from tichu.engine.bots.rank_counts import packed_counts
from tichu.engine.cards import ALL_CARDS, MAHJONG, OF_RANK, RANKS, rank_of
from tichu.engine.combos import Kind, is_flush
from tichu.engine.deal import random_deal
from tichu.engine.legality import legal_plays, may_pass
from tichu.engine.round import Round
from tichu.engine.rules import TICHU
from tichu.engine.scoring import score


def exchanged(rng):
    """The same deal and pushes in the engine and in the simulator."""
    round_ = Round.dealt(TICHU, random_deal(TICHU, rng))
    for seat in range(4):
        round_.apply(seat, DecideGrand(rng.random() < 0.1))
        if not round_.board.calls[seat] and rng.random() < 0.2:
            round_.apply(seat, CallTichu())
    hands = np.array([round_.hands])
    tables = RoundBatch.holding(packed_counts(hands), flush_ranks(hands), SimPhase.PUSH_RIGHT)
    tables.call[0] = round_.board.calls
    for view in round_.views:
        assert (features.seen(tables) == features.seen(own_table(view))).all()
        push = RandomBot().choose(view, rng)
        round_.apply(view.seat, push)
        for card in push.cards:
            tables.push(move_index.SINGLE_OF[[rank_of(card)]])
    return round_, tables


def check_turn(round_, tables):
    view = round_.views[round_.board.turn]
    assert tables.seat[0] == view.seat
    # The simulator has no suits, so it cannot see a play break a flush or a push complete one.
    tables.flush[0, 0] = flush_ranks(np.array(view.hand))
    legal = {move_index.number_of(play) for play in legal_plays(view)}
    offered = set(np.flatnonzero(tables.options()[0]))
    assert (move_index.PASS in offered) == may_pass(view)
    assert legal <= offered
    only_as_a_bomb = {
        move_index.number_of(play._replace(kind=Kind.STRAIGHT))
        for play in legal_plays(view)
        if play.size > 4 and is_flush(play.cards)
    }
    assert offered - legal - {move_index.PASS} <= only_as_a_bomb
    assert (features.seen(tables) == features.seen(own_table(view))).all()


@pytest.mark.parametrize("seed", range(12))
def test_the_simulator_follows_the_engine_move_by_move(seed):
    rng = Random(seed)
    round_, tables = exchanged(rng)
    board = round_.board
    while not round_.over:
        seat = board.turn
        if board.phase is Phase.CLOSING:
            round_.apply(seat, CloseTrick())
        elif board.phase is Phase.GIFT:
            right, left = TICHU.opponents_of(seat)
            round_.apply(seat, GiveDragon(max(left, right, key=board.counts.__getitem__)))
        else:
            check_turn(round_, tables)
            view = round_.views[seat]
            play = rng.choice([*legal_plays(view), *([None] if may_pass(view) else [])])
            wish = rng.choice(RANKS) if play and play.cards & MAHJONG else None
            round_.apply(seat, Play.of(play, wish) if play else Pass())
            tables.play(np.array([move_index.number_of(play)]))
            if tables.phase[0] == SimPhase.WISH:
                tables.play(move_index.SINGLE_OF[[wish]])
    ours, theirs = score(board)
    assert tables.phase[0] == SimPhase.OVER
    assert tables.margin()[0] * TEAM_SIGN[tables.seat[0]] == ours - theirs


def test_a_waiting_table_stays_as_it_is():
    _, tables = exchanged(Random(0))
    before = tables[np.array([0])]
    tables.play(tables.options().argmax(axis=1), waiting=np.array([True]))
    assert all((getattr(tables, f.name) == getattr(before, f.name)).all() for f in fields(tables))


def guesses(round_):
    view = round_.views[0]
    return guessed_hands(trained(), view, own_table(view), 200, np.random.default_rng(0))


def opening(**call):
    return after_push("MahJong 3 4 6 6 8 8 9 J J Q Q K K", push="4 Q 3", got="9 10 J", **call)


def test_guessed_deals_fit_the_counts_and_the_push():
    round_ = opening()
    hands = guesses(round_)
    assert (hands.sum(axis=1) == ALL_CARDS).all()
    assert (np.bitwise_count(hands) == 14).all()
    assert (hands[:, 0] == round_.hands[0]).all()
    assert (hands[:, 1:] & np.array(round_.views[0].gave)).all()


def test_who_let_a_wish_go_by_is_not_dealt_that_rank():
    round_ = opening()
    lacking = next(rank for rank in RANKS if not round_.hands[1] & OF_RANK[rank])
    round_.apply(0, Play(MAHJONG, wish=lacking))
    round_.apply(1, Pass())
    assert (guesses(round_)[:, 1] & OF_RANK[lacking] == 0).mean() > 0.97


def test_a_caller_is_dealt_more_of_the_top_cards():
    tops = pick("A A A A Phoenix Dragon", ALL_CARDS)
    right, partner, left = np.bitwise_count(guesses(opening(grand="left"))[:, 1:] & tops).mean(0)
    assert left > 1.5 * max(right, partner)
