"""The lobby in lines: all of it once, and then only what changes."""

from collections.abc import Iterator
from functools import partial

from tichu.client.text.language import _
from tichu.client.text.table import level_words, terms_words
from tichu.client.ui.plain import describe
from tichu.client.ui.plain.command_loop import (
    Command,
    CommandContext,
    InputError,
    Talk,
    listing,
    number,
)
from tichu.client.ui.plain.dialogs import Panels
from tichu.client.ui.terminal.live.desk import Desk
from tichu.client.ui.terminal.live.roster import Roster
from tichu.client.ui.terminal.live.terms import open_terms
from tichu.engine.bots import LEVELS
from tichu.protocol.wire import requests
from tichu.protocol.wire.evening import Evening, TableInfo


class PlainLobby(CommandContext):
    def __init__(self, talk: Talk, desk: Desk, panels: Panels) -> None:
        self.talk, self.desk, self.panels = talk, desk, panels
        self._browsed = 0  # the number of a table other than one's own
        self._told: list[str] = []

    def follow(self, evening: Evening) -> None:
        lines = [*self._facts(evening), self._next_step(evening)]
        self.talk.say(*(line for line in lines if line not in self._told))
        self._told = lines

    def on_enter(self) -> None:
        if evening := self.desk.session.evening:
            self.talk.say(self._next_step(evening))

    def commands(self) -> list[Command]:
        desk, evening, bare = self.desk, self.desk.session.evening, Command.bare
        if evening is None:
            return []
        table = self._table(evening)
        watch, terms = requests.Watch(table.number), partial(open_terms, desk)
        browse = _("turn to that table") * (len(evening.tables) > 1)
        return [
            bare("ready start", _("say that you are ready"), desk.asking(requests.SetReady(True))),
            bare("unready", _("take that back"), desk.asking(requests.SetReady(False))),
            bare("seats status s", _("who sits where"), partial(self._describe, evening)),
            Command("sit", _("take that seat, or swap"), partial(self._sit, table), "SEAT"),
            bare("watch", _("give up your seat and watch"), desk.asking(watch)),
            Command("bots fill", _("fill with bots: easy, normal or hard"), self._fill, "LEVEL"),
            Command("bot", _("seat one bot"), partial(self._seat_bot, table), "SEAT LEVEL"),
            Command("free", _("take the bot away"), partial(self._free, table), "SEAT"),
            Command("hints", _("allow or forbid hints"), partial(self._aid, table), "SEAT"),
            bare("lots", _("draw lots"), desk.asking(requests.DrawLots())),
            bare(
                "terms t", _("target, timer, six players, tables"), partial(self.panels.do, terms)
            ),
            Command("table", browse, partial(self._browse, evening), "N"),
            bare("rules", _("the rules in brief"), lambda: self.talk.say(*describe.rule_lines())),
        ]

    def _table(self, evening: Evening) -> TableInfo:
        return evening.table(self._browsed) or self.desk.session.table or evening.tables[0]

    def _facts(self, evening: Evening) -> Iterator[str]:
        table, roster = self._table(evening), Roster(evening, self.desk.session.key)
        yield listing(_("Table rules"), *terms_words(evening.terms))
        if evening.door_open:
            yield f"{_('To join, run')} tichu-join"
            yield f"{self.desk.code_label} {evening.code}"
            for address in evening.addresses[:1]:
                yield f"{_('If it finds no table, add')} --host {address}"
        else:
            yield _("The door is closed.")
        if evening.phone_link:
            yield f"{_('On a phone:')} {evening.phone_link}"
        if len(evening.tables) > 1:
            yield roster.title(table) + "."
        for seat in range(len(table.seats)):
            chair = roster.chair(table, seat)
            role = _("your partner") if chair.partners else chair.role
            label = _("Seat {number}").format(number=seat + 1)
            yield listing(label, chair.name, role, chair.state[0], _("with hints") * chair.aided)
        if names := roster.onlookers:
            yield listing(_("Watching"), *names)

    def _next_step(self, evening: Evening) -> str:
        roster = Roster(evening, self.desk.session.key)
        if evening.playing:
            return _("A game is still being played. The next begins when it is over.")
        if roster.only_bots:
            return _("Type ready to watch the bots play, or sit and a seat's number.")
        if roster.next_in_line:
            return _("You sit this game out, and are next in line for a seat.")
        if not roster.has_seat:
            return _("You are watching. Type sit and a seat's number, or terms for more seats.")
        if not roster.ready:
            return _("Type ready when you are, or help for the commands.")
        if roster.free:
            return _("Seats are free. Wait for friends, or type bots.")
        return roster.waiting_words

    def _describe(self, evening: Evening) -> None:
        self._told = []
        self.follow(evening)

    def _browse(self, evening: Evening, text: str) -> None:
        if text:
            self._browsed = number(text, range(1, len(evening.tables) + 1))
        self._describe(evening)

    def _sit(self, table: TableInfo, text: str) -> None:
        self.desk.request(requests.Sit(table.number, _seat(table, text)))

    def _fill(self, text: str) -> None:
        self.desk.request(requests.FillWithBots(_level(text)))

    def _seat_bot(self, table: TableInfo, text: str) -> None:
        seat, _space, level = text.partition(" ")
        self.desk.request(requests.SetBot(table.number, _seat(table, seat), _level(level)))

    def _free(self, table: TableInfo, text: str) -> None:
        self.desk.request(requests.SetBot(table.number, _seat(table, text), None))

    def _aid(self, table: TableInfo, text: str) -> None:
        own = table.seat_of(self.desk.session.key)
        seat = _seat(table, text) if text or own is None else own
        self.desk.request(requests.SetAids(table.number, seat, seat not in table.aided))


def _seat(table: TableInfo, text: str) -> int:
    return number(text, range(1, len(table.seats) + 1)) - 1


def _level(text: str) -> str:
    for level in LEVELS:
        if (text.casefold() or "normal") in (level, level_words(level).casefold()):
            return level
    raise InputError(_("The levels are easy, normal and hard."))
