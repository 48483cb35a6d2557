"""A game, folded from its chain. The host, each client and `tichu verify` all use this one fold.

What it knows of the hands depends only on the private parts that it is given.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol, overload

from tichu.engine.board import Board
from tichu.engine.events import (
    CardsPlayed,
    DragonGiven,
    Event,
    GrandDecided,
    PrivateEvent,
    RoundEnded,
    TichuCalled,
    TrickTaken,
    public,
)
from tichu.engine.round import Round
from tichu.engine.rules import VARIANTS, Score, Seat
from tichu.engine.scoring import add
from tichu.engine.values import frozen
from tichu.engine.view import View
from tichu.protocol.audit.faults import AuditFault, HostFault, require
from tichu.protocol.game.chain import BODIES, EMPTY_HEAD, SECRETS, Body, Entry, Secret, next_head
from tichu.protocol.game.facts import (
    DealCalled,
    DealOpened,
    DealPlanned,
    Dealt,
    DealVoided,
    Fact,
    GameBegan,
    GameEnded,
    HostChanged,
    Moved,
    Plan,
    Player,
    Reveal,
    SeatsChanged,
)
from tichu.protocol.game.fair_deal import PLANS, check_words, plan_hash
from tichu.protocol.game.public_checks import plausible, well_formed
from tichu.protocol.wire.crypto import Digest, Id, PublicKey

MOST_ENTRIES = 2000  # from one call for a deal to the next; the longest round has under 1000


class GameStage(Enum):
    RESTING = auto()  # before and between rounds
    COMMITTING = auto()
    REVEALING = auto()
    PLAYING = auto()
    UNOPENED = auto()  # the round is scored, and its audit pending
    OVER = auto()


_DEALING = (GameStage.COMMITTING, GameStage.REVEALING, GameStage.PLAYING, GameStage.UNOPENED)
_FITS: dict[type[Fact], tuple[GameStage, ...]] = {
    GameBegan: (),
    DealCalled: (GameStage.RESTING,),
    DealPlanned: (GameStage.COMMITTING,),
    Dealt: (GameStage.REVEALING,),
    Moved: (GameStage.PLAYING,),
    DealOpened: (GameStage.UNOPENED,),
    DealVoided: _DEALING,
    SeatsChanged: (GameStage.RESTING, *_DEALING),
    HostChanged: (GameStage.RESTING, *_DEALING),
    GameEnded: (GameStage.RESTING,),
}


@dataclass(slots=True)
class Result:
    number: int
    score: Score
    totals: Score
    deal: Id
    players: tuple[Player, ...]  # as it ended
    calls: tuple[int, ...]  # by seat, the points at stake
    first_out: Seat
    check_words: tuple[str, ...] = ()  # known once the deal is opened


@frozen
class Void:
    round: int
    blamed: tuple[PublicKey, ...]  # nobody, if the host changed or the game was ended
    at: int  # the index of its entry


@dataclass(slots=True)
class Attempt:
    """The latest deal, as far as it has come."""

    call: DealCalled
    called_at: int  # the index of its entry
    plan: Plan | None = None
    planned: Digest = EMPTY_HEAD
    planned_at: int = 0
    reveals: tuple[Reveal, ...] = ()
    seen_hands: dict[PublicKey, Seat] = field(default_factory=dict)


class Chain(Protocol):
    """Where a game keeps its entries: a list will do."""

    def append(self, entry: Entry, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Entry]: ...
    @overload
    def __getitem__(self, index: int, /) -> Entry: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[Entry]: ...


class Game:
    def __init__(self, first: Entry) -> None:
        began = BODIES.decode(first.body).fact
        if not isinstance(began, GameBegan):
            raise AuditFault(HostFault.NONSENSE)
        require(began.terms.variant in VARIANTS, HostFault.TOO_NEW)
        require(began.terms.playable)
        self.began = began
        self.id, self.terms, self.rules = began.game, began.terms, began.terms.rules
        self.host, self.epoch = began.host, began.epoch
        self.entries: Chain = [first]
        self.heads = [EMPTY_HEAD, next_head(EMPTY_HEAD, first.body)]  # by number of entries
        self.sealed = 1  # how many entries the last seal covers
        self.stage = GameStage.RESTING
        self.names: dict[PublicKey, str] = {}  # of all who have had a seat
        self._seat(began.players)
        self.shuffler: Seat = began.shuffler
        self.attempt: Attempt | None = None
        self.round: Round | None = None  # stays after its end, until the next is dealt
        self.results: list[Result] = []
        self.voids: list[Void] = []
        self.ended_early = False
        self.counters: dict[PublicKey, int] = {}
        self.changed_at = 0  # an action is stale unless it has seen this many entries
        require(self.shuffler < self.rules.seats)

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Game":
        game = cls(entries[0])
        for entry in entries[1:]:
            game.append(entry)
        return game

    @property
    def length(self) -> int:
        return len(self.entries)

    @property
    def head(self) -> Digest:
        return self.heads[-1]

    @property
    def over(self) -> bool:
        return self.stage is GameStage.OVER

    @property
    def totals(self) -> Score:
        return self.results[-1].totals if self.results else (0, 0)

    @property
    def decided(self) -> bool:
        return self.rules.is_over(self.totals, len(self.results))

    @property
    def round_number(self) -> int:
        """Of the round in progress, or else of the next."""
        return len(self.results) + (self.stage is not GameStage.UNOPENED)

    @property
    def next_attempt(self) -> int:
        last = self.attempt
        return last.call.attempt + 1 if last and last.call.round == self.round_number else 1

    @property
    def people(self) -> list[PublicKey]:
        return [player.key for player in self.players if player.key]

    @property
    def blamed(self) -> set[PublicKey]:
        """Who has voided a deal of this round, and so has no share in the next attempt."""
        return {k for void in self.voids if void.round == self.round_number for k in void.blamed}

    def seat_of(self, key: PublicKey) -> Seat | None:
        return next((seat for seat, player in enumerate(self.players) if player.key == key), None)

    def had_head(self, length: int, head: Digest) -> bool:
        return length <= self.length and self.heads[length] == head

    def append(self, entry: Entry, body: Body | None = None) -> None:
        """Follow the next entry, or raise AuditFault or Malformed if no game could."""
        fact = (body or BODIES.decode(entry.body)).fact
        if self.stage not in _FITS[type(fact)]:
            raise AuditFault(_misfit(fact, self.stage))
        require(self.length - (self.attempt.called_at if self.attempt else 0) <= MOST_ENTRIES)
        head = next_head(self.head, entry.body)
        self._fold(fact, [SECRETS.decode(part.secret) for part in entry.parts], head)
        self.entries.append(entry)
        self.heads.append(head)
        if entry.seal:
            self.sealed = self.length

    def _fold(self, fact: Fact, secrets: list[Secret], head: Digest) -> None:
        if isinstance(fact, Moved):
            self._move(fact, secrets)
        elif isinstance(fact, DealCalled):
            self.attempt, self.stage = Attempt(fact, self.length), GameStage.COMMITTING
        elif isinstance(fact, DealPlanned):
            self._plan(fact)
        elif isinstance(fact, Dealt):
            self._deal(fact, secrets)
        elif isinstance(fact, DealOpened):
            self._open(head)
        elif isinstance(fact, DealVoided):
            self._void(fact.blamed)
        elif isinstance(fact, SeatsChanged):
            self._reseat(fact, secrets)
        elif isinstance(fact, HostChanged):
            self.host, self.epoch = fact.host, fact.epoch
            self._void(())
        elif isinstance(fact, GameEnded):
            self.stage, self.ended_early = GameStage.OVER, fact.early

    def _plan(self, fact: DealPlanned) -> None:
        assert self.attempt
        self.attempt.plan, self.attempt.planned = PLANS.decode(fact.plan), plan_hash(fact.plan)
        self.attempt.planned_at, self.stage = self.length, GameStage.REVEALING

    def _deal(self, fact: Dealt, secrets: list[Secret]) -> None:
        assert self.attempt
        self.attempt.reveals, self.stage = fact.reveals, GameStage.PLAYING
        self.round, self.changed_at = Round(Board(self.rules, self.totals)), self.length + 1
        self._note_who_sees_hands()
        self._follow(with_secrets(fact.events, secrets))

    def _move(self, fact: Moved, secrets: list[Secret]) -> None:
        require(fact.seat < self.rules.seats and fact.events)
        self._follow(with_secrets(fact.events, secrets))
        if fact.counter and (key := self.players[fact.seat].key):
            self.counters[key] = fact.counter

    def _follow(self, events: Iterable[Event]) -> None:
        assert self.round
        for event in events:
            require(plausible(self.round.board, event), HostFault.ILLEGAL_MOVE)
            self.round.fold(event)
            if _changes_the_situation(event):
                self.changed_at = self.length + 1
            elif isinstance(event, RoundEnded):
                self.results.append(self._result(event.score, self.round.board))
                self.stage = GameStage.UNOPENED

    def _result(self, score: Score, board: Board) -> Result:
        assert self.attempt
        number, totals, deal = self.round_number, add(self.totals, score), self.attempt.call.deal
        calls = tuple(map(int, board.calls))
        return Result(number, score, totals, deal, self.players, calls, board.out[0])

    def _open(self, head: Digest) -> None:
        assert self.round and self.attempt
        planned = self.heads[self.attempt.planned_at + 1]
        self.results[-1].check_words = check_words(planned, self.attempt.reveals, head)
        self.stage = GameStage.RESTING
        # Tables that share their deals must share the shuffler too.
        first_out = self.round.board.out[0]
        self.shuffler = self.rules.right_of(self.shuffler) if self.terms.duplicate else first_out

    def _void(self, blamed: tuple[PublicKey, ...]) -> None:
        # Before the plan nobody has revealed a share, so nothing was known that a redeal could use.
        if self.stage not in (GameStage.RESTING, GameStage.COMMITTING):
            self.voids.append(Void(self.round_number, blamed, self.length))
        if self.stage is GameStage.UNOPENED:
            self.results.pop()
        if self.stage in (GameStage.PLAYING, GameStage.UNOPENED):
            self.round = None
        self.stage = GameStage.RESTING

    def _reseat(self, fact: SeatsChanged, secrets: list[Secret]) -> None:
        self._seat(fact.players)
        if self.stage is not GameStage.PLAYING:
            return
        assert self.round
        self._note_who_sees_hands()
        for secret in secrets:  # a newcomer is told all that their seat has seen this round
            require(secret.seat < self.rules.seats and all(map(well_formed, secret.events)))
            view = self.round.views[secret.seat] = View(self.round.board, secret.seat)
            for event in secret.events:
                view.note(event)

    def _note_who_sees_hands(self) -> None:
        assert self.attempt
        for seat, player in enumerate(self.players):
            if player.key:
                self.attempt.seen_hands[player.key] = seat

    def _seat(self, players: tuple[Player, ...]) -> None:
        keys = [player.key for player in players if player.key]
        require(len(players) == self.rules.seats and len(keys) == len(set(keys)))
        require(all(player.key or player.bot for player in players))
        self.players: tuple[Player, ...] = tuple(player.made_harmless() for player in players)
        self.names |= {player.key: player.name for player in self.players if player.key}


def with_secrets(events: Sequence[Event], secrets: Sequence[Secret]) -> Sequence[Event]:
    """Public events, each replaced by its whole self where a secret holds that."""
    if not secrets:
        return events
    whole = {public(event): event for secret in secrets for event in secret.events}
    return [whole.get(e, e) if isinstance(e, PrivateEvent) else e for e in events]


def events_of(round_: Round, seat: Seat) -> tuple[Event, ...]:
    """All that a seat's view is folded from."""
    return tuple(e for e in round_.events if not isinstance(e, RoundEnded) and e.seat == seat)


def _changes_the_situation(event: Event) -> bool:
    """The play on top, the wish or the calls: what an action is an answer to."""
    if isinstance(event, GrandDecided):
        return event.called
    return isinstance(event, (CardsPlayed, TrickTaken, DragonGiven, TichuCalled))


def _misfit(fact: Fact, stage: GameStage) -> HostFault:
    if stage is GameStage.UNOPENED:
        return HostFault.OPENING_WITHHELD
    if isinstance(fact, DealPlanned) and stage in (GameStage.REVEALING, GameStage.PLAYING):
        return HostFault.SECOND_PLAN
    return HostFault.REDEAL if isinstance(fact, (DealCalled, Dealt)) else HostFault.NONSENSE
