"""Games that commit 88faaf7 had put out of reach, in data folders that it made itself.

In both, Ana hosts Ben and Cleo, and all stop in mid-round. In `hidden-1` Ana then begins a practice
game, after which the release offered only that. In `locked-1` Ben takes over and nobody follows,
after which the release would not take him back to Ana.
"""

import json
import shutil
import sys

import pytest

from tests.support.processes import finish
from tests.support.stored_files import FIXTURES
from tichu.protocol.runtime.child_process import TOOLS_MODULE
from tichu.protocol.storage.saved_games import open_saved_games

PEOPLE = ("Ana", "Ben", "Cleo")


def listed(party, name):
    tools = (sys.executable, "-P", "-m", TOOLS_MODULE)
    process = party.start(*tools, "games", "--json", "--data-dir", party.folder / name)
    return [json.loads(line) for line in process.communicate()[0].splitlines()]


@pytest.mark.parametrize(("fixture", "games"), [("hidden-1", 2), ("locked-1", 1)])
def test_the_game_comes_back_and_is_finished(party, fixture, games):
    shutil.copytree(FIXTURES / fixture, party.folder, dirs_exist_ok=True)
    saved = listed(party, "Ana")
    assert [game["state"] for game in saved] == ["unfinished"] * games
    (club,) = (game["id"] for game in saved if "Ben" in game["players"])

    host = party.host("--resume", "--game", club, "--once", folder="Ana")
    guests = [party.guest(name, code="") for name in PEOPLE]
    for process in (*guests, host):
        finish(process)

    for name in PEOPLE:
        with open_saved_games(party.folder / name) as folder:
            states = [(game.id.hex().startswith(club), game.state) for game in folder.all()]
        practice = [(False, "unfinished")] if games == 2 and name == "Ana" else []
        assert states == [*practice, (True, "finished")]
    records = {path.read_bytes() for path in party.folder.glob("*/records/*.tichu")}
    assert len(records) == 1
