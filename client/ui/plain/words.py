"""This module defines typed words and questions, and ties a word to a command of the model."""

from collections.abc import Callable, Iterable, Sequence

from tichu.client.model.commands import Callback, Command, by_id
from tichu.client.model.context import UiContext
from tichu.client.text.parse_cards import Mistyped
from tichu.engine.values import frozen
from tichu.protocol.text.language import _


@frozen
class Word:
    """A `Word` begins a typed line. Running it may raise `Mistyped`, which is then said."""

    names: str  # with spaces between; the first is the one that is taught
    help: str  # a word without help works, but is not listed
    run: Callable[..., object]  # gets the rest of the line, if the word `takes` any
    takes: str = ""  # such as SEAT
    command: Command | None = None  # the model's command that it stands for


@frozen
class Prompt:
    """A `Prompt` is a question, and a function that says what a line would do as its answer."""

    lines: Sequence[str]
    answer: Callable[[str], Callback | None]
    cancel: Callback


class PlainScreen:
    """A `PlainScreen` puts one part of the model into lines, and knows the words for it."""

    def update(self) -> None:
        """Bring the screen's model up to date."""

    def tell(self) -> None:
        """Say what is new."""

    def question(self) -> Prompt | None:
        """Return the question that the next line may answer, if there is one."""
        return None

    def words(self) -> list[Word]:
        raise NotImplementedError

    def on_empty_line(self) -> None:
        raise NotImplementedError

    def on_other_line(self, line: str) -> bool:
        """Act on a line that begins with no word, and say whether it meant anything."""
        return False


class CommandWords:
    """`CommandWords` makes words for the commands on offer. The other words say why not."""

    def __init__(self, ui: UiContext, commands: Iterable[Command], otherwise: str = "") -> None:
        self._ui, self._commands = ui, by_id(commands)
        self._otherwise = otherwise or _("That cannot be done just now.")

    def word(self, command_id: str, names: str, help: str = "") -> Word:
        """Without `help`, the word is listed with its command's label."""
        return self.custom(command_id, names, help, lambda: self.do(command_id))

    def custom(
        self, command_id: str, names: str, help: str, run: Callable[..., object], takes: str = ""
    ) -> Word:
        command = self._commands.get(command_id)
        return Word(names, help or command.label if command else "", run, takes, command)

    def do(self, command_id: str) -> None:
        self._ui.do(self.require(command_id))

    def require(self, command_id: str) -> Command:
        command = self._commands.get(command_id)
        if command is None or not command.enabled:
            raise Mistyped((command and command.why_not) or self._otherwise)
        return command


def yes_or_no(line: str) -> bool | None:
    word = line.casefold().rstrip(".!")
    if word in ("y", "yes", _("yes").casefold()):
        return True
    return False if word in ("n", "no", _("no").casefold()) else None


def number(text: str, allowed: range) -> int:
    text = text.strip().rstrip(".")
    if text.isdecimal() and len(text) < 9 and int(text) in allowed:
        return int(text)
    sentence = _("Give a number from {least} to {most}.")
    raise Mistyped(sentence.format(least=allowed[0], most=allowed[-1]))
