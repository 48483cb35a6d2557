"""This module keeps a guest's copy of a game's chain in step with the host's."""

from dataclasses import dataclass

from tichu.client.session.outbox import SessionOutbox
from tichu.client.session.own_seat_audit import OwnSeatAudit
from tichu.engine.events import PrivateEvent
from tichu.protocol.audit.faults import AuditFault, Finding, HostFault
from tichu.protocol.audit.live import Audit
from tichu.protocol.game.chain import BODIES, Entry
from tichu.protocol.game.facts import DealPlanned, Dealt, HostChanged, Moved
from tichu.protocol.game.state import Game, GameStage
from tichu.protocol.storage.journal import DropEntries, Journal, SaveEntry, SaveNote
from tichu.protocol.storage.membership import Membership
from tichu.protocol.wire.codec import Codec, Malformed
from tichu.protocol.wire.crypto import Id, PublicKey
from tichu.protocol.wire.messages import Entries, Pulse

_FINDINGS: Codec[tuple[Finding, ...]] = Codec(tuple[Finding, ...])
_MOST_FINDINGS = 100


@dataclass(slots=True)
class _Recheck:
    """This counts how many of our entries a new host has sent again unchanged."""

    epoch: int
    agreed: int = 0


class ChainSync:
    """A `ChainSync` takes one game's entries from the host, audits them and has them saved.

    It also notices when a host contradicts what it sent before.
    """

    def __init__(
        self, game: Id, journal: Journal, outbox: SessionOutbox, own_seat: OwnSeatAudit
    ) -> None:
        self.id = game
        self.audit: Audit | None = None
        self._outbox, self._own_seat = outbox, own_seat
        self._note_name = f"findings/{game.hex()}"
        self._saved = journal.note(self._note_name, _FINDINGS) or ()
        self._recheck = _Recheck(0)
        if entries := journal.entries(game):
            try:
                self._restore(entries, list(self._saved))
            except AuditFault:
                raise journal.damaged() from None

    def behind_new_host(self, host: Membership) -> bool:
        """Return whether we follow a new host whose `HostChanged` is not in our chain yet.

        That holds for a game that has ended too, as its people may have gone on without that end.
        """
        return bool(self.audit and self.audit.game.epoch < host.epoch)

    def agreed(self, host: Membership) -> int:
        """Return how many entries we know to be the same in our chain and in this host's."""
        if self.audit is None:
            return 0
        if not self.behind_new_host(host):
            return self.audit.game.length
        if self._recheck.epoch != host.epoch:
            self._recheck = _Recheck(host.epoch)
        return self._recheck.agreed

    def take(self, batch: Entries, host: Membership) -> bool:
        """Audit and apply a batch of entries. Return False if some before it are missing."""
        if batch.start > self.agreed(host):
            return False
        for position, entry in enumerate(batch.entries, batch.start):
            if self.audit is None:
                self._start_audit(entry, host)
            elif position == self.audit.game.length:
                self._append(self.audit, entry, host)
            elif entry.body != self.audit.game.entries[position].body:
                self._resolve_fork(self.audit, position, entry, host)
            if self.audit is None or self.audit.halted:
                break
            self._recheck.agreed = max(self._recheck.agreed, position + 1)
        return True

    def compare(self, pulse: Pulse, host: Membership) -> None:
        """Report a fault if the head in the host's pulse contradicts our chain."""
        audit = self.audit
        if audit is None or pulse.head is None or self.behind_new_host(host):
            return
        if pulse.length <= audit.game.length and not audit.game.had_head(pulse.length, pulse.head):
            planned = audit.game.stage is GameStage.REVEALING
            audit.report(
                HostFault.SECOND_PLAN if planned else HostFault.HISTORY_REWRITTEN, halt=True
            )

    def keep_findings(self) -> None:
        """Save any new findings, since some cannot be rebuilt from the chain after a restart."""
        findings = tuple(self.audit.findings[:_MOST_FINDINGS]) if self.audit else self._saved
        if findings != self._saved:
            self._saved = findings
            self._outbox.writes.append(SaveNote(self._note_name, _FINDINGS.encode(findings)))

    def _start_audit(self, entry: Entry, host: Membership) -> None:
        try:
            audit = Audit(entry)
        except AuditFault:
            return
        game = audit.game
        if game.id == self.id and (game.host == host.host.key or game.epoch < host.epoch):
            self.audit = audit
            self._outbox.writes.append(SaveEntry(self.id, 0, entry))

    def _append(self, audit: Audit, entry: Entry, host: Membership) -> None:
        before = audit.game.players
        if fact := audit.append(entry):
            self._outbox.writes.append(SaveEntry(self.id, audit.game.length - 1, entry))
            self._own_seat.check_entry(audit, entry, fact, before)
            ours = (host.epoch, host.host.key)
            changed = isinstance(fact, HostChanged) and audit.game.epoch >= host.epoch
            if changed and (audit.game.epoch, audit.game.host) != ours:
                audit.report(HostFault.BAD_SUCCESSION, halt=True)

    def _resolve_fork(self, audit: Audit, position: int, entry: Entry, host: Membership) -> None:
        """Handle an entry that differs from ours at its position. Only a new host may send one."""
        try:
            fact = BODIES.decode(entry.body).fact
        except Malformed:
            fact = None
        # A host must not undo entries that it has sealed by posing as its own successor.
        excused = position >= audit.game.sealed or audit.game.host != host.host.key
        if position and isinstance(fact, HostChanged) and self.behind_new_host(host) and excused:
            # The new host's chain wins. The entries that we drop normally belong to the deal that
            # the change of host voids. Dropping a finished round needs a majority's endorsement.
            shorter = self._cut_back(audit, position)
            self._append(shorter, entry, host)
            outvoted = not shorter.halted and shorter.successions[-1].by_majority
            # A new host cannot have a round that was finished while a bot stood in for its player.
            dropped = audit.opened[len(shorter.opened) :]
            saw_it = any(p.key == fact.host and not p.bot for r in dropped for p in r.players)
            if saw_it and not outvoted:
                shorter.report(HostFault.HISTORY_REWRITTEN)
        elif self.behind_new_host(host) and excused and _is_fruitless_take_over(audit, position):
            # The new host's copy comes from the host that we had left, which went on without us.
            self._append(self._cut_back(audit, position), entry, host)
        else:
            again = isinstance(fact, DealPlanned)
            audit.report(HostFault.SECOND_PLAN if again else HostFault.HISTORY_REWRITTEN, halt=True)

    def _cut_back(self, audit: Audit, length: int) -> Audit:
        self._outbox.writes.append(DropEntries(self.id, length))
        return self._restore(audit.game.entries[:length], audit.findings)

    def _restore(self, entries: list[Entry], findings: list[Finding]) -> Audit:
        self.audit = Audit.of(entries)
        self.audit.findings += [each for each in findings if each not in self.audit.findings]
        return self.audit

    def change_host(self, host: Membership, own_key: PublicKey) -> None:
        """Drop the take-overs that this host's chain may lack, and resume an audit that halted."""
        if self.audit is None:
            return
        game = self.audit.game
        ours = [
            each.at for each in game.hosts if (each.key, each.epoch) == (host.host.key, host.epoch)
        ]
        lacking = (
            each.at
            for each in game.hosts[1:]
            if each.at > max(ours, default=0)
            if each.at > game.settled_host.at or each.epoch >= host.epoch
        )
        game = self._shortened(self.audit, next(lacking, game.length))
        if game.host == host.host.key:
            self._shortened(self.audit, _with_own_cards(game, own_key))
        self._recheck = _Recheck(0)

    def _shortened(self, audit: Audit, length: int) -> Game:
        if length < audit.game.length or audit.halted:
            audit = self._cut_back(audit, length)
        return audit.game


def _with_own_cards(game: Game, key: PublicKey) -> int:
    """Return how many entries come before the first of this deal that lacks our cards.

    A new host passes on the old one's entries without them, which will not do to play on with.
    """
    seat = game.seat_of(key)
    if game.attempt and game.stage is GameStage.PLAYING:
        for position in range(game.attempt.called_at, game.length):
            entry = game.entries[position]
            body = BODIES.decode(entry.body)
            events = body.fact.events if isinstance(body.fact, Dealt | Moved) else ()
            ours = any(isinstance(event, PrivateEvent) and event.seat == seat for event in events)
            if body.secrets and not entry.parts and (ours or not events):
                return position
    return game.length


def _is_fruitless_take_over(audit: Audit, position: int) -> bool:
    """Return whether our entry here is a change of host, after which no round was finished."""
    if all(term.at != position for term in audit.game.hosts[1:]):
        return False
    return len(Audit.of(audit.game.entries[:position]).opened) == len(audit.opened)
