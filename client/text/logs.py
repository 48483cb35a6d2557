"""What is wrong with a logged round, in words."""

from tichu.client.text.language import _
from tichu.client.text.refusals import refusal_words
from tichu.engine.board import Phase
from tichu.engine.bsw.findings import Fault, Flaw, Oddity
from tichu.engine.bsw.reader import LoggedRound
from tichu.engine.refusals import Why
from tichu.protocol.wire.sanitize import clean_name


def fault_words(fault: Fault, logged: LoggedRound) -> str:
    if isinstance(fault.cause, Flaw):
        return {
            Flaw.UNREADABLE_LINE: _(
                "This line is nothing that a log holds, or has a misspelt card."
            ),
            Flaw.MISPLACED_LINE: _("This line cannot come here, or one before it is missing."),
            Flaw.BAD_DEAL: _("The hands are not 8 and then 14 cards each from one deck."),
            Flaw.REPEATED_CARD: _("The same card is played twice."),
            Flaw.EARLY_RESULT: _("The result comes before the round is over."),
            Flaw.CUT_SHORT: _("The log stops here, in the middle of a round."),
        }[fault.cause]
    view = logged.round.views[fault.seat]
    reason = refusal_words(fault.cause, view)
    if fault.cause.why is Why.NOT_YOUR_TURN and view.board.phase is Phase.CLOSING:
        reason = _("The trick is still open: its winner's closing pass is missing.")
    player = f"({fault.seat}){clean_name(logged.names[fault.seat])}"
    return _('The rules tell {player}: "{reason}"').format(player=player, reason=reason)


def oddity_words(oddity: Oddity, logged: LoggedRound) -> str:
    ours, theirs = logged.logged or (0, 0)
    return {
        Oddity.MOVES_AFTER_END: _(
            "The round was over already, so the moves from here are left out."
        ),
        Oddity.GIFT_MISSING: _("The log does not say who got the Dragon; the result decided it."),
        Oddity.SCORE_DIFFERS: _(
            "The log says {ours} to {theirs}, which is not what the moves score."
        ),
    }[oddity].format(ours=ours, theirs=theirs)
