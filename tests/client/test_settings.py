from pathlib import Path

import pytest

from tichu.client.settings import Settings
from tichu.client.ui.terminal.theme import Look

FIXTURE = Path(__file__).parents[1] / "fixtures" / "settings-1.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_is_read_however_an_editor_saved_it(tmp_path, encoding):
    path = tmp_path / "settings.json"
    path.write_text(FIXTURE.read_text(), encoding=encoding)
    expected = Settings("Mira", "light", False, "de", "suit", False, ["tricks"], path=path)
    expected.alert_calls = expected.alert_bombs = False  # its bell is off, so it stays silent
    assert Settings.load(tmp_path) == expected


def test_settings_are_remembered(tmp_path):
    settings = Settings.load(tmp_path / "new")
    settings.name, settings.theme = "민준", "colour-blind"
    settings.bell = settings.alert_motion = False
    settings.save()
    assert Settings.load(tmp_path / "new") == settings


@pytest.mark.parametrize(
    ("text", "problem"),
    [('{"version": 2}', "newer release"), ("{", "cannot be read"), ("[]", "cannot be read")],
)
def test_a_file_that_cannot_be_used_is_left_alone(tmp_path, text, problem):
    path = tmp_path / "settings.json"
    path.write_text(text)
    settings = Settings.load(tmp_path)
    settings.save()
    assert problem in settings.problem
    assert path.read_text() == text


def test_a_wrong_value_falls_back_and_spares_the_others(tmp_path):
    text = '{"version": 1, "theme": "neon", "bell": 3, "name": "A\\u001bnn", "sort": "suit"}'
    (tmp_path / "settings.json").write_text(text)
    settings = Settings.load(tmp_path)
    assert (settings.theme, settings.bell, settings.name, settings.sort) == (
        "auto",
        True,
        "Ann",
        "suit",
    )


@pytest.mark.parametrize(
    ("theme", "environment", "shown", "ascii_only"),
    [
        ("auto", {}, "dark", False),
        ("auto", {"NO_COLOR": "1"}, "none", False),
        ("auto", {"COLORFGBG": "0;15"}, "light", False),
        ("light", {"NO_COLOR": "1"}, "light", False),
        ("auto", {"LC_ALL": "C"}, "dark", True),
        ("auto", {"TERM": "vt100"}, "none", True),
    ],
)
def test_the_look_follows_the_terminal(theme, environment, shown, ascii_only):
    look = Look.of(Settings(theme=theme), environment)
    assert (look.theme, look.ascii) == (shown, ascii_only)
