"""`tichu share --gather` downloads the right wheels for each target."""

import os
from datetime import date

import pytest

from tests.client.share.index import add_stub, only
from tichu.client.commands import main
from tichu.client.share.platforms import choose, current_pythons
from tichu.client.share.wheel_cache import WheelCache


@pytest.fixture
def index(tmp_path, monkeypatch):
    environment = only(tmp_path / "index")
    for name in os.environ.keys() - environment.keys():
        monkeypatch.delenv(name)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("tichu.client.commands.share.requirements", lambda: ["wire>=1"])
    return tmp_path / "index"


def test_the_current_pythons_follow_the_calendar():
    assert current_pythons(date(2026, 9, 30)) == ["3.11", "3.12", "3.13", "3.14"]
    assert current_pythons(date(2026, 10, 31))[-1] == "3.15"


def test_targets_can_be_narrowed():
    today = date(2026, 1, 1)
    assert len(choose([], today)) == 6 * 4
    chosen = [target.name for target in choose(["macOS,", "linux-arm", "3.13"], today)]
    assert chosen == ["linux-arm 3.13", "macos-intel 3.13", "macos-arm 3.13"]


def test_an_unknown_system_is_a_wrong_call(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["share", "--gather", "amiga"])
    assert "'amiga' is none of linux, macos, windows" in capsys.readouterr().err


def test_each_system_gets_its_own_wheels_and_a_failure_loses_none(index, tmp_path, capsys):
    add_stub(index, "pip")
    add_stub(index, "colours")
    add_stub(index, "wire", "colours; os_name == 'nt'", tag="cp312-cp312-win_amd64")
    add_stub(index, "wire", tag="cp311-abi3-macosx_10_9_universal2")
    command = ["share", "--data-dir", str(tmp_path), "--gather", "windows", "macos-arm", "3.12"]
    assert main(command) == 0
    assert "windows-arm 3.12     NOT GATHERED: no wheel of wire" in capsys.readouterr().out
    manifest = WheelCache(tmp_path).read()
    pip = "pip-1-py3-none-any.whl"
    assert manifest.targets == {
        "macos-arm 3.12": [pip, "wire-1-cp311-abi3-macosx_10_9_universal2.whl"],
        "windows-intel 3.12": [
            "colours-1-py3-none-any.whl",
            pip,
            "wire-1-cp312-cp312-win_amd64.whl",
        ],
    }

    (index / pip).unlink()
    assert main(command) == 1
    assert "go online" in capsys.readouterr().err
    assert WheelCache(tmp_path).read() == manifest
    assert not WheelCache(tmp_path).damaged_wheels(manifest)
