"""This module lists the names, letters and signs of cards, and evens out the ways to write them.

The names come from the catalogues, so whatever the program calls a card can be typed.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

from tichu.client.text.cards import face_words
from tichu.engine.cards import DECK, DOG, DRAGON, JACK, MAHJONG, PHOENIX, QUEEN, Rank, rank_of
from tichu.protocol.text.language import LANGUAGES, _, using_language

RANK_KEYS: dict[str, Rank] = {
    **{key: rank for rank, key in enumerate("h123456789tjqka")},
    "0": 10,
    "10": 10,
    "p": rank_of(PHOENIX),
    "d": rank_of(DRAGON),
}
GERMAN_LETTERS = {"b": JACK, "d": QUEEN}

_OTHER_NAMES = {DOG: "dogs hound hu", MAHJONG: "ma mj", PHOENIX: "phenix ph", DRAGON: "dr"}
_SUIT_SIGNS = "◆♦◇♢", "♠♤", "▲△", "★☆⭐*"  # as the screens show them, and what looks the same
_MAHJONG = re.compile(r"(?i)\bmah?[\s_-]*jongg?\b")
_DASH = re.compile(r"(?i)(?:[-~\u2212\u223c\u30fc]|\.\.+|\b(?:to|bis)\b)+")
_KOREAN_NAME = re.compile("참새|봉황|용|개")
_KOREAN_COVER = re.compile(r"(\w+) 위의 봉황")
_READING = re.compile(r"(?i)\s*(?:=|\b(?:(?-i:as)|als|over|über)\s|(?<=봉황)은)\s*")


def evened(text: str) -> str:
    """Return the text with ordinary letters and digits, `-` for any dash, and `=` for "as"."""
    text = unicodedata.normalize("NFKC", text.replace("½", ".5").replace("\u3161", "-"))
    text = "".join(map(_evened_character, text))
    text = _DASH.sub("-", _MAHJONG.sub("MahJong", " ".join(text.split()).rstrip(".")))
    text = _READING.sub("=", _KOREAN_COVER.sub(r"봉황=\1", text))
    return _KOREAN_NAME.sub(r" \g<0> ", text).replace(" =", "=").replace("= ", "=").strip()


def folded(word: str) -> str:
    """Return one spelling for `König`, `KOENIG` and `konig`."""
    return word.lower().replace("ö", "o").replace("oe", "o")


@cache
def rank_names() -> dict[str, Rank]:
    """Return the rank of each folded name, in all languages."""
    names = {word: rank_of(card) for card, words in _OTHER_NAMES.items() for word in words.split()}
    for _language in _each_language():
        for card in DECK:
            name = folded(face_words(card)).replace(" ", "")
            names[name] = rank_of(card)
            if card in _OTHER_NAMES:  # small cards and the tracker show only the start of these
                names[name[: 3 if name.isascii() else 1]] = rank_of(card)
    return {name: rank for name, rank in names.items() if name not in RANK_KEYS}


@cache
def suit_names() -> dict[str, int]:
    """Return the suit of each sign and folded name, in all languages."""
    names = {sign: suit for suit, signs in enumerate(_SUIT_SIGNS) for sign in signs}
    for _language in _each_language():
        for suit, name in enumerate((_("Jade"), _("Sword"), _("Pagoda"), _("Star"))):
            names[folded(name)] = names[folded(name) + "s"] = suit
    return names


def is_pass(text: str) -> bool:
    return evened(text).lower() in [_("pass") for _language in _each_language()]


def any_of(words: Iterable[str]) -> str:
    """Return a pattern that matches the longest of the words."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def _each_language() -> Iterator[str]:
    for language in LANGUAGES:
        with using_language(language):
            yield language


def _evened_character(character: str) -> str:
    category = unicodedata.category(character)
    # Pasted text brings invisible marks, such as the one that makes an emoji of a suit's sign.
    return "" if category in ("Cf", "Mn") else "-" if category == "Pd" else character
