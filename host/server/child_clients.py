"""This module runs the clients of `--play` and `--phones`, each as a process of its own."""

import asyncio
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from tichu.protocol.runtime.child_process import TETHER_VARIABLE, command_for

_POLL_SECONDS = 0.1
_ENDING_SECONDS = 4.0


async def run_child_client(
    module: str, arguments: Sequence[str], variables: Mapping[str, str], *, tethered: bool = False
) -> int:
    """Run a client in this terminal until it ends or this is cancelled, and return its status.

    The client gets a pipe that closes however the host ends. Windows can pass a pipe only as
    standard input, so there only a `tethered` client, which reads no keys, gets one.
    """
    environment = {**os.environ, **variables}
    tether = () if sys.platform == "win32" else os.pipe()
    if tether:
        environment[TETHER_VARIABLE] = str(tether[0])
    with _without_ctrl_c():
        process = subprocess.Popen(
            command_for(module, arguments),
            env=environment,
            stdin=subprocess.PIPE if tethered else None,
            pass_fds=tether[:1],
        )
    try:
        while process.poll() is None:  # the selector loop cannot wait for a process on Windows
            await asyncio.sleep(_POLL_SECONDS)
    finally:
        process.terminate()
        try:
            process.communicate(timeout=_ENDING_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
        for end in tether:
            os.close(end)
    return process.returncode


@contextmanager
def _without_ctrl_c() -> Iterator[None]:
    """Start a child that Ctrl-C does not reach. The host ends it, so it is told only once."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
