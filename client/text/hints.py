"""This module puts a hint into one line, which says what to do and why."""

from collections.abc import Sequence
from typing import assert_never

from tichu.client.text.cards import combo_words, rank_words
from tichu.client.text.table import push_words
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
from tichu.engine.bots.advice.hints import Hint, Reason
from tichu.engine.combos import read
from tichu.engine.view import View
from tichu.protocol.text.language import _


def hint_words(hint: Hint, view: View, names: Sequence[str]) -> str:
    """Return the hint as a sentence. `names` holds the players' names by seat."""
    if hint.reason is Reason.NOTHING_TO_DECIDE:
        return _("Nothing for you to decide just now.")
    return _("{advice}: {reason}.").format(
        advice=advice_words(hint.action, view, names), reason=reason_words(hint)
    )


def advice_words(action: Action | None, view: View, names: Sequence[str]) -> str:
    """Return an action as an instruction. None is the advice not to call Tichu."""
    match action:
        case None:
            return _("No Tichu")
        case DecideGrand():
            return _("Call Grand Tichu") if action.call else _("No Grand Tichu")
        case CallTichu():
            return _("Call Tichu")
        case GiveDragon():
            return _("Give the trick to {name}").format(name=names[action.to])
        case Push():
            return _("Push {cards}").format(cards=", ".join(push_words(action, view, names)))
        case Play():
            return _play_advice(action, view, names)
        case Pass() | CloseTrick() | WithdrawPush():  # no hint or review advises the last two
            return _("Pass")
        case _:
            assert_never(action)


def _play_advice(play: Play, view: View, names: Sequence[str]) -> str:
    combo = read(play.cards, play.phoenix_as, view.board.top)
    if combo is None:
        return _("Pass")
    if play.dog_to is not None:
        return _("Play the Dog to {name}").format(name=names[play.dog_to])
    if play.wish is None:
        return _("Play the {play}").format(play=combo_words(combo))
    return _("Play the {play}, wish {rank}").format(
        play=combo_words(combo), rank=rank_words(play.wish)
    )


def reason_words(hint: Hint) -> str:
    match hint.reason:
        case Reason.NOTHING_TO_DECIDE:
            return ""
        case Reason.STRONG_HAND:
            return _("this hand should go out first")
        case Reason.BEHIND_IN_GAME:
            return _("the score makes the risk worth taking")
        case Reason.HAND_TOO_WEAK:
            return _("these cards are not enough to count on")
        case Reason.AHEAD_IN_GAME:
            return _("at this score you need not take the risk")
        case Reason.LEAVE_CALL_TO_PARTNER:
            return _("your partner has called already")
        case Reason.PUSH_TO_CALLER:
            return _("the caller needs your best")
        case Reason.PUSH_STRENGTH:
            return _("strengthen your partner")
        case Reason.PUSH_SPARE_CARDS:
            return _("you will miss them least")
        case Reason.GIFT_TO_LAST:
            return _("the last player out loses their tricks")
        case Reason.CANNOT_BEAT:
            return _("nothing in your hand beats it")
        case Reason.PARTNERS_TRICK:
            return _("the trick is your partner's")
        case Reason.WAIT_FOR_CALLER:
            return _("leave room for your partner's call")
        case Reason.KEEP_BOMB:
            return _("your bomb will do more later")
        case Reason.KEEP_COMBINATIONS:
            return _("any answer would break up a combination")
        case Reason.KEEP_HIGH_CARDS:
            return _("those cards will do more later")
        case Reason.GO_OUT:
            return _("it takes you out")
        case Reason.MEET_WISH:
            return _("you must meet the wish")
        case Reason.WISH_FOR_PUSHED:
            return _("you pushed one to the next player")
        case Reason.WISH_TO_DISTURB:
            return _("it may break up an opponent's hand")
        case Reason.DOG_TO_PARTNER:
            return _("it gives your partner the lead")
        case Reason.STOP_CALL:
            return _("make the caller fight for every trick")
        case Reason.STOP_GOING_OUT:
            return _("an opponent is close to going out")
        case Reason.FEED_PARTNER:
            return _("your partner may be able to play on it")
        case Reason.TAKE_POINTS:
            return _("the trick holds {points} points").format(points=hint.points)
        case Reason.TAKE_LEAD:
            return _("it should win you the lead")
        case Reason.KEEP_LEAD:
            return _("it is hard to beat, so you should keep the lead")
        case Reason.SHED:
            return _("a good moment to be rid of it")
        case _:
            assert_never(hint.reason)
