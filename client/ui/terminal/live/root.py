"""The page under all others: the banners, and below them the lobby or the game."""

from typing import TYPE_CHECKING

from tichu.client.session.session import Link
from tichu.client.text.language import _
from tichu.client.ui.terminal.canvas import Area
from tichu.client.ui.terminal.live.banners import Banners
from tichu.client.ui.terminal.live.desk import Desk
from tichu.client.ui.terminal.live.lobby import Lobby
from tichu.client.ui.terminal.live.menus import leave, open_menu
from tichu.client.ui.terminal.page_stack import KeyBinding, Page, draw_keys
from tichu.client.ui.terminal.panels import Entry
from tichu.protocol.wire.requests import Say
from tichu.protocol.wire.sanitize import CHAT_CELLS

if TYPE_CHECKING:
    from tichu.client.ui.terminal.live.sitting import Sitting


class Root(Page):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.banners = Banners(desk)
        self.sitting: Sitting | None = None
        self.lobby = Lobby(desk)
        self._shown: Page = Page()

    def refresh(self) -> None:
        session = self.desk.session
        evening, game = session.evening, session.game
        if self.sitting and (game is None or game.id != self.sitting.game.id):
            self.sitting = None
        if not self.sitting and session.welcomed and evening and evening.playing and game:
            from tichu.client.ui.terminal.live.sitting import (
                Sitting,  # the lobby comes up without it
            )

            self.sitting = Sitting(self.desk, game)
        if self.sitting and game and not self.sitting.left:
            self.sitting.game, self._shown = game, self.sitting
        else:
            self._shown = self.lobby
        self._shown.refresh()
        self.banners.refresh()
        self.title = self._shown.title
        self.urgent = self._shown.urgent and session.link is Link.UP

    def offers(self) -> list[KeyBinding]:
        return [*self.banners.offers(), *self._shown.offers(), *self._own_keys()]

    def press(self, name: str) -> None:
        if any(key.name == name.lower() for key in self._shown.offers()):
            self._shown.press(name)
        else:
            super().press(name)

    def draw(self, area: Area) -> None:
        self.banners.draw(area, with_chat=self._shown is not self.lobby)
        self._shown.draw(area.inset(0))
        draw_keys(area.cut_bottom(1), [*self._shown.offers(), *self._own_keys()])

    def _own_keys(self) -> list[KeyBinding]:
        desk = self.desk
        keys = [
            KeyBinding("m", _("menu"), lambda: open_menu(desk)),
            KeyBinding("c-c", "", lambda: leave(desk)),
        ]
        if desk.session.link is Link.UP:
            keys.append(KeyBinding("c", _("chat"), self._chat))
        return keys

    def _chat(self) -> None:
        desk = self.desk
        desk.stage.open(
            Entry(desk.stage, _("Say"), CHAT_CELLS, lambda text: desk.request(Say(text)))
        )
