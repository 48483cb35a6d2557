"""A command is one thing that a player may do. Front ends map its id to a key, word or button."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from tichu.engine.values import frozen

Callback: TypeAlias = Callable[[], object]


@frozen
class Command:
    """A `Command` is offered by the model, and carried out by passing it to `UiContext.do`."""

    id: str
    label: str
    run: Callback
    enabled: bool = True
    why_not: str = ""  # told to a player who tries it while it is disabled
    keeps_dialog: bool = False  # any other command closes the dialog that is open
    guarded: bool = False  # it is held back until the player has had time to see the screen


def by_id(commands: Iterable[Command]) -> dict[str, Command]:
    return {command.id: command for command in commands}
