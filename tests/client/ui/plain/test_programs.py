"""The real `tichu-join`, with no terminal, a dumb one, or the flag."""

import subprocess

import pytest

from tests.support.processes import PATIENCE, Party, finish
from tests.support.terminals import Program


def piped(party, name, *flags):
    return party.start(*party.join_command(name, *flags), stdin=subprocess.PIPE)


def hear(process, words):
    for line in process.stdout:
        if words in line:
            return
    raise AssertionError(process.stderr.read())


def test_a_whole_round_through_pipes_with_a_late_spectator(tmp_path):
    with Party(tmp_path) as party:
        host = party.host("--bots", 3, "--rounds", 1, "--once")
        ann = piped(party, "Ann")
        ann.stdin.write("hints\nready\n" + "await\nhint\nok\n" * 4 + "await\nsay so far\n")
        ann.stdin.flush()
        hear(ann, "Ann says: so far")
        eve = piped(party, "Eve", "--watch")
        eve.stdin.close()
        hear(eve, "The game ")
        ann.stdin.write("await\nhint\nok\n" * 80)
        ann.stdin.close()
        said, watched = ann.stdout.read(), eve.stdout.read()
        assert (ann.wait(PATIENCE), eve.wait(PATIENCE)) == (0, 0)
        ann.stdin = eve.stdin = None
        ours, theirs = finish(host)[-1]["total"]
    assert f"The game is over: We {ours}, They {theirs}." in said
    assert "Every deal checked." in said and "Every deal checked." in watched
    assert "Your hand" not in watched
    assert "\x1b" not in said + watched and "\a" not in said


def test_the_name_and_the_code_can_come_down_the_same_pipe(tmp_path):
    with Party(tmp_path) as party:
        party.host()
        command = party.join_command("Ann", code="")[:-2]
        ann = party.start(*command, stdin=subprocess.PIPE)
        said, errors = ann.communicate(f"Ann\r\n{party.code}\r\nsit 3\r\n", PATIENCE)
    assert (ann.returncode, errors) == (0, "")
    assert "Seat 3: Ann, you" in said


@pytest.mark.parametrize(("flags", "term"), [(["--plain"], "xterm"), ([], "dumb")])
def test_on_a_terminal_the_cursor_is_never_moved(tmp_path, flags, term):
    with Party(tmp_path) as party:
        party.host("--bots", 3)
        arguments = party.join_command("Ann", *flags)[4:]
        with Program("tichu.client.join", *arguments, TERM=term) as ann:
            ann.expect("Type ready")
            ann.send("ready\n")
            ann.expect("Grand Tichu?")
            ann.send("\x03")
            assert ann.finish() == 130
    assert "\x1b" not in ann.output and "\a" in ann.output
