"""Small pages that lie over the one before: questions, menus, a line of text, a sheet to read."""

from collections.abc import Callable, Sequence
from functools import partial

from tichu.client.text.language import _
from tichu.client.ui.terminal.canvas import Area, Callback, StyledLine, width_of, wrap
from tichu.client.ui.terminal.page_stack import KeyBinding, Page, PageStack, draw_keys, key_words
from tichu.protocol.wire.sanitize import harmless

_NARROW, _PROSE = 56, 70


class Panel(Page):
    def __init__(self, stage: PageStack, heading: str) -> None:
        self.stage, self.heading = stage, heading
        self._beneath = stage.pages[-1:]

    def draw(self, area: Area) -> None:
        for page in self._beneath:
            page.draw(area.inset(0))
        area.canvas.targets.clear()
        draw_keys(area.cut_bottom(1), self.offers())
        self.draw_over(area)

    def draw_over(self, area: Area) -> None:
        raise NotImplementedError

    def box(self, area: Area, width: int, height: int) -> Area:
        """Room for so much, under the heading; high in the window, to leave the hand in sight."""
        width, height = min(width + 4, area.width), min(height + 3, area.height)
        outer = area.part((area.width - width) // 2, (area.height - height) // 3, width, height)
        inside = outer.fill("bar").frame("accent").inset(1)
        inside.cut_top(1).centre(self.heading, ink="accent")
        return inside


class Confirm(Panel):
    """Only `y` says yes, never a stray Enter."""

    def __init__(
        self,
        stage: PageStack,
        question: str,
        text: Callable[[], str],
        yes: Callback,
        no: Callback = lambda: None,
        *,
        also: str = "y",  # another key for yes
    ) -> None:
        super().__init__(stage, question)
        self.text, self._yes, self._no, self._also = text, yes, no, also

    def offers(self) -> list[KeyBinding]:
        return [
            KeyBinding("y", _("yes"), self.stage.closing(self._yes)),
            KeyBinding("n", _("no"), self.stage.closing(self._no)),
            KeyBinding(self._also, "", self.stage.closing(self._yes)),
            KeyBinding("escape", "", self.stage.close),
        ]

    def draw_over(self, area: Area) -> None:
        lines = wrap(self.text(), _NARROW)
        inside = self.box(area, _NARROW, len(lines) + 2)
        for y, line in enumerate(lines):
            inside.centre(line, y)
        buttons = inside.cut_bottom(1).middle(32, 1)
        for key in self.offers()[:2]:
            buttons.cut_left(16).centre(f" {key.name}  {key.label} ", ink="notice").on_click(
                key.deed
            )


class Menu(Panel):
    """Each item has its own key, and the arrows reach it too."""

    def __init__(
        self, stage: PageStack, heading: str, items: Callable[[], list[KeyBinding]]
    ) -> None:
        super().__init__(stage, heading)
        self.items = items
        self._place = 0

    def offers(self) -> list[KeyBinding]:
        items = self.items()
        chosen = (
            [KeyBinding("enter", _("choose"), items[self._place % len(items)].deed)]
            if items
            else []
        )
        return [
            *chosen,
            KeyBinding("down", _("next"), partial(self._move, 1)),
            KeyBinding("up", "", partial(self._move, -1)),
            KeyBinding("escape", _("close"), self.stage.close),
            *(KeyBinding(item.name, "", item.deed) for item in items),
        ]

    def draw_over(self, area: Area) -> None:
        items = self.items()
        inside = self.box(area, _NARROW, len(items))
        current = self._place % max(len(items), 1)
        first = max(current + 1 - inside.height, 0)
        for place, item in enumerate(items[first:], first):
            row = inside.cut_top(1)
            mark = ("►", "accent") if place == current else (" ", "")
            row.write([mark, (f" {key_words(item.name):>2}  ", "accent"), (item.label, "")])
            row.on_click(item.deed)

    def _move(self, by: int) -> None:
        self._place += by


class Entry(Panel):
    """One line of text, typed at the bottom of the window."""

    def __init__(
        self, stage: PageStack, label: str, most: int, send: Callable[[str], object]
    ) -> None:
        super().__init__(stage, label)
        self.text = ""
        self._most, self._send = most, send
        self.accepts: Callable[[str], bool] = bool

    @classmethod
    def for_number(
        cls, stage: PageStack, label: str, allowed: range, send: Callable[[int], object]
    ) -> "Entry":
        label = f"{label} ({allowed[0]}-{allowed[-1]})"
        entry = cls(stage, label, len(str(allowed[-1])), lambda text: send(int(text)))
        entry.accepts = lambda text: text.isdecimal() and int(text) in allowed
        return entry

    def offers(self) -> list[KeyBinding]:
        text = harmless(self.text)
        send = KeyBinding("enter", _("send"), self.stage.closing(partial(self._send, text)))
        return [
            *[send] * self.accepts(text),
            KeyBinding("escape", _("cancel"), self.stage.close),
            KeyBinding("backspace", "", lambda: self._set(self.text[:-1])),
            KeyBinding("c-u", "", partial(self._set, "")),
            KeyBinding("space", "", lambda: self._set(self.text + " ")),
        ]

    def press(self, name: str) -> None:
        if len(name) == 1:
            self._set(self.text + name)
        else:
            super().press(name)

    def paste(self, text: str) -> None:
        self._set(self.text + harmless(text[: self._most]))

    def draw_over(self, area: Area) -> None:
        row = area.cut_bottom(1).fill("bar").inset(1)
        row.cut_left(row.write(self.heading + " › ", ink="accent").width)
        tail = self.text
        while width_of(tail) >= row.width > 0:
            tail = tail[1:]
        row.write([(tail, ""), ("█", "accent")])

    def _set(self, text: str) -> None:
        self.text = text[: self._most]


class Sheet(Panel):
    """Lines to read, which scroll if they must."""

    def __init__(
        self, stage: PageStack, heading: str, closer: str, *, from_end: bool = False
    ) -> None:
        super().__init__(stage, heading)
        self._closer, self._from_end = closer, from_end
        self._scrolled = 0  # from the start, or back from the end
        self._overflow = 0

    def lines(self, width: int) -> list[StyledLine]:
        raise NotImplementedError

    def offers(self) -> list[KeyBinding]:
        steps = {"down": 1, "up": -1, "wheel-down": 3, "wheel-up": -3}
        steps |= {"pagedown": 12, "space": 12, "pageup": -12}
        labels = {"down": _("down"), "up": _("up")} if self._overflow else {}
        return [
            KeyBinding("escape", _("close"), self.stage.close),
            *(KeyBinding(name, "", self.stage.close) for name in (self._closer, "q")),
            *(
                KeyBinding(name, labels.get(name, ""), partial(self._scroll, by))
                for name, by in steps.items()
            ),
        ]

    def draw(self, area: Area) -> None:
        super().draw(area.inset(0))
        draw_keys(area.cut_bottom(1), self.offers())  # only now is it known whether it scrolls

    def draw_over(self, area: Area) -> None:
        area.cut_top(1)
        self.draw_inside(self.box(area, 96, 30))

    def draw_inside(self, area: Area) -> None:
        lines = self.lines(area.width - 2)
        self._overflow = max(len(lines) - area.height, 0)
        scrolled = min(self._scrolled, self._overflow)
        first = self._overflow - scrolled if self._from_end else scrolled
        for y, line in enumerate(lines[first : first + area.height]):
            area.write(line, y)
        area.right("↑" * (first > 0), ink="accent")
        area.right("↓" * (first < self._overflow), area.height - 1, "accent")

    def _scroll(self, by: int) -> None:
        self._scrolled = min(
            max(self._scrolled + (-by if self._from_end else by), 0), self._overflow
        )


class Text(Sheet):
    def __init__(self, stage: PageStack, heading: str, paragraphs: Sequence[str]) -> None:
        super().__init__(stage, heading, closer="enter")
        self.text = "\n" + "\n\n".join(paragraphs)

    def draw_over(self, area: Area) -> None:
        self.draw_inside(self.box(area, _PROSE + 2, len(self.lines(_PROSE))))

    def lines(self, width: int) -> list[StyledLine]:
        return [[(line, "")] for line in wrap(self.text, width)]


def switch_words(label: str, on: bool) -> str:
    return f"{label}: {_('on') if on else _('off')}"


def labelled(entries: Sequence[tuple[str, str]], width: int, indent: int = 16) -> list[StyledLine]:
    """Paragraphs, each with a label in the margin."""
    lines: list[StyledLine] = []
    for label, text in entries:
        for place, line in enumerate(wrap(text, width - indent)):
            margin = "" if place else label
            lines.append([(margin + " " * max(indent - width_of(margin), 1), "accent"), (line, "")])
    return lines
