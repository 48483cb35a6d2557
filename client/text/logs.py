"""This module says in words what is wrong with a round in a BrettspielWelt log."""

from typing import assert_never

from tichu.client.text.refusals import refusal_words
from tichu.engine.board import Phase
from tichu.engine.bsw.findings import Fault, Flaw, Oddity
from tichu.engine.bsw.reader import LoggedRound
from tichu.engine.refusals import Why
from tichu.protocol.text.language import _
from tichu.protocol.wire.sanitize import clean_name


def fault_words(fault: Fault, logged: LoggedRound) -> str:
    if isinstance(fault.cause, Flaw):
        return _flaw_words(fault.cause)
    view = logged.round.views[fault.seat]
    reason = refusal_words(fault.cause, view)
    if fault.cause.why is Why.NOT_YOUR_TURN and view.board.phase is Phase.CLOSING:
        reason = _("The trick is still open: its winner's closing pass is missing.")
    player = f"({fault.seat}){clean_name(logged.names[fault.seat])}"
    told = _('The rules tell {player}: "{reason}"').format(player=player, reason=reason)
    if fault.cause.why is Why.NOT_AN_OPPONENT:
        note = _("The server is known to write this, so the fault may be the log's.")
        return f"{told} {note}"
    return told


def oddity_words(oddity: Oddity, logged: LoggedRound) -> str:
    match oddity:
        case Oddity.MOVES_AFTER_END:
            return _("The round was over already, so the moves from here are left out.")
        case Oddity.GIFT_MISSING:
            return _("The log does not say who got the Dragon; the result decided it.")
        case Oddity.GIFT_TO_SELF:
            return _("The log gives the Dragon to its own player; the result decided who got it.")
        case Oddity.CALL_AFTER_PLAY:
            return _("This Tichu is written just after the caller's first play, and still counts.")
        case Oddity.DEALT_AGAIN:
            return _("The cards were dealt again before the push; the earlier deal is left out.")
        case Oddity.SCORE_DIFFERS:
            ours, theirs = logged.logged or (0, 0)
            sentence = _("The log says {ours} to {theirs}, which is not what the moves score.")
            return sentence.format(ours=ours, theirs=theirs)
        case _:
            assert_never(oddity)


def _flaw_words(flaw: Flaw) -> str:
    match flaw:
        case Flaw.UNREADABLE_LINE:
            return _("This line is nothing that a log holds, or has a misspelt card.")
        case Flaw.MISPLACED_LINE:
            return _("This line cannot come here, or one before it is missing.")
        case Flaw.BAD_DEAL:
            return _("The hands are not 8 and then 14 cards each from one deck.")
        case Flaw.REPEATED_CARD:
            return _("The same card is played twice.")
        case Flaw.EARLY_RESULT:
            return _("The result comes before the round is over.")
        case Flaw.CUT_SHORT:
            return _("The log stops here, in the middle of a round.")
        case _:
            assert_never(flaw)
