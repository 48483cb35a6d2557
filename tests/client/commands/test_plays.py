"""`tichu plays` rules on cards as people type them."""

import json
import re
import shlex

import pytest

from tests.engine.positions import POSITIONS
from tests.engine.table import cards
from tichu.client.commands import main
from tichu.client.commands.plays import examples
from tichu.client.settings import Settings
from tichu.engine.cards import named


@pytest.fixture
def plays(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("TICHU_DATA_DIR", str(tmp_path))

    def run(arguments):
        status = main(["plays", *shlex.split(arguments)])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(("typed", "meant"), [
    ("10r Kk", "10r Kk"),
    ("TR,kK", "10r Kk"),
    (" 10R ;  kk, ", "10r Kk"),
    ("mahjong DOG phoenix Dragon", "MahJong Dog Phoenix Dragon"),
    ("mah jong,2g", "MahJong 2g"),
    ("Mah-Jongg Ph Dr Hu", "MahJong Phoenix Dragon Dog"),
    ("['5r', '5g']", "5r 5g"),
    ("Phoenix = 9", "Phoenix"),
    ("Kg king k K", "Kg Kk Kb Kr"),
    ("kkkk", "Kg Kk Kb Kr"),
])  # fmt: skip
def test_cards_as_people_type_them(typed, meant):
    assert cards(typed) == named(meant)


@pytest.mark.parametrize(("short", "long"), [
    ("55 66", "5 5 6 6"),
    ("jj QQQ 1010", "J J Q Q Q 10 10"),
    ("3-8", "3 4 5 6 7 8"),
    ("A-t", "10 J Q K A"),
    ("1-5", "MahJong 2 3 4 5"),
    ("qq-kk", "Q Q K K"),
])  # fmt: skip
def test_the_tables_short_forms(short, long):
    assert cards(short) == cards(long)


@pytest.mark.parametrize("arguments", [
    "'2 3 4 5 6 7 8 9 T J Q K A'",
    "'2g 3g 4 5g 6g'",
    "'2 2 2 3 3 3 4 4 4 5 5 5 6 6'",
    "'3g 4g 5g 6g 7' --on '7 7 7'",
    "'3 4 5 6 7' --on '2k 3k 4k 5k 6'",
])  # fmt: skip
def test_bare_ranks_make_no_straight_bomb(arguments, plays):
    status, out, _ = plays(arguments)
    assert status == 0 and "bomb" not in out


@pytest.mark.parametrize(("hand", "top", "wish", "count", "may_pass"), POSITIONS)
def test_json_lists_every_set_of_cards_once_for_each_reading(
    hand, top, wish, count, may_pass, plays
):
    status, out, _ = plays(f"'{hand}' --on '{top}' --json" + (f" --wish {wish}" if wish else ""))
    answer = json.loads(out)
    distinct = {(frozenset(play["cards"]), play["phoenix_as"]) for play in answer["plays"]}
    assert (status, answer["may_pass"]) == (0, may_pass)
    assert len(answer["plays"]) == len(distinct) == count


def test_the_json_of_one_play(plays):
    assert json.loads(plays("'5r 5g 2k' --on '4 4' --json")[1]) == {
        "plays": [{"cards": ["5g", "5r"], "kind": "pair", "phoenix_as": None}],
        "may_pass": True,
    }


@pytest.mark.parametrize(("arguments", "status", "says"), [
    ("5 5 6 Phoenix", 0, "5 5 6 Phoenix   stairs 5-6"),
    ("'8 K' --on Q --wish 8", 0, "The wish does not bind you"),
    ("'8 9' --on Q", 0, "You must pass."),
    ("'5 5' --on Dog", 0, "pair of 5s"),
    ("2 --on Phoenix --play 2", 0, "Allowed"),
    ("'9 10' --on Phoenix=9 --play 9", 1, "not higher than the Phoenix over 9"),
    ("'9 10' --on Phoenix=9 --play 10", 0, "Allowed: single 10."),
    ("Phoenix --on A --play Phoenix", 0, "Allowed: Phoenix over Ace."),
    ("Phoenix --on Dragon --play Phoenix", 1, "not higher than the Dragon"),
    ("'8 9 T J Q' --on '8 9 T J Phoenix' --play '8 9 T J Q'", 1, "not higher than the straight"),
    ("'8 9 T J Q' --on '8 9 T J Phoenix=7' --play '8 9 T J Q'", 0, "Allowed: straight 8-Q."),
    ("'3 4 5 6 7' --on 'mahjong 2 3 4 5' --wish 7 --play pass", 1, "The wish is 7"),
    ("'3 4' --on 2 --play PASS", 0, "Allowed: you may pass."),
    ("'mahjong 2 ph 4 5 dragon' --play 'mahjong 2 ph 4 5 dragon'", 1, "make no combination"),
    ("'Ag 2' --play 'Ag Ak'", 1, "You do not hold Ak."),
    ("'A 2' --play 'A A'", 1, "does not hold"),
    ("'2g 3g 4g 5g 6g 6r' --on K --play '2 3 4 5 6'", 0, "Allowed: bomb 2-6."),
    ("'2g 3g 4g 5g 6g 6r' --play '2 3 4 5 6'", 0, "Allowed: straight 2-6."),
    ("5 5 --on 4 4 --play 5 5", 0, "Allowed: pair of 5s."),
    ("--on '4 4' '5 5' --play 55", 0, "Allowed: pair of 5s."),
    ("--on '4 4' --play 55 5 5", 0, "Allowed: pair of 5s."),
    ("--wish 5 5 5", 0, "pair of 5s"),
    ("'A A' --on kk", 0, "On the table: single King."),
    ("'A A' --on kk", 0, 'the King of Swords. A pair of Kings is "K K".'),
    ("'A A' --on 'Qg KK'", 2, "the King of Swords"),
    ("'A A' --on 'qq KK'", 0, "On the table: stairs Q-K."),
    ("AK", 0, "AK was read as one card, Ak."),
    ("'8-8 9' --on '6 6'", 0, "pair of 8s"),
    ("'8-8 3' --on 6-6 --play 8-8", 0, "Allowed: pair of 8s."),
    ("'Q-Q-Q 3-3'", 0, "full house of Queens"),
    ("4455", 0, "stairs 4-5"),
    ("'3★ 4★ 5★ 6★ 7★' --on A", 0, "bomb 3-7"),
    ("'Ph R9 G8 G7 B6'", 0, "6b 7g 8g 9r Phoenix   straight 6-10"),
    ("'Bube Dame König Ass'", 0, "single Queen"),
    ("B,B,D,D,K,K", 0, "stairs J-K"),
    ("'참새 봉황 용 개'", 0, "Dog\n  MahJong\n  Phoenix\n  Dragon\n"),
    ("'2 9' --on Phoenix=1.5 --play 2", 0, "Allowed: single 2."),
    ("D --on A", 2, "'D' may be a Queen (Dame) or the Dragon"),
    ("D --on A --lang de", 0, "Du musst passen."),
    ("'3 4' --on 2 --play passen --lang de", 0, "Erlaubt: Du darfst passen."),
    ("'3 4' --on 2 --play 패스 --lang ko", 0, "가능: 패스할 수 있습니다."),
    ("'D 5' --on 4 --wish D --play 5 --lang de", 1, "Nicht erlaubt. Gewünscht ist Dame."),
    ("'5 봉황' --lang ko", 0, "  5        5 싱글\n  봉황\n  5 봉황   5 페어"),
    ("--on 4", 2, "not 0"),
    ("22-aa", 2, "not 26"),
    ("55-7", 2, "'55-7' is no card"),
    ("3-", 2, "'3-' is no card"),
    ("11", 2, "'11' is no card"),
    ("'5x 6'", 2, "'5x' is no card"),
    ("''", 2, "Give 1 to 14 cards"),
    ("'2 2 3 3 4 4 5 5 6 6 7 7 8 8 9'", 2, "not 15"),
    ("'5r 5R'", 2, "only one 5r"),
    ("Dragon --on dragon", 2, "only one Dragon"),
    ("'8 8 8 8' --on 8", 2, "only four 8s"),
    ("5 --on '2 3'", 2, "make no combination"),
    ("5 --on '5 6 7 8 Phoenix=J'", 2, "only with Phoenix=9 or Phoenix=4"),
    ("5 --wish Dragon", 2, "'Dragon' is no rank"),
])  # fmt: skip
def test_what_it_says(arguments, status, says, plays):
    found, out, err = plays(arguments)
    assert found == status
    assert says in (err if status == 2 else out)


def test_the_note_on_kk_is_only_for_people_who_named_that_card(plays):
    assert "Swords" not in plays("kk-aa --on 'J J Q Q'")[1]
    _, out, err = plays("kk --json")
    assert (json.loads(out)["plays"][0]["cards"], err) == (["Kk"], "")


def test_the_remembered_language_is_used_and_the_flag_does_not_change_it(plays, tmp_path):
    Settings(language="de", path=tmp_path / "settings.json").save()
    assert "single 5" in plays("5 --lang en")[1]
    assert "Dame einzeln" in plays("D")[1]


def test_json_is_the_same_in_every_language(plays):
    german = plays("'D 5' --on K --play D --json --lang de")
    assert german == plays("'Q 5' --on K --play Q --json")
    assert json.loads(german[1])["reason"].startswith("Not allowed. That is not higher")


@pytest.mark.parametrize("language", ["de", "ko"])
def test_no_sentence_of_the_help_stays_english(language, plays, capsys):
    with pytest.raises(SystemExit):
        plays(f"--help --lang {language}")
    words = set(re.findall(r"\w+", capsys.readouterr().out))
    assert "HAND" in words
    assert not words & {"the", "and", "usage", "options", "arguments", "examples", "turn"}


def test_the_examples_in_the_help_run(plays):
    typed = [line.partition("tichu plays")[2] for line in examples().splitlines()]
    assert [plays(example)[0] for example in typed if example] == [0, 0, 0, 1]
