"""This module runs the clients of `--play` and `--phones`, each as a process of its own."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from tichu.protocol.runtime.child_process import CODE_VARIABLE, TETHER_VARIABLE, TICKET_VARIABLE

_POLL_SECONDS = 0.25


async def run_child_client(
    module: str,
    arguments: Sequence[str],
    data_dir: Path,
    code: str,
    ticket: str,
    *,
    tethered: bool = False,
) -> int:
    """Run a client in this terminal until it ends or this is cancelled, and return its status.

    The client gets a pipe that closes however the host ends. Windows can pass a pipe only as
    standard input, so there only a `tethered` client, which reads no keys, gets one.
    """
    environment = os.environ | {CODE_VARIABLE: code, TICKET_VARIABLE: ticket}
    environment["TICHU_DATA_DIR"] = str(data_dir)  # so that it logs to the same file as the host
    tether = () if sys.platform == "win32" else os.pipe()
    if tether:
        environment[TETHER_VARIABLE] = str(tether[0])
    # The selector loop cannot wait for a process on Windows. -P keeps stray local files out.
    command = [sys.executable, "-P", "-m", module, *arguments]
    process = subprocess.Popen(
        command, env=environment, stdin=subprocess.PIPE if tethered else None, pass_fds=tether[:1]
    )
    try:
        while process.poll() is None:
            await asyncio.sleep(_POLL_SECONDS)
    finally:
        process.terminate()
        process.communicate()
        for end in tether:
            os.close(end)
    return process.returncode
