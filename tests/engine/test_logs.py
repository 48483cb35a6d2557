"""These tests cover the log reader and writer, on rounds made for the purpose."""

import contextlib
import re
from random import Random

import pytest

from tests.engine import unruly
from tests.engine.sample_log import LINES, NAMES, SCORE, TEXT, edited, line_of
from tests.engine.table import told
from tichu.engine.actions import GiveDragon
from tichu.engine.bsw.findings import Oddity
from tichu.engine.bsw.reader import read_rounds
from tichu.engine.bsw.writer import write_round
from tichu.engine.events import CardsPlayed
from tichu.engine.refusals import Refused
from tichu.engine.round import Round
from tichu.engine.rules import TICHU


def read(text):
    return list(read_rounds(text.splitlines(keepends=True)))


def results(text):
    return [logged.score or (logged.fault.code, logged.fault.line) for logged in read(text)]


def unruly_round(seed):
    rng = Random(seed)
    round_ = unruly.dealt(TICHU, rng)
    while not round_.over:
        with contextlib.suppress(Refused):
            round_.apply(*unruly.attempt(round_, rng))
    return round_


def cards_played(round_):
    return [event for event in round_.events if isinstance(event, CardsPlayed)]


def test_a_round_gives_its_names_deal_moves_and_score():
    [logged] = read(TEXT)
    assert (logged.names, logged.score, logged.logged) == (NAMES, SCORE, SCORE)
    assert not logged.oddities
    again = Round.dealt(TICHU, logged.deal)
    for seat, action, _ in logged.moves:
        again.apply(seat, action)
    assert again.events == logged.round.events
    assert logged.moves[-1].line == len(LINES) - 1


def test_the_writer_gives_back_the_text_that_was_read():
    [logged] = read(TEXT)
    assert [line.rstrip() for line in write_round(NAMES, logged.round).splitlines()] == LINES


def test_what_is_written_reads_as_the_same_round():
    for seed in range(80):
        round_ = unruly_round(seed)
        [logged] = read(write_round(NAMES, round_))
        assert (logged.fault, logged.oddities) == (None, {}), seed
        assert cards_played(logged.round) == cards_played(round_)
        assert logged.round.board.taken == round_.board.taken
        assert logged.round.board.calls == round_.board.calls


@pytest.mark.parametrize("hands", ["2 / 3 / 4 / 5", "2 / 3 / 4 / 5 / 6 / 7"])
def test_only_a_finished_round_of_four_can_be_written(hands):
    with pytest.raises(ValueError, match="finished rounds of four"):
        write_round(NAMES, told(hands, "A: 2"))


@pytest.mark.parametrize("name", [
    "", "BA", "Big Ma", "a: b", "end:", "x passt.", "(2)", "a - b", "gibt:", "Jö\u00a0", "\u2028",
    "Ergebnis: 1 - 2", "Wunsch:5", "Tichu: (3)", "\x1b[2J",
])  # fmt: skip
def test_any_name_can_be_read_and_written(name):
    [logged] = read_rounds(TEXT.replace("Ben", name).split("\n"))
    assert logged.score == SCORE
    assert results(write_round([name] * 4, logged.round)) == [SCORE]


@pytest.mark.parametrize(("old", "new", "code"), [
    ("(1)Ben: G8", "(1)Ben: R2", "cards_not_held"),
    ("(1)Ben: G8", "(1)Ben: G8 G8", "repeated_card"),
    ("(1)Ben: G8", "(1)Ben: G8 X9", "unreadable_line"),
    ("(1)Ben: G8", "(1)Ben: X9 G8", "unreadable_line"),
    ("(1)Ben: G8", "(4)Ben: G8", "unreadable_line"),
    ("(1)Ben: G8", "(1)Ben passt.", "must_meet_wish"),
    ("(1)Ben: G8", "(2)Cem passt.", "not_your_turn"),
    ("(1)Ben: G8", "Wunsch:9", "bad_wish"),
    ("(1)Ben: G8", "Tichu: (0)Ann", "already_called"),
    ("(1)Ben: G8", "Grosses Tichu: (1)Ben", "wrong_phase"),
    ("(1)Ben: G8", "Drache an: (1)Ben", "misplaced_line"),
    ("(1)Ben: G8", "Schupfen:", "misplaced_line"),
    ("(1)Ben: G8", "Ergebnis: 0 - 0", "early_result"),
    ("Wunsch:8", "Wunsch:1", "bad_wish"),
    ("Drache an: (0)Ann", "Drache an: (1)Ben", "not_an_opponent"),
    (LINES[1], LINES[2], "misplaced_line"),
    (LINES[1], LINES[1][:-3], "bad_deal"),
    (LINES[7], LINES[7].replace("Ben", "Ben Dr"), "bad_deal"),
    (LINES[7], LINES[7].replace("G8", "Dr"), "bad_deal"),
    (LINES[15], LINES[17], "misplaced_line"),
])  # fmt: skip
def test_a_bad_line_is_named_and_later_rounds_are_still_checked(old, new, code):
    found = results(edited(old, new) + TEXT)
    assert (found[0], found[-1]) == ((code, line_of(old)), SCORE)


def test_a_log_cut_anywhere_gives_its_whole_rounds_and_the_line_where_it_stops():
    start, end = len(LINES[0]), TEXT.index("Ergebnis")
    for cut in range(start, end, 7):
        rest = TEXT[:cut]
        line = len(LINES) + len(rest.splitlines())
        assert results(TEXT + rest) == [SCORE, ("cut_short", line)], rest[-40:]


def test_a_game_that_was_broken_off_can_be_followed_by_another():
    assert results("\n".join([*LINES[:30], "Game 2", TEXT])) == [("cut_short", 30), SCORE]


def test_a_round_without_its_first_lines_is_not_passed_over():
    assert results(TEXT + "\n".join(LINES[20:])) == [SCORE, ("misplaced_line", len(LINES) + 1)]


@pytest.mark.parametrize(("old", "new", "oddities"), [
    ("Tichu: (1)Ben", "Tichu: (1)Ben\nTichu: (1)", []),
    ("Wunsch:8\nTichu: (1)Ben", "Tichu: (1)Ben\nWunsch:8", []),
    ("Schupfen:", "Tichu: (1)Ben\nSchupfen:", []),
    ("Drache an: (0)Ann", "Drache an: (0)", []),
    ("Drache an: (0)Ann\n", "", [Oddity.GIFT_MISSING]),
    ("Drache an: (0)Ann", "Drache an: (3)Dörte", [Oddity.GIFT_TO_SELF]),
    ("Tichu: (1)Ben\n(1)Ben: G8", "(1)Ben: G8\nTichu: (1)Ben", [Oddity.CALL_AFTER_PLAY]),
    ("(1)Ben: G8", "(1)Ben: G8\nTichu: (1)Ben", []),
    *((LINES[0], "\n".join([*LINES[:end], LINES[0]]), [Oddity.DEALT_AGAIN]) for end in (5, 10, 12)),
    ("Ergebnis", "(2)Cem: S7\nErgebnis", [Oddity.MOVES_AFTER_END]),
    (LINES[-1], "Ergebnis: 0 - 100", [Oddity.SCORE_DIFFERS]),
])  # fmt: skip
def test_what_real_logs_do_still_gives_the_right_score(old, new, oddities):
    [logged] = read(edited(old, new))
    assert (logged.score, list(logged.oddities)) == (SCORE, oddities)


def test_a_call_may_follow_the_wish_of_a_first_play():
    text = edited("Grosses Tichu: (0)Ann\n", "").replace("Wunsch:8", "Wunsch:8\nTichu: (0)Ann")
    [logged] = read(text)
    assert logged.score == (SCORE[0] - 100, SCORE[1])


@pytest.mark.parametrize("after", ["(2)Cem: G9", "(1)Ben: S6"])
def test_a_call_that_comes_any_later_is_illegal(after):
    text = edited("Tichu: (1)Ben\n", "").replace(after, f"{after}\nTichu: (1)Ben")
    assert results(text) == [("tichu_too_late", line_of(after))]


@pytest.mark.parametrize(("before", "code"), [
    (LINES[:8], "cut_short"),
    (LINES[:13], "cut_short"),
    ([*LINES[:10], "Game 2"], "cut_short"),
    ([*LINES[:9], LINES[9].replace("Dr", "Ph")], "bad_deal"),
])  # fmt: skip
def test_only_a_whole_deal_with_no_push_counts_as_dealt_again(before, code):
    first, second = read("\n".join([*before, TEXT]))
    assert (first.fault.code, second.score, second.oddities) == (code, SCORE, {})


def test_a_gift_to_the_dragons_own_player_is_told_from_the_result():
    receivers = set()
    for seed in range(80, 140):
        text = write_round(NAMES, unruly_round(seed))
        [true] = read(text)
        for seat, action, _ in true.moves:
            if isinstance(action, GiveDragon):
                [logged] = read(re.sub(r"Drache an: .*", f"Drache an: ({seat})", text))
                assert logged.score == true.score, seed
                receivers.add((action.to - seat) % 4)
    assert receivers == {1, 3}


def test_a_missing_gift_is_told_from_the_result_and_a_needless_one_does_no_harm():
    swept = 0
    for seed in range(80, 140):
        round_ = unruly_round(seed)
        lines = write_round(NAMES, round_).splitlines(keepends=True)
        if round_.board.swept:
            swept += 1
            lines.insert(-1, "Drache an: (1)Ben\n")
        else:
            lines = [line for line in lines if not line.startswith("Drache")]
        [logged] = read_rounds(lines)
        assert logged.score == logged.logged, seed
    assert swept > 3


@pytest.mark.parametrize(("written", "phoenix_as"), [
    ("Ph G4 S4 B3 R3", 4), ("G4 Ph S4 B3 R3", 4), ("G4 S4 Ph B3 R3", 3), ("G4 S4 B3 R3 Ph", 3),
    ("Ph G6 S5 G4 B3", 7), ("G6 S5 G4 B3 Ph", 2), ("S5 G4 B3 R2 Ph", 6),
])  # fmt: skip
def test_the_phoenix_is_read_by_its_place(written, phoenix_as):
    [logged] = read(edited("(0)Ann: Ma\nWunsch:8", f"(0)Ann: {written}"))
    assert cards_played(logged.round)[0].phoenix_as == phoenix_as


def test_the_running_total_starts_again_with_each_game():
    totals = [logged.totals for logged in read(edited(LINES[-1], "Ergebnis: 600 - -5") * 3)]
    assert totals == [(0, 0), (600, -5), (0, 0)]
