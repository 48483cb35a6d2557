"""This is a reference for the rules: it tries every subset of a hand against every shape.

It imports nothing of the engine, and knows cards only by their names. A play is
(kind, size, rank, cards, what the Phoenix stands for).
"""

from itertools import combinations

RANK_OF = {"MahJong": 1} | {
    face + suit: rank
    for rank, face in enumerate(["2", "3", "4", "5", "6", "7", "8", "9", "10", *"JQKA"], start=2)
    for suit in "gkbr"
}


def _all_shapes():
    for rank in range(2, 15):
        yield (rank,) * 2, ("pair", rank)
        yield (rank,) * 3, ("triple", rank)
        yield (rank,) * 4, ("bomb", rank)
        for other in set(range(2, 15)) - {rank}:
            yield tuple(sorted([rank] * 3 + [other] * 2)), ("full_house", rank)
        for low in range(2, rank):
            yield tuple(sorted(2 * list(range(low, rank + 1)))), ("stairs", rank)
        for low in range(1, rank - 3):
            yield tuple(range(low, rank + 1)), ("straight", rank)


def _one_card_short(shapes):
    """What the Phoenix can complete: any shape but a bomb, by any rank but the MahJong's."""
    found = {}
    for ranks, (kind, rank) in shapes.items():
        for missing in set(ranks) - {1} if kind != "bomb" else ():
            at = ranks.index(missing)
            found.setdefault(ranks[:at] + ranks[at + 1 :], []).append((kind, rank, missing))
    return found


SHAPES = dict(_all_shapes())
ONE_SHORT = _one_card_short(SHAPES)


def readings(cards, top=None):
    cards = frozenset(cards)
    if len(cards) == 1:
        return _single(cards, top)
    if "Dog" in cards or "Dragon" in cards:
        return []
    ranks = tuple(sorted(RANK_OF[card] for card in cards - {"Phoenix"}))
    if "Phoenix" in cards:
        shapes = ONE_SHORT.get(ranks, [])
        return [(kind, len(cards), rank, cards, missing) for kind, rank, missing in shapes]
    if ranks not in SHAPES:
        return []
    kind, rank = SHAPES[ranks]
    if "MahJong" not in cards and len({card[-1] for card in cards}) == 1:
        kind = "bomb"
    return [(kind, len(cards), rank, cards, None)]


def _single(cards, top):
    [card] = cards
    if card == "Dog":
        return [("dog", 1, 0, cards, None)]
    if card != "Phoenix":
        return [("single", 1, RANK_OF.get(card, 16), cards, None)]
    if top and "Dragon" in top[3]:
        return []
    return [("single", 1, (top[2] if top else 1) + 0.5, cards, None)]


def beats(play, top):
    if top is None:
        return True
    if play[0] == "bomb":
        return top[0] != "bomb" or play[1:3] > top[1:3]
    return play[:2] == top[:2] and play[2] > top[2]


def on_turn(hand, top=None, wish=None):
    """The set of legal plays, and whether the pass is legal."""
    plays = {
        play
        for size in range(1, len(hand) + 1)
        for cards in combinations(hand, size)
        for play in readings(cards, top)
        if beats(play, top)
    }
    wished = {play for play in plays if wish and wish in map(RANK_OF.get, play[3])}
    if not wished:
        return plays, top is not None
    return wished | {play for play in plays if top and play[0] == "bomb"}, False


def out_of_turn(hand, top):
    return {play for play in on_turn(hand, top)[0] if top and play[0] == "bomb"}
