"""This module plays rounds that are written as a player would tell them.

Seats are A, B, C and so on, in the order of play.
Hands are `"Dog 2 / 3 4 / 5 / 6"`, and A leads. Moves are `"A: 5 5; B: pass; C: MahJong wish 8"`,
with `tichu`, `take`, `give B` and `Dog to C`; `all pass` goes on until only a bomb could follow.
A bare rank is any suit that makes no bomb.
"""

import re

from tichu.client.text.parse_cards import read_rank
from tichu.client.text.typed_hands import from_hand, from_one_deck, typed_cards
from tichu.engine.actions import CallTichu, CloseTrick, GiveDragon, Pass, Play
from tichu.engine.board import Board, Phase
from tichu.engine.cards import names
from tichu.engine.combos import read
from tichu.engine.refusals import Refused
from tichu.engine.round import Round
from tichu.engine.rules import TICHU, TIENTSIN

SEATS = "ABCDEF"


def cards(text):
    return from_one_deck([typed_cards(text)])[0]


def combo(text):
    return read(cards(text), typed_cards(text).phoenix_as)


def plain(play):
    """A combination as the brute force writes it."""
    return *play[:3], frozenset(names(play.cards).split()), play.phoenix_as


def seated(hands):
    dealt = from_one_deck([typed_cards(hand) for hand in hands.split("/")])
    return Round.from_hands(dealt, rules=TICHU if len(dealt) == 4 else TIENTSIN)


def told(hands, moves):
    round_ = seated(hands)
    for move in filter(None, moves.split(";")):
        make(round_, move)
    return round_


def make(round_, move):
    if move.strip() == "all pass":
        while round_.board.phase is Phase.PLAY:
            round_.apply(round_.board.turn, Pass())
    else:
        who, _, what = move.strip().partition(": ")
        seat = SEATS.index(who)
        round_.apply(seat, _action(what, round_.views[seat].hand))


def outcome(hands, moves):
    """How things stand after the moves, or why the last was refused, which must change nothing."""
    earlier, _, last = moves.rpartition(";")
    round_ = told(hands, earlier)
    before = snapshot(round_)
    try:
        make(round_, last)
    except Refused as refused:
        assert snapshot(round_) == before
        return refused.refusal.why
    board = round_.board
    return {
        Phase.PLAY: "{} leads" if board.top is None else "{} is on turn",
        Phase.CLOSING: "{} is about to take",
        Phase.GIFT: "{} must give",
        Phase.OVER: "over",
    }[board.phase].format(SEATS[board.turn])


def board_snapshot(board):
    return {slot: repr(getattr(board, slot)) for slot in Board.__slots__ if slot != "log"} | {
        "log": list(board.log)
    }


def view_snapshot(view):
    return board_snapshot(view.board), view.seat, view.hand, view.gave, view.got


def snapshot(round_):
    views = [(view.seat, view.hand, view.gave, view.got) for view in round_.views]
    return board_snapshot(round_.board), views, list(round_.events), round_.deal


def _action(text, hand):
    plain = {"pass": Pass(), "take": CloseTrick(), "tichu": CallTichu()}
    if text in plain:
        return plain[text]
    if text.startswith("give "):
        return GiveDragon(SEATS.index(text[-1]))
    laid, wish, partner = re.fullmatch(r"(.*?)(?: wish (\w+))?(?: to (\w))?", text).groups()
    typed = typed_cards(laid)
    return Play(
        next(from_hand(typed, hand), None) or cards(laid),
        typed.phoenix_as,
        wish and (int(wish) if wish.isdigit() else read_rank(wish)),
        partner and SEATS.index(partner),
    )
