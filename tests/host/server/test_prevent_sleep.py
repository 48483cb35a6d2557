"""Against stand-ins for the system's tools, so that no real setting is touched."""

import ctypes
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tichu.host.server.prevent_sleep import SleepBlocker

# Holds a pipe open for as long as it, or the command that it is given, lives.
INHIBITOR = """#!/bin/sh
exec 3>"{pipe}"
echo "$@" >&3
for last; do :; done
"$last"
"""
HOST = """
import sys
from tichu.host.server.prevent_sleep import SleepBlocker
sys.platform = sys.argv[1]
awake = SleepBlocker()
awake.set(True)
awake.set(True)
input()
awake.set(False)
input()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
@pytest.mark.parametrize("ending", ["the game ends", "kill -9"])
@pytest.mark.parametrize(
    ("system", "tool", "flag"),
    [("linux", "systemd-inhibit", "--what=idle:sleep"), ("darwin", "caffeinate", "-i")],
)
def test_the_inhibitor_lasts_no_longer_than_it_should(tmp_path, system, tool, flag, ending):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / tool).write_text(INHIBITOR.format(pipe=tmp_path / "pipe"))
    (tmp_path / tool).chmod(0o755)
    (tmp_path / "cat").symlink_to(shutil.which("cat"))
    command = [sys.executable, "-c", HOST, system]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, env={"PATH": tmp_path}) as host,
        (tmp_path / "pipe").open() as pipe,
    ):
        assert flag in pipe.readline().split()
        if ending == "kill -9":
            host.kill()
        else:
            os.write(host.stdin.fileno(), b"\n")
        assert pipe.read() == ""  # every holder has gone, and there was no second one
        host.kill()


def test_windows_is_told_once_each_way(monkeypatch):
    states = []
    kernel32 = SimpleNamespace(SetThreadExecutionState=lambda state: states.append(state.value))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    awake = SleepBlocker()
    for wanted in (False, True, True, False):
        awake.set(wanted)
    assert states == [0x80000001, 0x80000000]


@pytest.mark.parametrize("system", ["linux", "freebsd14"])
def test_a_system_without_the_tool_stays_silent(monkeypatch, tmp_path, capfd, system):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "platform", system)
    awake = SleepBlocker()
    awake.set(True)
    awake.set(False)
    assert capfd.readouterr() == ("", "")
