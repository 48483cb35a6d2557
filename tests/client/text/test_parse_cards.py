"""The one reader takes cards as people type them, and never guesses where there is doubt."""

from contextlib import suppress
from random import Random

import pytest

from tichu.client.model.styled_text import chip
from tichu.client.text.card_spellings import RANK_KEYS
from tichu.client.text.cards import card_words, face_words
from tichu.client.text.parse_cards import Mistyped, TypedFor, read_cards
from tichu.engine.bsw.notation import spell
from tichu.engine.cards import DECK, OF_RANK, RANKS, name, rank_name, rank_of, suit_of
from tichu.protocol.text.language import LANGUAGES, set_language, using_language


def read(text, purpose=TypedFor.RULING):
    def written(named):
        card = named.card or (0 if named.rank in RANKS else OF_RANK[named.rank])
        return name(card) if card else rank_name(named.rank)

    return " ".join(map(written, sorted(read_cards(text, purpose).named, key=lambda c: c.rank)))


def full_width(text):
    return "".join("\u3000" if c == " " else chr(ord(c) + 0xFEE0) for c in text)


@pytest.mark.parametrize("purpose", [TypedFor.RULING, TypedFor.PLAY])
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("typed", "meant"), [
    ("8-8 9", "8 8 9"),
    ("Q-Q-Q 3-3", "3 3 Q Q Q"),
    ("K-K-K-3-3", "3 3 K K K"),
    ("999-33", "3 3 9 9 9"),
    ("2-5-9", "2 5 9"),
    ("10-10", "10 10"),
    ("5g-5r", "5g 5r"),
    ("K-Phoenix", "K Phoenix"),
    ("3-4-Ph-6-7", "3 4 6 7 Phoenix"),
    ("4455", "4 4 5 5"),
    ("8910JQ", "8 9 10 J Q"),
    ("jjqp", "J J Q Phoenix"),
    ("QQ KK AA", "Q Q K K A A"),
    *((f"3{dash}6", "3 4 5 6") for dash in (" - ", "..", "…", " to ", " bis ", "--")),
    *((f"3{dash}6", "3 4 5 6") for dash in "~\u2010\u2013\u2014\u2212\u301c\uff0d\uff5e"),
    *((f"3{gap}6", "3 6") for gap in (*"/|+&;.·、\uff0c\t\u00a0", " und ")),
    ("55\u201377", "5 5 6 6 7 7"),
    ("MahJong-3", "MahJong 2 3"),
    ("Bube-Ass", "J Q K A"),
    ("3★-5★", "3r 4r 5r"),
    ("R3-R5", "3r 4r 5r"),
    ("3◆ 4♠\ufe0f ▲5 ★6", "3g 4k 5b 6r"),
    ("3★4★ 5k6k", "3r 4r 5k 6k"),
    ("3 ★ 4 ◆", "3r 4g"),
    ("King of Swords", "Kk"),
    ("Stern 5, Pagode Dame", "5r Qb"),
    ("별5 검K", "5r Kk"),
    ("Ph R9 G8 G7 B6", "6b 7g 8g 9r Phoenix"),
    ("BB SD BK Dr", "Jb Qk Kb Dragon"),
    ("D★ Bg Bk", "Jg Jk Qr"),
    ("KOENIG konig Ko\u0308nig", "K K K"),
    ("PHÖNIX Mah-Jong", "MahJong Phoenix"),
    ("참새2345", "MahJong 2 3 4 5"),
    ("K봉황", "K Phoenix"),
    (full_width("10r Kk 5-5"), "5 5 10r Kk"),
])  # fmt: skip
def test_spellings_that_mean_the_same_everywhere(typed, meant, language, purpose):
    set_language(language)
    assert read(typed, purpose) == meant


@pytest.mark.parametrize("shown_in", LANGUAGES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_the_program_calls_a_card_can_be_typed(shown_in, language):
    set_language(language)
    for card in DECK:
        with using_language(shown_in):
            exact, face = [card_words(card), chip(card)[0]], face_words(card)
        if language != "de" or spell(card) != "BB":  # there it is two Buben
            exact.append(spell(card))
        for word in exact:
            assert read_cards(word, TypedFor.RULING).named == [(rank_of(card), suit_of(card))], word
        assert read_cards(face, TypedFor.RULING).named == [(rank_of(card), None)], face


@pytest.mark.parametrize(("language", "purpose", "typed", "meant"), [
    ("de", TypedFor.RULING, "D", "Q"),
    ("de", TypedFor.RULING, "BB", "J J"),
    ("de", TypedFor.RULING, "10-D", "10 J Q"),
    ("de", TypedFor.KEYS, "d", "Dragon"),
    ("en", TypedFor.RULING, "B,B,D,D,K,K", "J J Q Q K K"),
    ("en", TypedFor.RULING, "BB DD KK", "J J Q Q K K"),
    ("en", TypedFor.RULING, "10BDKA", "10 J Q K A"),
    ("en", TypedFor.RULING, "D D", "Q Q"),
    ("en", TypedFor.RULING, "kk", "Kk"),
    ("en", TypedFor.PLAY, "kk", "K K"),
    ("en", TypedFor.PLAY, "d", "Dragon"),
    ("en", TypedFor.PUSH, "2-9 A", "2 9 A"),
])  # fmt: skip
def test_the_language_the_place_or_the_other_cards_settle_a_doubt(language, purpose, typed, meant):
    set_language(language)
    assert read(typed, purpose) == meant


@pytest.mark.parametrize(("typed", "said"), [
    ("D 5", "may be a Queen"),
    ("Kd Qd", "may be a Queen"),
    ("Dg Dr", "type Qr or Dragon"),
    ("Ah", "is no card"),
    ("5♥", "is no card"),
    ("55★", "is no card"),
    ("12 13", "the ranks above 10"),
    ("10-14", "the ranks above 10"),
    ("3g-7r", "a range has like ends"),
    ("3-7★", "a range has like ends"),
    ("3 Star 4", "not clear which card"),
    ("5=9", "is no card"),
    ("Phoenix=Dragon", "is no rank"),
])  # fmt: skip
def test_what_stays_in_doubt_is_refused(typed, said):
    with pytest.raises(Mistyped, match=said):
        read(typed)


@pytest.mark.parametrize(("typed", "rank"), [
    ("Phoenix=1.5", 1), ("Phönix=1,5", 1), ("Ph=1½", 1), ("Phoenix 9.5", 9), ("Phoenix=14.5", 14),
    ("Phoenix over King", 13), ("Phönix über Dame", 12), ("9 위의 봉황", 9), ("Phoenix as 9", 9),
    ("Phönix als B", 11), ("봉황은 9", 9), ("봉황=9", 9), ("p = 9", 9),
])  # fmt: skip
def test_what_the_phoenix_stands_for(typed, rank):
    assert (read(typed), read_cards(typed, TypedFor.RULING).phoenix_as) == ("Phoenix", rank)


def test_a_comma_after_a_reading_still_separates_cards():
    assert read("Phoenix=5,5") == "5 Phoenix"
    assert read("Phoenix=9,5,6") == "5 6 Phoenix"


def test_any_text_gives_cards_or_a_message_and_any_keys_give_cards():
    rng = Random(7)
    keys = [*RANK_KEYS, "-", " "]
    pieces = [*keys, *"BDKgrsb★=.,(용별İß", "Phoenix", " Star ", " of ", ".5"]
    for _ in range(1500):
        set_language(rng.choice(list(LANGUAGES)))
        read("".join(rng.choices(keys, k=rng.randrange(12))), TypedFor.KEYS)
        with suppress(Mistyped):
            read("".join(rng.choices(pieces, k=rng.randrange(6))), rng.choice(list(TypedFor)))
