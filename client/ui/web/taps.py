"""This module turns commands into buttons, and remembers what a tap on each one does."""

from collections.abc import Callable, Iterable

from tichu.client.model.commands import Callback, Command, by_id
from tichu.client.model.context import UiContext
from tichu.client.ui.web.view_json import Button, CardFace


class Taps:
    """`Taps` holds the buttons of one view. A tap on a button that has since gone does nothing."""

    def __init__(self, ui: UiContext, commands: Iterable[Command] = ()) -> None:
        self.ui, self.commands = ui, by_id(commands)
        self.actions: dict[str, Callable[[str], object]] = {}  # each gets what was typed

    def button(self, command: Command, look: str = "", tap: str = "") -> Button:
        tap = tap or command.id
        if command.enabled:
            self.actions[tap] = lambda _text: self.ui.do(command)
            return Button(command.label, tap, look)
        why = f"why {command.id}" if command.why_not else ""
        if why:
            self.actions[why] = lambda _text: self.ui.tell(command.why_not, "bad")
        return Button(command.label, "", look, why=why)

    def buttons(self, *command_ids: str, look: str = "") -> list[Button]:
        """Return a button for each of these commands that is on offer."""
        return [self.button(self.commands[c], look) for c in command_ids if c in self.commands]

    def card(self, tap: str, label: str, run: Callback, look: str, face: CardFace | None) -> Button:
        self.button(Command(tap, label, run))
        return Button(label, tap, look, face)
