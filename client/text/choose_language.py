"""This module lets the programs that people play with remember the language of `--lang`."""

import argparse

from tichu.client.settings import Settings
from tichu.protocol.text.choose_language import AUTOMATIC, parse_language, speak
from tichu.protocol.text.language import _


def add_language_flag(parser: argparse.ArgumentParser) -> None:
    """Replace the `--lang` that every command has with one whose help says that it lasts."""
    explanation = _("en, de, ko, or auto for the computer's; it is remembered")
    parser.add_argument("--lang", type=parse_language, metavar="LANGUAGE", help=explanation)


def adopt_language(settings: Settings, asked: str | None = None) -> None:
    """Set the program's language, and remember it if it was asked for."""
    if asked:
        settings.language = "" if asked == AUTOMATIC else asked
        settings.save()
    speak(settings.language)
