"""This module says where the data folder is. It loads quickly, since every command needs it."""

import os
from pathlib import Path

SETTINGS_FILE = "settings.json"
MAX_SETTINGS_FILE = 64 * 1024  # bytes


def typed_path(text: str) -> Path:
    """Return a path that the user typed, with `~` expanded. It also serves as an argparse type.

    Windows' shells leave `~` to the program, and so does every shell in `--flag=~/x`.
    """
    try:
        return Path(text).expanduser()
    except RuntimeError:  # no user has the name after the `~`, so take it as a file's name
        return Path(text)


def default_data_dir() -> Path:
    if chosen := os.environ.get("TICHU_DATA_DIR"):
        return typed_path(chosen)
    from platformdirs import user_data_path  # late: a run with --data-dir does without it

    return user_data_path("tichu-lan", appauthor=False)
