"""This module runs a window on a real terminal. It alone knows prompt_toolkit."""

import asyncio
import contextlib
import math
import os
import signal
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import groupby

from prompt_toolkit.application import Application
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Dimension, Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import Attrs, Style

from tichu.client.model.commands import Callback
from tichu.client.model.context import UiContext
from tichu.client.ui.terminal.canvas import Canvas
from tichu.client.ui.terminal.page import Page
from tichu.client.ui.terminal.window import TerminalWindow

_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", " ": "space"}
_BOUND = "c-m c-j c-i c-h c-c c-u s-tab escape left right up down home end pageup pagedown"
_WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}
_ESCAPE_SECONDS = 0.05
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"
_NO_MOUSE_MOVES = "\x1b[?1003l\x1b[?1000h"


class TerminalDriver(Window):
    """A `TerminalDriver` feeds input to a `TerminalWindow`, and paints what that draws.

    prompt_toolkit handles the keys, the mouse and the terminal's modes, but draws nothing: it
    would compare screens cell by cell, which takes longer than a frame in a large window.
    """

    def __init__(
        self, window: TerminalWindow, keyboard: Input | None = None, display: Output | None = None
    ) -> None:
        super().__init__(always_hide_cursor=True)
        self.window, self._ui = window, window.ui
        self.app: Application[None] = Application(
            Layout(self),
            key_bindings=self._bindings(),
            full_screen=True,
            mouse_support=True,
            color_depth=self._colour_depth,
            include_default_pygments_style=False,
            max_render_postpone_time=0,
            # Windows has no signal for a resize.
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
            after_render=lambda _app: self._after_drawing(),
            input=keyboard,
            output=display,
        )
        self.app.ttimeoutlen = _ESCAPE_SECONDS
        window.ui.in_background = self._in_background
        self._timer: asyncio.TimerHandle | None = None
        self._drawn: Canvas | None = None
        self._painted: Canvas | None = None
        self._title = ""
        self._my_turn = False

    async def run(self) -> None:
        """Run until the player quits."""
        loop, output = asyncio.get_running_loop(), self.app.output
        if sys.platform != "win32":
            loop.add_signal_handler(signal.SIGTERM, self.quit)
        try:
            await self.app.run_async(pre_run=lambda: self._write_escape(_SAVE_TITLE))
        except EOFError:
            pass  # the terminal is gone
        finally:
            if self._timer:
                self._timer.cancel()
            if sys.platform != "win32":
                loop.remove_signal_handler(signal.SIGTERM)
            with contextlib.suppress(OSError):
                output.clear_title()
                self._write_escape(_RESTORE_TITLE)

    def update(self) -> None:
        """Update the model and redraw, after a change that came from no input."""
        self.window.update()
        self._changed()

    def preferred_height(self, width: int, max_available_height: int) -> Dimension:
        return Dimension(preferred=max_available_height)

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, height = write_position.width, write_position.height
        self._drawn = self.window.draw(width, height)
        if self.app.renderer.last_rendered_screen is None:  # it has wiped the terminal
            self._painted = None
        for y in range(height):
            mouse_handlers.mouse_handlers[y] = defaultdict(lambda: self._on_mouse)
        screen.show_cursor = False

    def _paint(self, canvas: Canvas) -> None:
        """Write the rows that have changed. The cursor starts and ends at the top left."""
        output, depth, old = self.app.output, self.app.color_depth, self._painted
        if old and (old.look, old.size) != (canvas.look, canvas.size):
            old = None
        at = 0
        for y, texts in enumerate(canvas.texts):
            if old and old.row(y) == canvas.row(y):
                continue
            output.cursor_down(y - at)
            at, x = y, 0
            for (ground, ink), run in groupby(zip(canvas.grounds[y], canvas.inks[y], strict=True)):
                end = x + len(list(run))
                output.set_attributes(_attributes(canvas.look.style(ground, ink)), depth)
                output.write("".join(texts[x:end]))
                x = end
            output.write("\r")
        output.cursor_up(at)
        output.reset_attributes()
        self._painted = canvas

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for key in (*_BOUND.split(), Keys.Any):
            bindings.add(key, eager=key != Keys.Any)(self._on_key)
        bindings.add(Keys.BracketedPaste)(lambda event: self.window.paste(event.data))
        bindings.add("c-l")(lambda _event: self.app.renderer.clear())
        bindings.add(Keys.SIGINT)(lambda _event: self._press("c-c"))
        return bindings

    def _on_key(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        name = key.value if isinstance(key, Keys) else key
        self._press(_NAMES.get(name, name))

    def _on_mouse(self, event: MouseEvent) -> object:
        if event.event_type in _WHEEL:
            self._press(_WHEEL[event.event_type])
        elif event.event_type is MouseEventType.MOUSE_DOWN and event.button is MouseButton.LEFT:
            self.window.click(*event.position)
            self._changed()
        return NotImplemented  # nothing else needs drawing

    def _press(self, name: str) -> None:
        self.window.press(name)
        self._changed()

    def _in_background(self, work: Callable[[], Callback]) -> None:
        async def finish() -> None:
            (await asyncio.to_thread(work))()
            self.update()

        self.app.create_background_task(finish())

    def quit(self) -> None:
        self._ui.quit()
        self._changed()

    def _changed(self) -> None:
        if not self._ui.has_quit:
            self.app.invalidate()
        elif self.app.is_running and not self.app.is_done:
            self.app.exit()

    def _after_drawing(self) -> None:
        ui, page, output = self._ui, self.window.root, self.app.output
        if self._timer:
            self._timer.cancel()
        if ui.has_quit or self.app.is_done:
            self.quit()
            return
        if self._drawn:
            self._paint(self._drawn)
        if ui.next_update < math.inf:
            delay = ui.next_update - ui.clock()
            self._timer = asyncio.get_running_loop().call_later(delay, self.update)
        if not self._title:
            self._write_escape(_NO_MOUSE_MOVES)  # each mouse move would wake the program
        if page.title != self._title:
            output.set_title(page.title)
        if page.my_turn and not self._my_turn and ui.settings.bell:
            output.bell()
        self._title, self._my_turn = page.title, page.my_turn
        output.flush()

    def _write_escape(self, sequence: str) -> None:
        if sys.platform != "win32":
            self.app.output.write_raw(sequence)
            self.app.output.flush()

    def _colour_depth(self) -> ColorDepth | None:
        if self.window.look.theme == "none":
            return ColorDepth.MONOCHROME
        if os.environ.get("COLORTERM") in ("truecolor", "24bit"):
            return ColorDepth.TRUE_COLOR
        # A theme chosen by name overrules NO_COLOR, which prompt_toolkit would follow.
        return ColorDepth.DEFAULT if os.environ.get("NO_COLOR") else None


def show(ui: UiContext, page: Page) -> None:
    """Show a page that needs no host, until the player quits."""
    asyncio.run(TerminalDriver(TerminalWindow(ui, page)).run())


@cache
def _attributes(style: str) -> Attrs:
    return Style([]).get_attrs_for_style_str(style)
