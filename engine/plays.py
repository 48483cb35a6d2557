"""The combinations that a hand can lay on the table, whoever's turn it is.

Every move of every bot comes through here. So the sets within one rank are looked up in tables,
and shifts over the whole hand rule out bombs and runs before any is built.
"""

from functools import lru_cache
from itertools import combinations

from tichu.engine.cards import (
    ACE,
    DOG,
    DRAGON,
    MAHJONG,
    OF_RANK,
    OF_SUIT,
    PHOENIX,
    RANKS,
    SPECIALS,
    Cards,
    Rank,
    each,
    rank_of,
    union,
)
from tichu.engine.combos import (
    BOMB,
    FULL_HOUSE,
    OF_A_KIND,
    PAIR,
    SHORTEST_STRAIGHT,
    SINGLE,
    SINGLES,
    STAIRS,
    STRAIGHT,
    TRIPLE,
    Combo,
    beats,
    is_flush,
    lone_phoenix,
)

_SUITED = union(OF_SUIT)
_JADE = OF_SUIT[0]
# For each rank, the ranks above it up to the Ace: their real cards, and those with the Phoenix.
_ABOVE = [OF_RANK[rank + 1 : ACE + 1] for rank in range(len(OF_RANK))]
_ABOVE_WITH_PHOENIX = [[cards | PHOENIX for cards in ranks] for ranks in _ABOVE]


def plays(hand: Cards, top: Combo | None = None, *, every_suit: bool = False) -> list[Combo]:
    """Everything in the hand that beats `top`, or that can be led; bombs come last.

    Of plain plays that differ only in suit, just one is given, which spares the hand's bombs
    where it can, unless `every_suit` asks for them all.
    """
    if not has_bomb(hand):
        finder = _finder(0, every_suit)
        return finder.leads(hand) if top is None else finder.answers(hand, top)
    held = bombs(hand)
    finder = _finder(union(bomb.cards for bomb in held if bomb.size > 4), every_suit)
    if top is None:
        return finder.leads(hand) + held
    return finder.answers(hand, top) + [bomb for bomb in held if beats(bomb, top)]


def has_bomb(hand: Cards) -> bool:
    # A rank's suits are neighbouring bits, and the next rank of a suit is four bits up.
    hand &= _SUITED
    twins, steps = hand & hand >> 1, hand & hand >> 4
    return bool(twins & twins >> 2 & _JADE or steps & steps >> 4 & steps >> 12)


def bombs(hand: Cards) -> list[Combo]:
    """Every bomb in the hand, the weakest first."""
    return list(_bombs(hand & ~SPECIALS)) if has_bomb(hand) else []


@lru_cache(maxsize=256)
def _bombs(hand: Cards) -> tuple[Combo, ...]:
    found = [Combo(BOMB, 4, rank, OF_RANK[rank]) for rank in RANKS if not OF_RANK[rank] & ~hand]
    for card in each(hand & hand >> 4 & hand >> 8):
        cards = 0
        while card & hand:
            cards |= card
            if cards.bit_count() >= SHORTEST_STRAIGHT:
                found.append(Combo(BOMB, cards.bit_count(), rank_of(card), cards))
            card <<= 4
    return tuple(sorted(found))


class _Sets(dict[Cards, tuple[Combo, ...]]):
    """From what a hand holds of one rank, and the Phoenix, to the sets of one size they make."""

    def __init__(self, size: int, spare: Cards, every_suit: bool) -> None:
        self.size, self.spare, self.every_suit = size, spare, every_suit

    def __missing__(self, held: Cards) -> tuple[Combo, ...]:
        real, found = held & ~PHOENIX, []
        if real:
            kind, rank = OF_A_KIND[self.size], rank_of(real & -real)
            found = [Combo(kind, self.size, rank, cards) for cards in self._pick(real, self.size)]
            if held & PHOENIX and rank in RANKS:
                found += [
                    Combo(kind, self.size, rank, cards | PHOENIX, rank)
                    for cards in self._pick(real, self.size - 1)
                ]
        self[held] = sets = tuple(found)
        return sets

    def _pick(self, held: Cards, count: int) -> list[Cards]:
        choices = combinations(each(held & ~self.spare) + each(held & self.spare), count)
        return [sum(cards) for cards in choices][: None if self.every_suit else 1]


class _Finder:
    """Lists a hand's plain combinations, kind by kind."""

    __slots__ = ("every_suit", "pairs", "singles", "triples")

    def __init__(self, spare: Cards, every_suit: bool) -> None:
        self.every_suit = every_suit
        self.singles, self.pairs, self.triples = (_Sets(n, spare, every_suit) for n in (1, 2, 3))

    def leads(self, hand: Cards) -> list[Combo]:
        found = [SINGLES[DOG]] if hand & DOG else []
        found += self._singles(hand, None)
        if pairs := _sets(self.pairs, hand, 1):
            triples = _sets(self.triples, hand, 1)
            found += pairs
            found += triples
            if len(pairs) > 1:
                found += self._runs(hand, 2, 2, ACE, 1)
                found += _full_houses(triples, pairs)
        if hand.bit_count() >= SHORTEST_STRAIGHT:
            found += self._runs(hand, 1, SHORTEST_STRAIGHT, ACE, 1)
        return found

    def answers(self, hand: Cards, top: Combo) -> list[Combo]:
        kind = top.kind
        if kind is SINGLE:
            return self._singles(hand, top)
        above = int(top.rank)
        if kind is PAIR:
            return _sets(self.pairs, hand, above)
        if kind is TRIPLE:
            return _sets(self.triples, hand, above)
        if kind is FULL_HOUSE:
            triples = _sets(self.triples, hand, above)
            return triples and _full_houses(triples, _sets(self.pairs, hand, 1))
        if kind is STRAIGHT:
            return self._runs(hand, 1, top.size, top.size, above)
        if kind is STAIRS:
            return self._runs(hand, 2, top.size // 2, top.size // 2, above)
        return []

    def _singles(self, hand: Cards, top: Combo | None) -> list[Combo]:
        found: list[Combo] = []
        singles = self.singles
        for cards in _ABOVE[0 if top is None else int(top.rank)]:
            if held := hand & cards:
                found += singles[held]
        if hand >= PHOENIX:
            if hand & PHOENIX and (top is None or top.cards != DRAGON):
                found.append(lone_phoenix(top))
            if hand & DRAGON:
                found.append(SINGLES[DRAGON])
        return found

    def _runs(self, hand: Cards, width: int, least: int, most: int, above: Rank) -> list[Combo]:
        """Straights (one card wide) or stairs (two), of `least` to `most` ranks."""
        found: list[Combo] = []
        kind, sets = (STRAIGHT, self.singles) if width == 1 else (STAIRS, self.pairs)
        phoenix = hand & PHOENIX
        for low in _run_starts(hand, width, least, above):
            grown: list[tuple[Cards, Rank | None]] = [(0, None)]
            for high in range(low, min(low + most, ACE + 1)):
                steps = [step.cards for step in sets[hand & OF_RANK[high] | phoenix]]
                if phoenix and width == 1 and not steps:
                    steps = [PHOENIX]
                grown = [
                    (cards | step, high if step & PHOENIX else stand_in)
                    for cards, stand_in in grown
                    for step in steps
                    if not cards & step
                ]
                if not grown:
                    break
                if high - low + 1 >= least:
                    for cards, stand_in in grown:
                        if plain := self._unflushed(hand, cards):
                            found.append(Combo(kind, plain.bit_count(), high, plain, stand_in))
        return found

    def _unflushed(self, hand: Cards, cards: Cards) -> Cards:
        """A straight of one suit is a bomb; swap a card to make it plain, or give nothing."""
        if not is_flush(cards):
            return cards
        if not self.every_suit:
            for card in each(cards):
                if others := hand & OF_RANK[rank_of(card)] & ~card:
                    return cards ^ card | others & -others
        return 0


_finder = lru_cache(maxsize=64)(_Finder)


def _sets(sets: _Sets, hand: Cards, above: Rank) -> list[Combo]:
    found: list[Combo] = []
    for cards in _ABOVE_WITH_PHOENIX[above]:
        if held := hand & cards:
            found += sets[held]
    return found


def _full_houses(triples: list[Combo], pairs: list[Combo]) -> list[Combo]:
    return [
        Combo(FULL_HOUSE, 5, rank, cards | pair.cards, stand_in or pair.phoenix_as)
        for _, _, rank, cards, stand_in in triples
        for pair in pairs
        if pair.rank != rank and not pair.cards & cards
    ]


def _run_starts(hand: Cards, width: int, length: int, above: Rank) -> list[Rank]:
    """The ranks from which the hand has a run of this length that ends higher than `above`."""
    # One bit stands for each rank, four bits apart, with the MahJong's at bit 4.
    cards = (hand & _SUITED | hand & MAHJONG) << 6
    either, both = cards | cards >> 1, cards & cards >> 1
    full = nearly = (either | either >> 2) & _RANK_BITS
    if width == 2:
        full = (both | both >> 2 | either & either >> 2) & _RANK_BITS
    else:
        nearly = _RANK_BITS
    starts = whole = _RANK_BITS
    nearly &= _JADE << 6 if hand & PHOENIX else 0
    for _ in range(length):
        starts = starts & full | whole & nearly
        if not starts:
            return []
        whole &= full
        full >>= 4
        nearly >>= 4
    return [low for bit in each(starts) if (low := bit.bit_length() // 4) + length - 1 > above]


_RANK_BITS = sum(1 << 4 * rank for rank in range(1, ACE + 1))
