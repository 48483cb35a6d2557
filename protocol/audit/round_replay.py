"""The audit of an opened round: rebuild its deck, and play every move again through the rules."""

from collections.abc import Sequence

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
from tichu.engine.defaults import must_pass, timeout_action
from tichu.engine.events import (
    CardsDrawn,
    CardsPlayed,
    DragonGiven,
    DragonWon,
    Event,
    GrandDecided,
    Passed,
    PickedUp,
    PrivateEvent,
    Pushed,
    PushWithdrawn,
    RoundEnded,
    TichuCalled,
    TrickTaken,
    public,
)
from tichu.engine.refusals import Refused, Why
from tichu.engine.round import Round
from tichu.engine.rules import Seat
from tichu.engine.values import frozen
from tichu.protocol.audit.faults import AuditFault, HostFault, require
from tichu.protocol.game.chain import INTENTS, SECRETS, Body, Secret, action_text, secret_hash
from tichu.protocol.game.facts import By, DealOpened, Dealt, Moved, Player, Proof
from tichu.protocol.game.fair_deal import HOST, commitment_to, deal_from
from tichu.protocol.game.state import Game, events_of, with_secrets
from tichu.protocol.wire.crypto import signed_by


@frozen
class Step:
    """An entry of the round, with what was so just before it."""

    position: int
    body: Body
    players: tuple[Player, ...]
    changed_at: int


@frozen
class OpenedRound:
    """A round that passed its audit, with every hand open."""

    number: int
    players: tuple[Player, ...]
    round: Round
    moves: list[tuple[Seat, Action]]


def replay(game: Game, steps: Sequence[Step], opening: DealOpened) -> OpenedRound:
    """Audit the round that this opening is about to close, or raise AuditFault."""
    attempt = game.attempt
    assert attempt and attempt.plan and game.round
    committed = commitment_to(opening.share, attempt.call, HOST) == attempt.plan.host_commitment
    require(committed, HostFault.BROKEN_COMMITMENT)
    hashes = [each for step in steps for each in step.body.secrets]
    require(len(opening.secrets) >= len(hashes), HostFault.OPENING_WITHHELD)
    require(hashes == list(map(secret_hash, opening.secrets)), HostFault.FALSE_SECRET)
    opened = iter(opening.secrets)

    deal = deal_from(attempt.plan, attempt.planned, opening.share, attempt.reveals)
    round_ = Round.dealt(game.rules, deal, game.round.board.totals)
    moves = []
    for step in steps:
        fact, secrets = step.body.fact, [SECRETS.decode(next(opened)) for _ in step.body.secrets]
        if isinstance(fact, Dealt):
            _compare(_told(fact, secrets), round_.events, None)
        elif isinstance(fact, Moved):
            moves.append((fact.seat, _replay_move(game, round_, step, fact, secrets)))
        else:
            for secret in secrets:
                told = secret.events == events_of(round_, secret.seat)
                require(told, HostFault.FALSE_SECRET, secret.seat)
    return OpenedRound(game.round_number, steps[-1].players, round_, moves)


def _told(fact: Dealt | Moved, secrets: list[Secret]) -> Sequence[Event]:
    """What each seat was shown. A spare secret could show one thing, and the audit another."""
    told = with_secrets(fact.events, secrets)
    private = [event for event in told if isinstance(event, PrivateEvent)]
    if not private and not secrets:
        return told
    require(all(event == public(event) for event in fact.events))
    seats = dict.fromkeys(event.seat for event in private)
    due = [(seat, tuple(event for event in private if event.seat == seat)) for seat in seats]
    require([(secret.seat, secret.events) for secret in secrets] == due, HostFault.FALSE_SECRET)
    return told


def _replay_move(
    game: Game, round_: Round, step: Step, move: Moved, secrets: list[Secret]
) -> Action:
    seat, told = move.seat, _told(move, secrets)
    if move.by is By.PERSON:
        proof = move.proof or next((secret.proof for secret in secrets if secret.proof), None)
        action = _signed_action(game, step, move, proof)
    else:
        action = _action_behind(told[0], seat)
        if move.by is By.TIMER:
            require(_is_automatic(game, round_, seat, action), HostFault.INVENTED_MOVE, seat)
    try:
        _compare(told, round_.apply(seat, action), seat)
    except Refused as refused:
        dodged = refused.refusal.why is Why.MUST_MEET_WISH
        raise AuditFault(
            HostFault.DODGED_WISH if dodged else HostFault.ILLEGAL_MOVE, seat
        ) from None
    return action


def _signed_action(game: Game, step: Step, move: Moved, proof: Proof | None) -> Action:
    seat, key = move.seat, step.players[move.seat].key
    assert game.attempt
    if not key or not proof:
        raise AuditFault(HostFault.INVENTED_MOVE, seat)
    text = action_text(game.id, game.attempt.planned, seat, proof.intent)
    require(signed_by(key, proof.signature, text), HostFault.INVENTED_MOVE, seat)
    intent = INTENTS.decode(proof.intent)
    require(game.had_head(intent.seen, intent.head), HostFault.DIFFERENT_STORIES, seat)
    # A signed action that the host kept back, to use where it suits, is an invented one.
    fresh = step.changed_at <= intent.seen <= step.position and intent.counter == move.counter
    require(fresh, HostFault.INVENTED_MOVE, seat)
    return intent.action


def _is_automatic(game: Game, round_: Round, seat: Seat, action: Action) -> bool:
    board = round_.board
    if action == CloseTrick() or (action == Pass() and must_pass(board)):
        return True
    timed = game.terms.turn_seconds is not None and seat in board.awaited()
    return timed and action == timeout_action(round_.views[seat])


def _action_behind(event: Event, seat: Seat) -> Action:
    match event:
        case Passed():
            return Pass()
        case CardsPlayed():
            return Play(event.cards, event.phoenix_as, event.wish, event.dog_to)
        case TrickTaken() | DragonWon():
            return CloseTrick()
        case DragonGiven():
            return GiveDragon(event.to)
        case GrandDecided():
            return DecideGrand(event.called)
        case TichuCalled():
            return CallTichu()
        case Pushed():
            return Push(event.cards)
        case PushWithdrawn():
            return WithdrawPush()
    raise AuditFault(HostFault.ILLEGAL_MOVE, seat)


def _compare(told: Sequence[Event], true: Sequence[Event], mover: Seat | None) -> None:
    for position, (said, was) in enumerate(zip(told, true, strict=False)):
        if said == was:
            continue
        if isinstance(was, CardsDrawn):
            raise AuditFault(HostFault.STACKED_DECK)
        if isinstance(was, Pushed | PickedUp):
            raise AuditFault(HostFault.CHANGED_PUSH, was.seat)
        if isinstance(was, RoundEnded):
            raise AuditFault(HostFault.WRONG_SCORE)
        raise AuditFault(HostFault.ILLEGAL_MOVE if position else HostFault.INVENTED_MOVE, mover)
    require(len(told) == len(true), HostFault.ILLEGAL_MOVE, mover)
