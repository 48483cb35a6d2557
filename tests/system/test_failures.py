"""Real programs with a fault put into them: what they say, and what they log."""

import sys

import pytest

from tests.support.processes import ENVIRONMENT, HOST, JOIN, PATIENCE, Party, logged

FAULT = """
import sys
def fault(*arguments):
    raise KeyError("Dragon Phoenix maple-otter")
"""


def faulty(main, module, name):
    """The command line of a program in which that function fails."""
    patch = f"import {module} as m; m.{name} = fault"
    return sys.executable, "-P", "-c", f"{FAULT}{patch}\nimport {main} as p; sys.exit(p.main())"


def assert_logged(process, said, *parts):
    log = logged(process)
    assert [part for part in ("builtins.KeyError", "in fault", *parts) if part not in log] == []
    assert not any(secret in log + said for secret in ("Dragon", "Phoenix", "maple"))


def test_a_host_whose_bots_fail_logs_that_and_finishes_the_game(tmp_path):
    command = faulty("tichu.host.cli", "tichu.host.server.bot_runner", "_choose")
    with Party(tmp_path, command) as party:
        host = party.host("--bots", 4, "--level", "easy", "--rounds", 1, "--once")
        output, said = host.communicate(timeout=PATIENCE)
    assert host.returncode == 0 and '"event": "game"' in output
    assert said.count("plays as normal") == said.count(str(tmp_path / "host" / "tichu.log")) == 4
    assert_logged(host, said, "The normal bot on seat")


def test_a_stopped_table_is_logged_and_the_host_says_where(tmp_path):
    command = faulty("tichu.host.cli", "tichu.host.game.referee", "Referee.make")
    with Party(tmp_path, command) as party:
        host = party.host("--bots", 4, "--once", "--code", "maple-otter")
        said = host.stderr.readline()
    assert said.startswith("Table 1 has stopped")
    assert said.strip().endswith(str(tmp_path / "host" / "tichu.log"))
    assert_logged(host, said, "Table 1 stopped", "move_scheduler.py")


def test_a_guests_crash_is_logged_in_their_data_folder(party):
    party.host()
    command = faulty("tichu.client.join", "tichu.client.session.session", "Session.receive")
    guest = party.start(*command, *party.join_command("Ana", "--auto")[len(JOIN) :])
    _, said = guest.communicate(timeout=PATIENCE)
    assert guest.returncode == 1 and str(party.folder / "Ana" / "tichu.log") in said
    assert_logged(guest, said, "The command failed")


def test_the_phone_gateway_logs_to_its_hosts_file(tmp_path):
    pytest.importorskip("aiohttp")
    # The host starts the gateway, so the fault must come in through the interpreter's start-up.
    patch = "import tichu.client.session.session as m; m.Session.receive = fault"
    (tmp_path / "sitecustomize.py").write_text(FAULT + patch)
    with Party(tmp_path) as party:
        place = ("--bind", "127.0.0.1", "--port", 0, "--no-discovery", "--phones")
        environment = ENVIRONMENT | {"PYTHONPATH": str(tmp_path)}
        host = party.start(*HOST, *place, "--data-dir", tmp_path / "host", env=environment)
        said = host.stderr.readline()
    assert said.strip().endswith(str(tmp_path / "host" / "tichu.log"))
    assert_logged(host, said, "web/__main__.py")
