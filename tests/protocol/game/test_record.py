"""These tests check that a record is refused unless it is as its host signed it."""

import os
from itertools import accumulate
from pathlib import Path
from random import Random

import msgpack
import pytest

from tests.protocol.docs import RECORD
from tests.system.security.cheating import Scene, verdict_on
from tichu.engine.events import TichuCalled
from tichu.protocol.game.chain import Entry, next_head, seal_text
from tichu.protocol.game.facts import By, Handover, Moved, SeatsChanged
from tichu.protocol.game.record import (
    MAGIC,
    MAX_BODY,
    MAX_BYTES,
    BadRecord,
    audit_record,
    pack,
    read_record,
    save_record,
    unpack,
)
from tichu.protocol.game.state import MOST_ENTRIES, GameStage
from tichu.protocol.runtime.errors import UserError

STORED = RECORD.read_bytes()


def code_for(data):
    with pytest.raises(BadRecord) as refusal:
        audit_record(data)
    assert str(refusal.value).endswith(".")
    return refusal.value.code


def changed(data, place, bits):
    return data[:place] + bytes([data[place] ^ bits]) + data[place + 1 :]


def starts():
    sizes = [8 + len(entry.body) + len(entry.seal) for entry in unpack(STORED)]
    return list(accumulate(sizes[:-1], initial=len(MAGIC) + 2))


def shortest():
    scene = Scene(people=1)
    scene.end()
    return pack(scene.game().entries)


def sealed_onto(scene, body):
    game = scene.game()
    seal = scene.setup.identity.sign(seal_text(next_head(game.head, body)))
    return pack([*game.entries, Entry(body, seal)])


def test_a_record_of_the_first_format_still_verifies():
    audit = read_record(RECORD)
    assert not audit.findings
    assert (audit.game.totals, len(audit.opened)) == ((-95, 95), 1)
    assert pack(audit.game.entries) == STORED


def test_any_byte_changed_and_any_cut_in_the_shortest_game():
    data = shortest()
    assert not audit_record(data).findings
    for place in range(len(data)):
        assert code_for(changed(data, place, 1 << place % 8))
        assert code_for(data[:place]) == ("cut_short" if place else "not_a_record")


def test_bytes_changed_all_over_a_played_game():
    """`python -m tests.fuzz.every_byte` tries them all."""
    rng = Random(0)
    for place in [*rng.sample(range(len(STORED)), 40), len(STORED) - 1]:
        assert code_for(changed(STORED, place, rng.randrange(1, 256)))


def test_a_cut_between_entries():
    for start in starts()[::-12]:
        assert code_for(STORED[:start]) == "cut_short"


def test_entries_added_dropped_or_swapped():
    first, *rest = entries = list(unpack(STORED))
    for wrong in (
        [*entries, entries[-1]],
        entries[:9] + entries[10:],
        [*entries[:8], entries[9], entries[8], *entries[10:]],
        [first, Entry(rest[0].body, bytes(64)), *rest[1:]],
        [Entry(first.body), *rest],
    ):
        assert code_for(pack(wrong)) == "damaged"


def test_a_newer_format_or_fact_asks_for_an_upgrade():
    assert code_for(MAGIC + b"\x00\x02" + b"anything") == "too_new"
    assert code_for(sealed_onto(Scene(), msgpack.packb({"fact": {"type": "Rained"}}))) == "too_new"


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    path = tmp_path / "huge.tichu"
    path.write_bytes(STORED)
    os.truncate(path, MAX_BYTES + 1)
    with pytest.raises(BadRecord, match="larger than 64 MiB"):
        read_record(path)


def test_an_entry_past_the_limit_is_refused_even_if_sealed():
    scene = Scene()
    padding = {"more": [bytes(MAX_BODY // 2)] * 2}
    body = msgpack.packb({"fact": {"type": "DealVoided"}} | padding)
    assert code_for(sealed_onto(scene, body)) == "damaged"


def test_a_round_cannot_go_on_for_ever():
    scene = Scene(people=1).to_stage(GameStage.PLAYING)
    calls = [Moved(3, By.BOT, (TichuCalled(3),))] * MOST_ENTRIES
    entries = scene.forge(*calls, SeatsChanged(scene.game().players, Handover.RETURN))
    assert verdict_on(pack(entries))["error"] == "nonsense"


def test_two_tellings_of_one_game_are_both_kept(tmp_path):
    one, other = Scene(), Scene().to_stage(GameStage.PLAYING)
    paths = [save_record(tmp_path, scene.game()) for scene in (one, other, one)]
    assert paths[0] == paths[2] != paths[1]
    assert sorted(paths[0].parent.iterdir()) == sorted(paths[:2])


def test_a_record_that_another_program_has_written_and_holds_open_counts_as_saved(
    tmp_path, monkeypatch
):
    def lose_the_race(draft, path):
        path.write_bytes(STORED)
        raise PermissionError(13, "as Windows refuses to replace an open file")

    monkeypatch.setattr(Path, "replace", lose_the_race)
    path = save_record(tmp_path, audit_record(STORED).game)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], STORED)


def test_a_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "records").touch()
    with pytest.raises(UserError, match="the journal keeps the game"):
        save_record(tmp_path, Scene().game())
