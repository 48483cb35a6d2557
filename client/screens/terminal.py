"""A stage on a real terminal: the only module that knows prompt_toolkit."""

import asyncio
import contextlib
import math
import os
import signal
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache

from prompt_toolkit.application import Application
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Dimension, Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, Output

from tichu.client.screens.canvas import Canvas, Deed
from tichu.client.screens.look import Look
from tichu.client.screens.stage import Stage

_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", " ": "space"}
_BOUND = "c-m c-j c-i c-h c-c c-u s-tab escape left right up down home end pageup pagedown"
_WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}
_ESCAPE_SECONDS = 0.05
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"
_NO_MOUSE_MOVES = "\x1b[?1003l\x1b[?1000h"


async def show(stage: Stage) -> None:
    """Run until the stage's last page is closed."""
    await Terminal(stage).run()


class Terminal(Window):
    """The one window of the layout. It copies the canvas cell by cell, which is the quick way."""

    def __init__(
        self, stage: Stage, keyboard: Input | None = None, display: Output | None = None
    ) -> None:
        super().__init__(always_hide_cursor=True)
        self.stage = stage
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
        stage.redraw, stage.in_background = self._changed, self._in_background
        self._alarm: asyncio.TimerHandle | None = None
        self._canvas: Canvas | None = None
        self._title = ""
        self._urgent = False

    async def run(self) -> None:
        loop, output = asyncio.get_running_loop(), self.app.output
        if sys.platform != "win32":
            loop.add_signal_handler(signal.SIGTERM, self._quit)
        try:
            await self.app.run_async(pre_run=lambda: self._write_escape(_SAVE_TITLE))
        except EOFError:
            pass  # the terminal is gone
        finally:
            if self._alarm:
                self._alarm.cancel()
            if sys.platform != "win32":
                loop.remove_signal_handler(signal.SIGTERM)
            with contextlib.suppress(OSError):
                output.clear_title()
                self._write_escape(_RESTORE_TITLE)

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
        canvas = self.stage.draw(width, height)
        chars, old = _chars(canvas.look), self._canvas
        before = self.app.renderer.last_rendered_screen
        if old and (old.look, old.size) != (canvas.look, canvas.size):
            old = None
        for y in range(height):
            mouse_handlers.mouse_handlers[y] = defaultdict(lambda: self._on_mouse)
            # prompt_toolkit compares two screens cell by cell, which takes most of a frame's
            # time. A row that is left out of both costs nothing, and stays as it is.
            if before is None or old is None:
                screen.data_buffer[y].update(chars.of(canvas, y))
            elif old.row(y) == canvas.row(y):
                before.data_buffer[y].clear()
            else:
                before.data_buffer[y].update(chars.of(old, y))
                screen.data_buffer[y].update(chars.of(canvas, y))
        screen.height, screen.show_cursor, self._canvas = height, False, canvas

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for key in (*_BOUND.split(), Keys.Any):
            bindings.add(key, eager=key != Keys.Any)(self._on_key)
        bindings.add(Keys.BracketedPaste)(lambda event: self.stage.paste(event.data))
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
            self.stage.click(*event.position)
            self._changed()
        return NotImplemented  # nothing else needs drawing

    def _press(self, name: str) -> None:
        self.stage.press(name)
        self._changed()

    def _in_background(self, work: Callable[[], Deed]) -> None:
        async def finish() -> None:
            (await asyncio.to_thread(work))()
            self._changed()

        self.app.create_background_task(finish())

    def _quit(self) -> None:
        self.stage.quit()
        self._changed()

    def _changed(self) -> None:
        if self.stage.pages:
            self.app.invalidate()
        elif self.app.is_running and not self.app.is_done:
            self.app.exit()

    def _after_drawing(self) -> None:
        stage, output = self.stage, self.app.output
        if self._alarm:
            self._alarm.cancel()
        if not stage.pages or self.app.is_done:
            self._quit()
            return
        if stage.next_change < math.inf:
            delay = stage.next_change - stage.clock()
            self._alarm = asyncio.get_running_loop().call_later(delay, self.app.invalidate)
        if not self._title:
            self._write_escape(_NO_MOUSE_MOVES)  # each would wake the program for nothing
        page = stage.pages[0]
        if page.title != self._title:
            output.set_title(page.title)
        if page.urgent and not self._urgent and stage.settings.bell:
            output.bell()
        self._title, self._urgent = page.title, page.urgent
        output.flush()

    def _write_escape(self, sequence: str) -> None:
        if sys.platform != "win32":
            self.app.output.write_raw(sequence)
            self.app.output.flush()

    def _colour_depth(self) -> ColorDepth | None:
        if self.stage.look.theme == "none":
            return ColorDepth.MONOCHROME
        if os.environ.get("COLORTERM") in ("truecolor", "24bit"):
            return ColorDepth.TRUE_COLOR
        # A theme chosen by name overrules NO_COLOR, which prompt_toolkit would follow.
        return ColorDepth.DEFAULT if os.environ.get("NO_COLOR") else None


class _Chars(dict[tuple[str, str, str], Char]):
    def __init__(self, look: Look) -> None:
        self.look = look

    def of(self, canvas: Canvas, y: int) -> Iterator[tuple[int, Char]]:
        return enumerate(map(self.__getitem__, zip(*canvas.row(y), strict=True)))

    def __missing__(self, cell: tuple[str, str, str]) -> Char:
        text, ground, ink = cell
        char = self[cell] = Char(text, self.look.style(ground, ink))
        return char


_chars = lru_cache(maxsize=1)(_Chars)
