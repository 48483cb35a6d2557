"""The real commands, playing one quick round on a LAN of the test's own."""

import json
from pathlib import Path

from tests.support.namespaces import program
from tests.support.processes import ENVIRONMENT, PATIENCE


def start_host(laptop, folder, *flags):
    """Returns the process and its code."""
    quick = ["--once", "--rounds", 1, "--pace", "instant", "--json", "--data-dir", folder]
    host = laptop.start(program("tichu-host"), *quick, *flags, env=ENVIRONMENT)
    first = host.stdout.readline()
    assert first, host.stderr.read()
    return host, json.loads(first)["code"]


def start_guest(laptop, folder, code, name, command=None):
    """It is told the code, and no address."""
    flags = ["--auto", "--json", "--name", name, "--data-dir", folder]
    return laptop.start(command or program("tichu-join"), code, *flags, env=ENVIRONMENT, cwd="/")


def finish(host, guests):
    """Requires that all saw the same game and every audit was ok. Returns the host's record."""
    told = []
    for process in [*guests, host]:
        process.wait(PATIENCE)
        assert process.returncode == 0, process.stderr.read()
        told.append({line["event"]: line for line in map(json.loads, process.stdout)})
    assert [events["round"]["audit"] for events in told[:-1]] == ["ok"] * len(guests)
    assert len({tuple(events["game"]["total"]) for events in told}) == 1
    return Path(told[-1]["game"]["record"])
