"""This module starts, resumes and advances all the tables of an evening together."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from tichu.engine.refusals import Refused
from tichu.host.denial import Denied
from tichu.host.game.chain_writer import ChainWriter
from tichu.host.game.dealer import Dealer
from tichu.host.game.duplicate_scores import DuplicateScores
from tichu.host.game.paged_entries import HostedGame
from tichu.host.game.table import HostedTable
from tichu.host.game.take_over import Gathering
from tichu.host.outbox import FailureNews, GameNews
from tichu.host.state import HostState
from tichu.protocol.audit.faults import AuditFault
from tichu.protocol.game.facts import GameBegan
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.text.language import _
from tichu.protocol.wire.codec import Malformed
from tichu.protocol.wire.messages import Denial


class AllTables:
    """`AllTables` holds the running tables, and keeps a fault at one from stopping the others."""

    def __init__(self, state: HostState) -> None:
        self.tables: dict[int, HostedTable] = {}
        self.gatherings: dict[int, Gathering] = {}  # at the tables not yet taken over
        self._state = state
        self._duplicate_scores = DuplicateScores(state)
        self._dealers: dict[int, Dealer] = {}
        self._changed: set[int] = set()  # tables that may have something to broadcast
        self._stopped: list[int] = []  # tables that a fault has stopped
        games = {info.number: self._load(info.game) for info in state.evening.tables if info.game}
        began = next((game.began for game in games.values() if game), None)
        for number, game in games.items():
            if game is None or (not game.over and game.epoch < state.evening.epoch):
                self.gatherings[number] = Gathering(state, state.table(number), game, began)
        running = (game for n, game in games.items() if game and n not in self.gatherings)
        self._add([ChainWriter(state, game) for game in running])

    @property
    def all_over(self) -> bool:
        return not self.gatherings and all(table.game.over for table in self.tables.values())

    @property
    def known_games(self) -> list[HostedGame]:
        gathered = [each.game for each in self.gatherings.values() if each.game]
        return [*(table.game for table in self.tables.values()), *gathered]

    def is_running(self, number: int) -> bool:
        table = self.tables.get(number)
        return number in self.gatherings or (table is not None and not table.game.over)

    @property
    def wake(self) -> float:
        return min((d.wake for d in self._dealers.values() if not d.broken), default=inf)

    def begin(self) -> None:
        state, setup, evening = self._state, self._state.setup, self._state.evening
        seats = evening.terms.rules.seats
        shared_lot = state.rng.randrange(seats)
        writers = []
        for info in evening.tables:
            began = GameBegan(
                game=setup.entropy(16),
                evening=evening.id,
                table=info.number,
                host=setup.identity.key,
                terms=evening.terms,
                players=tuple(player for player in info.seats if player),
                shuffler=shared_lot if evening.terms.duplicate else state.rng.randrange(seats),
                began=int(setup.wall_clock()),
                epoch=evening.epoch,
                take_backs=evening.take_backs,
            )
            writers.append(ChainWriter.begin(state, began))
            state.set_game(info.number, began.game)
        self.tables, self._dealers, self._changed = {}, {}, set()
        self._add(writers)

    @contextmanager
    def at(self, number: int) -> Iterator[tuple[HostedTable, Dealer]]:
        """Yield a table and its dealer, and afterwards advance the table as far as it can go."""
        dealer = self._dealers.get(number)
        if dealer is None or dealer.broken:
            raise Denied(Denial.NOT_NOW)
        with self._catching_faults(dealer):
            yield self.tables[number], dealer
            self._advance(dealer)

    def advance(self, *, everywhere: bool = False) -> None:
        for number, gathering in list(self.gatherings.items()):
            if writer := gathering.conclude():
                del self.gatherings[number]
                self._add([writer])
                self._resume_as_new_host(self.tables[number])
        for dealer in self._dealers.values():
            if not dealer.broken and (everywhere or dealer.wake <= self._state.now):
                with self._catching_faults(dealer):
                    self._advance(dealer)
        if self._stopped:
            self._end_stopped_games()
        if not self.gatherings:  # a table that is yet to follow may have played the same deals
            self._duplicate_scores.publish([table.game for table in self.tables.values()])

    def broadcast(self) -> None:
        for number in sorted(self._changed):
            self.tables[number].broadcast()
        self._changed.clear()

    def _end_stopped_games(self) -> None:
        """End the stopped games once all others are over, so that the next games can begin."""
        others = [table for table in self.tables.values() if not self._dealers[table.number].broken]
        if not others or not all(table.game.over for table in others):
            return
        stopped, self._stopped = self._stopped, []
        for number in stopped:
            # The fault may have left the table half changed, but not its chain.
            try:
                game = HostedGame.of(self.tables[number].game.entries[:])
                self.tables[number] = table = HostedTable(
                    self._state, ChainWriter(self._state, game)
                )
                self._changed.add(number)
                if not game.over:
                    table.end()
            except Exception as error:
                self._state.outbox.report(FailureNews(f"Table {number} could not be ended", error))

    def _resume_as_new_host(self, table: HostedTable) -> None:
        state = self._state
        state.set_seats({table.number: table.game.players})
        if table.game.over:
            state.outbox.report(GameNews(table.game))
        for key in filter(state.present, table.game.people):
            table.welcome_back(key)

    def _advance(self, dealer: Dealer) -> None:
        self._changed.update(table.number for table in dealer.tables)
        dealer.advance()

    def _add(self, writers: list[ChainWriter]) -> None:
        tables = [HostedTable(self._state, writer) for writer in writers]
        # After a take-over the tables may be at different rounds, so each gets deals of its own.
        shared = [t for t in tables if t.game.terms.duplicate and len(t.game.hosts) == 1]
        groups = [shared, *([table] for table in tables if table not in shared)]
        dealers = [Dealer(self._state, group) for group in groups if group]
        self.tables |= {table.number: table for table in tables}
        self._dealers |= {table.number: dealer for dealer in dealers for table in dealer.tables}

    def _load(self, game: bytes) -> HostedGame | None:
        """Return None for a game that a follower has yet to bring to this new host."""
        journal = self._state.setup.store
        entries = journal.entries(game)
        try:
            return HostedGame.of(entries) if entries or not self._state.evening.epoch else None
        except (AuditFault, Malformed, IndexError):
            raise journal.damaged() from None

    @contextmanager
    def _catching_faults(self, dealer: Dealer) -> Iterator[None]:
        try:
            yield
        except (Denied, Refused, UserError):
            raise
        except Exception as error:
            dealer.stop()
            self._stopped += [table.number for table in dealer.tables]
            numbers = ", ".join(str(table.number) for table in dealer.tables)
            others = len(dealer.tables) < len(self.tables)
            otherwise = _(", or else it ends with those of the other tables") if others else ""
            # Only the type of the error is shown, since its message might name a card.
            announcement = _(
                "Table {numbers} has stopped on a fault in the program ({kind}); its game is "
                "saved, and tichu-host --resume goes on with it{otherwise}."
            ).format(numbers=numbers, kind=type(error).__name__, otherwise=otherwise)
            self._state.outbox.report(FailureNews(f"Table {numbers} stopped", error, announcement))
