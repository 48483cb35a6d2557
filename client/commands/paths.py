"""Paths that people give to a command, which may lead anywhere or nowhere."""

from pathlib import Path

from tichu.protocol.wire.sanitize import harmless


def is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:  # reading it will say what is wrong
        return False


def shown(path: Path) -> str:
    return harmless(str(path))
