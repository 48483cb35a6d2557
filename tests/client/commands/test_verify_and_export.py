"""`tichu verify` reports on a record, and `tichu export` turns it into a log."""

import io
import json
import sys
from dataclasses import replace

import pytest

from tests.engine.sample_log import PATH as LOG
from tests.protocol.docs import RECORD
from tests.system.security.cheating import Scene, run_on, verdict_on
from tichu.client.commands import main
from tichu.protocol.game.facts import (
    DealVoided,
    GameEnded,
    Handover,
    HostChanged,
    Player,
    SeatsChanged,
)
from tichu.protocol.game.record import pack, read_record, save_record
from tichu.protocol.game.state import Game, GameStage
from tichu.protocol.wire.crypto import fingerprint
from tichu.protocol.wire.requests import SetStandIn


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def games_on_three_days(folder):
    for day in (2, 3, 1):
        scene = Scene(people=1, seed=day)
        began = replace(scene.game().began, began=1_800_000_000 + day * 86_400)
        first, last = scene.forge(began, GameEnded((0, 0), early=True), after=0)
        path = save_record(folder, Game.of([first, last]))
        yield day, read_record(path).game.head.hex()


def test_verify_names_the_keys_and_the_check_words():
    status, report, _ = run_on(RECORD.read_bytes(), "verify")
    game = read_record(RECORD).game
    assert status == 0 and "Verified" in report and "Worth knowing" not in report
    assert " ".join(game.results[0].check_words) in report
    assert all(fingerprint(key) in report for key in (game.host, *game.people))
    verdict = verdict_on(RECORD.read_bytes())
    assert verdict | {"ok": True, "rounds": 1, "voids": 0, "total": [*game.totals]} == verdict


def test_verify_lists_what_it_cannot_judge():
    scene = Scene(turn_seconds=5).to_stage(GameStage.REVEALING)
    ana, ben, *_ = scene.people
    scene.write(DealVoided((ana.key,)))
    ben.request(SetStandIn(wanted=True))
    scene.wait(11)  # one timer for Grand Tichu, and a fresh one for the push
    scene.end()
    status, report, _ = run_on(pack(scene.game().entries), "verify")
    assert status == 0
    in_order = (
        "Round 1: a deal is void: the host says that no share came from Ana.",
        "Round 1: a bot stood in for Ben.",
        "Round 1: a bot made 2 moves for Ben.",
        "Round 1: the turn timer made 2 moves for Cleo.",
        "Round 1: a deal is void: the game was ended.",
        "Round 1: the game was ended early.",
        "Void deals: 2",
    )
    places = [report.index(remark) for remark in in_order]
    assert places == sorted(places)


def test_verify_says_that_a_change_of_host_voided_the_deal():
    scene = Scene().to_stage(GameStage.PLAYING)
    heir = scene.people[0].identity
    votes = tuple(scene.endorsement(s.identity, heir.key) for s in scene.people)
    facts = HostChanged(heir.key, 1, votes), GameEnded((0, 0), early=True)
    report = run_on(pack(scene.forge(*facts, signer=heir)), "verify")[1]
    assert report.index("took over") < report.index("a deal is void: the host changed.")


def test_check_and_verify_name_each_other(capsys):
    assert main(["check", str(RECORD)]) == 1
    assert "use tichu verify" in capsys.readouterr().err
    assert "use tichu check" in run_on(LOG.read_bytes(), "verify")[2]
    assert verdict_on(LOG.read_bytes())["error"] == "not_a_record"
    assert "tichu check" not in run_on(b"a shopping list", "verify")[2]


def test_verify_gives_the_latest_games_title_once(tmp_path, capsys, monkeypatch):
    path = save_record(tmp_path, read_record(RECORD).game)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    assert main(["verify", "--data-dir", str(tmp_path)]) == 0
    output, errors = capsys.readouterr()
    assert path.name in errors and output.splitlines()[0] not in errors


@pytest.mark.parametrize(("followers", "backing"), [(2, "NOT a majority"), (3, "a majority")])
def test_verify_says_whether_a_new_host_had_a_majority(followers, backing):
    scene = Scene()
    heir = scene.people[0].identity
    votes = tuple(scene.endorsement(s.identity, heir.key) for s in scene.people[:followers])
    facts = HostChanged(heir.key, 1, votes), GameEnded((0, 0), early=True)
    data = pack(scene.forge(*facts, signer=heir))
    who = f"Ana ({fingerprint(heir.key)}) took over as the host"
    assert f"{who}, followed by {followers} of 4 people, {backing}." in run_on(data, "verify")[1]
    assert verdict_on(data)["host_changes"][0]["majority"] is (followers == 3)


def test_a_game_that_fails_is_explained_and_not_exported():
    scene = Scene().to_stage(GameStage.PLAYING)
    scene.write(DealVoided())
    scene.end()
    status, report, _ = run_on(pack(scene.game().entries), "verify")
    assert status == 1 and "NOT VERIFIED" in report and "dealt again" in report
    status, log, complaint = run_on(pack(scene.game().entries), "export")
    assert (status, log) == (1, "") and "tichu verify" in complaint


@pytest.mark.parametrize("command", ["verify", "export"])
@pytest.mark.parametrize("data", [b"", b"a shopping list", RECORD.read_bytes()[:-1]], ids=len)
def test_a_bad_file_gets_one_sentence(command, data):
    status, output, complaint = run_on(data, command)
    assert (status, output, complaint.count("\n")) == (1, "", 1)


def test_a_missing_file_and_an_empty_folder(tmp_path, capsys):
    assert main(["verify", str(tmp_path / "gone\x1b[2J.tichu")]) == 1
    assert main(["verify", "--json", "--data-dir", str(tmp_path)]) == 1
    output, errors = capsys.readouterr()
    assert "check the path" in errors and "\x1b" not in errors
    assert json.loads(output)["error"] == "no_record"


@pytest.mark.parametrize(
    ("stdin", "day"),
    [
        (io.StringIO("2\n"), 3),
        (Keyboard("\n"), 3),
        (Keyboard("7\nx\n 2.\n"), 2),
        (Keyboard("3"), 1),
    ],
)
def test_with_no_path_the_latest_games_are_offered(tmp_path, capsys, monkeypatch, stdin, day):
    heads = dict(games_on_three_days(tmp_path))
    (tmp_path / "records" / "2001-damaged.tichu").write_bytes(b"?")
    monkeypatch.setattr(sys, "stdin", stdin)
    assert main(["verify", "--json", "--data-dir", str(tmp_path)]) == 0
    output, errors = capsys.readouterr()
    assert json.loads(output)["head"] == heads[day]
    assert "Ana & " in errors and ("cannot be read" in errors) == stdin.isatty()


@pytest.mark.parametrize(
    "names",
    [
        ("Ana", "Ben", "Cleo", "Dev"),
        ("(1)x: GA", "passt.", "Ergebnis: 9 - 9", "\x1b[2J\u202e\n---"),
        ("gibt: - ", "Zoë 李", "Zoë:李", "BOMBE"),
        ("Tichu", "Wunsch", "Ph", "0"),
    ],
    ids=["plain", "lines", "alike", "keywords"],
)
def test_an_export_passes_check_with_the_same_scores(tmp_path, capsys, names):
    scene = Scene(people=1, rounds=2).to_stage(GameStage.PLAYING)
    players = zip(names, scene.game().players, strict=True)
    scene.write(SeatsChanged(tuple(Player(n, p.key, p.bot) for n, p in players), Handover.CLAIM))
    scene.play_out()
    data = pack(scene.game().entries)
    status, log, _ = run_on(data, "export")
    assert status == 0 and "\x1b" not in log + run_on(data, "verify")[1]
    (tmp_path / "game.tch").write_text(log, encoding="utf-8")
    assert main(["check", "--json", str(tmp_path / "game.tch")]) == 0
    output, warnings = capsys.readouterr()
    scores = [(line["score"], line["logged"]) for line in map(json.loads, output.splitlines())]
    assert scores == [([*result.score],) * 2 for result in scene.game().results]
    assert not warnings


def test_an_export_keeps_names_in_any_script():
    scene = Scene(people=1).to_stage(GameStage.PLAYING)
    first, *others = scene.game().players
    scene.write(SeatsChanged((replace(first, name="प्रिया 李"), *others), Handover.CLAIM))
    scene.play_out()
    assert "(0)प्रिया_李 " in run_on(pack(scene.game().entries), "export")[1]


def test_a_game_of_six_verifies_but_has_no_log():
    scene = Scene(people=1, variant="tientsin")
    scene.play_out()
    data = pack(scene.game().entries)
    assert verdict_on(data)["ok"]
    status, log, complaint = run_on(data, "export")
    assert (status, log) == (1, "") and "room for four players" in complaint


def test_a_game_with_no_round_has_no_log():
    scene = Scene()
    scene.end()
    assert "before its first round" in run_on(pack(scene.game().entries), "export")[2]
