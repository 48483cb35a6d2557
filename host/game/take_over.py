"""This module lets a guest's laptop continue a game as its host, from its own copy of it."""

from dataclasses import replace

from tichu.host.denial import allow
from tichu.host.game.chain_writer import ChainWriter
from tichu.host.game.paged_entries import HostedGame
from tichu.host.lobby.saved_evenings import SavedEvening, refuse_if_too_new
from tichu.host.state import HostState
from tichu.protocol.audit.live import Audit, endorses
from tichu.protocol.game.chain import Entry, successor_text
from tichu.protocol.game.facts import Endorsement, HostChanged
from tichu.protocol.game.state import Game
from tichu.protocol.storage.journal import DropEntries, Journal, SaveEntry, Write
from tichu.protocol.storage.membership import Membership
from tichu.protocol.wire.crypto import PublicKey
from tichu.protocol.wire.evening import Status
from tichu.protocol.wire.messages import Denial, Endorse, Entries, Ping, Pulse

GRACE_SECONDS = 5.0  # for the one other person, who may know a round more than we do


def inherit(known: Membership, key: PublicKey, theirs: Journal, epoch: int) -> list[Write]:
    """Return the writes with which a host's journal can resume this guest's evening and table."""
    evening = known.evening
    assert evening
    refuse_if_too_new(evening)
    me = evening.guest(key)
    table = evening.table(me.table if me else 1) or evening.tables[0]
    entries = theirs.entries(table.game) if table.game else []
    game = Game.of(entries) if entries else None
    playing = game is not None and not game.over
    writes: list[Write] = []
    if game:
        writes = _rewritten(game.id, game.entries[: game.sealed])
        table = replace(table, seats=game.players if playing else table.seats)
    else:
        table = replace(table, game=None)
    guests = tuple(
        replace(guest, table=table.number, keeper=guest.key == key, present=False)
        for guest in evening.guests
    )
    inherited = replace(
        evening,
        epoch=epoch,
        terms=replace(evening.terms, duplicate=False),
        tables=(table,),
        guests=guests,
        phone_link="",
        playing=playing,
    )
    return [*writes, SavedEvening(inherited, key).saved()]


class Gathering:
    """A `Gathering` is a new host's wait until most of the seated people agree to follow it."""

    def __init__(self, state: HostState, game: HostedGame) -> None:
        self.game = game
        self._go_on = False  # those present would rather not wait for a majority
        self._state = state
        self._began = state.now
        self._endorsements: dict[PublicKey, Endorsement] = {}

    def answer(self, key: PublicKey, ping: Ping) -> None:
        state, game = self._state, self.game
        status = Status(gathering=True)
        state.outbox.send(
            Pulse(ping.clock, game.began.table, game.id, game.length, None, status), key
        )
        if ping.game == game.id and ping.length < game.length:
            # Someone who missed the game's very start has nothing to endorse without this.
            ChainWriter(state, game).send_page(ping.length, key)

    def take(self, key: PublicKey, message: Endorse) -> None:
        if key not in self.game.people or message.endorsement.key != key:
            return
        if message.missing:
            self._catch_up(message.missing)
        state = self._state
        if endorses(message.endorsement, self.game, state.evening.epoch, state.setup.identity.key):
            self._endorsements[key] = message.endorsement

    def stop_waiting(self, key: PublicKey) -> None:
        """Go on without a majority, as any seated person may ask."""
        allow(key in self.game.people, Denial.NOT_SEATED)
        self._go_on = True

    def conclude(self) -> ChainWriter | None:
        """Write the change of host once enough people follow, and return the game's writer."""
        state, game, identity = self._state, self.game, self._state.setup.identity
        if game.over:  # a follower had the end that we missed
            return ChainWriter(state, game)
        people = len(game.people)
        followers = len({identity.key, *self._endorsements}.intersection(game.people))
        waited = state.now - self._began >= GRACE_SECONDS
        no_majority_left = people <= 2 and waited and (followers or not people)
        if 2 * followers <= people and not no_majority_left and not self._go_on:
            return None
        epoch, seen, head = state.evening.epoch, game.length, game.head
        signature = identity.sign(successor_text(game.id, epoch, identity.key, seen, head))
        self._endorsements[identity.key] = Endorsement(identity.key, seen, head, signature)
        writer = ChainWriter(state, game)
        writer.write(HostChanged(identity.key, epoch, tuple(self._endorsements.values())))
        state.outbox.report(f"The game goes on here, with {followers} of its {people} people.")
        return writer

    def _catch_up(self, missing: Entries) -> None:
        """Add entries that a follower has and we lack, as far as the old host sealed them."""
        if missing.start != self.game.length or not any(entry.seal for entry in missing.entries):
            return
        audit = Audit.of([*self.game.entries, *(e.for_viewer(None) for e in missing.entries)])
        game = audit.game
        if game.sealed > self.game.length and game.epoch < self._state.evening.epoch:
            self.game = HostedGame.of(game.entries[: game.sealed])
            self._state.outbox.save(*_rewritten(game.id, self.game.entries[:]))


def _rewritten(game: bytes, entries: list[Entry]) -> list[Write]:
    saves = (SaveEntry(game, position, entry) for position, entry in enumerate(entries))
    return [DropEntries(game, 0), *saves]
