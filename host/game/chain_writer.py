"""This module appends facts to a game's chain, and sends the new entries to its viewers."""

from collections.abc import Sequence

from tichu.engine.events import Event, PrivateEvent, public
from tichu.engine.rules import Seat
from tichu.host.game.paged_entries import HostedGame, PagedEntries
from tichu.host.state import HostState
from tichu.protocol.game.chain import (
    BODIES,
    EMPTY_HEAD,
    SECRETS,
    Body,
    Entry,
    Part,
    Secret,
    needs_seal,
    next_head,
    seal_text,
    secret_hash,
)
from tichu.protocol.game.facts import Fact, GameBegan, Player, SeatsChanged
from tichu.protocol.storage.journal import SaveEntry
from tichu.protocol.wire.crypto import PublicKey
from tichu.protocol.wire.messages import PAGE_ENTRIES, Entries, page


class ChainWriter:
    """A `ChainWriter` packs, seals and saves each fact, and shows each viewer only their part."""

    def __init__(self, state: HostState, game: HostedGame, sent: int | None = None) -> None:
        self.game = game
        self._state = state
        self._sent = game.length if sent is None else sent
        if len(state.evening.tables) > 1:
            game.page_entries(state.setup.store)

    @classmethod
    def begin(cls, state: HostState, began: GameBegan) -> "ChainWriter":
        body = BODIES.encode(Body(began))
        entry = Entry(body, state.setup.identity.sign(seal_text(next_head(EMPTY_HEAD, body))))
        state.outbox.save(SaveEntry(began.game, 0, entry))
        return cls(state, HostedGame(entry), sent=0)

    def write(self, fact: Fact, secrets: Sequence[Secret] = ()) -> None:
        game = self.game
        players: Sequence[Player] = fact.players if isinstance(fact, SeatsChanged) else game.players
        parts = tuple(Part(SECRETS.encode(each), players[each.seat].key) for each in secrets)
        body = Body(fact, tuple(secret_hash(part.secret) for part in parts))
        packed, seal = BODIES.encode(body), b""
        if needs_seal(fact):
            seal = self._state.setup.identity.sign(seal_text(next_head(game.head, packed)))
        entry = Entry(packed, seal, parts)
        game.append(entry, body)
        self._state.outbox.save(SaveEntry(game.id, game.length - 1, entry))

    def secret(self, seat: Seat, events: Sequence[Event]) -> Secret:
        return Secret(self._state.setup.entropy(16), seat, tuple(events))

    def split(self, events: Sequence[Event]) -> tuple[tuple[Event, ...], list[Secret]]:
        """Return the public form of these events, and a secret for each seat that may know more."""
        private: dict[Seat, list[Event]] = {}
        for event in events:
            if isinstance(event, PrivateEvent):
                private.setdefault(event.seat, []).append(event)
        secrets = [self.secret(seat, theirs) for seat, theirs in private.items()]
        return tuple(map(public, events)), secrets

    def secrets_since(self, position: int) -> tuple[bytes, ...]:
        return tuple(part.secret for entry in self.game.entries[position:] for part in entry.parts)

    def broadcast(self) -> None:
        """Send the entries that are new since the last call to all viewers of the table."""
        entries, attempt = self.game.entries, self.game.attempt
        if isinstance(entries, PagedEntries) and attempt:  # what was sent earlier has been saved
            entries.release(min(self._sent, attempt.called_at))
        if self._sent < self.game.length:
            self.send_page(self._sent, *self._state.viewers(self.game.began.table))
            self._sent = self.game.length

    def send_page(self, start: int, *viewers: PublicKey) -> None:
        """Send one page of entries. Live play, catching up and watching all use this."""
        game = self.game
        entries = page(game.entries[start : start + PAGE_ENTRIES])
        more = start + len(entries) < game.length
        alike = not any(entry.parts for entry in entries)
        for group in [viewers] if alike and viewers else [(viewer,) for viewer in viewers]:
            theirs = tuple(entry.for_viewer(group[0]) for entry in entries)
            self._state.outbox.send(Entries(game.began.table, game.id, start, theirs, more), *group)
