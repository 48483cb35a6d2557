"""Pages, and the stack of them that one window shows. No terminal is needed to work it."""

import math
import time
from collections.abc import Callable, Sequence

from tichu.client.settings import Settings
from tichu.client.text.language import _
from tichu.client.ui.terminal.canvas import Area, Callback, Canvas, width_of
from tichu.client.ui.terminal.theme import Look
from tichu.engine.values import frozen

LEAST_WIDTH, LEAST_HEIGHT = 80, 24


@frozen
class KeyBinding:
    """A key that works now. One with a label is offered on the bottom line, and can be clicked."""

    name: str  # a character, or enter, escape, tab, s-tab, space, backspace, left, up, c-c ...
    label: str
    deed: Callback


class Page:
    """Something that fills the window. Keys change it; drawing only reads it."""

    title = "Tichu"  # for the window
    urgent = False  # whether the others are waiting for this player

    def draw(self, area: Area) -> None:
        raise NotImplementedError

    def offers(self) -> list[KeyBinding]:
        return []

    def refresh(self) -> None:
        """Catch up with the world; called before every key and every drawing."""

    def press(self, name: str) -> None:
        wanted = name.lower()
        if key := next((key for key in self.offers() if key.name == wanted), None):
            key.deed()

    def paste(self, text: str) -> None:
        """Pasted text is no key, so that it can never make a move."""


class PageStack:
    def __init__(
        self,
        settings: Settings,
        look: Look | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.settings = settings
        self.look = look or Look.of(settings)
        self.clock = clock
        self.pages: list[Page] = []  # the last one is shown; with none left, the program ends
        self.redraw: Callback = lambda: None  # call it when something changes by itself
        # Slow work, which returns what is to be done with its result. A terminal uses a thread.
        self.in_background: Callable[[Callable[[], Callback]], object] = lambda work: work()()
        self.next_change = math.inf  # when, on the clock, the picture will be out of date
        self._shown: tuple[Page, Canvas] | None = None
        self._too_small = False

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def close(self) -> None:
        del self.pages[-1:]

    def closing(self, deed: Callback) -> Callback:
        """The same deed for a panel's key, which closes the panel first."""

        def close_and_do() -> None:
            self.close()
            deed()

        return close_and_do

    def quit(self) -> None:
        self.pages.clear()

    def redraw_at(self, moment: float) -> None:
        self.next_change = min(self.next_change, moment)

    def refresh(self) -> None:
        for page in self.pages.copy():
            page.refresh()

    def press(self, name: str) -> None:
        self.refresh()
        if not self.pages:
            return
        if name == "c-c" and (self._too_small or not _has_key(self.pages[-1], name)):
            self._interrupt()
        elif not self._too_small:
            self.pages[-1].press(name)

    def paste(self, text: str) -> None:
        if self.pages:
            self.pages[-1].paste(text)

    def click(self, x: int, y: int) -> None:
        """A click counts only if the same thing is still under the mouse."""
        if self._shown is None or self.pages[-1:] != [self._shown[0]]:
            return
        seen = self._shown[1]
        canvas = self.draw(*seen.size)
        if _caption_at(canvas, x, y) == _caption_at(seen, x, y) and (
            deed := canvas.target_at(x, y)
        ):
            deed()

    def draw(self, width: int, height: int) -> Canvas:
        self.next_change = math.inf
        self.refresh()
        canvas = Canvas(width, height, self.look)
        self._too_small = width < LEAST_WIDTH or height < LEAST_HEIGHT
        if self._too_small:
            _draw_too_small(canvas.whole)
            self._shown = None
        elif self.pages:
            self.pages[-1].draw(canvas.whole)
            self._shown = self.pages[-1], canvas
        return canvas

    def _interrupt(self) -> None:
        """Ctrl-C goes to the nearest page that wants it, and otherwise ends the program."""
        asker = next((page for page in reversed(self.pages) if _has_key(page, "c-c")), None)
        if asker is None or self._too_small:
            self.quit()
        else:
            asker.press("c-c")


def draw_keys(area: Area, keys: Sequence[KeyBinding]) -> None:
    """The bottom line: as many as fit, so the most important come first."""
    area.fill("bar")
    offered = [(key, [(key_words(key.name), "accent"), (" " + key.label, "")]) for key in keys]
    offered = [(key, line) for key, line in offered if key.label]
    gap = 3 if sum(width_of(line) + 3 for _key, line in offered) <= area.width else 2
    x = 1
    for key, line in offered:
        if x + width_of(line) <= area.width:
            area.write(line, x=x).on_click(key.deed)
            x += width_of(line) + gap


def key_words(name: str) -> str:
    return {
        "enter": _("Enter"),
        "escape": _("Esc"),
        "tab": _("Tab"),
        "space": _("Space"),
        "backspace": _("Backspace"),
        "c-c": _("Ctrl-C"),
        "left": "←",
        "right": "→",
        "up": "↑",
        "down": "↓",
    }.get(name, name)


def _has_key(page: Page, name: str) -> bool:
    return any(key.name == name for key in page.offers())


def _caption_at(canvas: Canvas, x: int, y: int) -> list[str]:
    return [cell for row in canvas.texts[y : y + 1] for cell in row[max(x - 2, 0) : x + 3]]


def _draw_too_small(area: Area) -> None:
    needed = _("It needs {width} x {height}.").format(width=LEAST_WIDTH, height=LEAST_HEIGHT)
    note = area.middle(area.width, 3)
    note.centre(_("This window is too small."), ink="accent")
    note.centre(needed, 1)
    note.centre(f"({area.width} x {area.height})", 2, "dim")
