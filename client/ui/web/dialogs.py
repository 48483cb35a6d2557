"""What slides over a phone's page: the terminal's menus and questions, the chat and the log."""

from functools import partial

from tichu.client.text.language import _
from tichu.client.ui.terminal.canvas import UNWRAPPED
from tichu.client.ui.terminal.live.desk import Desk
from tichu.client.ui.terminal.panels import Confirm, Entry, Menu, Panel, Text
from tichu.client.ui.terminal.table.page import Table
from tichu.client.ui.terminal.table.side_panels import story_lines
from tichu.client.ui.web.summary import score_sheet
from tichu.client.ui.web.view_json import Buttons, Picture, by_name
from tichu.protocol.wire.requests import Say
from tichu.protocol.wire.sanitize import CHAT_CELLS, clean_chat

_MOST_DIGITS = 6


class Chat(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.stage, _("Chat"))
        self.desk = desk

    def say(self, text: str) -> None:
        if text := clean_chat(text):
            self.desk.request(Say(text))


class Log(Panel):
    def __init__(self, table: Table) -> None:
        super().__init__(table.stage, _("Log and score sheet"))
        self.table = table


def sheet_picture(panel: Panel, buttons: Buttons) -> Picture:
    close = buttons.button("close", _("close"), panel.stage.close, "close")
    return {"title": panel.heading, "close": close} | _contents(panel, buttons)


def privacy_words() -> list[str]:
    return [
        _(
            "Your phone only shows the game. The laptop that serves this page holds your hand, "
            "your part of the shuffle and your check of each deal, so you trust its owner."
        ),
        _("This page is not encrypted: your cards are only as private as this Wi-Fi."),
    ]


def _contents(panel: Panel, buttons: Buttons) -> Picture:
    if isinstance(panel, Menu):
        return {"items": [buttons.for_key(key) for key in panel.items()]}
    if isinstance(panel, Confirm):
        keys = by_name(panel.offers())
        moves = [buttons.for_key(keys["n"]), buttons.for_key(keys["y"], "main")]
        return {"paragraphs": [panel.text()], "moves": moves}
    if isinstance(panel, Text):
        return {"paragraphs": panel.text.strip().split("\n\n")}
    if isinstance(panel, Entry):
        field = buttons.field(
            "number", panel.heading, _("send"), _MOST_DIGITS, partial(_enter, panel)
        )
        return {"field": field | {"numeric": True}}
    if isinstance(panel, Chat):
        return {
            "lines": [[(name, "accent"), (text, "")] for name, text in panel.desk.chat],
            "field": buttons.field("say", _("Say"), _("send"), CHAT_CELLS, panel.say),
        }
    assert isinstance(panel, Log)
    scene = panel.table.scene
    return {
        "scores": score_sheet(scene) if scene.scores else None,
        "lines": story_lines(panel.table.story.remembered(scene), UNWRAPPED),
    }


def _enter(entry: Entry, text: str) -> None:
    """Text that the entry does not accept offers no Enter, and so leaves it open."""
    entry.text = text.strip()[:_MOST_DIGITS]
    entry.press("enter")
