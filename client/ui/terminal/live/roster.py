"""The lobby as one guest sees it, for the terminal, plain lines and a phone alike."""

from tichu.client.text.language import _
from tichu.client.text.table import level_words, waiting_words
from tichu.client.ui.terminal.canvas import Span
from tichu.engine.rules import Seat
from tichu.engine.values import frozen
from tichu.protocol.game.facts import Player
from tichu.protocol.wire.crypto import PublicKey
from tichu.protocol.wire.evening import Evening, TableInfo


@frozen
class Chair:
    name: str
    taken: bool
    ink: str  # of its team
    mine: bool
    partners: bool
    state: Span  # whether its person is ready, or how strong its bot is
    aided: bool

    @property
    def role(self) -> str:
        return _("you") if self.mine else _("partner") * self.partners


class Roster:
    def __init__(self, evening: Evening, key: PublicKey) -> None:
        self.evening, self._key = evening, key
        players = [player for table in evening.tables for player in table.seats]
        self._seated = [player.key for player in players if player and player.key]
        me = evening.guest(key)
        self.free = players.count(None)
        self.only_bots = not (self.free or self._seated)
        self.has_seat = key in self._seated
        self.ready = bool(me and me.ready)
        self.wants_no_seat = bool(me and me.watching)
        self.next_in_line = bool(evening.standings) and me in evening.waiting

    @property
    def onlookers(self) -> list[str]:
        people = (guest for guest in self.evening.guests if guest.present and not guest.gateway)
        return [guest.name for guest in people if guest.key not in self._seated]

    @property
    def waiting_words(self) -> str:
        guests = filter(None, map(self.evening.guest, self._seated))
        return waiting_words(guest.name for guest in guests if not (guest.ready and guest.present))

    def title(self, table: TableInfo) -> str:
        title = _("Table {number} of {count}")
        return title.format(number=table.number, count=len(self.evening.tables))

    def chair(self, table: TableInfo, seat: Seat) -> Chair:
        player, own, rules = table.seats[seat], table.seat_of(self._key), self.evening.terms.rules
        return Chair(
            name=player.name if player else _("free"),
            taken=player is not None,
            ink="us" if rules.team_of(seat) == rules.team_of(own or 0) else "them",
            mine=seat == own,
            partners=own is not None and seat in rules.partners_of(own),
            state=self._state(player) if player else ("", ""),
            aided=seat in table.aided and not (player and player.key is None),
        )

    def _state(self, player: Player) -> Span:
        if player.key is None:
            return _("bot, {level}").format(level=level_words(player.bot or "")), "dim"
        guest = self.evening.guest(player.key)
        if guest is None or not guest.present:
            return _("away"), "bad"
        return ("✓ " + _("ready"), "good") if guest.ready else (_("not ready"), "dim")
