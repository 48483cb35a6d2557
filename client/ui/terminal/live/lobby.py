"""The lobby's keys: seats, bots, hints, table rules and being ready."""

from functools import partial

from tichu.client.text.language import _
from tichu.client.text.table import level_words
from tichu.client.ui.terminal.canvas import Area
from tichu.client.ui.terminal.live.desk import Desk
from tichu.client.ui.terminal.live.lobby_view import draw_lobby, draw_welcome
from tichu.client.ui.terminal.live.menus import item
from tichu.client.ui.terminal.live.phones import phone_code_keys
from tichu.client.ui.terminal.live.roster import Roster
from tichu.client.ui.terminal.live.terms import open_terms
from tichu.client.ui.terminal.page_stack import KeyBinding, Page
from tichu.client.ui.terminal.panels import Menu, switch_words
from tichu.client.ui.terminal.table.side_panels import Help
from tichu.engine.bots import LEVELS
from tichu.protocol.wire.evening import Evening, TableInfo
from tichu.protocol.wire.requests import (
    DrawLots,
    FillWithBots,
    SetAids,
    SetBot,
    SetReady,
    Sit,
    Watch,
)


class Lobby(Page):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._browsed: int | None = None  # the number of a table other than one's own
        self._own = 0

    def refresh(self) -> None:
        table = self.desk.session.table
        if table and table.number != self._own:
            self._own, self._browsed = table.number, None

    @property
    def evening(self) -> Evening | None:
        return self.desk.session.evening if self.desk.session.welcomed else None

    def shown_table(self, evening: Evening) -> TableInfo:
        return evening.table(self._browsed or 0) or self.desk.session.table or evening.tables[0]

    def draw(self, area: Area) -> None:
        area.cut_bottom(1)
        if self.evening:
            draw_lobby(area, self, self.evening)
        else:
            draw_welcome(area)

    def offers(self) -> list[KeyBinding]:
        evening = self.evening
        keys = [KeyBinding("?", "", self.open_help)]
        if evening is None:
            return keys
        if not evening.playing:
            keys += self._arranging_keys(evening)
        keys[2:2] = phone_code_keys(self.desk)
        if len(evening.tables) > 1:
            keys.insert(2, KeyBinding("right", _("next table"), partial(self.browse, evening, 1)))
            keys.append(KeyBinding("left", "", partial(self.browse, evening, -1)))
        return keys

    def browse(self, evening: Evening, by: int) -> None:
        self._browsed = (self.shown_table(evening).number - 1 + by) % len(evening.tables) + 1

    def open_help(self) -> None:
        self.desk.stage.open(Help(self.desk.stage))

    def open_seat(self, number: int, seat: int) -> None:
        heading = _("Seat {number}").format(number=seat + 1)
        self.desk.stage.open(
            Menu(self.desk.stage, heading, partial(self._seat_items, number, seat))
        )

    def _arranging_keys(self, evening: Evening) -> list[KeyBinding]:
        desk, me, table = self.desk, self.desk.session.me, self.shown_table(evening)
        roster, keys = Roster(evening, desk.session.key), []
        if me and (roster.has_seat or roster.only_bots):
            label = _("not ready") if me.ready else _("ready")
            keys.append(KeyBinding("enter", label, desk.asking(SetReady(not me.ready))))
        if roster.free:
            keys.append(KeyBinding("f", _("add bots"), desk.asking(FillWithBots("normal"))))
        seats = range(len(table.seats))
        keys += [
            KeyBinding(str(seat + 1), "", partial(self.open_seat, table.number, seat))
            for seat in seats
        ]
        own = table.seat_of(desk.session.key)
        if own is not None:
            keys.append(
                KeyBinding("i", "", desk.asking(SetAids(table.number, own, own not in table.aided)))
            )
        return [
            *keys,
            KeyBinding(
                f"1-{len(seats)}", _("seat"), partial(self.open_seat, table.number, own or 0)
            ),
            KeyBinding("t", _("options"), partial(open_terms, desk)),
            KeyBinding("d", _("draw lots"), desk.asking(DrawLots())),
        ]

    def _seat_items(self, number: int, seat: int) -> list[KeyBinding]:
        desk, evening = self.desk, self.evening
        table = evening.table(number) if evening else None
        if table is None or seat >= len(table.seats):
            return []
        player = table.seats[seat]
        if player and player.key == desk.session.key:
            items = [item(desk, "w", _("Give up the seat and watch"), Watch(number))]
        else:
            swap = _("Swap with {name}").format(name=player.name) if player and player.key else ""
            items = [item(desk, "s", swap or _("Sit here"), Sit(number, seat))]
        if player is None or player.key is None or desk.is_away(player.key):
            items += [
                item(desk, level[0], bot_words(level), SetBot(number, seat, level))
                for level in LEVELS
            ]
        if player and player.key is None:
            items.append(item(desk, "x", _("Take the bot away"), SetBot(number, seat, None)))
        elif player:
            aided = seat in table.aided
            label = switch_words(_("Hints and card tracker"), aided)
            items.insert(
                0 if items[0].name == "w" else 1,
                item(desk, "i", label, SetAids(number, seat, not aided)),
            )
        return items


def bot_words(level: str) -> str:
    return _("Bot: {level}").format(level=level_words(level))
