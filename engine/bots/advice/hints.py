"""This module says what the strongest bot would do in a person's seat, and gives a reason.

The networks have no reasons, so the reason is the one that a player would give for that move.
"""

from collections.abc import Callable
from enum import Enum, auto
from random import Random
from typing import assert_never

from tichu.engine.actions import (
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
from tichu.engine.board import Call
from tichu.engine.bots import bot
from tichu.engine.bots.call_policy import score_bias
from tichu.engine.bots.hand_partition import split
from tichu.engine.bots.heuristic.move_scores import NEARLY_OUT
from tichu.engine.bots.inference import (
    PlayOdds,
    calling_opponents,
    calling_partners,
    partner_on_top,
    unseen,
)
from tichu.engine.bots.partner_conventions import sure_wish
from tichu.engine.cards import DOG, DRAGON, Rank, points, rank_of
from tichu.engine.combos import Combo, Kind, read
from tichu.engine.legality import bound_by_wish, legal_plays
from tichu.engine.values import frozen
from tichu.engine.view import View

_LIKELY_UNBEATEN = 0.6
_POINTS_WORTH_TAKING = 15


class Reason(Enum):
    """A `Reason` is the main thing that speaks for a move. The client puts it into words."""

    NOTHING_TO_DECIDE = auto()
    STRONG_HAND = auto()
    BEHIND_IN_GAME = auto()
    HAND_TOO_WEAK = auto()
    AHEAD_IN_GAME = auto()
    LEAVE_CALL_TO_PARTNER = auto()
    PUSH_TO_CALLER = auto()
    PUSH_STRENGTH = auto()
    PUSH_SPARE_CARDS = auto()
    GIFT_TO_LAST = auto()
    CANNOT_BEAT = auto()
    PARTNERS_TRICK = auto()
    WAIT_FOR_CALLER = auto()
    KEEP_BOMB = auto()
    KEEP_COMBINATIONS = auto()
    KEEP_HIGH_CARDS = auto()
    GO_OUT = auto()
    MEET_WISH = auto()
    WISH_FOR_PUSHED = auto()
    WISH_TO_DISTURB = auto()
    DOG_TO_PARTNER = auto()
    STOP_CALL = auto()
    STOP_GOING_OUT = auto()
    FEED_PARTNER = auto()
    TAKE_POINTS = auto()  # with `points`
    TAKE_LEAD = auto()
    KEEP_LEAD = auto()
    SHED = auto()


@frozen
class Hint:
    """A `Hint` is a suggested action with its reason."""

    action: Action | None  # None means to do nothing
    reason: Reason
    points: int = 0


def hint(view: View, level: str = "hard", should_stop: Callable[[], bool] | None = None) -> Hint:
    """Return a hint for any moment of a round. The same view always gives the same hint."""
    adviser, rng = bot(level, should_stop), Random(0)
    awaited = view.seat in view.board.awaited()
    action = adviser.choose(view, rng) if awaited else adviser.interject(view, rng)
    return Hint(None, Reason.NOTHING_TO_DECIDE) if action is None else explained(view, action)


def explained(view: View, action: Action | None) -> Hint:
    """Return the hint for an action that was judged good. None stands for not calling Tichu."""
    match action:
        case DecideGrand(call):
            return Hint(action, _call_reason(view, Call.GRAND, call))
        case CallTichu() | None:
            return Hint(action, _call_reason(view, Call.TICHU, action is not None))
        case Push():
            return Hint(action, _push_reason(view, action))
        case GiveDragon():
            return Hint(action, Reason.GIFT_TO_LAST)
        case Play(cards, phoenix_as, wish):
            play = read(cards, phoenix_as, view.board.top)
            assert play is not None, "bots choose only legal plays"
            reason = _wish_reason(view, play, wish) if wish else _play_reason(view, play)
            return Hint(action, reason, points(view.board.trick | cards))
        case Pass():
            return Hint(action, _pass_reason(view))
        case WithdrawPush() | CloseTrick():  # no bot chooses these
            return Hint(action, Reason.NOTHING_TO_DECIDE)
        case _:
            assert_never(action)


def _call_reason(view: View, call: Call, made: bool) -> Reason:
    if calling_partners(view):
        return Reason.LEAVE_CALL_TO_PARTNER
    bias = score_bias(view, call)
    if made:
        return Reason.BEHIND_IN_GAME if bias < 0 else Reason.STRONG_HAND
    return Reason.AHEAD_IN_GAME if bias > 0 else Reason.HAND_TOO_WEAK


def _push_reason(view: View, push: Push) -> Reason:
    if calling_partners(view):
        return Reason.PUSH_TO_CALLER
    rules = view.board.rules
    cards = dict(zip(rules.receivers(view.seat), push.cards, strict=True))
    best = max(cards[partner] for partner in rules.partners_of(view.seat))
    return Reason.PUSH_STRENGTH if rank_of(best) > 10 else Reason.PUSH_SPARE_CARDS


def _wish_reason(view: View, play: Combo, wish: Rank) -> Reason:
    return Reason.WISH_FOR_PUSHED if wish == sure_wish(view, play) else Reason.WISH_TO_DISTURB


def _pass_reason(view: View) -> Reason:
    plain = [play for play in legal_plays(view) if play.kind is not Kind.BOMB]
    if not legal_plays(view):
        return Reason.CANNOT_BEAT
    if partner_on_top(view):
        return Reason.PARTNERS_TRICK
    if not plain:
        return Reason.KEEP_BOMB
    if calling_partners(view):
        return Reason.WAIT_FOR_CALLER
    parts = len(split(view.hand).parts)
    if all(len(split(view.hand & ~play.cards).parts) >= parts for play in plain):
        return Reason.KEEP_COMBINATIONS
    return Reason.KEEP_HIGH_CARDS


def _play_reason(view: View, play: Combo) -> Reason:
    board = view.board
    if play.cards == view.hand:
        return Reason.GO_OUT
    if bound_by_wish(view) and play.kind is not Kind.BOMB:
        return Reason.MEET_WISH
    partners = [seat for seat in board.rules.partners_of(view.seat) if board.counts[seat]]
    if play.cards == DOG and partners:
        return Reason.DOG_TO_PARTNER
    likely = PlayOdds(view, unseen(view)).chance_unbeaten(play) > _LIKELY_UNBEATEN
    if board.top is None:
        if likely:
            return Reason.KEEP_LEAD
        partner_could_go_out = any(board.counts[seat] == play.size <= 2 for seat in partners)
        return (
            Reason.FEED_PARTNER if partner_could_go_out or calling_partners(view) else Reason.SHED
        )
    rival = board.turn if partner_on_top(view) else board.top_seat
    if rival in calling_opponents(view):
        return Reason.STOP_CALL
    if rival not in partners and 0 < board.counts[rival] < NEARLY_OUT and rival != view.seat:
        return Reason.STOP_GOING_OUT
    if likely and points(board.trick) >= _POINTS_WORTH_TAKING and play.cards != DRAGON:
        return Reason.TAKE_POINTS
    return Reason.TAKE_LEAD if likely else Reason.SHED
