"""A conversation in lines: what is said, and what a typed line is taken to mean."""

from collections import deque
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import TypeAlias

from tichu.client.commands.prompts import read_line
from tichu.client.text.language import _
from tichu.engine.values import frozen
from tichu.protocol.wire.sanitize import clean_name, harmless

Work: TypeAlias = Callable[[], Callable[[], object]]

_REMEMBERED = 40
_SIGNS = str.maketrans({"…": ".", "✓": None, "✗": None, "○": None})  # read aloud, they are noise


class InputError(Exception):
    """Its text says what was wrong with the line, and what to type."""


@frozen
class Command:
    names: str  # with spaces between; the first is the one that is taught
    help: str  # one without it works, but is not listed
    deed: Callable[[str], object]  # gets the rest of the line
    takes: str = ""  # such as SEAT; without it, nothing may follow the name

    @classmethod
    def bare(cls, names: str, help: str, deed: Callable[[], object]) -> "Command":
        return cls(names, help, lambda _rest: deed())


@frozen
class Prompt:
    lines: Sequence[str]
    answer: Callable[[str], Callable[[], object] | None]  # what a line would do, if it answers


class CommandContext:
    """What the conversation is about just now."""

    def commands(self) -> list[Command]:
        raise NotImplementedError

    def on_enter(self) -> None:
        """An empty line."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Tell whatever is new."""

    def understands(self, line: str) -> bool:
        """Act on a line that names no command, if it means something all the same."""
        return False


class Talk:
    def __init__(self, write: Callable[[str], object] | None = None) -> None:
        self.topics: list[
            CommandContext
        ] = []  # the last is the current one; with none, the talk is over
        self.question: Prompt | None = None
        # Slow work, which returns what is to be done with its result. A live game uses a thread.
        self.in_background: Callable[[Work], object] = lambda work: work()()
        self._write = write or (lambda line: print(line, flush=True))
        self._recent: deque[str] = deque(maxlen=_REMEMBERED)

    def say(self, *lines: str) -> None:
        for line in filter(None, (harmless(line.translate(_SIGNS)) for line in lines)):
            self._recent.append(line)
            self._write(line)

    def ask(self, question: Prompt) -> None:
        self.question = question
        self.say(*question.lines)

    def confirm(
        self, lines: Sequence[str], yes: Callable[[], object], no: Callable[[], object] = list
    ) -> None:
        deeds = {True: yes, False: no, None: None}
        self.ask(Prompt([*lines, _("Type yes or no.")], lambda line: deeds[yes_or_no(line)]))

    def hear(self, line: str) -> None:
        line = harmless(line)
        try:
            if self.question and (deed := self.question.answer(line)):
                self.question = None
                deed()
            elif line:
                self._obey(line)
            elif self.question:
                self.say(*self.question.lines)
            else:
                self.topics[-1].on_enter()
        except InputError as misheard:
            self.say(str(misheard))

    def run(self) -> None:
        """For a talk in which nothing happens between one typed line and the next."""
        while self.topics and (line := read_line()) is not None:
            self.hear(line)
            for topic in self.topics:
                topic.refresh()

    def _obey(self, line: str) -> None:
        word, _space, rest = line.partition(" ")
        word = word.casefold().lstrip("/").rstrip(".,:")
        commands = self._commands()
        for command in commands:
            if word in command.names.split():
                if rest and not command.takes:
                    raise InputError(_("Type {command} by itself.").format(command=word))
                command.deed(rest)
                return
        if self.question:
            self.say(_("That is no answer. Type cancel to drop the question."))
            self.say(*self.question.lines[-1:])
        elif not self.topics[-1].understands(line):
            names = [name for command in commands for name in command.names.split()]
            close = get_close_matches(word[:20], names, 1, 0.7)
            sentence = _("'{word}' means nothing just now. Type help for the commands.")
            if close:
                sentence = _("'{word}' means nothing just now. Did you mean {command}?")
            raise InputError(sentence.format(word=clean_name(line), command="".join(close)))

    def _commands(self) -> list[Command]:
        return [
            *[Command.bare("cancel back", "", self._cancel)] * bool(self.question),
            *self.topics[-1].commands(),
            Command("again repeat", _("the last line once more, or the last N"), self._again, "N"),
            Command("help ?", "", self._help, "COMMAND"),
        ]

    def _cancel(self) -> None:
        self.question = None
        self.say(_("Cancelled."))

    def _again(self, rest: str) -> None:
        count = number(rest or "1", range(1, _REMEMBERED + 1))
        for line in list(self._recent)[-count:]:
            self._write(line)

    def _help(self, rest: str) -> None:
        listed = [command for command in self._commands() if command.help]
        asked = [command for command in listed if rest.casefold() in command.names.split()]
        for command in asked or listed:
            usage = f"{command.names.split()[0]} {command.takes}".strip()
            self.say(f"{usage}: {command.help}.")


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
    raise InputError(sentence.format(least=allowed[0], most=allowed[-1]))


def listing(label: str, *parts: str) -> str:
    """`Jon: 3 cards, Tichu.`"""
    return f"{label.rstrip(':')}: {', '.join(filter(None, parts))}."
