"""The chosen language. Wrap each sentence in `_`, whole, with named `{fields}`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tichu.client.text.catalogue import catalogue

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "de": "Deutsch", "ko": "한국어"}

_of_program = ENGLISH
_of_task: ContextVar[str | None] = ContextVar("language", default=None)


def _(message: str) -> str:
    return catalogue(current_language()).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return catalogue(current_language()).ngettext(one, many, count)


def current_language() -> str:
    return _of_task.get() or _of_program


def set_language(language: str) -> None:
    """For the whole program, except where `speaking` says otherwise."""
    global _of_program
    _of_program = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """For this task alone, and those that it starts, so that one process can serve many people."""
    token = _of_task.set(language)
    try:
        yield
    finally:
        _of_task.reset(token)


def best_language(wanted: Iterable[str]) -> str | None:
    """The first that we speak, of names such as `de`, `de_CH.UTF-8` or a browser's `ko-KR;q=1`."""
    for name in wanted:
        start = name.strip().lower()[:3]
        if start[:2] in LANGUAGES and not start[2:].isalpha():
            return start[:2]
    return None
