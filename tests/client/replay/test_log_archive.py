"""Logs are read from ZIP archives, and an archive beyond the limits is refused unread."""

import json
import zipfile
from random import Random

import pytest

from tests.engine.sample_log import SCORE, TEXT
from tichu.client.commands import main
from tichu.client.replay import log_archive
from tichu.client.replay.rounds import load_game
from tichu.protocol.runtime.errors import UserError


@pytest.fixture
def packed(tmp_path):
    def pack(files, method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(tmp_path / "logs.zip", "w", method) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return tmp_path / "logs.zip"

    return pack


@pytest.fixture
def check(capsys):
    def run(path):
        status = main(["check", str(path), "--json"])
        out, err = capsys.readouterr()
        return status, list(map(json.loads, out.splitlines())), err

    return run


def test_an_archive_is_checked_like_a_folder_and_also_within_one(packed, check, tmp_path):
    others = {"a/": "", "notes.txt": "hello", "__MACOSX/a/._1.tch": "\0\5"}
    path = packed({"b.log": TEXT.encode("utf-16"), "a/1.tch": TEXT * 2} | others)
    status, rounds, _ = check(path)
    files = [str(path / name) for name in ("a/1.tch", "a/1.tch", "b.log")]
    assert (status, [each["file"] for each in rounds]) == (0, files)
    assert [(each["round"], *each["score"]) for each in rounds] == [(n, *SCORE) for n in (1, 2, 1)]
    assert check(tmp_path)[:2] == (0, rounds)


def test_a_name_in_an_archive_is_only_shown(packed, check, tmp_path):
    status, rounds, err = check(packed({"../x.tch": TEXT, "/\x1b[2J.tch": TEXT}))
    assert (status, len(rounds), "\x1b" in err) == (0, 2, False)
    assert [path.name for path in tmp_path.iterdir()] == ["logs.zip"]


@pytest.mark.parametrize(("files", "said"), [
    ({}, "no log at"),
    ({"1.tch": TEXT, "2.tch": bytes(4 << 20)}, "over 200 times its size"),
    ({"1.tch": "\n" * 500_000 + TEXT}, "10,000 lines without a round"),
    ({"more.zip": b"PK\5\6" + bytes(18)}, "inside another"),
], ids=["empty", "a bomb", "empty lines", "nested"])  # fmt: skip
def test_what_is_refused(files, said, packed, check):
    status, rounds, err = check(packed(files))
    assert (status, rounds, err.count("\n"), said in err) == (1, [], 1, True)


@pytest.mark.parametrize("limit", ["MOST_FILES", "MOST_INDEX_BYTES"])
def test_too_many_files_are_refused(limit, packed, check, monkeypatch):
    monkeypatch.setattr(log_archive, limit, 100)
    status, rounds, err = check(packed({f"{number}.tch": TEXT for number in range(101)}))
    assert (status, rounds, "split the archive" in err) == (1, [], True)


def test_a_method_that_cannot_be_streamed_is_refused(packed, check):
    status, rounds, err = check(packed({"1.tch": TEXT}, zipfile.ZIP_BZIP2))
    assert (status, rounds, "unpack it yourself" in err) == (1, [], True)


def test_a_damaged_archive_never_crashes_or_gives_another_score(packed, check):
    path, rng = packed({"1.tch": TEXT}), Random(1)
    whole = path.read_bytes()
    for at in [*range(40), *rng.sample(range(len(whole)), 30), *range(len(whole) - 75, len(whole))]:
        path.write_bytes(whole[:at] + bytes([whole[at] ^ rng.choice((1, 255))]) + whole[at + 1 :])
        status, rounds, err = check(path)
        assert "fault in the program" not in err, at
        assert status == 1 or [each["score"] for each in rounds] == [[*SCORE]], at


def test_a_replay_takes_the_only_log_or_the_one_that_is_named(packed):
    assert len(load_game(packed({"a/1.tch": TEXT, "notes.txt": "hello"})).rounds) == 1
    path = packed({"a/1.tch": TEXT, "a/2.tch": TEXT * 2})
    assert len(load_game(path / "a/2.tch").rounds) == 2
    with pytest.raises(UserError, match=r"holds 2 files: name one of them, as in .*1\.tch"):
        load_game(path)
    with pytest.raises(UserError, match="no log at"):
        load_game(path / "3.tch")
