"""This module holds the current language, and translates sentences into it.

Wrap each sentence whole in `_`, with named `{fields}`, so that a translation can reorder them.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tichu.protocol.text.catalogue import catalogue

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "de": "Deutsch", "ko": "한국어"}

_program_language = ENGLISH
_task_language: ContextVar[str | None] = ContextVar("language", default=None)


def _(message: str) -> str:
    return catalogue(current_language()).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return catalogue(current_language()).ngettext(one, many, count)


def current_language() -> str:
    return _task_language.get() or _program_language


def set_language(language: str) -> None:
    """Set the language of the whole program. `using_language` overrides it for one task."""
    global _program_language
    _program_language = language


@contextmanager
def using_language(language: str) -> Iterator[None]:
    """Set the language of this task and those that it starts.

    The phone gateway needs this, since it serves people of several languages in one process.
    """
    token = _task_language.set(language)
    try:
        yield
    finally:
        _task_language.reset(token)


def best_language(wanted: Iterable[str]) -> str | None:
    """Return the first supported language among names such as `de_CH.UTF-8` or `ko-KR;q=1`."""
    for name in wanted:
        start = name.strip().lower()[:3]
        if start[:2] in LANGUAGES and not start[2:].isalpha():
            return start[:2]
    return None
