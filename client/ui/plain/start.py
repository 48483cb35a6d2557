"""This module is the start screen in lines."""

from collections.abc import Callable

from tichu.client.model.dialogs import MenuDialog
from tichu.client.model.start import StartModel
from tichu.client.ui.plain.output import LineOutput
from tichu.client.ui.plain.words import PlainScreen, Word
from tichu.protocol.text.language import _


class PlainStart(PlainScreen):
    """A `PlainStart` reads a `StartModel`'s menu out whenever no other question is open."""

    def __init__(
        self, out: LineOutput, start: StartModel, look_for_tables: Callable[[], object]
    ) -> None:
        self._start, self._look_for_tables = start, look_for_tables
        out.say(start.message, _("Type a number, or search to look for tables again."))

    def update(self) -> None:
        if self._start.ui.dialog is None:
            self._look_for_tables()
            self._start.ui.open(MenuDialog("Tichu", self._start.commands))

    def words(self) -> list[Word]:
        ui = self._start.ui
        search = Word("search", _("look for tables again"), ui.close_dialogs)
        return [search, Word("quit exit leave", _("leave"), ui.quit)]

    def on_empty_line(self) -> None:
        """An empty line repeats the menu, which is always open."""
