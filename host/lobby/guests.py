"""This module keeps the keys that the host lets in, and limits the rate of each guest."""

from dataclasses import dataclass, replace
from itertools import count

from tichu.engine.values import frozen
from tichu.host.denial import allow
from tichu.host.state import HostState
from tichu.protocol.storage.journal import SaveNote
from tichu.protocol.wire.codec import Codec
from tichu.protocol.wire.crypto import PublicKey, PublicKeys
from tichu.protocol.wire.evening import MAX_GUESTS, MOST_SPONSORED, Guest
from tichu.protocol.wire.messages import AWAY_SECONDS, Denial, Ping
from tichu.protocol.wire.sanitize import NAME_CELLS, NAME_CHARACTERS, clean_name, clip

MOST_KNOWN = 1000
MESSAGES_A_SECOND = 40
BURST = 200
BYTES_A_MESSAGE = 2048  # a longer one counts as several, since it takes as long to unpack


@frozen
class KnownKeys:
    """A `KnownKeys` holds keys that may connect, and the guest who introduced them, if any."""

    keys: PublicKeys
    sponsor: PublicKey | None = None


@dataclass(slots=True)
class _Contact:
    heard: float
    credit: float = BURST

    def refill(self, now: float) -> None:
        self.credit = min(self.credit + (now - self.heard) * MESSAGES_A_SECOND, BURST)
        self.heard = now

    def spend(self, messages: float) -> None:
        self.credit -= messages


_NOTE = "known"
_KNOWN: Codec[tuple[KnownKeys, ...]] = Codec(tuple[KnownKeys, ...])


class Guests:
    """`Guests` decides whose keys may connect, and notes when each was last heard.

    Known keys are saved across evenings, so a friend needs the code only once.
    """

    def __init__(self, state: HostState) -> None:
        self._state = state
        stored = state.setup.store.note(_NOTE, _KNOWN) or ()
        tonight = [KnownKeys(guest.keys, guest.sponsor) for guest in state.evening.guests]
        self._known = {known.keys.key: known for known in (*stored, *tonight)}
        # After a restart everyone gets the usual time to show up before being called away.
        self._contacts = {guest.key: _Contact(state.now) for guest in state.evening.guests}
        self._heard: set[PublicKey] = set()  # since this start
        self._save()

    def key_for_curve(self, curve: PublicKey) -> PublicKey | None:
        return next((key for key, each in self._known.items() if each.keys.curve == curve), None)

    def is_known(self, key: PublicKey) -> bool:
        return key in self._known

    def is_here(self, key: PublicKey) -> bool:
        """Return whether a guest is present, and not only assumed to be so after a restart."""
        return key in self._heard and self._state.present(key)

    def check_may_enter(self, key: PublicKey) -> None:
        evening = self._state.evening
        if self._state.guest(key) is None:
            allow(evening.door_open, Denial.DOOR_CLOSED)
            allow(len(evening.guests) < MAX_GUESTS, Denial.FULL)

    def admit(self, keys: PublicKeys, sponsor: PublicKey | None = None) -> None:
        """Remember keys whose holder has proved the code, or that a guest vouches for."""
        self.check_may_enter(keys.key)
        self._known = {k: each for k, each in self._known.items() if each.keys.curve != keys.curve}
        self._known[keys.key] = KnownKeys(keys, sponsor)
        strangers = (key for key in list(self._known) if self._state.guest(key) is None)
        while len(self._known) > MOST_KNOWN:
            self._forget(next(strangers))
        self._save()

    def introduce(self, sponsor: Guest, keys: PublicKeys) -> None:
        """Admit the keys of a phone that this guest's laptop serves."""
        if self._known.get(keys.key) == KnownKeys(keys, sponsor.key):
            return
        taken = keys.key in self._known or self.key_for_curve(keys.curve)
        allow(not taken and sponsor.sponsor is None)
        # DOOR_CLOSED and FULL would tell the sponsor that they are shut out themselves.
        evening = self._state.evening
        allow(evening.door_open and len(evening.guests) < MAX_GUESTS, Denial.NOT_NOW)
        theirs = [key for key, each in self._known.items() if each.sponsor == sponsor.key]
        if len(theirs) >= MOST_SPONSORED:
            unused = [key for key in theirs if not (guest := self._state.guest(key)) or guest.left]
            allow(unused, Denial.NOT_NOW)
            self._forget(unused[0])
        self.admit(keys, sponsor.key)

    def remove(self, key: PublicKey) -> list[PublicKey]:
        """Forget a guest and the keys that they introduced, and return all those keys."""
        gone = [key, *(k for k, each in self._known.items() if each.sponsor == key)]
        for each in gone:
            self._forget(each)
        self._save()
        return gone

    def forget_strangers(self) -> None:
        """Forget keys that are known only from other evenings, so they need the new code."""
        for key in [key for key in self._known if self._state.guest(key) is None]:
            self._forget(key)
        self._save()

    def newcomer(self, key: PublicKey, ping: Ping) -> Guest:
        self.check_may_enter(key)
        known, name = self._known[key], clean_name(ping.name) or "Guest"
        guest = Guest(known.keys, self._unique(name), watching=ping.watching, sponsor=known.sponsor)
        people = (other for other in self._state.evening.guests if not other.gateway)
        same = (
            g.key for g in people if g.name.casefold() == name.casefold() or key in g.former_keys
        )
        # A client of release 0.1.0 cannot be asked who it is.
        return guest if ping.features is None else replace(guest, namesake=next(same, None))

    def note_message(self, key: PublicKey, size: int) -> bool:
        """Count a message. Return False if it exceeds the sender's rate and must be dropped."""
        now = self._state.now
        contact = self._contacts.setdefault(key, _Contact(now))
        self._heard.add(key)
        contact.refill(now)
        if contact.credit < 1:
            return False
        contact.spend(1 + size // BYTES_A_MESSAGE)
        return True

    def charge(self, key: PublicKey, messages: float) -> None:
        """Count this many more messages against a guest's rate, or fewer if negative."""
        if contact := self._contacts.get(key):
            contact.spend(messages)

    def silent_guests(self) -> list[PublicKey]:
        since = self._state.now - AWAY_SECONDS
        quiet = (key for key, contact in self._contacts.items() if contact.heard < since)
        return list(filter(self._state.present, quiet))

    def _unique(self, name: str) -> str:
        taken = {guest.name.casefold() for guest in self._state.evening.guests}
        stem = clip(name[: NAME_CHARACTERS - 4], NAME_CELLS - 4)
        numbered = (f"{stem} {number}" for number in count(2))
        if name.casefold() not in taken:
            return name
        return next(each for each in numbered if each.casefold() not in taken)

    def _forget(self, key: PublicKey) -> None:
        self._known.pop(key, None)
        self._contacts.pop(key, None)
        self._heard.discard(key)

    def _save(self) -> None:
        self._state.outbox.save(SaveNote(_NOTE, _KNOWN.encode(tuple(self._known.values()))))
