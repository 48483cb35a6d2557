"""This module builds positions from a player's words. The bot under test is "me", in seat 0."""

from random import Random

from tichu.engine.actions import CallTichu, CloseTrick, DecideGrand, Pass, Play, Push
from tichu.engine.board import Phase
from tichu.engine.bots import bot
from tichu.engine.cards import ALL_CARDS, OF_RANK, RANKS, each, name, named, rank_name, rank_of
from tichu.engine.deal import Draw
from tichu.engine.events import CardsPlayed, PlayBegan, TichuCalled, TrickTaken
from tichu.engine.round import Round
from tichu.engine.rules import TICHU

SEATS = {"me": 0, "right": 1, "partner": 2, "left": 3}
_BY_FACE = {rank_name(rank): OF_RANK[rank] for rank in RANKS}


def pick(faces, among):
    """Real cards for bare ranks. The suit turns with the rank, so that no flush comes about."""
    picked = 0
    for face in faces.split():
        cards = each(among & ~picked & (_BY_FACE.get(face) or named(face)))
        picked |= cards[rank_of(cards[0]) % len(cards)]
    return picked


def faces(cards):
    return " ".join(
        rank_name(rank_of(card)) if rank_of(card) in RANKS else name(card) for card in each(cards)
    )


def position(*, lead="me", then=(), called=(), totals=(0, 0), **hands):
    """A round in mid-play. Every card not in `hands` has been played; `then` goes on from there."""
    left, held = ALL_CARDS, []
    for who in SEATS:
        held.append(pick(hands[who], left))
        left &= ~held[-1]
    gone = each(left)
    Random(0).shuffle(gone)
    earlier = [[gone.pop() for _ in range(14 - hand.bit_count())] for hand in held]
    round_ = Round.from_hands(
        [hand + sum(cards) for hand, cards in zip(held, earlier, strict=True)], totals=totals
    )
    for who in called:
        round_.fold(TichuCalled(SEATS[who]))
    for seat, cards in enumerate(earlier):
        for card in cards:
            round_.fold(CardsPlayed(seat, card))
            round_.fold(TrickTaken(seat))
    round_.fold(PlayBegan(SEATS[lead]))
    for step in then:
        who, what = step.split(": ")
        seat = SEATS[who]
        words = {"pass": Pass(), "takes": CloseTrick()}
        round_.apply(seat, words.get(what) or Play(pick(what, round_.hands[seat])))
    return round_


def dealt(hand, *, grand=None, totals=(0, 0)):
    """The start of a round, at my Grand Tichu (eight cards given) or my push (fourteen)."""
    mine = each(pick(hand, ALL_CARDS))
    deck = mine + each(ALL_CARDS & ~sum(mine))
    piles = [deck[start : start + 14] for start in range(0, len(deck), 14)]
    round_ = Round.dealt(TICHU, tuple(Draw(sum(p[:8]), sum(p[8:])) for p in piles), totals)
    for who, seat in SEATS.items():
        if seat or len(mine) == 14:
            round_.apply(seat, DecideGrand(who == grand))
    return round_


def after_push(hand, push, got, *, grand=None, totals=(0, 0)):
    """The first lead. `push` and `got` both go right, partner, left."""
    mine = pick(hand, ALL_CARDS)
    gifts = []
    for face in got.split():
        gifts.append(pick(face, ALL_CARDS & ~mine & ~sum(gifts)))
    rest = each(ALL_CARDS & ~mine & ~sum(gifts))
    piles = [each(mine), *([gift, *rest[i::3]] for i, gift in enumerate(gifts))]
    round_ = Round.dealt(TICHU, tuple(Draw(sum(p[:8]), sum(p[8:])) for p in piles), totals)
    for who, seat in SEATS.items():
        round_.apply(seat, DecideGrand(who == grand))
    round_.apply(0, Push(tuple(pick(face, mine) for face in push.split())))
    for seat in (1, 2, 3):
        cards = piles[seat][1:3]
        cards.insert(3 - seat, piles[seat][0])
        round_.apply(seat, Push(tuple(cards)))
    return round_


def choice(level, round_, seed=0):
    """My next action, in turn or out of it. The referee must accept it."""
    view, player = round_.views[0], bot(level)
    ask = player.choose if 0 in round_.board.awaited() else player.interject
    action = ask(view, Random(seed))
    if action is not None:
        round_.copy().apply(0, action)
    return action


def choices(level, round_):
    """In words, all that I do here under a few different seeds."""
    return {_in_words(choice(level, round_, seed)) for seed in range(4 if level == "easy" else 1)}


def first_play(level, round_):
    """My play, after any Tichu."""
    assert round_.board.phase is Phase.PLAY
    if choice(level, round_) == CallTichu():
        round_.apply(0, CallTichu())
    return choice(level, round_)


def _in_words(action):
    match action:
        case Play(cards):
            return faces(cards)
        case Push(cards):
            return " ".join(map(faces, cards))
        case DecideGrand(call):
            return "grand" if call else "no grand"
    return {None: "wait", Pass(): "pass", CallTichu(): "tichu"}.get(action, action)
