"""This module deals real cards for hands and plays that were typed, with or without suits."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, permutations, product

from tichu.client.text.cards import ranks_words
from tichu.client.text.parse_cards import Mistyped, TypedFor, only_one, read_cards
from tichu.engine.cards import OF_RANK, RANKS, SPECIALS, Card, Cards, Rank, each, union
from tichu.protocol.text.language import _

MOST_CARDS = 14


@dataclass(slots=True)
class TypedCards:
    """`TypedCards` holds the cards that someone typed. Some may have a rank but no suit."""

    cards: Cards = 0
    bare: Counter[Rank] = field(default_factory=Counter)  # cards whose suit was left open
    phoenix_as: Rank | None = None
    notes: Sequence[str] = ()  # how doubtful words were read


def typed_cards(text: str) -> TypedCards:
    read = read_cards(text, TypedFor.RULING)
    if not 1 <= len(read.named) <= MOST_CARDS:
        message = _("Give 1 to {most} cards, not {count}.")
        raise Mistyped(message.format(most=MOST_CARDS, count=len(read.named)))
    typed = TypedCards(phoenix_as=read.phoenix_as, notes=read.notes)
    for named in read.named:
        if named.card or named.rank not in RANKS:
            typed.cards = _add_once(typed.cards, named.card or OF_RANK[named.rank])
        else:
            typed.bare[named.rank] += 1
    return typed


def from_one_deck(groups: Sequence[TypedCards]) -> list[Cards]:
    """Return real cards for each group, with no card used twice.

    Ranks that were typed without a suit get suits that make no bomb, where that is possible.
    """
    used = 0
    for group in groups:
        used = _add_once(used, group.cards)
    found = [group.cards for group in groups]
    for rank in RANKS:
        owners = [at for at, group in enumerate(groups) for _card in range(group.bare[rank])]
        free = each(OF_RANK[rank] & ~used)
        if len(owners) > len(free):
            raise Mistyped(_("The deck has only four {ranks}.").format(ranks=ranks_words(rank)))
        best = min(
            (list(zip(owners, cards, strict=True)) for cards in permutations(free, len(owners))),
            key=lambda picks: sorted((_suit_run(c, found[at]) for at, c in picks), reverse=True),
        )
        for at, card in best:
            found[at] |= card
    return found


def from_hand(typed: TypedCards, hand: Cards) -> Iterator[Cards]:
    """Yield each way to take the typed cards from a hand, or none if it lacks a bare rank."""
    choices = (
        map(sum, combinations(each(hand & OF_RANK[rank] & ~typed.cards), count))
        for rank, count in typed.bare.items()
    )
    return (typed.cards | union(chosen) for chosen in product(*choices))


def _add_once(cards: Cards, more: Cards) -> Cards:
    if twice := each(cards & more):
        raise only_one(twice[0])
    return cards | more


def _suit_run(card: Card, cards: Cards) -> int:
    """Return the length of the run in one suit that this card would be part of."""
    run, cards = card, cards & ~SPECIALS
    while (longer := run | (run << 4 | run >> 4) & cards) != run:
        run = longer
    return run.bit_count()
