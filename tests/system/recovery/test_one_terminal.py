"""A host and its own player share one terminal, and `tichu` alone starts either."""

import json
import re
import socket
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.processes import ENVIRONMENT, complaint
from tests.support.terminals import Program


def hosting(party, *flags, port=0):
    place = ("--bind", "127.0.0.1", "--port", port, "--no-discovery", "--code", "maple-otter")
    data = ("--data-dir", party.folder / "Kim")
    return Program("tichu.host.cli", "--play", *place, *data, *flags, size=(120, 50), PATH="")


def free_port(party):
    while True:
        with closing(socket.socket()) as first, closing(socket.socket()) as second:
            first.bind(("127.0.0.1", 0))
            party.port, party.code = first.getsockname()[1], "maple-otter"
            if second.connect_ex(("127.0.0.1", party.port + 1)):
                return party.port


def games(party, folder, *flags):
    command = (sys.executable, "-m", "tichu.client.commands", "games", "--json", *flags)
    process = party.start(*command, "--data-dir", party.folder / folder)
    output, errors = process.communicate()
    assert process.returncode == 0, errors
    return [json.loads(line) for line in output.splitlines()]


def test_e5_the_host_resumes_as_her_player_and_not_as_the_screen_beside_her(party):
    with hosting(party, "--name", "Kim", "--bots", 3, port=free_port(party)) as kim:
        kim.expect("not ready")
        kim.send("\r")
        kim.expect("Grand Tichu?")
        watch = ("--watch", "--name", "TV", "--data-dir", party.folder / "Kim", "--plain")
        with Program(
            "tichu.client.join", party.code, f"--host=127.0.0.1:{party.port}", *watch
        ) as tv:
            tv.expect("watching")
    with hosting(party, "--resume") as kim:
        kim.expect("YOUR TURN")
        assert "watching" not in kim.text


def test_e19_the_hosts_warnings_reach_the_players_screen(party):
    with hosting(party, "--name", "Kim", port=free_port(party)) as kim:
        kim.expect("not ready")
        assert "wrong" in complaint(party.guest("Ben", code="wrong-words"))
        kim.expect("tried a wrong code")


@pytest.mark.parametrize("seen", ["", "Seat 1"], ids=["while it starts", "in the lobby"])
def test_e20_ctrl_c_ends_both_quietly(party, seen):
    with hosting(party, "--name", "Kim", "--plain") as kim:
        while not (party.folder / "Kim" / "host" / "journal.sqlite").exists():
            assert kim.read()
        if seen:
            kim.expect(seen)
        kim.send("\x03")
        assert kim.finish() == 130


def test_a_game_is_listed_and_can_be_put_away_and_brought_back(party, unfinished):
    (game,) = games(party, "host")
    assert (game["state"], game["players"][0]) == ("unfinished", "Ana")
    assert games(party, "Ana")[0]["id"] == game["id"]
    games(party, "host", "--put-away", game["id"][:6].upper())
    assert games(party, "host")[0]["state"] == "put-away"
    assert games(party, "host", "--bring-back", game["id"]) == [game]


def test_without_a_terminal_tichu_alone_prints_its_help():
    command = [sys.executable, "-m", "tichu.client.commands"]
    done = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT, check=False)
    assert done.stdout.startswith("usage: tichu")


def start_screen(party, *flags):
    flags = ("--bind", "127.0.0.1", "--data-dir", party.folder / "Ben", *flags)
    return Program("tichu.client.commands", *flags, PATH="")


def click_on(program, words):
    program.expect(words)
    y, line = next(each for each in enumerate(program.text.splitlines()) if words in each[1])
    program.click(line.index(words), y)


def test_the_start_screen_seats_a_guest_by_mouse_and_takes_them_back(party):
    party.host("--bots", 3)
    with start_screen(party) as ben:
        click_on(ben, "Join another table")
        click_on(ben, "Type an address")
        for asked, typed in [
            ("The address", f"127.0.0.1:{party.port}"),
            ("Your name ›", "Ben"),
            ("The code", party.code),
            ("not ready", ""),
        ]:
            ben.expect(asked)
            ben.send(typed + "\r")
        ben.expect("Grand Tichu?")
        ben.send("\x03")
        ben.expect("Leave the game?")
        ben.send("y")
        ben.expect("Go on: ")
        assert re.search(r"Go on: .*Ben.*0 : 0|Go on: .*0 : 0.*Ben", ben.text)
        ben.send("q")
        assert ben.finish() == 0


def test_the_start_screen_works_in_plain_lines(party):
    with start_screen(party, "--plain") as ben:
        ben.expect("Learn Tichu")
        ben.send(re.search(r"(\d+): Learn Tichu", ben.text)[1] + "\r")
        ben.expect("esson")
