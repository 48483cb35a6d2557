"""The flag, the settings and the locale decide the language, and each task can have its own."""

import asyncio
import os
import plistlib
import subprocess
import sys

import pytest

from tests.client.ui.plain.rig import Seat
from tests.support.processes import PATIENCE, Party
from tichu.engine.actions import Play
from tichu.engine.cards import named
from tichu.protocol.text.choose_language import computer_languages
from tichu.protocol.text.language import _, best_language, using_language

BARE = {name: value for name, value in os.environ.items() if not name.startswith(("LANG", "LC_"))}


@pytest.mark.parametrize(
    ("environ", "language"),
    [
        ({"LANG": "de_CH.UTF-8"}, "de"),
        ({"LANG": "de_DE", "LC_ALL": "ko_KR.eucKR"}, "ko"),
        ({"LANG": "de_DE", "LC_ALL": "C"}, None),
        ({"LANGUAGE": "fr:ko:de", "LANG": "de_DE"}, "ko"),
        ({"LANGUAGE": "", "LC_MESSAGES": "de"}, "de"),
        ({"LANG": "kok_IN"}, None),
    ],
)
def test_the_locale(environ, language):
    assert best_language(computer_languages(environ)) == language


def test_a_mac_without_variables_is_asked_for_its_languages(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    assert computer_languages({}) == []
    preferences = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    preferences.parent.mkdir(parents=True)
    stored = {"AppleLanguages": ["sd-PK", "ko-KR"]}
    preferences.write_bytes(plistlib.dumps(stored, fmt=plistlib.FMT_BINARY))
    assert best_language(computer_languages({})) == "ko"


def test_each_task_speaks_its_own():
    async def serve(language):
        with using_language(language):
            await asyncio.sleep(0)
            return await asyncio.to_thread(lambda: _("Dog"))

    async def together():
        return await asyncio.gather(*map(serve, ("de", "ko", "en")))

    assert asyncio.run(together()) == ["Hund", "개", "Dog"]
    assert _("Dog") == "Dog"


@pytest.mark.parametrize(("language", "line"), [("de", "König phönix"), ("ko", "K 봉황")])
def test_cards_are_typed_as_they_are_spoken(language, line):
    with using_language(language):
        ann = Seat.holding("Kg Phoenix 3g", "2g", "2k", "2b")
        ann.type(line)
    assert ann.sent == [Play(named("Kg Phoenix"))]


def test_the_flag_is_remembered_and_overrules_the_locale(tmp_path):
    def first_lesson(*flags, **environ):
        program = "from tichu.client.commands import main; exit(main())"
        command = [sys.executable, "-c", program, "learn", "--data-dir", tmp_path, *flags]
        environ = BARE | {"LANG": "ko_KR", "PYTHONIOENCODING": "utf-8"} | environ
        return subprocess.check_output(command, input="", env=environ, encoding="utf-8")

    assert "레슨 1/10" in first_lesson()
    assert "Lektion 1 von 10" in first_lesson("--lang", "Deutsch")
    assert "Lektion 1 von 10" in first_lesson()
    assert "Lesson 1 of 10" in first_lesson("--lang", "auto", PYTHONIOENCODING="ascii")


def test_the_host_passes_the_language_to_its_own_player(tmp_path):
    with Party(tmp_path) as party:
        place = "--bind", "127.0.0.1", "--port", 0, "--no-discovery", "--data-dir", tmp_path
        flags = "--play", "--plain", "--name", "Ann", "--lang", "de"
        host = party.start(sys.executable, "-m", "tichu.host.cli", *place, *flags)
        assert "Platz 1: Ann, du" in host.communicate(timeout=PATIENCE)[0]
