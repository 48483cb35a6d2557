"""This module audits a round once the host has opened it.

It rebuilds the deck from the shares, plays every move again through the rules, and compares the
events with those that the host announced.
"""

from collections.abc import Sequence
from typing import assert_never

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
    PlayBegan,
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
from tichu.protocol.game.facts import (
    Agreed,
    By,
    DealCalled,
    DealOpened,
    DealPlanned,
    Dealt,
    DealVoided,
    GameBegan,
    GameEnded,
    HostChanged,
    Moved,
    Player,
    Proof,
    SeatsChanged,
)
from tichu.protocol.game.fair_deal import HOST, commitment_to, deal_from
from tichu.protocol.game.state import Game, events_of, with_secrets
from tichu.protocol.wire.crypto import signed_by

_MOVE_EVENTS = (
    GrandDecided,
    TichuCalled,
    PushWithdrawn,
    PlayBegan,
    CardsPlayed,
    Passed,
    TrickTaken,
    DragonWon,
    DragonGiven,
)


@frozen
class RoundEntry:
    """A `RoundEntry` keeps an entry for the replay, with the game's state just before it."""

    position: int  # its index in the chain
    body: Body
    players: tuple[Player, ...]
    changed_at: int  # see `Game.changed_at`


@frozen
class OpenedRound:
    """An `OpenedRound` is a round that passed its replay, with every hand known."""

    number: int
    players: tuple[Player, ...]
    round: Round
    moves: list[tuple[Seat, Action]]  # without those that were taken back


def replay(game: Game, entries: Sequence[RoundEntry], opening: DealOpened) -> OpenedRound:
    """Replay the round that this opening belongs to. Raise AuditFault at the first fault."""
    attempt = game.attempt
    assert attempt and attempt.plan and game.round
    committed = commitment_to(opening.share, attempt.call, HOST) == attempt.plan.host_commitment
    require(committed, HostFault.BROKEN_COMMITMENT)
    hashes = [each for entry in entries for each in entry.body.secrets]
    require(len(opening.secrets) >= len(hashes), HostFault.OPENING_WITHHELD)
    require(hashes == list(map(secret_hash, opening.secrets)), HostFault.FALSE_SECRET)
    opened = iter(opening.secrets)

    deal = deal_from(attempt.plan, attempt.planned, opening.share, attempt.reveals)
    round_ = Round.dealt(game.rules, deal, game.round.board.totals)
    moves: dict[int, tuple[Seat, Action]] = {}  # by the index of their entry
    for entry in entries:
        fact = entry.body.fact
        secrets = [SECRETS.decode(next(opened)) for _ in entry.body.secrets]
        match fact:
            case Moved():
                moves[entry.position] = fact.seat, _replay_move(game, round_, entry, fact, secrets)
            case Agreed():  # a take-back, since a deal that was given up is never opened
                require(not secrets, HostFault.FALSE_SECRET)
                moves = {at: move for at, move in moves.items() if at < fact.agreement.move}
                round_ = Round.dealt(game.rules, deal, round_.board.totals)
                for seat, action in moves.values():
                    round_.apply(seat, action)
            case Dealt():
                _compare(_events_as_told(fact, secrets), round_.events, None)
            case (
                SeatsChanged()
                | GameBegan()
                | DealCalled()
                | DealPlanned()
                | DealOpened()
                | DealVoided()
                | HostChanged()
                | GameEnded()
            ):
                # Of these only a change of seats comes in mid-round, but every secret is checked.
                _check_newcomers_secrets(round_, secrets)
            case _:
                assert_never(fact)
    return OpenedRound(game.round_number, entries[-1].players, round_, [*moves.values()])


def _check_newcomers_secrets(round_: Round, secrets: list[Secret]) -> None:
    """Check that whoever took a seat in mid-round was told that seat's true events."""
    for secret in secrets:
        told = secret.events == events_of(round_, secret.seat)
        require(told, HostFault.FALSE_SECRET, secret.seat)


def _events_as_told(fact: Dealt | Moved, secrets: list[Secret]) -> Sequence[Event]:
    """Return a fact's events as the seats were shown them, with their hidden cards.

    Each seat must have exactly one secret. With a second, the host could show a player one hand and
    the audit another.
    """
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
    game: Game, round_: Round, entry: RoundEntry, move: Moved, secrets: list[Secret]
) -> Action:
    seat, told = move.seat, _events_as_told(move, secrets)
    if move.by is By.PERSON:
        proof = move.proof or next((secret.proof for secret in secrets if secret.proof), None)
        action = _signed_action(game, entry, move, proof)
    elif move.by is By.BOT:
        action = _action_causing(told[0], seat)
    elif move.by is By.TIMER:
        action = _action_causing(told[0], seat)
        require(_is_automatic(game, round_, seat, action), HostFault.INVENTED_MOVE, seat)
    else:
        assert_never(move.by)
    try:
        _compare(told, round_.apply(seat, action), seat)
    except Refused as refused:
        dodged = refused.refusal.why is Why.MUST_MEET_WISH
        raise AuditFault(
            HostFault.DODGED_WISH if dodged else HostFault.ILLEGAL_MOVE, seat
        ) from None
    return action


def _signed_action(game: Game, entry: RoundEntry, move: Moved, proof: Proof | None) -> Action:
    """Return the action that the seat's person signed for this move, or raise AuditFault."""
    seat, key = move.seat, entry.players[move.seat].key
    assert game.attempt
    if not key or not proof:
        raise AuditFault(HostFault.INVENTED_MOVE, seat)
    text = action_text(game.id, game.attempt.planned, seat, proof.intent)
    require(signed_by(key, proof.signature, text), HostFault.INVENTED_MOVE, seat)
    intent = INTENTS.decode(proof.intent)
    require(game.had_head(intent.seen, intent.head), HostFault.DIFFERENT_STORIES, seat)
    # A host could hold back a signed action and apply it at a worse moment, so one that was stale
    # when it was applied counts as invented.
    fresh = entry.changed_at <= intent.seen <= entry.position and intent.counter == move.counter
    require(fresh, HostFault.INVENTED_MOVE, seat)
    return intent.action


def _is_automatic(game: Game, round_: Round, seat: Seat, action: Action) -> bool:
    """Return whether the action is exactly the one that the timer may take for this seat."""
    board = round_.board
    if action == CloseTrick() or (action == Pass() and must_pass(board)):
        return True
    timed = game.terms.turn_seconds is not None and seat in board.awaited()
    return timed and action == timeout_action(round_.views[seat])


def _action_causing(event: Event, seat: Seat) -> Action:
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
        case CardsDrawn() | PickedUp() | PlayBegan() | RoundEnded():
            raise AuditFault(HostFault.ILLEGAL_MOVE, seat)  # no move begins with one of these
        case _:
            assert_never(event)


def _compare(told: Sequence[Event], true: Sequence[Event], mover: Seat | None) -> None:
    """Raise the fitting AuditFault where the host's events first differ from the replay's."""
    for position, (said, was) in enumerate(zip(told, true, strict=False)):
        if said == was:
            continue
        if isinstance(was, CardsDrawn):
            raise AuditFault(HostFault.STACKED_DECK)
        if isinstance(was, Pushed | PickedUp):
            raise AuditFault(HostFault.CHANGED_PUSH, was.seat)
        if isinstance(was, RoundEnded):
            raise AuditFault(HostFault.WRONG_SCORE)
        if isinstance(was, _MOVE_EVENTS):
            # The first event is the move itself, and the later ones are its consequences.
            raise AuditFault(HostFault.ILLEGAL_MOVE if position else HostFault.INVENTED_MOVE, mover)
        assert_never(was)
    require(len(told) == len(true), HostFault.ILLEGAL_MOVE, mover)
