"""Journals that are old, newer than this release, damaged, or in use."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.processes import complaint, finish
from tests.support.stored_files import FIXTURES
from tests.system.recovery.watching import agreed_record, journal
from tichu.client import join
from tichu.host import cli
from tichu.protocol.storage.journal import FORMAT


@pytest.fixture(params=["host", "guest", "take-over"])
def reader(request, party, unfinished, nowhere, capsys, monkeypatch):
    """The journal that a command needs, and a function that gives the command's complaint."""
    name, main, flags = {
        "host": ("host", cli.main, ["--resume", *nowhere["host"]]),
        "guest": ("Ana", join.main, nowhere["guest"]),
        "take-over": ("Ana", cli.main, ["--take-over", *nowhere["host"]]),
    }[request.param]
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def refusal():
        assert main([*flags, "--data-dir", str(party.folder / name)]) == 1
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return journal(party.folder / name), refusal


def change(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


def overwrite(path, start, length):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(b"\xa5" * length)


DAMAGE = {
    "no database": lambda path: overwrite(path, 0, 100),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:10_000]),
    "pages overwritten": lambda path: overwrite(path, 4096, 3 * 4096),
    "an entry changed": lambda path: change(
        path, "UPDATE entries SET data = zeroblob(40) WHERE position = 9"
    ),
    "an entry lost": lambda path: change(path, "DELETE FROM entries WHERE position = 9"),
    "a note changed": lambda path: change(path, "UPDATE notes SET crc = crc + 1"),
}


@pytest.mark.parametrize("stored", sorted(FIXTURES.glob("unfinished-*")), ids=lambda p: p.name)
def test_the_game_in_each_stored_format_is_played_to_its_end_by_one_host(party, stored):
    shutil.copytree(stored, party.folder, dirs_exist_ok=True)
    host = party.host("--resume", "--once")
    assert "Another Tichu program is using" in complaint(party.start_host("--resume"))
    assert [line.get("audit") for line in finish(party.guest("Ana", code=""))] == ["ok", "ok", None]
    finish(host)
    assert not agreed_record([party.folder / "host", party.folder / "Ana"]).game.voids


def test_a_newer_journal_is_left_untouched(reader):
    path, refusal = reader
    change(path, f"PRAGMA user_version = {FORMAT + 1}")
    before = {each: each.read_bytes() for each in path.parent.glob("journal*")}
    assert "from a newer release and was left untouched" in refusal()
    assert {each: each.read_bytes() for each in path.parent.glob("journal*")} == before


def test_so_is_one_whose_release_crashed(reader):
    path, refusal = reader
    log = path.with_name(f"{path.name}-wal")
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(f"PRAGMA user_version = {FORMAT + 1}")
        crashed = {each: each.read_bytes() for each in (path, log)}
    for each, data in crashed.items():
        each.write_bytes(data)
    assert "from a newer release" in refusal()
    assert {each: each.read_bytes() for each in crashed} == crashed


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_journal_is_named_and_kept(reader, damage):
    path, refusal = reader
    DAMAGE[damage](path)
    before = path.read_bytes()
    assert f"The journal {path} is damaged" in refusal()
    assert path.read_bytes() == before


def test_a_guest_who_moves_theirs_aside_gets_the_seat_back_with_the_code(party, unfinished):
    journal(party.folder / "Ana").unlink()
    host = party.host("--resume", "--once")
    assert [line.get("audit") for line in finish(party.guest("Ana"))] == ["ok", "ok", None]
    finish(host)
