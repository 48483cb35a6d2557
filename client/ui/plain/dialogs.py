"""The full screen's menus and questions, read out, so that both offer the very same things."""

from collections.abc import Callable
from functools import partial

from tichu.client.text.language import _
from tichu.client.ui.plain.command_loop import Prompt, Talk
from tichu.client.ui.terminal.canvas import Callback
from tichu.client.ui.terminal.live.phones import PhoneCode
from tichu.client.ui.terminal.page_stack import KeyBinding, Page, PageStack
from tichu.client.ui.terminal.panels import Confirm, Entry, Menu, Text


class Panels:
    """Its stage is never drawn. The page at the bottom stands for the conversation itself."""

    def __init__(self, talk: Talk, stage: PageStack) -> None:
        self.talk, self.stage = talk, stage
        stage.open(Page())

    def do(self, deed: Callback) -> None:
        """Do it, and read out the panel that it opens, if any."""
        before = self.stage.pages.copy()
        deed()
        pages = self.stage.pages
        opened = pages[-1] if pages and pages[-1] not in before else None
        del pages[1:]
        if not pages:
            self.talk.topics.clear()
        elif opened:
            self._read_out(opened)

    def _read_out(self, panel: Page) -> None:
        if isinstance(panel, Confirm):
            yes, no = (self._on(panel, partial(panel.press, key)) for key in "yn")
            self.talk.confirm([panel.text(), panel.heading], yes, no)
        elif isinstance(panel, Menu):
            self._offer(panel)
        elif isinstance(panel, Entry):
            self.talk.ask(Prompt([panel.heading + "?"], partial(self._entered, panel)))
        elif isinstance(panel, Text):
            self.talk.say(panel.heading + ".", *panel.text.splitlines())
        elif isinstance(panel, PhoneCode):
            self.talk.say(f"{panel.heading}: {panel.link}")

    def _offer(self, menu: Menu) -> None:
        items = menu.items()
        lines = [
            f"{place}: {item.label.replace('●', _('Now:')).rstrip('…')}."
            for place, item in enumerate(items, 1)
        ]
        deeds = {
            str(place + 1): self._on(menu, partial(self._choose, menu, place, item))
            for place, item in enumerate(items)
        }
        self.talk.ask(Prompt([menu.heading + ".", *lines, _("Type a number.")], deeds.get))

    def _choose(self, menu: Menu, place: int, item: KeyBinding) -> None:
        """An item that is a setting says what it has become."""
        item.deed()
        for changed in menu.items()[place : place + 1]:
            if changed.name == item.name and changed.label != item.label:
                self.talk.say(changed.label + ".")

    def _entered(self, entry: Entry, line: str) -> Callback | None:
        entry.text = line
        return self._on(entry, partial(entry.press, "enter")) if entry.accepts(line) else None

    def _on(self, panel: Page, deed: Callable[[], object]) -> Callback:
        def with_panel_open() -> None:
            self.stage.open(panel)
            self.do(deed)

        return with_panel_open
