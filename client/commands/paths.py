"""This module handles paths that people type, which may be unreadable or hold control codes."""

from pathlib import Path

from tichu.protocol.wire.sanitize import harmless


def is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:  # the caller then reads it as a file, and reports the error
        return False


def shown(path: Path) -> str:
    """Return the path as text that is safe to print on a terminal."""
    return harmless(str(path))
