"""The commands accept paths as people type them, and explain those that lead nowhere."""

import pytest

from tichu.client.commands import main

TOO_LONG, NO_USER = "x" * 300, "~no-such-user/game"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE", "TICHU_DATA_DIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("path", [TOO_LONG, NO_USER], ids=["too long", "no user"])
@pytest.mark.parametrize(
    "command",
    ["check", "verify", "export", "replay", "stats", "stats --data-dir", "replay --data-dir"],
)
def test_a_path_that_leads_nowhere_is_named_in_a_sentence(capsys, command, path):
    assert main([*command.split(), path]) == 1
    assert path[:13] in capsys.readouterr().err


@pytest.mark.parametrize("command", ["check", "verify", "stats"])
def test_a_tilde_that_the_shell_has_left_is_the_home_folder(capsys, tmp_path, command):
    assert main([command, "~/gone"]) == 1
    assert str(tmp_path / "gone") in capsys.readouterr().err


def test_share_looks_in_the_home_folder_too(capsys, tmp_path):
    (tmp_path / "data/share").mkdir(parents=True)
    (tmp_path / "data/share/gathered.json").write_text("torn")
    assert main(["share", "--data-dir=~/data", "--to=~/stick"]) == 1
    assert "damaged" in capsys.readouterr().err
