"""Saves the evening when it changes, and tells each guest as little as brings them up to date."""

from tichu.host.evenings import Hosted
from tichu.host.room import Room
from tichu.protocol.evening import Evening
from tichu.protocol.keys import Key
from tichu.protocol.messages import TO_GUEST, Ping


class Crier:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._published: Evening | None = None
        self._packed = b""
        self._behind: set[Key] = set()

    @property
    def has_news(self) -> bool:
        return self._room.evening is not self._published

    def hear(self, key: Key, ping: Ping) -> bool:
        """True if the guest lacks the evening, which they will then get whole."""
        ours = self._published
        theirs = (ping.evening, ping.epoch, ping.number)
        behind = ours is None or theirs != (ours.id, ours.epoch, ours.number)
        if behind:
            self._behind.add(key)
        return behind

    def publish(self) -> None:
        room, before = self._room, self._published
        # Ahead of all else, since it tells guests which game the entries belong to.
        later, room.outbox.sends = room.outbox.sends, []
        if self.has_news:
            room.change(number=room.evening.number + 1)
            self._published, self._packed = room.evening, b""
            room.outbox.writes.append(Hosted(room.evening, room.setup.identity.key).saved())
            present = [guest.key for guest in room.evening.guests if guest.present]
            if amendment := before and before.amendment_to(room.evening):
                room.outbox.send(amendment, *(key for key in present if key not in self._behind))
            else:
                self._behind.update(present)
        if self._behind:
            self._packed = self._packed or TO_GUEST.encode(room.evening)
            room.outbox.sends += [(k, self._packed) for k in sorted(self._behind) if room.guest(k)]
            self._behind.clear()
        room.outbox.sends += later
