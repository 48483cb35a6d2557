"""This module translates argparse's own headings and errors, and lays out help in any language."""

import argparse
from typing import Any

from tichu.protocol.text.columns import wrap_cells
from tichu.protocol.text.language import ENGLISH, _, current_language
from tichu.protocol.wire.sanitize import cells


class CellHelpFormatter(argparse.RawDescriptionHelpFormatter):
    """A `CellHelpFormatter` measures help in terminal cells, where argparse counts letters."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrap_cells(text, width)

    def _format_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None) -> str:
        heading = _("usage:") + " " if prefix is None else prefix
        as_wide = "#" * cells(heading)
        return heading + super()._format_usage(usage, actions, groups, as_wide)[len(as_wide) :]


def translate_argparse() -> None:
    # argparse has no other way to be given translations.
    argparse._ = _translated  # type: ignore[attr-defined]


def _translated(message: str) -> str:
    """Return a message of argparse in the current language. Its wording varies with the Python."""
    if current_language() == ENGLISH:
        return message
    choose = _("%(value)r is none of %(choices)s")
    return {
        "positional arguments": _("positional arguments"),
        "options": _("options"),
        "show this help message and exit": _("show this help message and exit"),
        "%(prog)s: error: %(message)s\n": _("%(prog)s: error: %(message)s\n"),
        "argument %(argument_name)s: %(message)s": "%(argument_name)s: %(message)s",
        "unrecognized arguments: %s": _("unrecognized arguments: %s"),
        "the following arguments are required: %s": _("the following arguments are required: %s"),
        "expected one argument": _("expected one argument"),
        "expected at least one argument": _("expected at least one argument"),
        "not allowed with argument %s": _("not allowed with argument %s"),
        "ignored explicit argument %r": _("ignored explicit argument %r"),
        "ambiguous option: %(option)s could match %(matches)s": _(
            "ambiguous option: %(option)s could match %(matches)s"
        ),
        "invalid %(type)s value: %(value)r": _("invalid value: %(value)r"),
        "invalid choice: %(value)r (choose from %(choices)s)": choose,
        "invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)": choose,
    }.get(message, message)
