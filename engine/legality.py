"""This module decides whether a seat may do something, from what that seat can see.

The host, the client, the bots and the audit all ask here, so they cannot disagree on a rule.
"""

from typing import assert_never

from tichu.engine.actions import (
    PASS,
    Action,
    CallTichu,
    CloseTrick,
    DecideGrand,
    GiveDragon,
    Pass,
    Play,
    Push,
    WithdrawPush,
)
from tichu.engine.board import CLOSING, EXCHANGE, GIFT, PLAY, Board
from tichu.engine.cards import ALL_CARDS, DECK, DOG, MAHJONG, OF_RANK, RANKS, Rank
from tichu.engine.combos import BOMB, Combo, Kind, beats, read, readings
from tichu.engine.plays import bombs, plays
from tichu.engine.refusals import Refusal, Why
from tichu.engine.view import View

_REAL_CARDS = frozenset(DECK)
_TRICK_PHASES = (PLAY, CLOSING, GIFT)
_CALL_PHASES = (EXCHANGE, *_TRICK_PHASES)
_WRONG_PHASE = Refusal(Why.WRONG_PHASE)


def refusal(view: View, action: Action) -> Refusal | None:
    """Return why this seat may not do this now, or None if it may."""
    board = view.board
    phase = board.phase
    if board.finished and type(action) is not GiveDragon:
        return _WRONG_PHASE
    # Each action has the phases that it fits and its own check. The most frequent come first.
    if type(action) is Pass:
        return _pass_refusal(view) if phase is PLAY else _WRONG_PHASE
    if type(action) is Play:
        return _play_refusal(view, action) if phase in _TRICK_PHASES else _WRONG_PHASE
    if type(action) is CloseTrick:
        return _close_refusal(view) if phase is CLOSING else _WRONG_PHASE
    if type(action) is DecideGrand:
        return _grand_refusal(view, action) if phase is EXCHANGE else _WRONG_PHASE
    if type(action) is Push:
        return _push_refusal(view, action) if phase is EXCHANGE else _WRONG_PHASE
    if type(action) is WithdrawPush:
        return _withdrawal_refusal(view) if phase is EXCHANGE else _WRONG_PHASE
    if type(action) is GiveDragon:
        return _gift_refusal(view, action) if phase is GIFT else _WRONG_PHASE
    if type(action) is CallTichu:
        return _tichu_refusal(view) if phase in _CALL_PHASES else _WRONG_PHASE
    assert_never(action)


def legal_plays(view: View, every_suit: bool = False) -> list[Combo]:
    """Return what this seat may lay now, in turn or out of it. See `plays` for `every_suit`."""
    board = view.board
    top = board.top
    if board.finished:
        return []
    if board.phase is not PLAY or board.turn != view.seat:
        return [] if top is None else [bomb for bomb in bombs(view.hand) if beats(bomb, top)]
    found = plays(view.hand, top, every_suit)
    if board.wish is not None and _can_meet_wish(board.wish, found):
        return [combo for combo in found if _respects_wish(board, combo)]
    return found


def may_pass(view: View) -> bool:
    return refusal(view, PASS) is None


def on_turn(view: View) -> bool:
    return view.board.phase is PLAY and view.board.turn == view.seat


def bound_by_wish(view: View) -> bool:
    """Return whether this seat is on turn and can play a real card of the wished rank."""
    board = view.board
    if board.wish is None or not on_turn(view):
        return False
    return bool(view.hand & OF_RANK[board.wish]) and _can_meet_wish(
        board.wish, plays(view.hand, board.top)
    )


def _can_meet_wish(wish: Rank, found: list[Combo]) -> bool:
    wished = OF_RANK[wish]
    return any(combo.cards & wished for combo in found)


def _respects_wish(board: Board, combo: Combo) -> bool:
    if board.wish is None or combo.cards & OF_RANK[board.wish]:
        return True
    return combo.kind is BOMB and board.top is not None


def _play_refusal(view: View, play: Play) -> Refusal | None:
    board, top = view.board, view.board.top
    cards = play.cards
    if cards & view.hand != cards:
        return Refusal(Why.CARDS_NOT_HELD, cards=cards & ~view.hand & ALL_CARDS)
    combo = read(cards, play.phoenix_as, top)
    if combo is None:
        if readings(cards):
            return Refusal(Why.NO_SUCH_READING, rank=play.phoenix_as)
        return Refusal(Why.NO_COMBINATION)
    out_of_turn = board.turn != view.seat or board.phase is not PLAY
    if out_of_turn and (combo.kind is not BOMB or top is None):
        return Refusal(Why.NOT_YOUR_TURN)
    if top is not None and not beats(combo, top):
        return Refusal(_why_not_higher(combo, top))
    if board.wish is not None and not _respects_wish(board, combo) and bound_by_wish(view):
        return Refusal(Why.MUST_MEET_WISH, rank=board.wish)
    if play.wish is not None and not (cards & MAHJONG and play.wish in RANKS):
        return Refusal(Why.BAD_WISH)
    if cards == DOG and (partners := board.dog_choices(view.seat)):
        return None if play.dog_to in partners else Refusal(Why.BAD_DOG_CHOICE)
    return None if play.dog_to is None else Refusal(Why.BAD_DOG_CHOICE)


def _why_not_higher(combo: Combo, top: Combo) -> Why:
    if combo.kind is Kind.DOG:
        return Why.DOG_MUST_LEAD
    if combo.kind is not top.kind:
        return Why.WRONG_KIND
    if combo.size != top.size and combo.kind is not BOMB:
        return Why.WRONG_LENGTH
    return Why.TOO_LOW


def _pass_refusal(view: View) -> Refusal | None:
    board = view.board
    if board.turn != view.seat:
        return Refusal(Why.NOT_YOUR_TURN)
    if board.top is None:
        return Refusal(Why.MUST_LEAD)
    if board.wish is not None and bound_by_wish(view):
        return Refusal(Why.MUST_MEET_WISH, rank=board.wish)
    return None


def _close_refusal(view: View) -> Refusal | None:
    return None if view.board.turn == view.seat else Refusal(Why.NOT_YOUR_TURN)


def _gift_refusal(view: View, gift: GiveDragon) -> Refusal | None:
    if view.board.turn != view.seat:
        return Refusal(Why.NOT_YOUR_TURN)
    if gift.to not in view.board.rules.opponents_of(view.seat):
        return Refusal(Why.NOT_AN_OPPONENT)
    return None


def _grand_refusal(view: View, decision: DecideGrand) -> Refusal | None:
    if view.board.decided[view.seat]:
        return Refusal(Why.GRAND_TOO_LATE)
    if decision.call and view.board.calls[view.seat]:
        return Refusal(Why.ALREADY_CALLED)
    return None


def _tichu_refusal(view: View) -> Refusal | None:
    if view.board.calls[view.seat]:
        return Refusal(Why.ALREADY_CALLED)
    return Refusal(Why.TICHU_TOO_LATE) if view.board.has_played[view.seat] else None


def _push_refusal(view: View, push: Push) -> Refusal | None:
    board, seat, cards = view.board, view.seat, push.cards
    if not board.decided[seat]:
        return Refusal(Why.GRAND_UNDECIDED)
    if board.pushed[seat]:
        return Refusal(Why.ALREADY_PUSHED)
    if not len(cards) == len(_REAL_CARDS.intersection(cards)) == len(board.rules.push_offsets):
        return Refusal(Why.BAD_PUSH)
    if missing := sum(cards) & ~view.hand:
        return Refusal(Why.CARDS_NOT_HELD, cards=missing)
    return None


def _withdrawal_refusal(view: View) -> Refusal | None:
    return None if view.board.pushed[view.seat] else Refusal(Why.NOTHING_PUSHED)
