"""Until a round is opened, no message to a viewer depends on cards that they may not see.

Each round is played twice with the same public moves. The second time, all that the viewer cannot
know is different: who held which cards before the exchange, who pushed what to whom, and where the
cards lie that nobody has played yet.
"""

from random import Random
from unittest.mock import patch

import msgpack
import pytest

from tests.system.security.cheating import Scene
from tichu.engine.actions import DecideGrand, Play, Push
from tichu.engine.board import Phase
from tichu.engine.cards import MAHJONG, OF_RANK, each, union
from tichu.engine.deal import Draw
from tichu.engine.events import CardsPlayed
from tichu.host.game import dealer
from tichu.protocol.game.chain import INTENTS
from tichu.protocol.game.state import GameStage
from tichu.protocol.wire.messages import TO_HOST, Act

# All else must be the same to the byte, shares and salts included: both runs have the same seed.
HASHES_AND_SIGNATURES = {"secrets", "head", "seal", "signature"}
PACKED = {"body", "secret", "intent"}


def laid_bare(value, name=None):
    if name in HASHES_AND_SIGNATURES:
        return len(value) if isinstance(value, list) else "hidden"
    if name in PACKED and len(value) != 32:
        return laid_bare(msgpack.unpackb(value))
    if isinstance(value, dict):
        return {key: laid_bare(part, key) for key, part in value.items()}
    return [laid_bare(part) for part in value] if isinstance(value, list) else value


def begin(seed, variant, people):
    scene = Scene(people, seed, variant=variant)
    scene.watcher = scene.join("Gus", watching=True)
    return scene.to_stage(GameStage.PLAYING)


def first_run(seed, variant, people, plays):
    """The moves made, and the round after them."""
    scene = begin(seed, variant, people)
    moves, deliver = [], scene.to_host

    def noting(key, data, now):
        length = scene.game().length
        deliver(key, data, now)
        if isinstance(message := TO_HOST.decode(data), Act) and scene.game().length > length:
            moves.append((scene.game().seat_of(key), INTENTS.decode(message.proof.intent).action))

    scene.to_host = noting
    scene.play(lambda: sum(type(e) is CardsPlayed for e in scene.board.log) >= plays)
    return moves, scene.game().round


def redealt(round_, viewer, rng):
    """A deal and pushes that the viewer could not tell from the real ones."""
    rules = round_.board.rules
    others = [seat for seat in range(rules.seats) if seat != viewer]
    plays = [event for event in round_.events if isinstance(event, CardsPlayed)]
    gave = (
        {}
        if viewer is None
        else dict(zip(rules.receivers(viewer), round_.views[viewer].gave, strict=True))
    )
    # Who lacks a wished card shows in the play, and who has the MahJong in the lead.
    shown = union([MAHJONG, *gave.values(), *(OF_RANK[play.wish] for play in plays if play.wish)])
    loose = each(union(round_.hands[seat] for seat in others) & ~shown)
    rng.shuffle(loose)
    hands = []
    for seat, hand in enumerate(round_.hands):
        if seat != viewer:
            hand = hand & shown | union(loose.pop() for _ in each(hand & ~shown))
        hands.append(hand | union(play.cards for play in plays if play.seat == seat))

    got = {}  # by giver and receiver
    for seat, hand in enumerate(hands):
        free = each(hand & ~gave.get(seat, 0))
        picked = (
            round_.views[seat].got if seat == viewer else rng.sample(free, len(rules.givers(0)))
        )
        for giver, card in zip(rules.givers(seat), picked, strict=True):
            got[giver, seat] = gave[seat] if giver == viewer else card
    pushes = [tuple(got[seat, to] for to in rules.receivers(seat)) for seat in range(rules.seats)]
    deal = []
    for seat, hand in enumerate(hands):
        cards = each(hand & ~union(got[giver, seat] for giver in rules.givers(seat)))
        cards = rng.sample([*cards, *pushes[seat]], len(cards) + len(pushes[seat]))
        drawn = Draw(union(cards[: rules.first_draw]), union(cards[rules.first_draw :]))
        deal.append(round_.deal[seat] if seat == viewer else drawn)
    return tuple(deal), pushes


def heard_by(viewer, seed, variant, people, moves, deal, pushes):
    with patch.object(dealer, "deal_from", return_value=deal):
        scene = begin(seed, variant, people)
    scene.settle()
    for seat, action in moves:
        assert scene.at(seat).act(Push(pushes[seat]) if isinstance(action, Push) else action)
        scene.settle()
    late = scene.watcher if viewer is None else scene.at(viewer)
    for start in (0, 5):  # and all of it again, as after a lost connection
        scene.table.writer.send_page(start, late.key)
    scene.wait(1)
    assert scene.board.phase is not Phase.OVER
    return [laid_bare(msgpack.unpackb(data)) for key, data in scene.delivered if key == late.key]


@pytest.mark.parametrize(
    ("variant", "people", "viewer"),
    [("tichu", 4, 0), ("tichu", 4, 3), ("tichu", 4, None), ("tientsin", 6, 2)],
)
def test_redealing_what_a_viewer_cannot_see_changes_nothing_for_them(variant, people, viewer):
    seed = viewer or 0
    with patch.object(dealer, "deal_from", wraps=dealer.deal_from) as dealing:
        moves, round_ = first_run(seed, variant, people, plays=12)
        round_.deal = dealer.deal_from(*dealing.call_args.args)
    real = round_.deal, [view.gave for view in round_.views]
    other = redealt(round_, viewer, Random(seed))
    assert sum(a != b for a, b in zip(real[0], other[0], strict=True)) >= people - 1
    assert {DecideGrand, Push, Play} <= {type(action) for _, action in moves}

    scenario = (viewer, seed, variant, people, moves)
    assert heard_by(*scenario, *real) == heard_by(*scenario, *other)
