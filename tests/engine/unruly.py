"""This module plays rounds that try everything: calls, late bombs, withdrawals and nonsense."""

from tichu.engine.actions import (
    CallTichu,
    CloseTrick,
    DecideGrand,
    GiveDragon,
    Pass,
    Play,
    Push,
    WithdrawPush,
)
from tichu.engine.board import Phase
from tichu.engine.bots.random_play import RandomBot
from tichu.engine.cards import DECK, DOG, RANKS, each, union
from tichu.engine.deal import draw
from tichu.engine.plays import bombs, plays
from tichu.engine.round import Round


def dealt(rules, rng):
    """Half the decks are badly shuffled, which gives many bombs."""
    deck = list(DECK)
    rng.shuffle(deck)
    if rng.random() < 0.5:
        blocks = [DECK[at : at + 4] for at in range(2, 54, 4)]
        for seat, block in enumerate(rng.sample(blocks, rules.seats)):
            for place, card in zip(range(seat, 56, rules.seats), block, strict=False):
                other = deck.index(card)
                deck[place], deck[other] = card, deck[place]
    return Round.dealt(rules, draw(rules, deck, rng.randrange(rules.seats)))


def attempt(round_, rng):
    """A seat and an action, which the rules may well refuse."""
    board = round_.board
    view = rng.choice(round_.views)
    late = board.phase in (Phase.CLOSING, Phase.GIFT)
    if bombs(view.hand) and rng.random() < (0.7 if late else 0.1):
        return view.seat, Play.of(rng.choice(bombs(view.hand)))
    if rng.random() < 0.3:
        return view.seat, _anything(view, rng)
    if board.phase is Phase.CLOSING:
        return board.turn, CloseTrick()
    seat = rng.choice(board.awaited())
    return seat, RandomBot().choose(round_.views[seat], rng)


def _anything(view, rng):
    seats = range(view.board.rules.seats)
    some = rng.sample(each(view.hand) + rng.sample(DECK, 3), 3)
    return rng.choice(
        [
            DecideGrand(call=True),
            CallTichu(),
            Push(tuple(some)),
            WithdrawPush(),
            Pass(),
            CloseTrick(),
            GiveDragon(rng.choice(seats)),
            Play(union(some[: rng.randrange(4)]), rng.choice([None, *RANKS[:2]])),
            Play(DOG, dog_to=rng.choice(seats)),
            *(Play.of(play) for play in plays(view.hand)[-3:]),
        ]
    )
