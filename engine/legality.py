"""The one rule book: whether a seat may do something, judged from what that seat can see."""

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
from tichu.engine.board import Board, Phase
from tichu.engine.cards import ALL_CARDS, DOG, MAHJONG, OF_RANK, RANKS, is_card, union
from tichu.engine.combos import Combo, Kind, beats, read, readings
from tichu.engine.plays import bombs, plays
from tichu.engine.refusals import Refusal, Why
from tichu.engine.view import View

PHASES: dict[type[Action], tuple[Phase, ...]] = {
    DecideGrand: (Phase.EXCHANGE,),
    CallTichu: (Phase.EXCHANGE, Phase.PLAY, Phase.CLOSING, Phase.GIFT),
    Push: (Phase.EXCHANGE,),
    WithdrawPush: (Phase.EXCHANGE,),
    Play: (Phase.PLAY, Phase.CLOSING, Phase.GIFT),
    Pass: (Phase.PLAY,),
    CloseTrick: (Phase.CLOSING,),
    GiveDragon: (Phase.GIFT,),
}


def refusal(view: View, action: Action) -> Refusal | None:
    """Why this seat may not do this now, or None if it may."""
    board = view.board
    if board.phase not in PHASES[type(action)]:
        return Refusal(Why.WRONG_PHASE)
    if board.finished and not isinstance(action, GiveDragon):
        return Refusal(Why.WRONG_PHASE)
    if isinstance(action, Play):
        return _play_refusal(view, action)
    if isinstance(action, Pass | CloseTrick | GiveDragon):
        return _turn_refusal(view, action)
    if isinstance(action, DecideGrand | CallTichu):
        return _call_refusal(view, action)
    return _push_refusal(view, action)


def legal_plays(view: View, *, every_suit: bool = False) -> list[Combo]:
    """What this seat may lay down now, in turn or out of it. See `plays` for `every_suit`."""
    board = view.board
    if board.phase not in PHASES[Play] or board.finished:
        return []
    top = board.top
    if not on_turn(view):
        return [] if top is None else [bomb for bomb in bombs(view.hand) if beats(bomb, top)]
    found = plays(view.hand, top, every_suit=every_suit)
    if bound_by_wish(view):
        return [combo for combo in found if _respects_wish(board, combo)]
    return found


def may_pass(view: View) -> bool:
    return refusal(view, Pass()) is None


def on_turn(view: View) -> bool:
    return view.board.phase is Phase.PLAY and view.board.turn == view.seat


def bound_by_wish(view: View) -> bool:
    """Whether this seat is on turn and has a play with a real card of the wished rank."""
    board = view.board
    if board.wish is None or not on_turn(view):
        return False
    wished = view.hand & OF_RANK[board.wish]
    return bool(wished) and any(combo.cards & wished for combo in plays(view.hand, board.top))


def _respects_wish(board: Board, combo: Combo) -> bool:
    if board.wish is None or combo.cards & OF_RANK[board.wish]:
        return True
    return combo.kind is Kind.BOMB and board.top is not None


def _play_refusal(view: View, play: Play) -> Refusal | None:
    board, top = view.board, view.board.top
    if missing := play.cards & ~view.hand:
        return Refusal(Why.CARDS_NOT_HELD, cards=missing & ALL_CARDS)
    combo = read(play.cards, play.phoenix_as, top)
    if combo is None:
        if readings(play.cards):
            return Refusal(Why.NO_SUCH_READING, rank=play.phoenix_as)
        return Refusal(Why.NO_COMBINATION)
    if not on_turn(view) and (combo.kind is not Kind.BOMB or top is None):
        return Refusal(Why.NOT_YOUR_TURN)
    if top is not None and not beats(combo, top):
        return Refusal(_why_not_higher(combo, top))
    if not _respects_wish(board, combo) and bound_by_wish(view):
        return Refusal(Why.MUST_MEET_WISH, rank=board.wish)
    if play.wish is not None and not (play.cards & MAHJONG and play.wish in RANKS):
        return Refusal(Why.BAD_WISH)
    partners = board.dog_choices(view.seat) if play.cards == DOG else []
    if (partners or play.dog_to is not None) and play.dog_to not in partners:
        return Refusal(Why.BAD_DOG_CHOICE)
    return None


def _why_not_higher(combo: Combo, top: Combo) -> Why:
    if combo.kind is Kind.DOG:
        return Why.DOG_MUST_LEAD
    if combo.kind is not top.kind:
        return Why.WRONG_KIND
    if combo.size != top.size and combo.kind is not Kind.BOMB:
        return Why.WRONG_LENGTH
    return Why.TOO_LOW


def _turn_refusal(view: View, action: Pass | CloseTrick | GiveDragon) -> Refusal | None:
    board = view.board
    if board.turn != view.seat:
        return Refusal(Why.NOT_YOUR_TURN)
    if isinstance(action, Pass):
        if board.top is None:
            return Refusal(Why.MUST_LEAD)
        if bound_by_wish(view):
            return Refusal(Why.MUST_MEET_WISH, rank=board.wish)
    elif isinstance(action, GiveDragon) and action.to not in board.rules.opponents_of(view.seat):
        return Refusal(Why.NOT_AN_OPPONENT)
    return None


def _call_refusal(view: View, action: DecideGrand | CallTichu) -> Refusal | None:
    board, seat = view.board, view.seat
    if isinstance(action, DecideGrand):
        if board.decided[seat]:
            return Refusal(Why.GRAND_TOO_LATE)
        if not action.call:
            return None
    if board.calls[seat]:
        return Refusal(Why.ALREADY_CALLED)
    return Refusal(Why.TICHU_TOO_LATE) if board.has_played[seat] else None


def _push_refusal(view: View, action: Push | WithdrawPush) -> Refusal | None:
    board, seat = view.board, view.seat
    if isinstance(action, WithdrawPush):
        return None if board.pushed[seat] else Refusal(Why.NOTHING_PUSHED)
    if not board.decided[seat]:
        return Refusal(Why.GRAND_UNDECIDED)
    if board.pushed[seat]:
        return Refusal(Why.ALREADY_PUSHED)
    cards = action.cards
    if not all(map(is_card, cards)) or not (
        len(cards) == len(set(cards)) == len(board.rules.push_offsets)
    ):
        return Refusal(Why.BAD_PUSH)
    if missing := union(cards) & ~view.hand:
        return Refusal(Why.CARDS_NOT_HELD, cards=missing)
    return None
