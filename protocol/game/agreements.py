"""This module says what a table's people may agree on, who must consent, and how they sign.

They can take a move back, deal a round again, or concede the game. The host, the audit and the
screens all ask here.
"""

from collections.abc import Iterable
from enum import Enum, auto

from tichu.engine.events import CardsPlayed, DragonGiven, Passed, TichuCalled
from tichu.engine.rules import Seat
from tichu.protocol.game.facts import Agreement, AgreementKind, By, Consent
from tichu.protocol.game.standing_moves import StandingMove
from tichu.protocol.game.state import MOST_ENTRIES, Game, GameStage
from tichu.protocol.wire.crypto import Digest, Identity, Label, PublicKey, framed, signed_by

LAST_TAKE_BACK = MOST_ENTRIES // 2  # entries into a deal; it leaves room for a whole round more


class Obstacle(Enum):
    """An `Obstacle` is a reason why an agreement cannot be made now, whoever consents."""

    DUPLICATE = auto()
    FORBIDDEN = auto()  # by the table, before the game
    NOT_PLAYING = auto()  # no person plays the seat that asks
    NO_ROUND = auto()  # none is in play
    DECIDED = auto()  # the game is
    TOO_MANY = auto()
    NO_MOVE = auto()  # the seat has made none since hidden cards were last shown
    OUT_OF_REACH = auto()


def obstacle_to(agreement: Agreement, game: Game) -> Obstacle | None:
    kind, seat = agreement.kind, agreement.seat
    if game.terms.duplicate:
        return Obstacle.DUPLICATE
    if kind is AgreementKind.TAKE_BACK and not game.began.take_backs:
        return Obstacle.FORBIDDEN
    if seat >= game.rules.seats or game.players[seat].bot:
        return Obstacle.NOT_PLAYING
    if game.decided or game.over or game.conceded is not None:
        return Obstacle.DECIDED
    if kind is AgreementKind.CONCEDE:
        return Obstacle.NO_ROUND if game.stage is GameStage.UNOPENED else None
    if game.stage is not GameStage.PLAYING:
        return Obstacle.NO_ROUND
    return _obstacle_to_take_back(agreement, game) if kind is AgreementKind.TAKE_BACK else None


def _obstacle_to_take_back(agreement: Agreement, game: Game) -> Obstacle | None:
    assert game.attempt
    if game.length - game.attempt.called_at > LAST_TAKE_BACK:
        return Obstacle.TOO_MANY
    if not _own_moves(game, agreement.seat):
        return Obstacle.NO_MOVE
    in_reach = any(move.at == agreement.move for move in moves_in_reach(game, agreement.seat))
    return None if in_reach else Obstacle.OUT_OF_REACH


def moves_in_reach(game: Game, seat: Seat) -> list[StandingMove]:
    """Return the moves that this seat's person may ask to take back, the latest first."""
    own = _own_moves(game, seat)
    if len(game.people) == 1 or not own:
        return own
    last = own[0]
    answered = any(
        isinstance(move.event, CardsPlayed) and move.seat != seat and move.by is not By.BOT
        for move in game.standing_moves
        if move.at > last.at
    )
    # A take-back must not bring the move before it within reach.
    went_back = any(made.at > last.at and made.agreement.seat == seat for made in game.agreements)
    return [] if answered or went_back else [last]


def _own_moves(game: Game, seat: Seat) -> list[StandingMove]:
    return [
        move
        for move in reversed(game.standing_moves)
        if move.seat == seat and move.by is By.PERSON
        if isinstance(move.event, CardsPlayed | Passed | TichuCalled | DragonGiven)
    ]


def consenters(agreement: Agreement, game: Game) -> list[PublicKey]:
    """Return who must consent: all people who play their own seat, or one team's to concede."""
    team_of, conceding = game.rules.team_of, agreement.kind is AgreementKind.CONCEDE
    return [
        player.key
        for seat, player in enumerate(game.players)
        if player.key and not player.bot
        if not conceding or team_of(seat) == team_of(agreement.seat)
    ]


def consent_to(agreement: Agreement, game: Game, identity: Identity) -> Consent:
    """Sign an agreement, for the game as it stands."""
    signature = identity.sign(_consent_text(agreement, game, game.head))
    return Consent(identity.key, game.length, signature)


def is_fresh(consent: Consent, game: Game) -> bool:
    """Return whether nothing has happened since the consent that would make an action stale.

    Otherwise a host could keep a consent, and use it once the round has gone badly.
    """
    return game.changed_at <= consent.seen <= game.length


def consent_holds(consent: Consent, agreement: Agreement, game: Game) -> bool:
    return is_fresh(consent, game) and signed_by(
        consent.key, consent.signature, _consent_text(agreement, game, game.heads[consent.seen])
    )


def without_consent(
    agreement: Agreement, consents: Iterable[Consent], game: Game
) -> list[PublicKey]:
    """Return those who must consent, and have not."""
    given = {each.key for each in consents if consent_holds(each, agreement, game)}
    return [key for key in consenters(agreement, game) if key not in given]


def _consent_text(agreement: Agreement, game: Game, head: Digest) -> bytes:
    kind = agreement.kind.encode()
    return framed(Label.CONSENT, game.id, head, kind, agreement.seat, agreement.move)
