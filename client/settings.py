"""This module loads and saves a player's preferences."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tichu.protocol.storage.data_path import MAX_SETTINGS_FILE, SETTINGS_FILE
from tichu.protocol.text.language import _
from tichu.protocol.text.system_errors import system_words
from tichu.protocol.wire.sanitize import clean_name

VERSION = 1

THEMES = ("auto", "dark", "light", "colour-blind", "none")
SORTS = ("rising", "falling", "suit")

_ALERT_KEYS = ("alert_calls", "alert_bombs", "alert_sound", "alert_motion")
_STORED_KEYS = (
    *("name", "theme", "ascii", "language", "sort", "bell", "lessons", "auto_pass"),
    *_ALERT_KEYS,
)
_CHOICES = {"theme": THEMES, "sort": SORTS}


@dataclass(slots=True)
class Settings:
    """`Settings` holds the preferences that last from one evening to the next."""

    name: str = ""
    theme: str = "auto"
    ascii: bool = False
    language: str = ""  # empty follows the locale
    sort: str = "rising"
    bell: bool = True  # the alert on one's turn
    lessons: list[str] = field(default_factory=list)  # the tutorial's finished lessons
    auto_pass: bool = False  # whenever nothing in the hand beats the table
    alert_calls: bool = True
    alert_bombs: bool = True
    alert_sound: bool = True  # a terminal's bell, or a phone's tune
    alert_motion: bool = True  # a terminal's flash, or a phone's vibration

    path: Path | None = None  # with None, `save` does nothing
    problem: str = ""  # tells the player why the settings cannot be saved

    @classmethod
    def load(cls, data_dir: Path) -> "Settings":
        """Return the saved settings, or the defaults.

        A bad file must never stop a game, so one that cannot be used is left as it is, and
        `problem` says so.
        """
        path = data_dir / SETTINGS_FILE
        try:
            with path.open("rb") as file:
                stored = json.loads(file.read(MAX_SETTINGS_FILE))
            newer = stored["version"] > VERSION
        except FileNotFoundError:
            return cls(path=path)
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            problem = _("{path} cannot be read. Mend or delete it to have settings remembered.")
            return cls(problem=problem.format(path=path))
        if newer:
            problem = _("{path} is from a newer release. Upgrade to have settings remembered.")
            return cls(problem=problem.format(path=path))
        settings = cls(path=path)
        settings._take_valid_values(stored)
        return settings

    def save(self) -> None:
        if self.path is None:
            return
        stored = {"version": VERSION} | {key: getattr(self, key) for key in _STORED_KEYS}
        draft = self.path.with_suffix(".new")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")
            draft.replace(self.path)
        except OSError as error:
            self.problem = _("Settings cannot be saved in {path}: {reason}.").format(
                path=self.path.parent, reason=system_words(error)
            )

    def _take_valid_values(self, stored: dict[str, Any]) -> None:
        # In a file from before these alerts, a bell that is off stands for silence.
        self.alert_calls = self.alert_bombs = stored.get("bell") is not False
        for key in _STORED_KEYS:
            value = stored.get(key)
            if type(value) is type(getattr(self, key)) and value in _CHOICES.get(key, (value,)):
                setattr(self, key, value)
        self.name = clean_name(self.name)
        self.lessons = [lesson for lesson in self.lessons if isinstance(lesson, str)]
