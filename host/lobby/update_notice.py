"""This module tells a client of release 0.1.0 that it must update to join this table.

That release knows neither features nor `Denial.MUST_UPDATE`. It has one fitting sentence that all
its front ends show, in the player's language: "The host runs a newer release. Upgrade to follow
this game." It shows that when a game has an entry of an unknown type. So the host sends it, in
place of the real evening, an empty one whose only game has such an entry and no cards.
"""

from dataclasses import replace

from tichu.engine.values import frozen
from tichu.host.state import HostState
from tichu.protocol.game.chain import BODIES, EMPTY_HEAD, Body, Entry, next_head, seal_text
from tichu.protocol.game.facts import GameBegan, Player, Terms
from tichu.protocol.text.host_notices import HOST_CHAT_NAME
from tichu.protocol.wire.codec import Codec
from tichu.protocol.wire.crypto import Label, PublicKey, digest
from tichu.protocol.wire.evening import ChatLine, Evening, TableInfo
from tichu.protocol.wire.messages import Entries, Ping, Pulse

ADVICE = "This table needs a newer Tichu: update, or ask the host to run tichu share."
_PLAYERS = (Player("-", bot="normal"),) * 4


@frozen
class _UnknownFact:
    type: str


@frozen
class _UnknownBody:
    fact: _UnknownFact


class UpdateNotice:
    """An `UpdateNotice` is the evening and the game that an outdated client gets to see.

    It has an id of its own, so a client that stores it, or takes it over, leaves the real
    evening untouched.
    """

    def __init__(self, state: HostState) -> None:
        self._state = state
        self.id = digest(Label.UPDATE_NOTICE, state.evening.id, state.setup.identity.key)[:16]
        self._entries: Entries | None = None

    def send(self, key: PublicKey, ping: Ping) -> None:
        """Answer the ping of an outdated guest."""
        outbox = self._state.outbox
        self._entries = self._entries or self._make_entries()
        if ping.evening != self.id:
            outbox.send(self._evening_for(key), key)
        outbox.send(Pulse(ping.clock), key)
        outbox.send(self._entries, key)

    def _evening_for(self, key: PublicKey) -> Evening:
        real = self._state.evening
        # A laptop that serves phones lets a phone reconnect only if the evening lists it.
        guests = (guest for guest in real.guests if key in (guest.key, guest.sponsor))
        return Evening(
            self.id,
            real.code,
            Terms(),
            tables=(TableInfo(1, _PLAYERS, game=self.id),),
            epoch=real.epoch,
            number=real.number,
            guests=tuple(replace(guest, table=1, present=True, watching=True) for guest in guests),
            playing=True,
            chat=(ChatLine(real.next_chat_number, HOST_CHAT_NAME, ADVICE),),
        )

    def _make_entries(self) -> Entries:
        identity = self._state.setup.identity
        began = GameBegan(self.id, self.id, 1, identity.key, Terms(), _PLAYERS, shuffler=0, began=0)
        body = BODIES.encode(Body(began))
        first = Entry(body, identity.sign(seal_text(next_head(EMPTY_HEAD, body))))
        unknown = Codec[_UnknownBody](_UnknownBody).encode(_UnknownBody(_UnknownFact("MustUpdate")))
        return Entries(1, self.id, 0, (first, Entry(unknown)))
