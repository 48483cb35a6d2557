"""A hint in one line: what to do, and why."""

from collections.abc import Sequence

from tichu.client.text.cards import combo_words, rank_words
from tichu.client.text.language import _
from tichu.client.text.table import push_words
from tichu.engine.actions import Action, CallTichu, DecideGrand, GiveDragon, Play, Push
from tichu.engine.bots.advice.hints import Hint, Reason
from tichu.engine.combos import read
from tichu.engine.view import View


def hint_words(hint: Hint, view: View, names: Sequence[str]) -> str:
    """`names` are the players', by seat."""
    if hint.reason is Reason.NOTHING_TO_DECIDE:
        return _("Nothing for you to decide just now.")
    return _("{advice}: {reason}.").format(
        advice=advice_words(hint.action, view, names), reason=reason_words(hint)
    )


def advice_words(action: Action | None, view: View, names: Sequence[str]) -> str:
    if action is None:
        return _("No Tichu")
    if isinstance(action, DecideGrand):
        return _("Call Grand Tichu") if action.call else _("No Grand Tichu")
    if isinstance(action, CallTichu):
        return _("Call Tichu")
    if isinstance(action, GiveDragon):
        return _("Give the trick to {name}").format(name=names[action.to])
    if isinstance(action, Push):
        return _("Push {cards}").format(cards=", ".join(push_words(action, view, names)))
    if isinstance(action, Play) and (play := read(action.cards, action.phoenix_as, view.board.top)):
        if action.dog_to is not None:
            return _("Play the Dog to {name}").format(name=names[action.dog_to])
        if action.wish is None:
            return _("Play the {play}").format(play=combo_words(play))
        return _("Play the {play}, wish {rank}").format(
            play=combo_words(play), rank=rank_words(action.wish)
        )
    return _("Pass")


def reason_words(hint: Hint) -> str:
    return {
        Reason.STRONG_HAND: _("this hand should go out first"),
        Reason.BEHIND_IN_GAME: _("the score makes the risk worth taking"),
        Reason.HAND_TOO_WEAK: _("these cards are not enough to count on"),
        Reason.AHEAD_IN_GAME: _("at this score you need not take the risk"),
        Reason.LEAVE_CALL_TO_PARTNER: _("your partner has called already"),
        Reason.PUSH_TO_CALLER: _("the caller needs your best"),
        Reason.PUSH_STRENGTH: _("strengthen your partner"),
        Reason.PUSH_SPARE_CARDS: _("you will miss them least"),
        Reason.GIFT_TO_LAST: _("the last player out loses their tricks"),
        Reason.CANNOT_BEAT: _("nothing in your hand beats it"),
        Reason.PARTNERS_TRICK: _("the trick is your partner's"),
        Reason.WAIT_FOR_CALLER: _("leave room for your partner's call"),
        Reason.KEEP_BOMB: _("your bomb will do more later"),
        Reason.KEEP_COMBINATIONS: _("any answer would break up a combination"),
        Reason.KEEP_HIGH_CARDS: _("those cards will do more later"),
        Reason.GO_OUT: _("it takes you out"),
        Reason.MEET_WISH: _("you must meet the wish"),
        Reason.WISH_FOR_PUSHED: _("you pushed one to the next player"),
        Reason.WISH_TO_DISTURB: _("it may break up an opponent's hand"),
        Reason.DOG_TO_PARTNER: _("it gives your partner the lead"),
        Reason.STOP_CALL: _("make the caller fight for every trick"),
        Reason.STOP_GOING_OUT: _("an opponent is close to going out"),
        Reason.FEED_PARTNER: _("your partner may be able to play on it"),
        Reason.TAKE_POINTS: _("the trick holds {points} points"),
        Reason.TAKE_LEAD: _("it should win you the lead"),
        Reason.KEEP_LEAD: _("it is hard to beat, so you should keep the lead"),
        Reason.SHED: _("a good moment to be rid of it"),
    }[hint.reason].format(points=hint.points)
