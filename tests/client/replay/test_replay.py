"""Replays of a record and of a log, on the screen and in lines."""

import re
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from tests.client.ui.terminal.rig import LARGE, SMALL, Window
from tests.support.in_memory_evening import Rig
from tests.support.terminals import Program
from tichu.client.replay.cursor import Mark, ReplayCursor
from tichu.client.replay.rounds import load_game
from tichu.client.ui.terminal.replay import ReplayPage
from tichu.engine.board import Phase
from tichu.protocol.game.facts import Terms
from tichu.protocol.game.record import save_record
from tichu.protocol.runtime.errors import UserError


def played_record(folder, variant, bots):
    evening = Rig(3, Terms(variant, None, 2), bots=bots, level="easy")
    ana = evening.join("Ana", auto="easy")
    evening.run(lambda: ana.game and ana.game.over)
    return save_record(folder, ana.game), ana.game


def tichu(*arguments, typed=""):
    command = [sys.executable, "-c", "from tichu.client.commands import main; exit(main())"]
    return subprocess.run(
        [*command, *map(str, arguments)], input=typed, capture_output=True, encoding="utf-8"
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("games")


@pytest.fixture(scope="module")
def record(folder):
    return played_record(folder, "tichu", 3)[0]


@pytest.fixture(scope="module")
def log(folder, record):
    path = folder / "game.tch"
    path.write_text(tichu("export", record).stdout, "utf-8")
    return path


def places(cursor, step, by):
    found = [(cursor.index, cursor.made)]
    while step(by):
        found.append((cursor.index, cursor.made))
    return found


def showing(cursor, size=SMALL):
    window = Window(size)
    return window.show(ReplayPage(window.ui, cursor))


def test_a_record_and_its_log_tell_the_same_game(record, log):
    def ends(path):
        rounds = [played.after(len(played.moves)) for played in load_game(path).rounds]
        return [(round_.deal, round_.board.taken, round_.events[-1]) for round_ in rounds]

    assert len(ends(record)) == 2
    assert ends(record) == ends(log)


@pytest.mark.parametrize("unit", ["by_move", "by_trick"])
def test_going_back_retraces_the_way_forwards(record, unit):
    cursor = ReplayCursor(load_game(record).rounds)
    forwards = places(cursor, getattr(cursor, unit), 1)
    assert cursor.round.over and cursor.index == 1
    assert places(cursor, getattr(cursor, unit), -1) == forwards[::-1]


def test_each_trick_starts_on_an_empty_table(record):
    cursor = ReplayCursor(load_game(record).rounds[:1])
    while cursor.by_trick(1) and not cursor.at_end:
        assert (cursor.round.board.phase, cursor.round.board.top) == (Phase.PLAY, None)


def test_from_one_seat_the_other_hands_make_no_difference(record):
    played = load_game(record).rounds[0]
    first, a, b, c = played.deal
    pictures = []
    for deal in ((first, a, b, c), (first, c, a, b)):
        window = showing(ReplayCursor([replace(played, deal=deal, moves=played.moves[:1])]))
        open_hands = window.text
        window.press("tab")
        pictures.append((open_hands, window.text))
    assert pictures[0][0] != pictures[1][0]
    assert pictures[0][1] == pictures[1][1]


def test_marks_are_visited_in_their_order(record):
    marks = [Mark(1, 20, "Worst", "Pass instead."), Mark(0, 2, "Next worst", "Call.")]
    window = showing(ReplayCursor(load_game(record).rounds, 0, marks))
    assert "Worst" in window.text and "round 2" in window.text
    window.press("n")
    assert "Next worst" in window.text
    window.press("right")
    assert "Next worst" not in window.text


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_random_keys_on_a_game_of_six(tmp_path, size):
    rng, rounds = Random(1), load_game(played_record(tmp_path, "tientsin", 5)[0]).rounds
    window = showing(ReplayCursor(rounds), size)
    keys = [*["right", "down"] * 2, "left", "up", "end", "home", "tab", *".,ovs"]
    window.press(*rng.choices(keys, k=50))
    window.press("end")
    assert "This round" in window.text
    window.press("escape")
    assert window.ui.has_quit


def test_a_log_that_breaks_off_is_shown_as_far_as_it_goes(tmp_path, log):
    path = tmp_path / "cut.tch"
    path.write_text("\n".join(log.read_text("utf-8").splitlines()[:30]) + "\n", "utf-16")
    window = showing(ReplayCursor(load_game(path).rounds))
    window.press("end")
    assert "Line 30: The log stops here" in window.text


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"", "is no game"), (b"\x89PNG\0" * 99, "is no game"), (b"TICHU RECORD\n\0\1", "stops")],
)
def test_what_is_no_game_is_refused_in_a_sentence(tmp_path, content, words):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(UserError, match=words):
        load_game(tmp_path / "file")


def test_the_real_program_on_a_terminal(folder, log):
    with Program("tichu.client.commands", "replay", log, "--data-dir", folder) as viewer:
        viewer.expect("The exchange, move 0")
        viewer.send("\x1b[B")
        viewer.expect("Ana pushes")
        viewer.send("\x1b[B")
        viewer.expect("Trick 2 of")
        viewer.send("\x1b[A")
        viewer.expect("Trick 1 of")
        viewer.send(".\x1b[F")
        viewer.expect("This round")
        assert "round 2" in viewer.text
        viewer.send("q")
        assert viewer.finish() == 0


def test_the_real_program_in_lines_offers_the_latest_game(folder, record):
    flags = "--data-dir", folder, "--round", 2, "--seat", 1
    done = tichu("replay", *flags, typed="trick\n\nback\nend\n\nquit\n")
    assert done.returncode == 0, done.stderr
    assert "Round 2. The exchange" in done.stdout
    assert "You push" in done.stdout and "pushes" not in done.stdout
    assert re.search(r"Game: We -?\d+, They -?\d+\.\nThat was the last move", done.stdout)
    refused = tichu("replay", record, *flags[:2], "--round", 3)
    assert refused.returncode == 1 and "rounds 1 to 2" in refused.stderr
