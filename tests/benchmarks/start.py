"""From starting `tichu-join` to its first screen: `python -m tests.benchmarks.start`.

Each case runs on a pseudo-terminal, in turns with a bare import of the four libraries, and is
timed until its text has been written. Discovery needs a network namespace, and so root.
"""

import argparse
import ctypes
import os
import pty
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from tests.support.in_memory_evening import Rig
from tests.support.namespaces import program
from tests.support.processes import ENVIRONMENT, Party, next_line
from tichu.client.session.session import Session
from tichu.host.lobby.saved_evenings import new_evening
from tichu.protocol.game.facts import Terms
from tichu.protocol.storage.data_dir import host_dir, load_identity, player_dir
from tichu.protocol.storage.journal import Journal

LIBRARIES = "zmq, msgpack, prompt_toolkit, cryptography.hazmat.primitives.asymmetric.ed25519"
BARE = "bare import"
CODE = "maple-otter"
IN_THE_LOBBY = CODE.encode()
CLONE_NEWNET = 0x40000000


def time_until(text, *command):
    """Milliseconds on the wall and on the processor."""
    terminal, their_end = pty.openpty()
    start, cpu = time.perf_counter(), children_cpu()
    process = subprocess.Popen(
        [str(word) for word in command],
        env=ENVIRONMENT | {"TERM": "xterm-256color", "LANGUAGE": "en"},
        **dict.fromkeys(("stdin", "stdout", "stderr"), their_end),
    )
    os.close(their_end)
    output = b""
    try:
        while text not in output:
            output += os.read(terminal, 65536)
        wall = time.perf_counter() - start
    except OSError:
        raise AssertionError(f"it ended after {output!r}") from None
    finally:
        process.kill()
        process.wait()
        os.close(terminal)
    return 1000 * wall, 1000 * (children_cpu() - cpu)


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def save_games(data_dir, count):
    """Fill a data folder as if Ana had hosted so many evenings, and adjourned every tenth."""
    folders = host_dir(data_dir), player_dir(data_dir, "Ana")
    host_identity, identity = map(load_identity, folders)
    with closing(Journal(folders[0])) as hosts, closing(Journal(folders[1])) as hers:
        rig = Rig(bots=3)
        rig.setup = replace(rig.setup, identity=host_identity, store=hosts)
        for number in range(count):
            terms = Terms(target=None, rounds=1)
            rig.start_host(new_evening(rig.rng.randbytes, terms))
            rig.host.lobby.add_bots(3, "easy")
            rig.host.guests.admit(identity.public)
            rig.sessions = [ana := Session(identity, "Ana", hers, rig.rng.randbytes)]
            ana.join(rig.found)
            rig.autopilot(ana, "easy")
            rig.run(lambda ana=ana, n=number: ana.game and (ana.game.over if n % 10 else ana.view))
            rig.delivered.clear()


def cases(folder, run, port, discovery):
    """By name: the text to wait for, and the command. Each builds on those before it."""
    join = (program("tichu-join"), "--data-dir", folder / str(run))
    address = ("--host", f"127.0.0.1:{port}")
    yield BARE, b"done", (sys.executable, "-c", f"import {LIBRARIES}; print('done'); input()")
    yield "first use, to the first question", b"Your name", (*join, *address)
    yield "with a code, to the lobby", IN_THE_LOBBY, (*join, *address, CODE, "--name", f"Ana {run}")
    yield "coming back, to the lobby", IN_THE_LOBBY, (*join, *address)
    if discovery:
        yield "the same with no address", IN_THE_LOBBY, join
        tichu = (program("tichu"), "--data-dir", folder / "saved")
        yield "tichu, to the start screen", b"Host a table", tichu


def own_network():
    """Move this process to a network of its own, where a broadcast reaches nobody else."""
    ip = sys.platform == "linux" and shutil.which("ip")
    if not ip or ctypes.CDLL(None).unshare(CLONE_NEWNET):
        return False
    subprocess.run([ip, "link", "set", "dev", "lo", "up"], check=True)
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("--games", type=int, default=1000, help="saved, for the start screen")
    args = parser.parse_args()
    runs, discovery, times = args.runs, own_network(), {}
    with tempfile.TemporaryDirectory() as name, Party(Path(name)) as party:
        flags = ["--bind", "127.0.0.1", "--port", 0, "--code", CODE, "--data-dir", name, "--json"]
        host = party.start(program("tichu-host"), *flags, *["--no-discovery"] * (not discovery))
        port = next_line(host)["port"]
        save_games(party.folder / "saved", args.games)
        for run in range(1 + runs):  # the first fills the caches
            for case, text, command in cases(party.folder, run, port, discovery):
                times.setdefault(case, []).append(time_until(text, *command))
    medians = {
        case: [statistics.median(column) for column in zip(*each[1:], strict=True)]
        for case, each in times.items()
    }
    bare_wall, bare_cpu = medians[BARE]
    print(f"{'median ms':34}{'wall':>7}{'ratio':>7}{'CPU':>7}{'ratio':>7}")
    for case, (wall, cpu) in medians.items():
        print(f"{case:34}{wall:7.0f}{wall / bare_wall:7.2f}{cpu:7.0f}{cpu / bare_cpu:7.2f}")


if __name__ == "__main__":
    main()
