"""This module offers what a table's people can agree on: a take-back, a new deal, conceding."""

from functools import partial

from tichu.client.model.commands import Callback, Command
from tichu.client.model.dialogs import ConfirmDialog, MenuDialog
from tichu.client.model.live_context import LiveContext
from tichu.client.text.agreements import made_words, move_words, obstacle_words
from tichu.client.text.table import denial_words
from tichu.engine.rules import Seat
from tichu.protocol.game.agreements import consenters, moves_in_reach, obstacle_to
from tichu.protocol.game.facts import Agreement, AgreementKind
from tichu.protocol.game.state import Game
from tichu.protocol.text.language import _
from tichu.protocol.wire.crypto import PublicKey
from tichu.protocol.wire.features import AGREEMENTS
from tichu.protocol.wire.messages import Denial

_MOST_LISTED = 9  # one for each digit key; after a take-back the list goes further back


def agreement_commands(live: LiveContext) -> list[Command]:
    """Return a seated player's commands. Each opens a question, so no single key asks the table."""
    game, seat = live.session.game, live.session.seat
    if game is None or game.over or seat is None:
        return []
    redeal = _ask(
        live,
        Agreement(AgreementKind.REDEAL, seat),
        _("Deal this round again?"),
        _("These cards are given up, and nothing of this round counts."),
    )
    concede = _ask(
        live,
        Agreement(AgreementKind.CONCEDE, seat),
        _("Concede the game?"),
        _("The game ends now, and the other team wins it.")
        if game.results
        else _("The game ends now. No round is finished, so it counts for nobody."),
    )
    return [
        _take_back_command(live, game, seat),
        Command("redeal", _("Deal this round again…"), *redeal),
        Command("concede", _("Concede the game…"), *concede),
    ]


def take_backs_of_round(game: Game) -> list[tuple[int, str]]:
    """Return each take-back of the latest deal, after the number of events that it left."""
    notes: list[tuple[int, str]] = []
    for made in game.agreements:
        if made.undone and game.attempt and made.at > game.attempt.called_at:
            left = made.undone.events_before
            notes = [*(note for note in notes if note[0] <= left), (left, made_words(made))]
    return notes


def _take_back_command(live: LiveContext, game: Game, seat: Seat) -> Command:
    moves = moves_in_reach(game, seat)[:_MOST_LISTED]
    choices = [(Agreement(AgreementKind.TAKE_BACK, seat, m.at), move_words(m)) for m in moves]
    agreement, words = choices[0] if choices else (Agreement(AgreementKind.TAKE_BACK, seat), "")
    text = _("Play goes back to before your move: {move}.").format(move=words)
    run, enabled, why_not = _ask(live, agreement, _("Take back your move?"), text)
    if len(choices) > 1:
        # The list stays as it was opened, so that a number cannot come to mean another move.
        items = [
            Command(f"move {number}", label, partial(_send, live, choice))
            for number, (choice, label) in enumerate(choices, 1)
        ]
        heading = _("Go back to before which move? The latest is first")
        run = partial(live.ui.open, MenuDialog(heading, lambda: items))
    return Command("take-back", _("Take back a move…"), run, enabled, why_not)


def _ask(
    live: LiveContext, agreement: Agreement, question: str, text: str
) -> tuple[Callback, bool, str]:
    """Return what a command needs: how to open the question, whether it may be, and why not."""

    def explanation() -> str:
        if others := ", ".join(map(live.name_of, _others_asked(live, agreement))):
            return f"{text} {_('This needs a yes from: {names}.').format(names=others)}"
        return text

    dialog = ConfirmDialog(question, explanation, partial(_send, live, agreement))
    why_not = _why_not(live, agreement)
    return partial(live.ui.open, dialog), not why_not, why_not


def _send(live: LiveContext, agreement: Agreement) -> None:
    if why_not := _why_not(live, agreement):  # play has gone on while the question was open
        live.ui.tell(why_not, "bad")
    else:
        live.request(live.session.proposal_of(agreement))


def _others_asked(live: LiveContext, agreement: Agreement) -> list[PublicKey]:
    game = live.session.game
    return [key for key in consenters(agreement, game) if key != live.session.key] if game else []


def _why_not(live: LiveContext, agreement: Agreement) -> str:
    session = live.session
    game, evening = session.game, session.evening
    if game is None or evening is None or session.seat != agreement.seat:
        return denial_words(Denial.NOT_SEATED)
    outdated = [] if game.agreements else evening.lacking(AGREEMENTS, game.began.table)
    if outdated:
        names = ", ".join(each.guest.name if each.guest else _("the host") for each in outdated)
        return _("That needs a newer Tichu for: {names}.").format(names=names)
    if obstacle := obstacle_to(agreement, game):
        return obstacle_words(obstacle)
    if session.status.vote:
        return denial_words(Denial.VOTE_OPEN)
    if away := ", ".join(map(live.name_of, filter(live.is_away, _others_asked(live, agreement)))):
        return _("Away, and so unable to agree: {names}.").format(names=away)
    return ""
