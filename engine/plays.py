"""The combinations that a hand can lay on the table, whoever's turn it is."""

from collections.abc import Iterator
from itertools import combinations

from tichu.engine.cards import (
    ACE,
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
    SHORTEST_STRAIGHT,
    SINGLES,
    Combo,
    Kind,
    beats,
    is_flush,
    lone_phoenix,
)


def plays(hand: Cards, top: Combo | None = None, *, every_suit: bool = False) -> list[Combo]:
    """Everything in the hand that beats `top`, or that can be led; bombs come last.

    Of plain plays that differ only in suit, just one is given, which spares the hand's bombs
    where it can, unless `every_suit` asks for them all.
    """
    all_bombs = bombs(hand)
    stock = _Stock(hand, union(bomb.cards for bomb in all_bombs), every_suit)
    if top is None:
        return [
            *stock.singles(None),
            *stock.sets(Kind.PAIR, 2),
            *stock.sets(Kind.TRIPLE, 3),
            *stock.runs(Kind.STAIRS, 2, range(2, 8)),
            *stock.full_houses(),
            *stock.runs(Kind.STRAIGHT, 1, range(SHORTEST_STRAIGHT, ACE + 1)),
            *all_bombs,
        ]
    return [*stock.answers(top), *(bomb for bomb in all_bombs if beats(bomb, top))]


def has_bomb(hand: Cards) -> bool:
    return bool(_fours(hand) or _flush_starts(hand))


def bombs(hand: Cards) -> list[Combo]:
    """Every bomb in the hand, the weakest first."""
    if not has_bomb(hand):
        return []
    found = [Combo(Kind.BOMB, 4, rank_of(c), OF_RANK[rank_of(c)]) for c in each(_fours(hand))]
    for card in each(_flush_starts(hand)):
        cards = 0
        while card & hand & ~SPECIALS:
            cards |= card
            if cards.bit_count() >= SHORTEST_STRAIGHT:
                found.append(Combo(Kind.BOMB, cards.bit_count(), rank_of(card), cards))
            card <<= 4
    return sorted(found)


def _fours(hand: Cards) -> Cards:
    """The lowest card of each four of a kind: a rank's suits are neighbouring bits."""
    return hand & hand >> 1 & hand >> 2 & hand >> 3 & OF_SUIT[0]


def _flush_starts(hand: Cards) -> Cards:
    """The lowest card of each five in a row of one suit: the next rank is four bits up."""
    hand &= ~SPECIALS
    return hand & hand >> 4 & hand >> 8 & hand >> 12 & hand >> 16


class _Stock:
    """A hand, asked for its plain combinations kind by kind."""

    __slots__ = ("every_suit", "hand", "spare")

    def __init__(self, hand: Cards, spare: Cards, every_suit: bool) -> None:
        self.hand, self.spare, self.every_suit = hand, spare, every_suit

    def answers(self, top: Combo) -> Iterator[Combo]:
        above = int(top.rank)
        if top.kind is Kind.SINGLE:
            yield from self.singles(top)
        elif top.kind in (Kind.PAIR, Kind.TRIPLE):
            yield from self.sets(top.kind, top.size, above)
        elif top.kind is Kind.FULL_HOUSE:
            yield from self.full_houses(above)
        elif top.kind in (Kind.STAIRS, Kind.STRAIGHT):
            width = 2 if top.kind is Kind.STAIRS else 1
            length = top.size // width
            yield from self.runs(top.kind, width, range(length, length + 1), above)

    def singles(self, top: Combo | None) -> Iterator[Combo]:
        for rank in range(0 if top is None else int(top.rank) + 1, len(OF_RANK)):
            for card in self._real(rank, 1):
                single = lone_phoenix(top) if card == PHOENIX else SINGLES[card]
                if top is None or single.rank > top.rank:
                    yield single

    def sets(self, kind: Kind, size: int, above: Rank = 1) -> Iterator[Combo]:
        for rank in range(above + 1, ACE + 1):
            for cards in self._groups(rank, size):
                yield Combo(kind, size, rank, cards, rank if cards & PHOENIX else None)

    def full_houses(self, above: Rank = 1) -> Iterator[Combo]:
        for triple in self.sets(Kind.TRIPLE, 3, above):
            for pair in self.sets(Kind.PAIR, 2):
                if pair.rank != triple.rank and not pair.cards & triple.cards:
                    stand_in = triple.phoenix_as or pair.phoenix_as
                    yield Combo(
                        Kind.FULL_HOUSE, 5, triple.rank, triple.cards | pair.cards, stand_in
                    )

    def runs(self, kind: Kind, width: int, lengths: range, above: Rank = 1) -> Iterator[Combo]:
        """Straights (one card wide) and stairs (two), grown rank by rank from each start."""
        groups = [self._groups(rank, width) for rank in range(ACE + 1)]
        for low in range(1, ACE + 2 - lengths.start):
            grown: list[tuple[Cards, Rank | None]] = [(0, None)]
            for high in range(low, min(low + lengths.stop - 1, ACE + 1)):
                grown = [
                    (cards | group, high if group & PHOENIX else stand_in)
                    for cards, stand_in in grown
                    for group in groups[high]
                    if not cards & group
                ]
                if not grown:
                    break
                if high - low + 1 in lengths and high > above:
                    for cards, stand_in in grown:
                        if plain := self._unflushed(cards):
                            yield Combo(kind, plain.bit_count(), high, plain, stand_in)

    def _unflushed(self, cards: Cards) -> Cards:
        """A straight of one suit is a bomb; swap a card to make it plain, or give nothing."""
        if not is_flush(cards):
            return cards
        if not self.every_suit:
            for card in each(cards):
                if others := self.hand & OF_RANK[rank_of(card)] & ~card:
                    return cards ^ card | others & -others
        return 0

    def _groups(self, rank: Rank, size: int) -> list[Cards]:
        """Ways to lay `size` cards of a rank, with and without the Phoenix among them."""
        if self.hand & PHOENIX and rank in RANKS:
            return self._real(rank, size) + [c | PHOENIX for c in self._real(rank, size - 1)]
        return self._real(rank, size)

    def _real(self, rank: Rank, size: int) -> list[Cards]:
        held = self.hand & OF_RANK[rank]
        if held.bit_count() < size:
            return []
        if self.every_suit:
            return [sum(cards) for cards in combinations(each(held), size)]
        return [sum((each(held & ~self.spare) + each(held & self.spare))[:size])]
