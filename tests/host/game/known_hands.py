"""Tables at which the hands are known in advance."""

from unittest.mock import patch

from tests.support.in_memory_evening import Rig
from tichu.engine.actions import DecideGrand, Push
from tichu.engine.cards import ALL_CARDS, each, named, union
from tichu.engine.deal import Draw
from tichu.host.game import dealer

PUSHED = 3


def arranged(hands):
    """Fill each hand up from the rest of the deck. Returns the hands and what each will push."""
    wanted = [named(hand) for hand in hands]
    rest = each(ALL_CARDS & ~union(wanted))
    fillers = [[] for _ in wanted]
    while rest:
        for seat, cards in enumerate(wanted):
            if rest and cards.bit_count() + len(fillers[seat]) < 14:
                fillers[seat].append(rest.pop())
    deal = []
    for cards, filler in zip(wanted, fillers, strict=True):
        hand = each(cards | union(filler))
        deal.append(Draw(union(hand[:8]), union(hand[8:])))
    return tuple(deal), [tuple(filler[:PUSHED]) for filler in fillers]


def playing(*hands, pace="normal", **options):
    """Four people after the exchange, each with at least these cards. The audit would object."""
    deal, pushes = arranged(hands)
    rig = Rig(pace=pace, **options)
    with patch.object(dealer, "deal_from", return_value=deal):
        people = rig.sit_down()
    for session, push in zip(people, pushes, strict=True):
        do(rig, session, DecideGrand(call=False))
        do(rig, session, Push(push))
    return rig, people


def do(rig, session, action):
    """Act, and wait until the move stands."""
    assert session.act(action), session.declined
    rig.run(lambda: not session.pending)
    assert session.declined is None
    rig.settle()
