"""This module writes faults of the program to a bounded log file in the data folder.

An entry holds exception types and stack frames, and nothing else. An exception's message, a local
variable or a line of source could show a card, a key or the code, so none of them is ever read.
Nothing is opened, and `logging` is not imported, until something fails.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tichu.protocol.storage.data_path import default_data_dir
from tichu.protocol.text.language import _

LOG_FILE = "tichu.log"
MAX_BYTES = 256 * 1024  # then the file becomes tichu.log.1, and the one before that is deleted
_MOST_FRAMES = 50  # of one exception; the innermost are kept
_MOST_EXCEPTIONS = 10  # of one chain of causes, or one group

_enabled = False
_data_dir: Path | None = None


class WorkerFailed(RuntimeError):
    """A task in a worker process has raised an exception, which `describe` turned into `trace`."""

    def __init__(self, trace: str) -> None:
        super().__init__(trace)
        self.trace = trace


def log_path(data_dir: Path) -> Path:
    return (data_dir / LOG_FILE).absolute()


def log_to(data_dir: Path | None) -> None:
    """Choose the running command's data folder. None stands for the default one."""
    global _data_dir
    _data_dir = data_dir


@contextmanager
def failure_log_enabled() -> Iterator[None]:
    """Keep a log while a command runs. Code that only imports Tichu leaves no file behind."""
    global _enabled
    _enabled = True
    try:
        yield
    finally:
        _enabled = False
        log_to(None)


def log_failure(context: str, error: BaseException) -> Path | None:
    """Log an exception, and return the log's path, or None if it could not be written.

    `context` says what failed, in words that hold no secret. This never raises, and any thread
    may call it.
    """
    if not _enabled:
        return None
    try:
        path = log_path(_data_dir or default_data_dir())
        _append(path, f"{context}\n{describe(error)}")
    except Exception:  # whatever is wrong with the log, the game must go on
        return None
    return path


def where_logged(path: Path | None) -> str:
    """Return a sentence for the user about the result of `log_failure`."""
    return (
        _("The details are in {path}").format(path=path)
        if path
        else _("The log could not be written.")
    )


def describe(error: BaseException) -> str:
    """Return the types and stack frames of an exception, its causes and the members of a group."""
    from traceback import walk_tb

    lines: list[str] = []
    found: list[tuple[str, BaseException]] = [("", error)]
    for _count, (relation, each) in zip(range(_MOST_EXCEPTIONS), found, strict=False):
        kind = type(each)
        lines.append(f"  {relation}{kind.__module__}.{kind.__qualname__}")
        for frame, number in list(walk_tb(each.__traceback__))[-_MOST_FRAMES:]:
            code = frame.f_code
            lines.append(f'    File "{code.co_filename}", line {number}, in {code.co_qualname}')
        if isinstance(each, WorkerFailed):
            lines.append(f"  in a worker process: {each.trace.lstrip()}")
        elif cause := each.__cause__ or each.__context__:
            found.append(("after ", cause))
        if isinstance(each, BaseExceptionGroup):
            found += [("containing ", member) for member in each.exceptions]
    return "\n".join(lines)


@contextmanager
def background_failures_logged() -> Iterator[None]:
    """Log the exceptions that threads, asyncio and aiohttp would print with their messages."""
    import logging
    import threading

    class Forwarder(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.exc_info and (error := record.exc_info[1]):
                log_failure(f"{record.name} reported an exception", error)

    def thread_failed(failure: threading.ExceptHookArgs) -> None:
        if isinstance(failure.exc_value, Exception):
            log_failure("A thread failed", failure.exc_value)

    forwarder, usual_hook = Forwarder(), threading.excepthook
    if _enabled:
        logging.root.addHandler(forwarder)
        threading.excepthook = thread_failed
    try:
        yield
    finally:
        logging.root.removeHandler(forwarder)
        threading.excepthook = usual_hook


def _append(path: Path, text: str) -> None:
    """Open the file for one entry only, since the host and its clients share and rotate it."""
    import logging
    from logging.handlers import RotatingFileHandler

    class LogFile(RotatingFileHandler):
        def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
            raise OSError  # the default prints a traceback across the player's screen

    path.parent.mkdir(parents=True, exist_ok=True)
    program = "/".join(Path(sys.argv[0]).parts[-2:])
    file = LogFile(path, maxBytes=MAX_BYTES, backupCount=1, encoding="utf-8", errors="replace")
    try:
        file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        file.handle(logging.makeLogRecord({"msg": f"{program}[{os.getpid()}] {text}"}))
    finally:
        file.close()
