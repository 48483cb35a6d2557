"""One phone's screen, without I/O: the terminal's pages, pictured for a browser."""

import math
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tichu.client.session.session import Link, Session
from tichu.client.text.language import LANGUAGES, _
from tichu.client.text.rules import rules_in_brief
from tichu.client.text.table import denial_words, goal_words
from tichu.client.ui.terminal.canvas import Callback
from tichu.client.ui.terminal.live.desk import Desk
from tichu.client.ui.terminal.live.menus import game_items
from tichu.client.ui.terminal.live.root import Root
from tichu.client.ui.terminal.live.sitting import Sitting
from tichu.client.ui.terminal.page_stack import KeyBinding, PageStack
from tichu.client.ui.terminal.panels import Menu, Panel, Text
from tichu.client.ui.web.dialogs import Chat, Log, privacy_words, sheet_picture
from tichu.client.ui.web.lobby import lobby_picture
from tichu.client.ui.web.summary import end_picture, round_picture
from tichu.client.ui.web.table import MOVE, TablePicture
from tichu.client.ui.web.view_json import Buttons, Picture, by_name
from tichu.protocol.wire.messages import Denial


@dataclass(slots=True)
class _Wire:
    """A record's path and tichu-join's advice mean nothing to someone who has only a phone."""

    session: Session
    send: Callback
    record: Path | None = None
    refused: bool = False

    def flush(self) -> None:
        self.send()


class Phone:
    def __init__(self, stage: PageStack, session: Session, flush: Callback) -> None:
        self.stage, self.session = stage, session
        self._desk = Desk(stage, _Wire(session, flush))
        self._root = Root(self._desk)
        stage.open(self._root)

    @property
    def has_left(self) -> bool:
        return not self.stage.pages

    def picture(self, buttons: Buttons) -> Picture:
        stage, root = self.stage, self._root
        stage.next_change = math.inf
        stage.refresh()
        evening = root.lobby.evening
        if evening is None or self.has_left:
            return {"page": "waiting", "text": _("Finding your seat…")}
        panel = stage.pages[-1]
        sitting = self._sitting
        return {
            **(
                self._game(sitting, buttons)
                if sitting
                else lobby_picture(root.lobby, evening, buttons)
            ),
            "window": root.title,
            "urgent": root.urgent and stage.settings.bell,
            "bar": self._bar(buttons),
            "banners": [
                {"text": banner.text, "look": banner.ground}
                | {
                    "button": banner.deed
                    and buttons.for_key(KeyBinding(banner.text, banner.button, banner.deed))
                }
                for banner in root.banners.shown(with_chat=not isinstance(panel, Chat))
            ],
            "sheet": self._sheet(panel, buttons) if isinstance(panel, Panel) else None,
        }

    def tap(self, tap: str, text: str = "") -> None:
        """Only what the picture offers now can be done, whatever the page still shows."""
        buttons = Buttons()
        self.picture(buttons)
        deed, table = buttons.deeds.get(tap), self._sitting and self._sitting.table
        if table and deed:
            table.move.note = "", ""
        elif table and tap.startswith(MOVE) and table.urgent and not table.scene.waiting:
            table.move.note = denial_words(Denial.STALE), "accent"
        if deed:
            deed(text)

    @property
    def _sitting(self) -> Sitting | None:
        sitting = self._root.sitting
        return sitting if sitting and not sitting.left else None

    def _game(self, sitting: Sitting, buttons: Buttons) -> Picture:
        evening = self.session.evening
        if evening and evening.closing and sitting.game.over:
            # The gateway leaves with its host, so no tap on a summary would be answered.
            return end_picture(sitting, buttons) | {"last": True}
        if sitting.at_table:
            return TablePicture(sitting.table, buttons, sitting.game.changed_at).whole()
        return (round_picture if sitting.summary else end_picture)(sitting, buttons)

    def _sheet(self, panel: Panel, buttons: Buttons) -> Picture:
        buttons.deeds.clear()  # what lies under a sheet cannot be tapped
        return sheet_picture(panel, buttons)

    def _bar(self, buttons: Buttons) -> Picture:
        stage, sitting = self.stage, self._sitting
        chat = partial(stage.open, Chat(self._desk)) if self.session.link is Link.UP else None
        menu = partial(stage.open, Menu(stage, _("Menu"), self._menu_items))
        icons = [
            buttons.button("chat", _("chat"), chat, "chat"),
            buttons.button("menu", _("menu"), menu, "menu"),
        ]
        if sitting is None:
            me = self.session.me
            return {
                "heading": me.name if me else "",
                "detail": [(_("lobby"), "dim")],
                "icons": icons,
            }
        scene, totals = sitting.table.scene, sitting.game.totals
        log = buttons.button("log", _("log"), partial(stage.open, Log(sitting.table)), "log")
        detail = scene.badge if scene.badge[0] else (goal_words(scene.board.rules), "dim")
        if scene.seconds_left is not None:
            detail = _("{seconds} s").format(seconds=scene.seconds_left), "turn"
        return {
            "heading": scene.heading,
            "detail": [detail],
            "score": [(scene.team_name(t), totals[t], scene.team_ink(t)) for t in scene.teams],
            "icons": [log, *icons],
        }

    def _menu_items(self) -> list[KeyBinding]:
        stage, game, sitting = self.stage, self.session.game, self._sitting
        keys = by_name(sitting.table.offers()) if sitting else {}
        hide = _("Show my hand") if sitting and sitting.table.hidden else _("Hide my hand")
        labels = {"v": hide, "s": _("Sort my hand another way")}
        rules = [f"{topic}: {text}" for topic, text in rules_in_brief()]
        texts = {_("The rules in brief"): rules, _("What a phone gives up"): privacy_words()}
        own = [
            *(
                KeyBinding(name, label, keys[name].deed)
                for name, label in labels.items()
                if name in keys
            ),
            *(KeyBinding("text", h, partial(self._read, h, text)) for h, text in texts.items()),
            KeyBinding("language", _("Language"), self._ask_language),
            KeyBinding("leave", _("Leave"), stage.quit),
        ]
        return [
            *(game_items(self._desk, game) if game and not game.over else []),
            *(KeyBinding(key.name, key.label, stage.closing(key.deed)) for key in own),
        ]

    def _read(self, heading: str, paragraphs: list[str]) -> None:
        self.stage.open(Text(self.stage, heading, paragraphs))

    def _ask_language(self) -> None:
        items = [
            KeyBinding(code, label, self.stage.closing(partial(self._speak, code)))
            for code, label in LANGUAGES.items()
        ]
        self.stage.open(Menu(self.stage, _("Language"), lambda: items))

    def _speak(self, language: str) -> None:
        self.stage.settings.language = language
        self.stage.settings.save()
