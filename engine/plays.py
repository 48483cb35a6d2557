"""This module lists the combinations that a hand can lay, whoever's turn it is.

Every move of every bot comes through here, so it is written for speed. Plays other than bombs are
first found in the lowest suits held, by look-up tables and bit shifts. Other suits are considered
only where they matter.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from tichu.engine.cards import (
    ACE,
    DOG,
    DRAGON,
    JACK,
    OF_RANK,
    OF_SUIT,
    PHOENIX,
    RANKS,
    SUITED,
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
from tichu.engine.runs import stairs, straights

_JADES, _STARS = OF_SUIT[0], OF_SUIT[-1]
_BELOW_STARS = SUITED & ~_STARS
_UP_TO_TENS = union(OF_RANK[2:JACK])


def plays(hand: Cards, top: Combo | None = None, every_suit: bool = False) -> list[Combo]:
    """Return everything in the hand that beats `top`, or that can be led. Bombs come last.

    Of other plays that differ only in suit, just one is listed, chosen to leave the hand's bombs
    whole where it can. With `every_suit` they are all listed.
    """
    if top is None:
        found = _leads(hand)
    elif top.kind is SINGLE:
        found = _singles(hand, top.rank, top)
    else:
        found = _higher_of_same_kind(hand, top)
    if not every_suit and not has_bomb(hand):
        return found
    held = bombs(hand)
    reserved = union(bomb.cards for bomb in held if bomb.size >= SHORTEST_STRAIGHT)
    if every_suit or reserved:
        found = list(_suit_variants(found, hand, reserved, most=None if every_suit else 1))
    return found + [bomb for bomb in held if top is None or beats(bomb, top)]


@lru_cache(maxsize=64)  # a hand is asked about again after each pass
def has_bomb(hand: Cards) -> bool:
    # A rank's suits are neighbouring bits, and the next rank of a suit is four bits up.
    # Adding a Jade to a rank's three lower suits carries into its Star, to find four of a kind.
    if (hand & _BELOW_STARS) + _JADES & hand & _STARS:
        return True
    threes = hand & hand >> 4 & hand >> 8
    return threes != 0 and threes & threes >> 8 & _UP_TO_TENS != 0


def bombs(hand: Cards) -> list[Combo]:
    """Return every bomb in the hand, the weakest first."""
    return list(_bombs(hand & SUITED)) if has_bomb(hand) else []


@lru_cache(maxsize=256)
def _bombs(hand: Cards) -> tuple[Combo, ...]:
    found = [Combo(BOMB, 4, rank, OF_RANK[rank]) for rank in RANKS if not OF_RANK[rank] & ~hand]
    for card in each(hand):
        cards = 0
        while card & hand:
            cards |= card
            if cards.bit_count() >= SHORTEST_STRAIGHT:
                found.append(Combo(BOMB, cards.bit_count(), rank_of(card), cards))
            card <<= 4
    return tuple(sorted(found))


def _leads(hand: Cards) -> list[Combo]:
    found = _singles(hand, 0, None)
    could_run = len(found) >= SHORTEST_STRAIGHT
    if hand & DOG:
        found.insert(0, SINGLES[DOG])
    if pairs := _PAIRS.above(1, hand):
        triples = _TRIPLES.above(1, hand)
        found += pairs + triples
        if len(pairs) > 1:
            found += stairs(hand, 2, ACE)
            found += triples and _full_houses(triples, pairs)
    if could_run:
        found += straights(hand, SHORTEST_STRAIGHT, ACE)
    return found


def _singles(hand: Cards, rank: float, top: Combo | None) -> list[Combo]:
    found: list[Combo] = []
    for band in _BANDS_ABOVE[rank]:
        found += _SINGLES[hand & band]
    if hand >= PHOENIX and rank <= ACE + 0.5:
        if hand & PHOENIX:
            found.append(lone_phoenix(top))
        if hand & DRAGON:
            found.append(SINGLES[DRAGON])
    return found


def _higher_of_same_kind(hand: Cards, top: Combo) -> list[Combo]:
    kind, size, rank = top.kind, top.size, int(top.rank)
    if kind is PAIR:
        return _PAIRS.above(rank, hand)
    if kind is TRIPLE:
        return _TRIPLES.above(rank, hand)
    if kind is FULL_HOUSE:
        triples = _TRIPLES.above(rank, hand)
        return triples and _full_houses(triples, _PAIRS.above(1, hand))
    if kind is STRAIGHT:
        return straights(hand, size, size, rank)
    if kind is STAIRS:
        return stairs(hand, size // 2, size // 2, rank)
    return []


def _full_houses(triples: list[Combo], pairs: list[Combo]) -> list[Combo]:
    return [
        Combo(FULL_HOUSE, 5, rank, cards | pair.cards, stand_in or pair.phoenix_as)
        for _, _, rank, cards, stand_in in triples
        for pair in pairs
        if not pair.cards & cards  # this rules out the triple's own rank, and a second Phoenix
    ]


def _suit_variants(
    found: list[Combo], hand: Cards, reserved: Cards, most: int | None
) -> Iterator[Combo]:
    """Yield each play in up to `most` choices of suits, using the `reserved` cards last."""
    doubled = [
        (rank, each(held & ~reserved) + each(held & reserved))
        for rank in OF_RANK
        if (held := hand & rank).bit_count() > 1
    ]
    for kind, size, play_rank, cards, phoenix_as in found:
        ways = [cards]
        for rank, held_cards in doubled:
            if used := cards & rank:
                choices = list(map(sum, combinations(held_cards, used.bit_count())))
                # Two ways that differ in one rank cannot both be of one suit, so two are enough.
                ways = [way ^ used | choice for way in ways for choice in choices][: most and 2]
        plain = [way for way in ways if kind is not STRAIGHT or not is_flush(way)]
        for way in plain[:most]:
            yield Combo(kind, size, play_rank, way, phoenix_as)


class _SetTable(dict[Cards, tuple[Combo, ...]]):
    """This table maps a few neighbouring ranks of a hand to their singles, pairs or triples.

    It is filled on demand.
    """

    def __init__(self, size: int) -> None:
        self.size = size

    def above(self, rank: Rank, hand: Cards) -> list[Combo]:
        found: list[Combo] = []
        for band in _BANDS_ABOVE_WITH_PHOENIX[rank]:
            found += self[hand & band]
        return found

    def __missing__(self, held: Cards) -> tuple[Combo, ...]:
        real, phoenix = held & ~PHOENIX, held & PHOENIX
        if not real:
            sets: tuple[Combo, ...] = ()
        elif higher := real & ~OF_RANK[rank_of(real & -real)]:
            sets = self[held ^ higher] + self[higher | phoenix]
        else:
            sets = tuple(self._of_one_rank(each(real), phoenix))
        self[held] = sets
        return sets

    def _of_one_rank(self, cards: list[Cards], phoenix: Cards) -> Iterator[Combo]:
        size, kind, rank = self.size, OF_A_KIND[self.size], rank_of(cards[0])
        if len(cards) >= size:
            yield Combo(kind, size, rank, sum(cards[:size]))
        if phoenix and len(cards) >= size - 1:
            yield Combo(kind, size, rank, sum(cards[: size - 1]) | phoenix, rank)


def _bands(above: Rank) -> list[Cards]:
    """Split the ranks above this one into groups, narrow enough to keep the tables small."""
    edges = ((1, 4), (4, 6), (6, 9), (9, 12), (12, ACE + 1))
    return [band for low, end in edges if (band := union(OF_RANK[max(low, above + 1) : end]))]


_SINGLES, _PAIRS, _TRIPLES = _SetTable(1), _SetTable(2), _SetTable(3)
_BANDS_ABOVE = {rank + half: _bands(rank) for rank in range(len(OF_RANK)) for half in (0, 0.5)}
_BANDS_ABOVE_WITH_PHOENIX = [[band | PHOENIX for band in _bands(rank)] for rank in range(ACE + 1)]
