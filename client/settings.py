"""What a player prefers, remembered from one evening to the next."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tichu.client.text.language import _
from tichu.protocol.wire.sanitize import clean_name

VERSION = 1
FILE_NAME = "settings.json"
MOST_BYTES = 64 * 1024

THEMES = ("auto", "dark", "light", "colour-blind", "none")
SORTS = ("rising", "falling", "suit")

_STORED = ("name", "theme", "ascii", "language", "sort", "bell", "lessons")
_CHOICES = {"theme": THEMES, "sort": SORTS}


@dataclass(slots=True)
class Settings:
    name: str = ""
    theme: str = "auto"
    ascii: bool = False
    language: str = ""  # empty follows the locale
    sort: str = "rising"
    bell: bool = True
    lessons: list[str] = field(default_factory=list)  # those of the tutorial that are finished

    path: Path | None = None  # None remembers nothing
    problem: str = ""  # why nothing will be remembered, for the player to read

    @classmethod
    def load(cls, data_dir: Path) -> "Settings":
        """Preferences never stop a game: a file that cannot be used is left as it is."""
        path = data_dir / FILE_NAME
        try:
            with path.open("rb") as file:
                stored = json.loads(file.read(MOST_BYTES))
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
        settings._adopt(stored)
        return settings

    def save(self) -> None:
        if self.path is None:
            return
        stored = {"version": VERSION} | {key: getattr(self, key) for key in _STORED}
        draft = self.path.with_suffix(".new")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")
            draft.replace(self.path)
        except OSError as error:
            self.problem = _("Settings cannot be saved in {path}: {reason}.").format(
                path=self.path.parent, reason=error.strerror
            )

    def _adopt(self, stored: dict[str, Any]) -> None:
        for key in _STORED:
            value = stored.get(key)
            if type(value) is type(getattr(self, key)) and value in _CHOICES.get(key, (value,)):
                setattr(self, key, value)
        self.name = clean_name(self.name)
        self.lessons = [lesson for lesson in self.lessons if isinstance(lesson, str)]
