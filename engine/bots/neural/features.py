"""What the networks are shown, all as bits. Only `all_hands` looks beyond column 0's knowledge."""

from typing import NamedTuple, TypeAlias

import numpy as np

from tichu.engine.bots.neural import move_index
from tichu.engine.bots.neural.batch_simulator import NO_RANK, SEATS, RoundBatch, SimPhase
from tichu.engine.bots.neural.rank_count_arrays import (
    ONE_OF,
    RANK_COUNT,
    Ints,
    at_least,
    has_bomb,
    marked,
    outline,
)
from tichu.engine.bots.rank_counts import (
    DOG,
    DOG_RANK,
    DRAGON,
    EVERY_RANK,
    MAHJONG,
    PHOENIX,
    SHIFTS,
    stack_of,
)
from tichu.engine.cards import ACE, ALL_CARDS
from tichu.engine.combos import Kind

Bits: TypeAlias = Ints  # a row of bytes, each 0 or 1, for each table or option

_DECK = stack_of(ALL_CARDS)
_ONE_OF = np.append(ONE_OF, 0)
_SHIFTS = np.array(SHIFTS)
_PLAIN = np.where(ONE_OF & EVERY_RANK, 0b111, 0)
_WORD = 62
_GAUGES = (1 << np.arange(_WORD + 1)) - 1
_OTHERS = np.arange(1, SEATS)
_WIDTH = np.select(
    [
        move_index.of_kind(Kind.PAIR) | move_index.of_kind(Kind.STAIRS),
        move_index.of_kind(Kind.TRIPLE) | move_index.of_kind(Kind.FULL_HOUSE),
        move_index.of_kind(Kind.BOMB),
    ],
    [2, 3, 4],
    1,
)
_ABOVE = EVERY_RANK >> 4 * move_index.RANK.astype(np.int64) << 4 * move_index.RANK.astype(np.int64)


class Field(NamedTuple):
    values: Ints
    width: int


def one_hot(values: Ints, width: int) -> Field:
    return _side_by_side(1 << values & (1 << width) - 1, width)


def gauge(values: Ints, width: int) -> Field:
    """As many bits as the value, so that near values look alike."""
    return _side_by_side(_GAUGES[: width + 1].take(values, mode="clip"), width)


def _side_by_side(values: Ints, width: int) -> Field:
    if values.ndim == 1:
        return Field(values, width)
    whole = width * values.shape[1]
    return Field(values @ (_GAUGES[:whole:width] + 1), whole)


def _joined(*fields: Field) -> list[Field]:
    """The same bits in as few words as will hold them."""
    words = [fields[0]]
    for values, width in fields[1:]:
        word, used = words[-1]
        if used + width <= _WORD:
            words[-1] = Field(word | values.astype(np.int64, copy=False) << used, used + width)
        else:
            words.append(Field(values, width))
    return words


(_MOVES,) = _joined(
    one_hot(move_index.KIND, len(move_index.KINDS)),
    gauge(move_index.RANK.astype(np.int64), 15),
    gauge(move_index.SIZE - 3, 5),
    Field(move_index.STACK & PHOENIX != 0, 1),
)


def seen(tables: RoundBatch) -> Bits:
    """All that the deciding player knows."""
    playing = tables.stage >= SimPhase.PLAY
    return _bits(
        *_hand(tables.hand[:, 0], tables.flush[:, 0]),
        *_open(tables),
        _cards(unseen := _unseen(tables), at_least(unseen, 4)),
        Field(at_least(tables.played[:, 1:], 1) @ (1, 2, 4), 56),
        one_hot(tables.kept[:, _OTHERS, _OTHERS - 1], RANK_COUNT),
        gauge(np.where(playing, tables.got[:, 0, 1] + 1, 0), RANK_COUNT),
        gauge(tables.count, 14),
        gauge((NO_RANK - 1 - tables.ducked[:, 1:].reshape(len(tables), -1)) // 2, 7),
    )


def all_hands(tables: RoundBatch) -> Bits:
    """A table with its cards face up, which is only ever a guessed one or one in training."""
    coming = _ONE_OF[tables.got].sum(axis=-1) * (tables.stage < SimPhase.PLAY)[:, None]
    hands = _bits(
        *_hand((tables.hand + coming).ravel(), tables.flush.ravel()),
        gauge(tables.count.ravel(), 14),
    )
    return np.hstack([hands.reshape(len(tables), -1), _bits(*_open(tables))])


def options(tables: RoundBatch, rows: Ints, move: Ints) -> Bits:
    """Each move at the table in its row, with the hand that it would leave."""
    hand, unseen = tables.hand[rows, 0], _unseen(tables)[rows]
    laid = np.where(tables.stage[rows] == SimPhase.WISH, move_index.PASS, move)
    rank = move_index.CARD_RANK[move]
    shift, plain = _SHIFTS[rank], _PLAIN[rank]
    enough = (unseen + (8 - _WIDTH[move]) * EVERY_RANK) >> 3
    return _bits(
        *_hand(hand - move_index.STACK[laid], tables.flush[rows, 0]),
        _move(move),
        gauge(tables.count[rows, 0] - move_index.SIZE[laid], 8),
        gauge(marked(enough & _ABOVE[move]), 6),
        gauge(hand >> shift & plain, 4),
        gauge(unseen >> shift & plain, 4),
        _side_by_side(tables.kept[:, _OTHERS, _OTHERS - 1][rows] == rank[:, None], 1),
        gauge((rank - move_index.CARD_RANK[tables.top[rows]]) // 2, 4),
    )


def _unseen(tables: RoundBatch) -> Ints:
    return _DECK - tables.hand[:, 0] - tables.played.sum(axis=1)


def _open(tables: RoundBatch) -> list[Field]:
    return [
        one_hot(tables.stage, SimPhase.OVER),
        gauge(tables.call // 100, 2),
        one_hot(tables.first, SEATS),
        _move(tables.top),
        one_hot(np.where(tables.top == move_index.PASS, SEATS, tables.top_seat), SEATS),
        gauge(tables.trick // 5 + 3, 13),
        gauge(tables.taken // 10 + 2, 10),
        one_hot(tables.wish, ACE + 1),
    ]


def _move(move: Ints) -> Field:
    return Field(_MOVES.values[move], _MOVES.width)


def _hand(stacks: Ints, flushes: Ints) -> list[Field]:
    plays, loose = outline(stacks)
    aces = stacks >> SHIFTS[ACE] & 0b111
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
    return Field(ranks | (also & ~MAHJONG) << 3 | stacks >> SHIFTS[DOG_RANK] << 1, 56)


def _bits(*fields: Field) -> Bits:
    words = _joined(*fields)
    packed = np.stack([word.values for word in words], axis=1).astype("<i8", copy=False)
    bits = np.unpackbits(packed.view(np.uint8), bitorder="little").reshape(len(packed), -1, 64)
    return np.concatenate([bits[:, place, :used] for place, (_, used) in enumerate(words)], axis=1)
