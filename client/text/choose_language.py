"""This module picks the language: that of --lang, the remembered one, or the computer's."""

import argparse
import locale
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tichu.client.settings import Settings
from tichu.client.text.language import ENGLISH, LANGUAGES, best_language, set_language

AUTOMATIC = "auto"


def add_language_flag(parser: argparse.ArgumentParser, explanation: str = "") -> None:
    usual = f"{', '.join(LANGUAGES)}, or {AUTOMATIC} for the computer's; it is remembered"
    parser.add_argument(
        "--lang", type=_parse_language, metavar="LANGUAGE", help=explanation or usual
    )


def adopt_language(settings: Settings, asked: str | None = None) -> None:
    """Set the program's language, and remember it if it was asked for."""
    if asked:
        settings.language = "" if asked == AUTOMATIC else asked
        settings.save()
    language = best_language([settings.language, *computer_languages(os.environ)]) or ENGLISH
    set_language(language if _can_be_printed(language) else ENGLISH)


def computer_languages(environ: Mapping[str, str]) -> list[str]:
    """Return the computer's languages, the preferred one first.

    As in gettext, the first environment variable that is set decides.
    """
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := environ.get(variable):
            return value.split(":")
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return _mac_languages() if sys.platform == "darwin" else []


def _mac_languages() -> list[str]:
    import plistlib

    with suppress(OSError, ValueError, KeyError):
        preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        return [str(name) for name in plistlib.loads(preferences.read_bytes())["AppleLanguages"]]
    return []


def _can_be_printed(language: str) -> bool:
    """Tell whether the output can encode the language. If not, it would be question marks."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return bool(LANGUAGES[language].encode(encoding, "ignore"))


def _parse_language(text: str) -> str:
    names = {name.casefold(): code for code, name in LANGUAGES.items()}
    names |= {"german": "de", "korean": "ko", AUTOMATIC: AUTOMATIC}
    if language := names.get(text.strip().casefold()) or best_language([text]):
        return language
    raise argparse.ArgumentTypeError(f"choose from {', '.join([*LANGUAGES, AUTOMATIC])}")
