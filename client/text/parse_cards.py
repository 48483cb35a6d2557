"""This module is the one reader of typed cards: `10r`, `3★`, `R9`, `König`, `4455`, `3-8`, `8-8`.

docs/rulings.md lists the spellings, and says how each doubt is settled.
"""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from tichu.client.text.card_spellings import (
    GERMAN_LETTERS,
    RANK_KEYS,
    any_of,
    evened,
    folded,
    rank_names,
    suit_names,
)
from tichu.client.text.cards import card_words
from tichu.engine.cards import ACE, JACK, PHOENIX, RANKS, SUITS, Card, Rank, card_of, rank_of
from tichu.protocol.text.language import _, current_language
from tichu.protocol.wire.sanitize import clean_name

MOST_CHARACTERS = 400

_LOG_SUITS = "gsbr"
_WORD = re.compile(r"[^\s,;:+&/|_.'\"\[\](){}·•、。・\u2018-\u201e]+")
_FILLERS = "and", "und", "of"
_KEY = re.compile(r"10|.")
_READING = re.compile(r"=(\w+)(?:\.5\b)?")
_DECIMAL_COMMA = re.compile(r"^(\w+=(?!5,)\w+),5$")  # `Phoenix=5,5` is a pair
_HALF_RANK = re.compile(r"^([^\W\d]+)[ (]+(\w+)\.5\)?$")  # `Phoenix 9.5`
_SHOWN_CARDS = re.compile(r"(?:(?:10|[2-9TJQKABD])[gkbr])+")


class Mistyped(ValueError):
    """What was typed cannot be used. The message says what is wrong, and what to type."""


class NoCards(Mistyped):
    """What was typed is not cards at all, so it may have been meant as something else."""


class TypedFor(Enum):
    """`TypedFor` says where cards are typed, which settles the few spellings that are in doubt."""

    RULING = auto()  # any cards at all: a doubt is refused, or noted
    PLAY = auto()  # one combination, so `kk` is a pair
    PUSH = auto()  # single cards, so a dash makes no range
    KEYS = auto()  # the terminal's keys, each of which is a rank in every language


class NamedCard(NamedTuple):
    """A `NamedCard` is a rank, with a suit if one was typed."""

    rank: Rank
    suit: int | None = None

    @property
    def card(self) -> Card:
        """Return the card, or 0 if no suit was typed."""
        return 0 if self.suit is None else card_of(self.rank, self.suit)


@dataclass(slots=True)
class CardsRead:
    """`CardsRead` holds the cards of a text in their order, and what else the text said."""

    named: list[NamedCard] = field(default_factory=list)
    phoenix_as: Rank | None = None
    spans_ranks: bool = False  # whether a dash joined different ranks
    notes: list[str] = field(default_factory=list)  # how doubtful words were read


def read_cards(text: str, purpose: TypedFor) -> CardsRead:
    if len(text) > MOST_CHARACTERS:
        raise _no_card(text)
    text, phoenix_as = _without_reading(evened(text), purpose)
    if purpose is not TypedFor.RULING and re.fullmatch("[gsr][a-z]", text):
        raise _no_card(text)  # `ga` and `sa` are likelier slips for `go` and `say` than Aces
    words = _WORD.findall(re.sub(r" ?- ?", "-", text))
    chains = [word.split("-") for word in _with_suits_attached(words)]
    reader = _CardReader([word for chain in chains for word in chain], purpose)
    for chain in chains:
        reader.add(chain)
    cards = [named.card for named in reader.read.named if named.card]
    for card in cards:
        if cards.count(card) > 1:
            raise only_one(card)
    reader.read.phoenix_as = phoenix_as
    return reader.read


def read_rank(text: str, purpose: TypedFor = TypedFor.RULING) -> Rank:
    """Read a rank from 2 to Ace, as for a wish."""
    letters = GERMAN_LETTERS if purpose is TypedFor.RULING or _is_german() else {}
    ranks = RANK_KEYS | rank_names() | letters | {str(rank): rank for rank in RANKS}
    rank = ranks.get(folded(evened(text[:MOST_CHARACTERS])).rstrip(","))
    if rank is None or rank not in RANKS:
        message = _("'{word}' is no rank: give 2 to 10, J, Q, K or A.")
        raise Mistyped(message.format(word=clean_name(text)))
    return rank


def only_one(card: Card) -> Mistyped:
    return Mistyped(_("The deck has only one {card}.").format(card=card_words(card)))


class _CardReader:
    """It reads the words of one text, each in the light of the others."""

    def __init__(self, words: list[str], purpose: TypedFor) -> None:
        self.read, self._purpose = CardsRead(), purpose
        self._ruling, lower = purpose is TypedFor.RULING, [word.lower() for word in words]

        def has(pattern: str) -> bool:
            return any(re.fullmatch(pattern, word) for word in lower)

        self._as_in_logs = has(r"(?!b[bd])[gsbr](10|[2-9tjqkabd])")
        self._german_suits = any(re.fullmatch("B[gkbr]|D[gkb]", word) for word in words)
        self._doubled = has(r"(10|[2-9tjqabd])\1+") and not has(r"(?!kk|bb)(10|.)[gkbr]")
        # The deck has one Dragon, and only German has a B.
        in_run = r"(?=.{3})(?!(b10|10b)$)[\dtjqkabd]*"
        looks_german = has(rf"b|dd|bube|dame|{in_run}(b|dd)[\dtjqkabdp]*") or lower.count("d") > 1
        self._german = purpose is not TypedFor.KEYS and (
            _is_german() or (self._ruling and looks_german)
        )

    def add(self, chain: list[str]) -> None:
        """Add words that dashes join. Two of them may be the ends of a range; more are a list."""
        if self._purpose is not TypedFor.KEYS and not all(chain):
            raise _no_card("-".join(chain))
        parts = [part for word in chain if word and (part := self._cards(word))]
        if len(parts) > 1 and len({named.rank for part in parts for named in part}) > 1:
            self.read.spans_ranks = True
        if len(parts) == 2 and self._purpose is not TypedFor.PUSH:
            parts.insert(1, self._between(parts[0], parts[1], "-".join(chain)))
        self.read.named += [named for part in parts for named in part]

    def _between(self, left: list[NamedCard], right: list[NamedCard], word: str) -> list[NamedCard]:
        first, last = left[-1], right[0]
        low, high = sorted((first.rank, last.rank))
        before = left if self._ruling else self.read.named + left  # a play may be `5 5-7 7`
        width, other_width = _repeats(before[::-1]), _repeats(right)
        if low < 1 or high > ACE or high - low < 2 or {width, other_width} == {2, 3}:
            return []  # `K-Phoenix` and `8-8` are pairs, and `555-33` is a full house
        suits = {end.suit for end in (first, last) if end.rank in RANKS}
        if len(suits) > 1 or (self._ruling and width != other_width):
            sentence = _("'{word}' is no card or range: a range has like ends, as in 3-8 or 55-77.")
            raise Mistyped(sentence.format(word=clean_name(word)))
        suit = suits.pop()
        return [NamedCard(rank, suit) for rank in range(low + 1, high)] * width

    def _cards(self, word: str) -> list[NamedCard]:
        lower = folded(word)
        if self._purpose is TypedFor.KEYS:
            return self._as_keys(lower)
        if word == "Dr" and self._german_suits:
            raise _queen_or_dragon(word, "Qr")
        if lower in rank_names():
            return [NamedCard(rank_names()[lower])]
        if self._ruling and lower in map(str, range(JACK, ACE + 1)):
            sentence = _("'{word}' is no card: the ranks above 10 are J, Q, K and A.")
            raise Mistyped(sentence.format(word=word))
        keys, suited = self._as_keys(lower), _with_suits(word)
        if suited and not (keys and self._means_keys(word, suited)):
            if keys:
                self._note_one_card(word, suited[0])
            return suited
        if not keys or (self._ruling and re.fullmatch(r"(10|.)h", lower)):  # Tichu has no hearts
            raise _no_card(word)
        if self._ruling and "d" in lower and not self._german:
            raise _queen_or_dragon("D", "Q")
        return keys

    def _as_keys(self, word: str) -> list[NamedCard]:
        """Read each character as a rank. Return nothing if one of them is none."""
        ranks = RANK_KEYS | GERMAN_LETTERS if self._german else RANK_KEYS
        keys = _KEY.findall(word)
        return [NamedCard(ranks[key]) for key in keys] if set(keys) <= ranks.keys() else []

    def _means_keys(self, word: str, suited: list[NamedCard]) -> bool:
        """Settle a word in which a K or a B may be a rank or a suit."""
        if _SHOWN_CARDS.fullmatch(word):
            return False
        if word.lower() == "kk":
            return self._doubled or not self._ruling
        if word.lower() == "bb":
            return not self._as_in_logs
        return len(suited) > 1

    def _note_one_card(self, word: str, named: NamedCard) -> None:
        if word.lower() == "kk":
            note = _('Kk was read as one card, the King of Swords. A pair of Kings is "K K".')
        elif word[-1].isupper() and not self._as_in_logs:
            note = _("{word} was read as one card, {card}. For two cards, put a space between.")
        else:
            return
        self.read.notes.append(note.format(word=word, card=card_words(named.card)))


def _with_suits(word: str) -> list[NamedCard]:
    """Read cards that all have a suit, before the rank or after it, or else return nothing."""
    lower = folded(word)
    ranks = {
        name: rank
        for name, rank in (RANK_KEYS | rank_names() | GERMAN_LETTERS).items()
        if rank in RANKS and name != "0"
    }
    after = suit_names() | {letter: suit for suit, letter in enumerate(SUITS)}
    before = suit_names() | {letter: suit for suit, letter in enumerate(_LOG_SUITS)}
    rank = f"(?P<rank>{any_of(ranks)})"
    forms = [
        (f"(?P<suit>{any_of(before)}){rank}", before),
        (f"{rank}(?P<suit>{any_of(after)})", after),
    ]
    # `BK` is a log's King of Pagodas, and `Bk` the Bube of Swords.
    for pattern, suits in forms[::-1] if _SHOWN_CARDS.fullmatch(word) else forms:
        found = list(re.finditer(pattern, lower))
        if "".join(match[0] for match in found) == lower:
            return [NamedCard(ranks[match["rank"]], suits[match["suit"]]) for match in found]
    return []


def _with_suits_attached(words: list[str]) -> list[str]:
    """Join each suit that stands alone to its rank, as in `King of Swords` or `Stern 5`."""
    words = [word for word in words if word.lower() not in _FILLERS]
    alone = [at for at, word in enumerate(words) if folded(word) in suit_names()]
    if not alone:
        return words
    ways = []
    for side in (-1, 0):
        joined, starts = words.copy(), [at + side for at in alone]
        for start in reversed(starts):
            joined[start : start + 2] = ["".join(joined[start : start + 2])]
            if start < 0 or len(_with_suits(joined[start])) != 1:
                break
        else:
            ways.append(joined)
    if len(ways) != 1:
        sentence = _("It is not clear which card '{word}' goes with: type it as in 5r or 5★.")
        raise (Mistyped if ways else NoCards)(sentence.format(word=words[alone[0]]))
    return ways[0]


def _without_reading(text: str, purpose: TypedFor) -> tuple[str, Rank | None]:
    """Take what the Phoenix stands for out of the text. A 1 is the MahJong, which it may cover."""
    text = _DECIMAL_COMMA.sub(r"\1", text)
    if purpose is TypedFor.RULING:
        text = _HALF_RANK.sub(r"\1=\2", text)
    if not (match := _READING.search(text)):
        return text, None
    before = text[: match.start()]
    names = [name for name, rank in rank_names().items() if rank == rank_of(PHOENIX)]
    if not folded(before).endswith(("p", *names)):
        return text, None
    is_one = (RANK_KEYS | rank_names()).get(folded(match[1])) == 1
    return before + text[match.end() :], 1 if is_one else read_rank(match[1], purpose)


def _repeats(cards: list[NamedCard]) -> int:
    return len(list(takewhile(lambda named: named.rank == cards[0].rank, cards)))


def _is_german() -> bool:
    return current_language() == "de"


def _no_card(word: str) -> NoCards:
    message = _(
        "'{word}' is no card: type them with spaces between, "
        "as in 10r Kk 5 5 Phoenix (the suits are g, k, b and r)."
    )
    return NoCards(message.format(word=clean_name(word)))


def _queen_or_dragon(word: str, queen: str) -> Mistyped:
    sentence = _("'{word}' may be a Queen (Dame) or the Dragon: type {queen} or Dragon.")
    return Mistyped(sentence.format(word=word, queen=queen))
