"""This module offers the client the names of `tichu.protocol.text.language`."""

from tichu.protocol.text.language import (
    ENGLISH,
    LANGUAGES,
    _,
    best_language,
    current_language,
    ngettext,
    set_language,
    using_language,
)

__all__ = [
    "ENGLISH",
    "LANGUAGES",
    "_",
    "best_language",
    "current_language",
    "ngettext",
    "set_language",
    "using_language",
]
