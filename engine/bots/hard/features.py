"""What the networks are shown, all as bits. Only `all_hands` looks beyond column 0's knowledge."""

from typing import NamedTuple, TypeAlias

import numpy as np

from tichu.engine.bots.hard import moves
from tichu.engine.bots.hard.stacks import (
    ONE_OF,
    RANK_COUNT,
    Ints,
    at_least,
    has_bomb,
    marked,
    outline,
)
from tichu.engine.bots.hard.tables import NO_RANK, SEATS, Stage, Tables
from tichu.engine.bots.stack import DOG, DRAGON, EVERY_RANK, MAHJONG, PHOENIX, stack_of
from tichu.engine.cards import ACE, ALL_CARDS
from tichu.engine.combos import Kind

Bits: TypeAlias = Ints  # a row of bytes, each 0 or 1, for each table or option

_DECK = stack_of(ALL_CARDS)
_ONE_OF = np.append(ONE_OF, 0)
_WORD = 63
_OTHERS = np.arange(1, SEATS)
_WIDTH = np.select(
    [
        moves.of_kind(Kind.PAIR) | moves.of_kind(Kind.STAIRS),
        moves.of_kind(Kind.TRIPLE) | moves.of_kind(Kind.FULL_HOUSE),
        moves.of_kind(Kind.BOMB),
    ],
    [2, 3, 4],
    1,
)
_ABOVE = EVERY_RANK >> 4 * moves.RANK.astype(np.int64) << 4 * moves.RANK.astype(np.int64)


class Field(NamedTuple):
    values: Ints
    width: int


def one_hot(values: Ints, width: int) -> Field:
    return Field(1 << values & (1 << width) - 1, width)


def gauge(values: Ints, width: int) -> Field:
    """As many bits as the value, so that near values look alike."""
    return Field((1 << np.minimum(np.maximum(values, 0), width)) - 1, width)


def seen(tables: Tables) -> Bits:
    """All that the deciding player knows."""
    gave = tables.kept[:, _OTHERS, _OTHERS - 1]
    playing = tables.stage >= Stage.PLAY
    played = at_least(tables.played, 1)
    return _bits(
        *_hand(tables.hand[:, 0], tables.flush[:, 0]),
        *_open(tables),
        _cards(unseen := _unseen(tables), at_least(unseen, 4)),
        Field(played[:, 1] | played[:, 2] << 1 | played[:, 3] << 2, 56),
        *(one_hot(ranks, RANK_COUNT) for ranks in gave.T),
        gauge(np.where(playing, tables.got[:, 0, 1] + 1, 0), RANK_COUNT),
        *(gauge(count, 14) for count in tables.count.T),
        *(
            gauge((NO_RANK - 1 - ranks) // 2, 7)
            for seat in _OTHERS
            for ranks in tables.ducked[:, seat].T
        ),
    )


def all_hands(tables: Tables) -> Bits:
    """A table with its cards face up, which is only ever a guessed one or one in training."""
    coming = _ONE_OF[tables.got].sum(axis=-1) * (tables.stage < Stage.PLAY)[:, None]
    hands = _bits(
        *_hand((tables.hand + coming).ravel(), tables.flush.ravel()),
        gauge(tables.count.ravel(), 14),
    )
    return np.hstack([hands.reshape(len(tables), -1), _bits(*_open(tables))])


def options(tables: Tables, rows: Ints, move: Ints) -> Bits:
    """Each move at the table in its row, with the hand that it would leave."""
    hand, unseen = tables.hand[rows, 0], _unseen(tables)[rows]
    laid = np.where(tables.stage[rows] == Stage.WISH, moves.PASS, move)
    rank = moves.CARD_RANK[move]
    of_rank = _ONE_OF[rank] & EVERY_RANK
    enough = (unseen + (8 - _WIDTH[move]) * EVERY_RANK) >> 3
    return _bits(
        *_hand(hand - moves.STACK[laid], tables.flush[rows, 0]),
        *_move(move),
        gauge(tables.count[rows, 0] - moves.SIZE[laid], 8),
        gauge(marked(enough & _ABOVE[move]), 6),
        gauge(hand // np.maximum(of_rank, 1) & 7 * (of_rank > 0), 4),
        gauge(unseen // np.maximum(of_rank, 1) & 7 * (of_rank > 0), 4),
        *(Field(tables.kept[rows, seat, seat - 1] == rank, 1) for seat in _OTHERS),
        gauge((rank - moves.CARD_RANK[tables.top[rows]]) // 2, 4),
    )


def _unseen(tables: Tables) -> Ints:
    return _DECK - tables.hand[:, 0] - tables.played.sum(axis=1)


def _open(tables: Tables) -> list[Field]:
    return [
        one_hot(tables.stage, Stage.OVER),
        *(gauge(stake // 100, 2) for stake in tables.call.T),
        one_hot(tables.first, SEATS),
        *_move(tables.top),
        one_hot(np.where(tables.top == moves.PASS, SEATS, tables.top_seat), SEATS),
        gauge(tables.trick // 5 + 3, 13),
        *(gauge(points // 10 + 2, 10) for points in tables.taken.T),
        one_hot(tables.wish, ACE + 1),
    ]


def _move(move: Ints) -> list[Field]:
    return [
        one_hot(moves.KIND[move], len(moves.KINDS)),
        gauge(moves.RANK[move].astype(np.int64), 15),
        gauge(moves.SIZE[move] - 3, 5),
        Field(moves.STACK[move] & PHOENIX != 0, 1),
    ]


def _hand(stacks: Ints, flushes: Ints) -> list[Field]:
    plays, loose = outline(stacks)
    aces = stacks // ONE_OF[ACE] & 7
    return [
        _cards(stacks, loose),
        gauge(plays + (stacks & DOG != 0), 9),
        gauge(marked(loose & ONE_OF[12] - 1), 5),
        gauge(aces + marked(stacks & (PHOENIX | DRAGON)), 4),
        Field(has_bomb(stacks, flushes), 1),
    ]


def _cards(stacks: Ints, also: Ints) -> Field:
    """Held once, twice, thrice and one more mark for each rank; the special cards share one."""
    ranks = at_least(stacks, 1) | at_least(stacks, 2) << 1 | at_least(stacks, 3) << 2
    return Field(ranks | (also & ~MAHJONG) << 3 | stacks // DOG << 1, 56)


def _bits(*fields: Field) -> Bits:
    words: list[Field] = []
    for values, width in fields:
        if words and words[-1].width + width <= _WORD:
            word, used = words.pop()
            words.append(Field(word | values.astype(np.int64, copy=False) << used, used + width))
        else:
            words.append(Field(values, width))
    return np.hstack(
        [
            np.unpackbits(word.astype("<i8")[:, None].view(np.uint8), 1, used, bitorder="little")
            for word, used in words
        ]
    )
