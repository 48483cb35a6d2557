"""This module picks the language: that of --lang, the remembered one, or the computer's."""

import argparse
import json
import locale
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from tichu.protocol.storage.data_path import (
    MAX_SETTINGS_FILE,
    SETTINGS_FILE,
    default_data_dir,
    typed_path,
)
from tichu.protocol.text.language import ENGLISH, LANGUAGES, _, best_language, set_language

AUTOMATIC = "auto"


def speak_as_asked(arguments: Sequence[str]) -> None:
    """Set the language before a command's flags are parsed, so that its help and errors have it."""
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    parser.add_argument("--lang", nargs="?")
    parser.add_argument("--data-dir", nargs="?", type=typed_path)
    args = parser.parse_known_args(arguments)[0]
    asked = _named_language(args.lang or "")
    speak(asked or _remembered(args.data_dir or default_data_dir()))


def speak(wanted: str) -> None:
    """Set the program's language to this one or, if it names none, to the computer's."""
    language = best_language([wanted, *computer_languages(os.environ)]) or ENGLISH
    set_language(language if _can_be_printed(language) else ENGLISH)


def _remembered(data_dir: Path) -> str:
    """Return the language in the player's settings, which the host speaks too."""
    try:
        with (data_dir / SETTINGS_FILE).open("rb") as file:
            return str(json.loads(file.read(MAX_SETTINGS_FILE))["language"])
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return ""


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


def parse_language(text: str) -> str:
    if language := _named_language(text):
        return language
    raise argparse.ArgumentTypeError(
        _("choose from {choices}").format(choices=", ".join([*LANGUAGES, AUTOMATIC]))
    )


def _named_language(text: str) -> str | None:
    names = {name.casefold(): code for code, name in LANGUAGES.items()}
    names |= {"german": "de", "korean": "ko", AUTOMATIC: AUTOMATIC}
    return names.get(text.strip().casefold()) or best_language([text])
