"""This module is the host's side of the fair deal, which docs/shuffle.md describes."""

from math import inf
from typing import assert_never

from tichu.engine.deal import Deal
from tichu.host.game.rotation import rotate
from tichu.host.game.table import HostedTable
from tichu.host.outbox import RoundNews
from tichu.host.state import HostState
from tichu.host.timing import SHARE_SECONDS
from tichu.protocol.game.facts import (
    Commitment,
    DealCalled,
    DealOpened,
    DealPlanned,
    DealVoided,
    Plan,
    Reveal,
    Share,
)
from tichu.protocol.game.fair_deal import (
    HOST,
    PLANS,
    commitment_is_signed,
    commitment_to,
    deal_from,
    new_share,
    reveal_holds,
)
from tichu.protocol.game.state import Attempt, Game, GameStage
from tichu.protocol.storage.journal import SaveNote
from tichu.protocol.text.language import _
from tichu.protocol.wire.codec import Codec
from tichu.protocol.wire.crypto import PublicKey
from tichu.protocol.wire.messages import Contribute

_SHARES: Codec[Share] = Codec(Share)


class Dealer:
    """A `Dealer` takes each deal through its stages, for one table or all duplicate tables.

    The guests' commitments and reveals are not saved, since guests send them again after a restart.
    """

    def __init__(self, state: HostState, tables: list[HostedTable]) -> None:
        self.tables = tables
        self.wake = 0.0
        self.broken = False
        self._state = state
        self._note = f"share/{tables[0].game.id.hex()}"
        self._share = state.setup.store.note(self._note, _SHARES)
        self._commitments: dict[PublicKey, Commitment] = {}
        self._reveals: dict[PublicKey, Reveal] = {}
        self._asked: dict[PublicKey, float] = {}  # since when each has been awaited and present
        self._blamed = {key for table in tables for key in table.game.blamed}
        for table in tables:
            attempt = table.game.attempt
            if attempt and table.game.stage is GameStage.PLAYING:
                table.referee.resume_round(self._deal(attempt, attempt.reveals))

    def stop(self) -> None:
        """Mark this dealer's tables as stopped by a fault in the program."""
        self.broken = True

    def contribute(self, table: HostedTable, key: PublicKey, message: Contribute) -> None:
        game, attempt, part = table.game, table.game.attempt, message.part
        if attempt is None or attempt.call.deal != message.deal or part.key != key:
            return
        if isinstance(part, Commitment):
            due = game.stage is GameStage.COMMITTING and key in game.people
            # The latest counts, since a guest who lost their journal has lost the earlier share.
            if (
                due
                and part != self._commitments.get(key)
                and commitment_is_signed(part, attempt.call)
            ):
                self._commitments[key] = part
        elif isinstance(part, Reveal):
            if game.stage is GameStage.REVEALING and key not in self._reveals:
                self._take_reveal(game, attempt, part)
        else:
            assert_never(part)

    def _take_reveal(self, game: Game, attempt: Attempt, part: Reveal) -> None:
        plan = attempt.plan
        assert plan
        commitment = next((each for each in plan.commitments if each.key == part.key), None)
        same_chain = game.had_head(attempt.planned_at + 1, part.head)
        if commitment and same_chain and reveal_holds(part, commitment, plan, attempt.planned):
            self._reveals[part.key] = part

    def advance(self) -> None:
        while True:
            self.wake = min([table.advance() for table in self.tables])
            active = [table for table in self.tables if not table.game.over]
            if not active or not self._step(active):
                return

    def _step(self, tables: list[HostedTable]) -> bool:
        """Take the deal one stage on if all its tables are ready, and return whether it moved."""
        stage, attempt = tables[0].game.stage, tables[0].game.attempt
        if any(table.game.stage is not stage for table in tables):
            return False
        if attempt is None:
            return self._call(tables)
        match stage:
            case GameStage.RESTING:
                return self._call(tables)
            case GameStage.COMMITTING:
                return self._plan(tables, attempt)
            case GameStage.REVEALING:
                return self._deal_or_void(tables, attempt)
            case GameStage.UNOPENED:
                return self._open(tables)
            case GameStage.PLAYING | GameStage.OVER:
                return False
            case _:
                assert_never(stage)

    def _call(self, tables: list[HostedTable]) -> bool:
        setup, game = self._state.setup, tables[0].game
        if game.decided or game.conceded is not None:
            for table in tables:
                table.end()
            return True
        if not all(table.rested for table in tables):
            return False
        for table in tables:
            rotate(self._state, table)
        games = tuple(table.game.id for table in tables)
        deal = setup.entropy(16)
        call = DealCalled(deal, games, game.round_number, game.next_attempt, game.shuffler)
        self._share = new_share(setup.entropy)
        self._state.outbox.save(SaveNote(self._note, _SHARES.encode(self._share)))
        self._commitments, self._reveals, self._asked = {}, {}, {}
        for table in tables:
            table.writer.write(call)
        return True

    def _plan(self, tables: list[HostedTable], attempt: Attempt) -> bool:
        players = [player for table in tables for player in table.game.players]
        invited = [player for player in players if player.key and player.key not in self._blamed]
        needed = [player.key for player in invited if player.key and not player.bot]
        if self._still_waiting_for([key for key in needed if key not in self._commitments]):
            return False
        call = attempt.call
        seatings = tuple(t.game.players for t in self.tables if t.game.id in call.games)
        seated = [player.key for seating in seatings for player in seating if player.key]
        shared = {player.key for player in invited} & set(self._commitments)
        plan = Plan(
            call,
            tables[0].game.terms,
            seatings,
            commitment_to(self._own_share(), call, HOST),
            commitments=tuple(self._commitments[key] for key in seated if key in shared),
            absent=tuple(key for key in seated if key not in shared),
        )
        planned, self._asked = DealPlanned(PLANS.encode(plan)), {}
        for table in tables:
            table.writer.write(planned)
        return True

    def _deal_or_void(self, tables: list[HostedTable], attempt: Attempt) -> bool:
        assert attempt.plan
        contributors = [each.key for each in attempt.plan.commitments]
        missing = [key for key in contributors if key not in self._reveals]
        if not missing:
            reveals = tuple(self._reveals[key] for key in contributors)
            deal = self._deal(attempt, reveals)
            for table in tables:
                table.referee.start_round(deal, reveals)
                table.scheduler.new_round()
            return True
        playing = {p.key for table in tables for p in table.game.players if not p.bot}
        if self._still_waiting_for([k for k in missing if k in playing or self._state.present(k)]):
            return False
        self._blamed.update(missing)
        for table in tables:
            table.writer.write(DealVoided(tuple(missing)))
        names = ", ".join(guest.name for guest in map(self._state.guest, missing) if guest)
        names = names or _("a guest")
        self._state.outbox.report(
            _("A deal is void: no share came from {names}.").format(names=names)
        )
        return True

    def _open(self, tables: list[HostedTable]) -> bool:
        self._blamed = set()
        for table in tables:
            assert table.game.attempt
            secrets = table.writer.secrets_since(table.game.attempt.called_at)
            table.writer.write(DealOpened(self._own_share(), secrets))
            self._state.outbox.report(RoundNews(table.game, table.game.results[-1]))
            table.rest()
        return True

    def _still_waiting_for(self, keys: list[PublicKey]) -> bool:
        """Return whether to wait longer for these people's contributions.

        No time runs out for someone who is away, since the round would have to wait for them
        anyway.
        """
        state = self._state
        self._asked = {key: self._asked.get(key, state.now) for key in keys if state.present(key)}
        deadline = max((self._asked.get(key, inf) + SHARE_SECONDS for key in keys), default=-inf)
        if deadline <= state.now:
            return False
        self.wake = min(self.wake, deadline)
        return True

    def _deal(self, attempt: Attempt, reveals: tuple[Reveal, ...]) -> Deal:
        assert attempt.plan
        return deal_from(attempt.plan, attempt.planned, self._own_share(), reveals)

    def _own_share(self) -> Share:
        if self._share is None:
            raise self._state.setup.store.damaged()
        return self._share
