"""The whole host without I/O: messages and the time go in, and an outbox comes out."""

from contextlib import suppress
from dataclasses import replace

from tichu.engine.actions import Action
from tichu.engine.refusals import Refused
from tichu.host.game.all_tables import AllTables
from tichu.host.game.move_scheduler import declined
from tichu.host.game.referee import Signed
from tichu.host.lobby.broadcast import Broadcaster
from tichu.host.lobby.guests import Guests
from tichu.host.lobby.presence import Presence
from tichu.host.lobby.requests import LobbyRequests
from tichu.host.outbox import BotRequest, HostOutbox
from tichu.host.state import Denied, HostState, Setup, allow
from tichu.protocol.wire.codec import Malformed
from tichu.protocol.wire.crypto import PublicKey
from tichu.protocol.wire.evening import CHAT_LINES, ChatLine, Evening, Guest, Motion
from tichu.protocol.wire.messages import (
    TO_HOST,
    Act,
    Contribute,
    Declined,
    Denial,
    Endorse,
    Goodbye,
    Ping,
    Pulse,
    ToHost,
)
from tichu.protocol.wire.requests import (
    DoorRequest,
    Introduce,
    LobbyRequest,
    OfferPhones,
    Propose,
    Say,
    TableRequest,
    Watch,
)
from tichu.protocol.wire.sanitize import clean_chat

FAREWELL_SECONDS = 30.0  # with `once`, for a player who has not confirmed the game's end
_COSTLY = 7  # messages: what a change to the evening, or a page of entries, counts for on top


class Host:
    def __init__(self, setup: Setup, evening: Evening) -> None:
        self.room = room = HostState(setup, evening)
        room.change(
            guests=tuple(replace(guest, ready=False) for guest in evening.guests),
            closing=evening.closing and setup.once,
            phone_link="",  # whoever still serves it offers it again
        )
        self.guests = Guests(room)
        self.lobby = LobbyRequests(room)
        self.games = AllTables(room)
        self.reception = Presence(room, self.guests, self.lobby, self.games)
        self._crier = Broadcaster(room)
        self._last_game_ended = 0.0
        self._have_the_end: set[PublicKey] = set()

    @property
    def wake(self) -> float:
        """When `advance` is next needed."""
        return min(self.reception.wake, self.games.wake)

    @property
    def finished(self) -> bool:
        """With `once`: the game is over, and everyone has heard so."""
        room = self.room
        if not room.evening.closing:
            return False
        playing = [p.key for t in self.games.tables.values() for p in t.game.players if not p.bot]
        watching = [guest.key for guest in room.evening.guests if guest.present]
        all_told = self._have_the_end.issuperset(filter(None, [*playing, *watching]))
        return all_told or room.now - self._last_game_ended > FAREWELL_SECONDS

    def receive(self, key: PublicKey, data: bytes, now: float) -> None:
        """`key` is who the transport proved the sender to be."""
        self.room.now = now
        if not self.guests.is_known(key):
            self.room.outbox.send(Declined(denial=Denial.REMOVED), key)
        elif self.guests.hear(key, len(data)):
            with suppress(Malformed):
                self._handle(key, TO_HOST.decode(data))

    def answer(self, question: BotRequest, action: Action | None, now: float) -> None:
        self.room.now = now
        with suppress(Denied), self.games.at(question.table) as (table, _):
            table.turns.bots.answer(question, action)

    def advance(self, now: float) -> HostOutbox:
        """Do all that is due, and hand over what is to be saved, sent, asked and shown."""
        room = self.room
        room.now = now
        self.reception.advance()
        changed = self._crier.has_news
        if changed and not (room.evening.playing or room.evening.closing) and self.lobby.all_ready:
            self._begin_games()
        self.games.advance(everywhere=changed)
        if room.evening.playing and self.games.all_over:
            self._end_games()
        self._crier.publish()
        self.games.tell_news()
        return room.outbox.take()

    def _handle(self, key: PublicKey, message: ToHost) -> None:
        before, guest = self.room.evening, self.room.guest(key)
        try:
            if isinstance(message, Ping):
                self._answer_ping(self.reception.greet(key, message), message)
            elif guest and guest.present:
                self._route(guest, message)
        except (Denied, Refused) as error:
            counter = Signed.read(key, message.proof).intent.counter if type(message) is Act else 0
            self.room.outbox.send(declined(error, counter), key)
        if self.room.evening is not before:
            self.guests.charge(key, _COSTLY)

    def _route(self, guest: Guest, message: ToHost) -> None:
        room, key, gathering = self.room, guest.key, self.games.gathering
        if isinstance(message, Act):
            self._act(guest, message)
        elif isinstance(message, Contribute):
            with suppress(Denied), self.games.at(guest.table) as (table, dealer):
                dealer.contribute(table, key, message)
        elif isinstance(message, Endorse) and gathering:
            self.guests.charge(key, 5 * _COSTLY if message.missing else 0)
            gathering.take(key, message)
        elif message == Propose(Motion.GO_ON) and gathering:
            allow(key in gathering.game.people, Denial.NOT_SEATED)
            gathering.go_on = True
        elif isinstance(message, TableRequest):
            with self.games.at(guest.table) as (table, _):
                table.request(key, message)
        elif isinstance(message, Watch) and room.evening.playing:
            self._watch_elsewhere(guest, message.table)
        elif isinstance(message, LobbyRequest):
            self.lobby.request(guest, message)
        elif isinstance(message, DoorRequest):
            allow(guest.keeper)
            self.reception.work_door(message)
        elif isinstance(message, Say):
            self._say(guest, clean_chat(message.text))
        elif isinstance(message, Introduce):
            self.guests.charge(key, _COSTLY)
            allow(message.is_meant_for(key), Denial.BAD_SIGNATURE)
            self.guests.introduce(guest, message.keys)
        elif isinstance(message, OfferPhones):
            self.reception.offer_phones(guest, message.link)
        elif isinstance(message, Goodbye):
            room.change_guest(key, present=False, ready=False)

    def _act(self, guest: Guest, message: Act) -> None:
        signed = Signed.read(guest.key, message.proof)
        with self.games.at(guest.table) as (table, _):
            allow(message.game == table.game.id, Denial.STALE)
            length = table.game.length
            table.act(signed)
        if table.game.length > length:  # moves that stand are never too many
            self.guests.charge(guest.key, -1)

    def _answer_ping(self, guest: Guest, ping: Ping) -> None:
        room, key = self.room, guest.key
        if self._crier.hear(key, ping):
            self.guests.charge(key, _COSTLY)
        table = self.games.tables.get(guest.table)
        if self.games.gathering:
            self.games.gathering.answer(key, ping)
        elif table is None:
            room.outbox.send(Pulse(ping.clock), key)
        else:
            # The pulse goes first: it tells which entries were written in the guest's absence.
            room.outbox.send(table.pulse(ping.clock), key)
            if ping.game == table.game.id and ping.length < table.game.length:
                self.guests.charge(key, 1)
                table.scribe.tell(ping.length, key)
            elif ping.game == table.game.id and table.game.over:
                self._have_the_end.add(key)

    def _watch_elsewhere(self, guest: Guest, number: int) -> None:
        evening = self.room.evening
        # In duplicate play, one table shows cards that another still holds.
        allow(
            not evening.terms.duplicate and self.room.table(guest.table).seat_of(guest.key) is None
        )
        self.room.change_guest(guest.key, table=self.room.table(number).number)

    def _say(self, guest: Guest, text: str) -> None:
        chat = self.room.evening.chat
        if text:
            line = ChatLine(chat[-1].number + 1 if chat else 1, guest.name, text)
            self.room.change(chat=(*chat, line)[-CHAT_LINES:])

    def _begin_games(self) -> None:
        self.lobby.before_games()
        self.games.begin()
        self._have_the_end.clear()
        self.room.change(playing=True)

    def _end_games(self) -> None:
        self._last_game_ended = self.room.now
        self.room.change(playing=False, closing=self.room.setup.once)
        self.lobby.after_games([table.game for table in self.games.tables.values()])
