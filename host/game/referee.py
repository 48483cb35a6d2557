"""This module checks moves, and writes the valid ones to the chain."""

from dataclasses import replace

from tichu.engine.actions import Action, CloseTrick, Push, WithdrawPush
from tichu.engine.deal import Deal
from tichu.engine.events import PushWithdrawn
from tichu.engine.legality import refusal
from tichu.engine.refusals import Refused
from tichu.engine.round import Round
from tichu.engine.rules import Seat
from tichu.engine.values import frozen
from tichu.host.denial import Denied, allow
from tichu.host.game.chain_writer import ChainWriter
from tichu.protocol.game.chain import INTENTS, action_text
from tichu.protocol.game.facts import By, Dealt, Intent, Moved, Proof, Reveal
from tichu.protocol.game.state import GameStage
from tichu.protocol.wire.crypto import PublicKey, signed_by
from tichu.protocol.wire.messages import Denial

MOST_WITHDRAWALS = 10  # of a push, for each seat and round, to keep the chain short


@frozen
class PendingMove:
    """A `PendingMove` is an action that a person, a bot or the timer is about to take."""

    seat: Seat
    action: Action
    by: By
    signed: "Signed | None" = None


@frozen
class Signed:
    """A `Signed` is a person's action as it arrived: the sender, the proof and its content."""

    key: PublicKey
    proof: Proof
    intent: Intent

    @classmethod
    def read(cls, key: PublicKey, proof: Proof) -> "Signed":
        return cls(key, proof, INTENTS.decode(proof.intent))


class _TrialRound(Round):
    """It copies a round and adds the deal, which a round built from the chain lacks."""

    __slots__ = ()

    def __init__(self, round_: Round, deal: Deal) -> None:
        copy = round_.copy()
        self.board, self.views, self.events, self.deal = copy.board, copy.views, copy.events, deal


class Referee:
    """A `Referee` checks a move's seat, signature, freshness and legality, and then makes it."""

    def __init__(self, writer: ChainWriter) -> None:
        self.deal: Deal = ()
        self._writer, self._game = writer, writer.game

    def start_round(self, deal: Deal, reveals: tuple[Reveal, ...]) -> None:
        self.deal = deal
        events, secrets = self._writer.split(Round.dealt(self._game.rules, deal).events)
        self._writer.write(Dealt(reveals, events), secrets)

    def resume_round(self, deal: Deal) -> None:
        self.deal = deal

    def is_repeat(self, signed: Signed) -> bool:
        return signed.intent.counter <= self._game.counters.get(signed.key, 0)

    def admit(self, signed: Signed) -> PendingMove:
        """Return a person's action as a move that is valid now, or raise `Denied` or `Refused`."""
        game, intent = self._game, signed.intent
        seat = game.seat_of(signed.key)
        if seat is None:
            raise Denied(Denial.NOT_SEATED)
        move = PendingMove(seat, intent.action, By.PERSON, signed)
        self.check(move)
        assert game.attempt
        text = action_text(game.id, game.attempt.planned, seat, signed.proof.intent)
        allow(signed_by(signed.key, signed.proof.signature, text), Denial.BAD_SIGNATURE)
        return move

    def check(self, move: PendingMove) -> None:
        game = self._game
        allow(game.stage is GameStage.PLAYING, Denial.NOT_NOW)
        assert game.round
        if move.signed:
            intent, player = move.signed.intent, game.players[move.seat]
            allow(player.key == move.signed.key and not player.bot, Denial.NOT_SEATED)
            fresh = intent.seen >= game.changed_at and game.had_head(intent.seen, intent.head)
            allow(fresh and not self.is_repeat(move.signed), Denial.STALE)
        # Only the timer closes a trick, or its winner could cut short the time for bombs.
        allow(move.by is By.TIMER or not isinstance(move.action, CloseTrick))
        if refused := refusal(game.round.views[move.seat], move.action):
            raise Refused(refused)
        if isinstance(move.action, WithdrawPush):
            withdrawals = game.round.events.count(PushWithdrawn(move.seat))
            allow(withdrawals < MOST_WITHDRAWALS, Denial.TOO_OFTEN)

    def make(self, move: PendingMove) -> None:
        """Work out a move's events on a copy of the round, and write them to the chain.

        The game itself changes only by following that entry, just as it will after a restart.
        """
        assert self._game.round
        trial = _TrialRound(self._game.round, self.deal)
        events, secrets = self._writer.split(trial.apply(move.seat, move.action))
        moved = Moved(move.seat, move.by, events)
        if move.signed and isinstance(move.action, Push):
            secrets[0] = replace(secrets[0], proof=move.signed.proof)
            moved = replace(moved, counter=move.signed.intent.counter)
        elif move.signed:
            moved = Moved(move.seat, move.by, events, move.signed.intent.counter, move.signed.proof)
        self._writer.write(moved, secrets)
