"""Why a move is not allowed, in a sentence that says what would be."""

from tichu.client.text.cards import cards_words, kind_words, rank_words, shape_words
from tichu.client.text.language import _
from tichu.engine.board import Board, Phase
from tichu.engine.cards import each
from tichu.engine.combos import Combo, Kind
from tichu.engine.refusals import Refusal, Why
from tichu.engine.view import View


def refusal_words(refusal: Refusal, view: View) -> str:
    """The view may have moved on since the refusal, which then gets a more general sentence."""
    board, why = view.board, refusal.why
    if why is Why.WRONG_PHASE:
        return _wrong_phase(board)
    if why in (Why.WRONG_KIND, Why.WRONG_LENGTH, Why.TOO_LOW):
        return _not_higher(why, board.top)
    return {
        Why.NOT_YOUR_TURN: _("It is not your turn."),
        Why.CARDS_NOT_HELD: _("You do not hold {cards}."),
        Why.NO_COMBINATION: _("These cards make no combination."),
        Why.NO_SUCH_READING: _("The Phoenix cannot stand for {rank} here."),
        Why.DOG_MUST_LEAD: _("The Dog can only be led."),
        Why.MUST_LEAD: _("You lead, so you cannot pass."),
        Why.MUST_MEET_WISH: _("The wish is {rank} and you can play one, so you must."),
        Why.BAD_WISH: _("Only the MahJong wishes, for a rank from 2 to Ace."),
        Why.BAD_DOG_CHOICE: _("The Dog goes to a partner who still holds cards."),
        Why.GRAND_TOO_LATE: _("You have decided on Grand Tichu already."),
        Why.GRAND_UNDECIDED: _("Decide on Grand Tichu first."),
        Why.ALREADY_CALLED: _("You have called already."),
        Why.TICHU_TOO_LATE: _("Tichu can only be called before you play your first card."),
        Why.BAD_PUSH: _("Push {count} different cards, one to each receiver."),
        Why.ALREADY_PUSHED: _("You have pushed already. Take the cards back to change them."),
        Why.NOTHING_PUSHED: _("You have pushed nothing yet."),
        Why.NOT_AN_OPPONENT: _("The Dragon's trick must go to an opponent."),
    }[why].format(
        cards=cards_words(each(refusal.cards)),
        rank=rank_words(refusal.rank or 0),
        count=len(board.rules.push_offsets),
    )


def _wrong_phase(board: Board) -> str:
    if board.finished:
        return _("The round is over.")
    return {
        Phase.EXCHANGE: _("Play begins when everyone has pushed."),
        Phase.CLOSING: _("All have passed: only a bomb can still take this trick."),
        Phase.GIFT: _("The Dragon's trick must be given away first."),
    }.get(board.phase, _("That cannot be done now."))


def _not_higher(why: Why, top: Combo | None) -> str:
    if top is None:
        return _("That does not beat the table.")
    if why is Why.TOO_LOW:
        return _("That is not higher than the {combination}.").format(combination=shape_words(top))
    if why is Why.WRONG_LENGTH:
        return _("This trick needs exactly {count} cards.").format(count=top.size)
    if top.kind is Kind.BOMB:
        return _("Only a higher bomb beats a bomb.")
    return _("This trick needs {kind}.").format(kind=kind_words(top.kind))
