"""This module gives all three commands their flag parsing, JSON lines and error reporting."""

import argparse
import contextlib
import gc
import io
import json
import os
import signal
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from tichu.protocol.runtime.errors import UserError
from tichu.protocol.runtime.failure_log import (
    describe,
    failure_log_enabled,
    log_failure,
    log_to,
    where_logged,
)
from tichu.protocol.runtime.version import VERSION

INTERRUPTED = 130
_GC_THRESHOLD = 50_000  # the default of 700 objects slows start-up and finds no garbage


class _Parser(argparse.ArgumentParser):
    """It makes the log follow `--data-dir`, in every command that has that flag."""

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        parsed = super().parse_args(args, namespace)
        log_to(getattr(parsed, "data_dir", None))
        return parsed


def new_parser(program: str, description: str, examples: str) -> argparse.ArgumentParser:
    parser = _Parser(
        prog=program,
        description=description,
        epilog="examples:\n" + examples,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"{program} {VERSION}")
    return parser


def number_between(least: int, most: int) -> Callable[[str], int]:
    """Return an argparse type for a whole number within these bounds."""

    def parse(text: str) -> int:
        with contextlib.suppress(ValueError):
            if least <= int(text) <= most:
                return int(text)
        raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most}")

    return parse


def print_json(**fields: Any) -> None:
    print(json.dumps(fields), flush=True)


def end_in_order_when_killed() -> None:
    """Make `kill` do what Ctrl-C does."""
    # A script's `&` starts a program with Ctrl-C ignored, and `kill` would then be ignored too.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, _as_ctrl_c)


def _as_ctrl_c(_number: int, frame: FrameType | None) -> None:
    # The handler is called directly, since SIGINT is blocked in a client that a host started.
    if callable(handler := signal.getsignal(signal.SIGINT)):
        handler(signal.SIGINT, frame)


def run_command(command: Callable[[], int]) -> int:
    """Run a command's body and return its exit status. An error ends it with one sentence."""
    gc.set_threshold(_GC_THRESHOLD)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name that the terminal's encoding lacks must not end the program.
            stream.reconfigure(errors="replace")
    with failure_log_enabled():
        try:
            return command()
        except UserError as failure:
            print(failure, file=sys.stderr)
        except KeyboardInterrupt:
            return INTERRUPTED
        except BrokenPipeError:
            # The reader has stopped reading, as `head` does. Python's last flush would fail too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except Exception as error:
            _report_crash(error)
        return 1


def _report_crash(error: Exception) -> None:
    path = log_failure("The command failed", error)
    stopped = f"Tichu has stopped on a fault in the program ({type(error).__name__})."
    print(stopped, where_logged(path), file=sys.stderr)
    if path is None:
        print(describe(error), file=sys.stderr)
