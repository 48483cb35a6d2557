"""A disk that fills up in the middle of a game, or is full from the start."""

import os
import subprocess
import sys

import pytest

from tests.support.namespaces import require
from tests.support.processes import HOST, JOIN, complaint, finish
from tests.system.recovery.watching import agreed_record, progress, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit and namespaces")


def leave_room_for(process, size):
    import resource

    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, size))


def test_the_host_stops_and_later_goes_on_from_the_last_move_that_anyone_saw(party):
    flags = ("--once", "--rounds", 1, "--bots", 3)
    host = party.host(*flags)
    leave_room_for(host, 200_000)
    ana = party.guest("Ana")
    assert "all that was saved is kept; free some disk space" in complaint(host)
    saved = progress(party.folder / "host")
    assert saved > 3
    # A host's last message can be lost as it exits, so the guest may be behind, but never ahead.
    wait_until(lambda: progress(party.folder / "Ana") > 0)
    assert progress(party.folder / "Ana") <= saved
    host = party.host(*flags, "--resume", port=party.port)
    assert finish(ana)[-1]["total"] == finish(host)[-1]["total"]
    assert not agreed_record([party.folder / "host", party.folder / "Ana"]).game.voids


def test_a_guest_stops_and_later_gets_the_seat_back(party):
    host = party.host("--once", "--rounds", 1, "--bots", 3)
    ana = party.guest("Ana")
    leave_room_for(ana, 150_000)
    assert "all that was saved is kept; free some disk space" in complaint(ana)
    assert progress(party.folder / "Ana") > 3
    assert finish(party.guest("Ana", code=""))[-1]["total"] == finish(host)[-1]["total"]
    assert not agreed_record([party.folder / "host", party.folder / "Ana"]).game.voids


@pytest.mark.parametrize("who", ["host", "guest"])
def test_a_disk_that_is_full_at_the_start_is_not_taken_for_damage(party, unfinished, nowhere, who):
    command = [*{"host": (*HOST, "--resume"), "guest": JOIN}[who], *nowhere[who]]
    unshare, disk = require("unshare"), party.folder / "disk"
    disk.mkdir()
    if subprocess.run([unshare, "-m", "mount", "-t", "tmpfs", "none", disk]).returncode:
        pytest.skip("cannot make a mount namespace")
    fill = "mount -t tmpfs -o size=1m none disk; cp -R host/* Ana/* disk; yes >disk/full 2>&-"
    script = f'{fill}; PATH= exec "$@"'
    process = party.start(
        unshare, "-m", "sh", "-c", script, "sh", *command, "--data-dir", disk, env=os.environ
    )
    assert "free some disk space" in complaint(process)
