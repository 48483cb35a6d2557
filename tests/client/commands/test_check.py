"""`tichu check` reads logs in the forms in which people save them."""

import codecs
import json
import tracemalloc
from pathlib import Path

import pytest

from tests.engine.sample_log import LINES, PATH, SCORE, TEXT, edited, line_of
from tichu.client.commands import main
from tichu.client.replay.log_files import read_log

QUIRKS = Path(__file__).parents[4] / "shared" / "faults" / "logs"
ILLEGAL = edited("(1)Ben: G8", "(1)Ben passt.")


@pytest.fixture
def check(capsys):
    def run(*arguments):
        status = main(["check", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


def saved(folder, content, name="game.tch"):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


TWO = TEXT * 2
WAYS = {
    "plain": TWO,
    "CRLF": TWO.replace("\n", "\r\n"),
    "CR": TWO.replace("\n", "\r"),
    "CR doubled by a transfer": TWO.replace("\n", "\r\r\n"),
    "trailing spaces": TWO.replace("\n", " \n"),
    "blank lines": TWO.replace("\n", "\n\n"),
    "no last line end": TWO.rstrip(),
    "titles": f"Freitag\nErgebnis: 1005 - 895\n(1)Ben: gewinnt\n{TEXT}Spiel 2\n=====\n{TEXT}Ende",
    "joined without a line end": TEXT.rstrip() + TEXT,
    "joined with their BOMs": TEXT.encode("utf-8-sig") * 2,
    "joined in two encodings": TEXT.encode("cp1252") + TEXT.encode(),
    "no-break spaces": TWO.replace(" ", "\u00a0"),
    "colours and padding": TWO.replace("(", "\x1b[1;31m(").replace("\n", "\x1b[0m\0\n"),
    "DOS's end of file": TWO.rstrip() + "\x1a",
    "UTF-16 BE with a BOM": codecs.BOM_UTF16_BE + TWO.encode("utf-16-be"),
} | {name: TWO.encode(name) for name in ("cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32")}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_saving_gives_the_clean_result(way, tmp_path):
    rounds = list(read_log(saved(tmp_path, WAYS[way])))
    assert [(r.score, r.logged, r.names[3]) for r in rounds] == [(SCORE, SCORE, "Dörte")] * 2


def test_json_has_a_line_for_each_round(check, tmp_path):
    status, out, err = check(saved(tmp_path, ILLEGAL + TEXT), "--json")
    first, second = map(json.loads, out.splitlines())
    assert (status, err) == (1, "")
    assert (first["round"], first["error"]) == (1, "must_meet_wish")
    assert first["line"] == line_of("(1)Ben: G8")
    assert (second["round"], second["score"], second["logged"]) == (2, [*SCORE], [*SCORE])


def test_people_are_told_the_line_the_player_and_the_reason(check, tmp_path):
    status, out, _ = check(saved(tmp_path, ILLEGAL.replace("Ben", "B\x1b[2Jen")))
    assert status == 1
    assert f"round 1, line {line_of('(1)Ben: G8')}: " in out
    assert '(1)B[2Jen: "The wish is 8' in out
    assert out.endswith("1 round, 1 illegal or incomplete.\n")


def test_a_gift_to_the_partner_is_illegal_with_a_note(check, tmp_path):
    status, out, _ = check(saved(tmp_path, edited("Drache an: (0)Ann", "Drache an: (1)Ben")))
    assert (status, "The server is known to write this" in out) == (1, True)


@pytest.mark.skipif(not QUIRKS.is_dir(), reason="the sample logs are not on this machine")
@pytest.mark.parametrize(("name", "warnings"), [
    ("log-dragon-to-its-own-player.tch", 1),
    ("log-tichu-line-after-first-play.tch", 1),
    ("log-redeal-before-push.tch", 1),
    ("log-archive.zip", 0),
])  # fmt: skip
def test_logs_as_the_server_wrote_them(name, warnings, check):
    status, out, err = check(QUIRKS / name, "--json")
    assert (status, json.loads(out)["round"], json.loads(out)["score"]) == (0, 1, [220, -20])
    assert err.count("warning") == warnings


def test_a_logged_score_that_differs_is_a_warning(check, tmp_path):
    status, out, err = check(saved(tmp_path, edited(LINES[-1], "Ergebnis: 5 - -5")), "--json")
    assert (status, json.loads(out)["score"], json.loads(out)["logged"]) == (0, [*SCORE], [5, -5])
    assert "warning: The log says 5 to -5" in err


@pytest.mark.parametrize(
    "content",
    [b"", b"Dear Ann,\n" * 5000, bytes(range(256)) * 40, bytes(50_000), f"{LINES[0]}\nis\nwhat"],
    ids=["empty", "a letter", "binary", "one endless line", "prose that quotes a heading"],
)
def test_what_is_no_log_gets_one_error(content, check, tmp_path):
    status, out, err = check(saved(tmp_path, content))
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "game.tch is not a BrettspielWelt log" in err


def test_a_missing_file_stops_no_other(check, tmp_path):
    status, out, err = check(tmp_path / "gone.tch", PATH)
    assert status == 1
    assert "Cannot read" in err and "gone.tch" in err
    assert out.endswith("1 round, no illegal move, 1 file not read.\n")


def test_a_folder_shows_progress_and_passes_over_other_files(check, tmp_path):
    for name, content in {"a.tch": TEXT, "b.txt": "a note", "more/c.log": TWO}.items():
        saved(tmp_path, content, name)
    status, out, err = check(tmp_path, "--json")
    assert (status, out.count("\n")) == (0, 3)
    assert [line[:5] for line in err.splitlines()] == ["[1/3]", "[3/3]"]
    assert check(tmp_path / "*.tch")[0] == 0


def test_a_folder_without_logs_is_an_error(check, tmp_path):
    status, _, err = check(tmp_path)
    assert (status, "no BrettspielWelt log" in err) == (1, True)


@pytest.mark.parametrize("piece", [TEXT, f"{LINES[0]}\n" + "(0)Ann passt.\n" * 1100])
def test_no_round_is_kept_once_it_is_checked(piece, tmp_path):
    def peak(copies):
        path = saved(tmp_path, piece * copies)
        tracemalloc.start()
        try:
            assert sum(1 for _ in read_log(path)) == copies
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(8) < 1.5 * peak(3)
