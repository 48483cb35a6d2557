"""This module has the sentences about taking a move back, dealing again and conceding."""

from tichu.client.text.cards import combo_words
from tichu.engine.combos import read
from tichu.engine.events import CardsPlayed, Passed, TichuCalled
from tichu.protocol.game.agreements import Obstacle
from tichu.protocol.game.facts import Agreement, AgreementKind
from tichu.protocol.game.standing_moves import StandingMove
from tichu.protocol.game.state import AgreementMade, Game
from tichu.protocol.text.language import _


def move_words(move: StandingMove) -> str:
    """Name a move that a person can take back."""
    event = move.event
    if isinstance(event, CardsPlayed) and (combo := read(event.cards, event.phoenix_as)):
        return combo_words(combo)
    if isinstance(event, Passed) and move.top:
        return _("pass (to beat: {combination})").format(combination=combo_words(move.top))
    return _("Tichu") if isinstance(event, TichuCalled) else _("gift of the Dragon's trick")


def asking_words(agreement: Agreement, game: Game) -> str:
    """Say what is asked for. Only the agreement and our chain count, as they are what we sign."""
    asker = next((p.name for seat, p in enumerate(game.players) if seat == agreement.seat), "?")
    move = next((each for each in game.standing_moves if each.at == agreement.move), None)
    return {
        AgreementKind.TAKE_BACK: _("{name} asks to take back a move: {move}."),
        AgreementKind.REDEAL: _("{name} proposes to deal this round again."),
        AgreementKind.CONCEDE: _("{name} proposes that their team concedes the game."),
    }[agreement.kind].format(name=asker, move=move_words(move) if move else "?")


def made_words(made: AgreementMade) -> str:
    return {
        AgreementKind.TAKE_BACK: _("{name} took back a move: {move}."),
        AgreementKind.REDEAL: _("The cards were dealt again, as {name} had proposed."),
        AgreementKind.CONCEDE: _("The team of {name} conceded the game."),
    }[made.agreement.kind].format(name=made.asker, move=made.undone and move_words(made.undone))


def obstacle_words(obstacle: Obstacle) -> str:
    return {
        Obstacle.DUPLICATE: _("Duplicate play has no take-backs, new deals or conceding."),
        Obstacle.FORBIDDEN: _("This table plays without take-backs. That is agreed in the lobby."),
        Obstacle.NOT_PLAYING: _("A bot is playing your seat."),
        Obstacle.NO_ROUND: _("No round is being played just now."),
        Obstacle.DECIDED: _("The game is already decided."),
        Obstacle.TOO_MANY: _("Too much has been taken back in this round."),
        Obstacle.NO_MOVE: _("You have no play, pass or call that can still be taken back."),
        Obstacle.OUT_OF_REACH: _(
            "Only your last move can be taken back, and only until another person plays a card."
        ),
    }[obstacle]
