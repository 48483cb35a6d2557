"""This module sets a command's language before its flags are parsed, so that its help has it."""

import argparse
from contextlib import suppress
from dataclasses import replace

from tichu.client.settings import Settings
from tichu.client.text.choose_language import add_language_flag, adopt_language
from tichu.client.text.language import _
from tichu.protocol.storage.data_dir import default_data_dir, typed_path


def translate_help(parser: argparse.ArgumentParser, description: str, examples: str) -> None:
    """Translate what every command's help has, and add the flags that choose the language."""
    parser.description, parser.epilog = description, "\n".join([_("examples:"), examples])
    parser._option_string_actions["--version"].help = _("show the program's version and exit")
    _add_language_flags(parser)


def _add_language_flags(parser: argparse.ArgumentParser) -> None:
    add_language_flag(parser, _("en, de, ko, or auto for the computer's; for this run only"))
    explanation = _("where the remembered language is kept")
    parser.add_argument("--data-dir", type=typed_path, metavar="DIR", help=explanation)


def adopt_language_early(arguments: list[str]) -> None:
    """Set the language that the arguments or the settings ask for, without remembering it."""
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    _add_language_flags(parser)
    args = argparse.Namespace(lang=None, data_dir=None)
    with suppress(argparse.ArgumentError):  # the command's own parser reports it
        parser.parse_known_args(arguments, args)
    settings = Settings.load(args.data_dir or default_data_dir())
    adopt_language(replace(settings, path=None), args.lang)
    # argparse has no other way to be given translations.
    argparse._ = _argparse_words  # type: ignore[attr-defined]


def _argparse_words(message: str) -> str:
    return {
        "usage: ": _("usage:") + " ",
        "positional arguments": _("positional arguments"),
        "options": _("options"),
        "show this help message and exit": _("show this help message and exit"),
    }.get(message, message)
