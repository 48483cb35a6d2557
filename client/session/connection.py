"""The shell around a session: its socket, its store, its clock, and finding the host again."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tichu.client.session.game_socket import GameSocket
from tichu.client.session.host_search import search
from tichu.client.session.reconnect import Reconnector
from tichu.client.session.session import Session
from tichu.protocol.game.record import save_record
from tichu.protocol.joining.beacon import Found
from tichu.protocol.runtime.clocks import ElapsedClock
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.runtime.zmq_asyncio import Context, Wakeup
from tichu.protocol.storage.membership import Membership
from tichu.protocol.wire.messages import PING_SECONDS, Goodbye

_QUIET_SECONDS = PING_SECONDS + 0.4  # without a word from the host, start looking for it
_SHOW_FIRST_SECONDS = 0.005  # what we only heard is saved after it is shown; the host has it too


class Connection:
    """Use as `async with`, once the session has a host. It reconnects for as long as it is open."""

    def __init__(
        self, session: Session, context: Context, data_dir: Path, *, roams: bool = False
    ) -> None:
        """Unless it `roams`, a host that was on loopback is looked for on this machine alone."""
        self.session, self.roams = session, roams
        self.watchers: list[Callable[[], None]] = []  # called after each change
        self.record: Path | None = None  # of the session's game, once that is over
        self.refused = False  # the host is there, but does not know our keys
        self.failure: UserError | None = (
            None  # the disk has failed us, and nothing more will happen
        )
        self._context, self._data_dir = context, data_dir
        self._clock = ElapsedClock()
        self._bell = Wakeup()
        self._line: GameSocket | None = None
        self._spares = Reconnector(self._dial)
        self._search: asyncio.Task[None] | None = None
        self._heard = 0.0
        self._shown = -1

    async def __aenter__(self) -> "Connection":
        self._task = asyncio.create_task(self._run())
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._stop_searching()
        self._task.cancel()
        if self._line and not self.failure:
            self.session.outbox.send(Goodbye())
            self._send()
        if self._line:
            self._line.close(linger=True)
        await asyncio.wait([self._task])
        if not self._task.cancelled():
            self._task.result()

    def flush(self) -> None:
        """Save and send what the session has queued, and tell the watchers."""
        self._send()
        self._bell.ring()

    async def changed(self, seconds: float | None = None) -> None:
        """Wait for the next change, or that long. Raises `failure`, if there is one."""
        change = asyncio.get_running_loop().create_future()

        def watcher() -> None:
            if not change.done():
                change.set_result(None)

        self.watchers.append(watcher)
        try:
            if not self._task.done():
                await asyncio.wait([change], timeout=seconds)
        finally:
            self.watchers.remove(watcher)
        if self._task.done():
            raise self.failure or self._task.exception() or asyncio.CancelledError

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Wait for a condition, which is asked after each change. False if the time runs out."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    await self.changed()
        return bool(condition())

    async def _run(self) -> None:
        try:
            while not self.failure:
                self._turn()
                await self._bell.wait(self._time_to_spare())
        finally:
            asyncio.get_running_loop().call_soon(self._tell_watchers)

    def _time_to_spare(self) -> float:
        if self._line and self._line.has_mail:
            return 0
        if self.session.outbox.writes:
            return _SHOW_FIRST_SECONDS
        return self.session.next_tick - self._clock()

    def _turn(self) -> None:
        session, now = self.session, self._clock()
        try:
            line = self._mind_the_line(now)
            session.tick(now)
            for data in line.receive():
                self._heard = now
                session.receive(data, now)
        except UserError as failure:
            self.failure = failure
        if session.outbox.sends or now - self._heard >= _SHOW_FIRST_SECONDS:
            self._send()
        if session.revision != self._shown:
            self._shown = session.revision
            self._tell_watchers()

    def _tell_watchers(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def _send(self) -> None:
        if self.failure:
            return
        outbox, game = self.session.outbox.take(), self.session.game
        try:
            # The record first: once the journal has a game's end, nothing brings us back to it.
            try:
                if game is None or not game.over:
                    self.record = None
                elif self.record is None:
                    self.record = save_record(self._data_dir, game)
            finally:
                self.session.store.commit(outbox.writes, durable=outbox.durable)
        except UserError as failure:
            self.failure = failure
            return
        if self._line and self._line.host.host == self._host().host:
            for data in outbox.sends:
                self._line.send(data)

    def _mind_the_line(self, now: float) -> GameSocket:
        line = self._line
        if line is None or line.host.host != self._host().host:
            self._stop_searching()
            line, self._heard = self._use(self._dial()), now
        elif winner := self._spares.winner():
            spare, found = winner
            if (found.address, found.beacon.port) != (self._host().address, self._host().port):
                self.session.join(found)
            line, self._heard = self._use(spare), now
            self._greet(now)
        if line.just_connected():
            self._greet(now)
        refused = line.refused or self._spares.refused
        if refused != self.refused:
            self.refused = refused
            self.session.revision += 1
        if now - self._heard < _QUIET_SECONDS:
            self._stop_searching()
        elif self._search is None:
            self._search = asyncio.create_task(search(self._host, self._found, roams=self.roams))
        return line

    def _greet(self, now: float) -> None:
        self.session.tick(now)
        self.session.resend()

    def _found(self, found: Found) -> None:
        try:
            self._consider(found)
        except UserError as failure:
            self.failure = failure
        self.flush()

    def _consider(self, found: Found) -> None:
        session = self.session
        if found.beacon.too_new or found.beacon.too_old:
            return
        if offer := session.offer_from(found):
            if found.beacon.host.key == session.key:  # we took over ourselves
                session.join(found)
            elif session.offer is None or session.offer.found.beacon.epoch < found.beacon.epoch:
                session.offer = offer
                session.revision += 1
        elif found.beacon.host == self._host().host:
            self._spares.try_at(found, self._clock())

    def _host(self) -> Membership:
        assert self.session.membership
        return self.session.membership

    def _dial(self, found: Found | None = None) -> GameSocket:
        host = self._host()
        if found:
            host = replace(host, address=found.address, port=found.beacon.port)
        return GameSocket(self._context, self._bell, self.session.identity, host, self._clock())

    def _use(self, line: GameSocket) -> GameSocket:
        if self._line:
            self._line.close()
        self._line = line
        return line

    def _stop_searching(self) -> None:
        if self._search:
            self._search.cancel()
        self._search = None
        self._spares.close()
