"""This module shows an `AppModel` to one browser, and carries out its taps. It does no I/O."""

from collections.abc import Sequence
from dataclasses import replace

from tichu.client.model.alert import Alert
from tichu.client.model.app import AppModel
from tichu.client.model.commands import Command, by_id
from tichu.client.model.context import UiContext
from tichu.client.model.dialogs import InputDialog, TextDialog
from tichu.client.model.live_context import HostConnection
from tichu.client.model.styled_text import NO_TEXT, Span
from tichu.client.text.table import denial_words, goal_words
from tichu.client.ui.web.dialogs import SheetView, sheet_view
from tichu.client.ui.web.lobby import LobbyView, lobby_view
from tichu.client.ui.web.summary import ResultView, end_view, round_view
from tichu.client.ui.web.table import MOVE, TableView, named_exchange, table_view
from tichu.client.ui.web.taps import Taps
from tichu.client.ui.web.view_json import Button
from tichu.engine.values import frozen
from tichu.protocol.text.language import _
from tichu.protocol.wire.messages import Denial

_MOST_CHAT_BANNERS = 2
_TOO_EARLY = "too-early"  # the page has held a tap back, since its button was too new


@frozen
class AppView:
    """An `AppView` is a seated phone's page, with the bar and banners above and a sheet on top."""

    body: LobbyView | TableView | ResultView
    heading: str
    badge: Span  # of the audit
    detail: Span
    score: Sequence[tuple[Span, int]]  # each team's name and total
    icons: Sequence[Button]
    banners: Sequence[tuple[str, str, Button | None]]  # each notice's text, tone and answer
    sheet: SheetView | None
    close: Button | None  # of the sheet
    window: str  # the browser's title
    alert: Alert | None
    last: bool  # the host is leaving, so silence from here on is no fault


class Presenter:
    """A `Presenter` lets a page do only what its current view offers."""

    def __init__(self, ui: UiContext, connection: HostConnection) -> None:
        self.ui, self.model = ui, AppModel(ui, connection, self._own_menu_items)

    def update(self) -> None:
        self.ui.update(self.model.update)

    def view(self) -> AppView | None:
        """Return what to show, or None until the host has answered."""
        return self._view(Taps(self.ui, self.model.commands()))

    def tap(self, tap: str, text: str = "") -> None:
        self.update()
        taps = Taps(self.ui, self.model.commands())
        self._view(taps)
        if tap in taps.actions:
            taps.actions[tap](text)
        elif tap == _TOO_EARLY:
            self.ui.tell_too_soon()
        elif tap.startswith(MOVE) and self._could_still_move():
            self.ui.tell(denial_words(Denial.STALE), "accent")
        self.update()

    def _could_still_move(self) -> bool:
        """Tell a tap that came too late from the second of a double tap, which needs no word."""
        model, game = self.model, self.model.game
        selected = game is not None and bool(game.table.draft.selection.cards)
        return (model.my_turn or selected) and not model.live.session.pending

    def _view(self, taps: Taps) -> AppView | None:
        ui, model, game, session = self.ui, self.model, self.model.game, self.model.live.session
        last = bool(game and game.state.over and session.evening and session.evening.closing)
        body: LobbyView | TableView | ResultView
        if game is None:
            if model.lobby is None:
                return None
            body, heading = lobby_view(model.lobby, taps), session.me.name if session.me else ""
            badge, detail, score = NO_TEXT, (_("lobby"), "dim"), []
        else:
            # The gateway leaves with its host, so no tap on a last summary would be answered.
            if game.at_table and not last:
                body = table_view(game.table, taps, game.state.changed_at)
            else:
                body = round_view(game, taps) if game.summary and not last else end_view(game, taps)
            snapshot, totals = game.table.snapshot, game.state.totals
            heading, badge = snapshot.heading, snapshot.badge
            detail = goal_words(snapshot.board.rules), "dim"
            # An onlooker's teams go by their members' names, which the page gives in full below.
            labels = [(name if snapshot.view else "", tone) for name, tone in snapshot.team_labels]
            score = [*zip(labels, (totals[team] for team in snapshot.teams), strict=True)]
        icons = [icon for name in ("log", "chat", "menu") for icon in taps.buttons(name, look=name)]
        notices = model.notices.shown(with_chat=not isinstance(ui.dialog, InputDialog))
        older_chat = [notice for notice in notices if notice.tone == "talk"][_MOST_CHAT_BANNERS:]
        notices = [notice for notice in notices if notice not in older_chat]
        banners = [(n.text, n.tone, taps.button(n.command) if n.command else None) for n in notices]
        sheet = close = None
        if ui.dialog:
            taps.actions.clear()  # what lies under a sheet cannot be tapped
            exchange = named_exchange(game.table) if game else []
            sheet = sheet_view(ui.dialog, taps, model.live.chat, exchange)
            close = taps.button(Command("close", _("close"), ui.close, keeps_dialog=True), "close")
        bar = heading, badge, detail, score, icons
        return AppView(body, *bar, banners, sheet, close, model.title, model.alert, last)

    def _own_menu_items(self) -> list[Command]:
        """Return the commands that have no button on the page, and the note on privacy."""
        game, commands = self.model.game, by_id(self.model.commands())
        labels = {
            "hints": "",
            "hide": _("Show my hand") if game and game.table.hidden else _("Hide my hand"),
            "sort": _("Sort my hand another way"),
            "tracker": _("Show or hide the cards still out"),
            "help": "",
        }
        offered = [commands[name] for name in labels if name in commands and commands[name].enabled]
        privacy = TextDialog(_("What a phone gives up"), privacy_words())
        items = [replace(command, label=labels[command.id] or command.label) for command in offered]
        return [*items, self.ui.opener("privacy", privacy.heading, privacy)]


def privacy_words() -> list[str]:
    return [
        _(
            "Your phone only shows the game. The laptop that serves this page holds your hand, "
            "your part of the shuffle and your check of each deal, so you trust its owner."
        ),
        _("This page is not encrypted: your cards are only as private as this Wi-Fi."),
    ]
