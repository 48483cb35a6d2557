"""One game in progress: its people's requests, who holds each seat, and what its viewers see."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from tichu.engine.rules import Seat
from tichu.host.game.chain_writer import ChainWriter
from tichu.host.game.move_scheduler import MoveScheduler
from tichu.host.game.referee import Referee, Signed
from tichu.host.game.votes import Ballot
from tichu.host.outbox import GameNews
from tichu.host.state import Denied, HostState, allow
from tichu.protocol.game.facts import DealVoided, GameEnded, Handover, Player, SeatsChanged
from tichu.protocol.game.state import GameStage, events_of
from tichu.protocol.wire.crypto import PublicKey
from tichu.protocol.wire.evening import Motion, Status, Vote
from tichu.protocol.wire.messages import Denial, Pulse
from tichu.protocol.wire.requests import (
    Answer,
    Hold,
    NextRound,
    Propose,
    SetPause,
    SetStandIn,
    TableRequest,
)

MOST_HANDOVERS = 20  # asked for by guests in one round, so that none can swell the chain


class HostedTable:
    def __init__(self, room: HostState, scribe: ChainWriter) -> None:
        self.scribe, self.game = scribe, scribe.game
        self.number = self.game.began.table
        self.referee = Referee(scribe)
        self.turns = MoveScheduler(room, self.game, self.referee)
        self.paused = False
        self._room = room
        self._ballot = Ballot(room, self.game)
        self._resting: list[PublicKey] = []
        self._rest_ends = inf
        self._handovers = 0
        self._announced: tuple[Status, float | None] = (Status(), None)

    @property
    def rested(self) -> bool:
        return not self.paused and not self._resting

    def act(self, signed: Signed) -> None:
        if not self.turns.has(signed):
            allow(not self.paused, Denial.PAUSED)
            self.turns.offer(signed)

    def request(self, key: PublicKey, request: TableRequest) -> None:
        allow(not self.game.over, Denial.NOT_NOW)
        seat = self.game.seat_of(key)
        if isinstance(request, Propose):
            allow(self._handovers < MOST_HANDOVERS or request.seat is None, Denial.TOO_OFTEN)
            if vote := self._ballot.propose(key, request):
                self._carry_out(vote)
        elif seat is None:
            raise Denied(Denial.NOT_SEATED)
        elif isinstance(request, Answer):
            self._ballot.answer(key, request)
        elif isinstance(request, Hold):
            self.turns.hold(seat)
        elif isinstance(request, SetPause) and request.paused != self.paused:
            self.paused = request.paused
            self.turns.restart_clocks()
        elif isinstance(request, NextRound) and key in self._resting:
            self._resting.remove(key)
            self._rest_ends = min(self._rest_ends, self._room.now + self._room.setup.pace.summary)
        elif isinstance(request, SetStandIn):
            allow(self._handovers < MOST_HANDOVERS or not request.wanted, Denial.TOO_OFTEN)
            self._stand_in(seat, request.wanted)

    def welcome_back(self, key: PublicKey) -> None:
        seat = self.game.seat_of(key)
        if seat is not None and not self.game.over:
            self._stand_in(seat, wanted=False)
            self.turns.restart_clocks()

    def reseat(self, players: Sequence[Player], why: Handover) -> None:
        game, scribe = self.game, self.scribe
        secrets = [
            scribe.secret(seat, events_of(game.round, seat))
            for seat, player in enumerate(players)
            if game.round and game.stage is GameStage.PLAYING
            if player.key and player.key != game.players[seat].key
        ]
        scribe.write(SeatsChanged(tuple(players), why), secrets)
        self._handovers += 1
        self._room.seat({self.number: game.players})
        self.turns.restart_clocks()

    def hand_over(self, seat: Seat, player: Player, why: Handover) -> None:
        players = list(self.game.players)
        if players[seat] != player:
            players[seat] = player
            self.reseat(players, why)

    def rest(self) -> None:
        """Between rounds: let the people read the summary."""
        self._handovers, self._rest_ends = 0, inf
        if self._room.setup.pace.summary:
            self._resting = [p.key for p in self.game.players if p.key and not p.bot]

    def end(self) -> None:
        game = self.game
        if game.stage is not GameStage.RESTING:
            self.scribe.write(DealVoided())
        self.scribe.write(GameEnded(game.totals, early=not game.decided))
        self.paused, self._resting = False, []
        self._room.outbox.news.append(GameNews(game))

    def advance(self) -> float:
        """Do all that is due, and return when more will be."""
        room = self._room
        if self.game.over:
            return inf
        if vote := self._ballot.passed():
            self._carry_out(vote)
        if self._resting:
            over = room.now >= self._rest_ends
            self._resting = [] if over else list(filter(room.present, self._resting))
        return min(
            self._ballot.deadline,
            self._rest_ends if self._resting else inf,
            inf if self.paused else self.turns.advance(),
        )

    def pulse(self, clock: float | None = None) -> Pulse:
        status, deadline = self._status()
        if deadline is not None:
            status = replace(status, turn_left=max(deadline - self._room.now, 0.0))
        return Pulse(clock, self.number, self.game.id, self.game.length, self.game.head, status)

    def tell_news(self) -> None:
        self.scribe.tell_news()
        if (status := self._status()) != self._announced:
            self._announced = status
            self._room.outbox.send(self.pulse(), *self._room.viewers(self.number))

    def _status(self) -> tuple[Status, float | None]:
        if self.game.over:
            return Status(), None
        held = self.turns.held_until > self._room.now
        status = Status(self.paused, held, resting=tuple(self._resting), vote=self._ballot.vote)
        return status, None if self.paused else self.turns.deadline

    def _stand_in(self, seat: Seat, wanted: bool) -> None:
        level = self._room.setup.level if wanted else None
        why = Handover.STAND_IN if wanted else Handover.RETURN
        self.hand_over(seat, replace(self.game.players[seat], bot=level), why)

    def _carry_out(self, vote: Vote) -> None:
        claimant = self._room.guest(vote.proposer)
        if vote.motion is Motion.END_GAME:
            self.end()
        elif vote.motion is Motion.STAND_IN and vote.seat is not None:
            self._stand_in(vote.seat, wanted=True)
        elif vote.motion is Motion.CLAIM and vote.seat is not None and claimant:
            self.hand_over(vote.seat, Player(claimant.name, claimant.key), Handover.CLAIM)
            self._room.change_guest(claimant.key, watching=False)
