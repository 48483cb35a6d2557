"""These tests check that the shuffle is fair."""

from collections import Counter
from random import Random

import pytest

from tests.protocol.docs import repeated, vectors
from tichu.engine.cards import DECK, name
from tichu.protocol.game import fair_deal
from tichu.protocol.game.facts import DealCalled, Share
from tichu.protocol.game.fair_deal import HOST, commitment_to, new_share, plan_hash, shuffle

DECKS = 5600
# Of 55 x 55 degrees of freedom, so the mean is 3,025 give or take 78: this is 5 deviations above.
TOO_UNEVEN = 3415


def unevenness(decks):
    """Chi-square over how often each card lands in each place."""
    seen = Counter(pair for deck in decks for pair in enumerate(deck))
    due = DECKS / len(DECK)
    misses = sum((seen[place, card] - due) ** 2 for place in range(len(DECK)) for card in DECK)
    return misses / due * 55 / 56  # a deck's places are not independent


def test_the_code_follows_the_page():
    v = vectors()
    secrets = [repeated(each) for each in v["secrets"].split()]
    call = DealCalled(repeated(v["deal"]), (repeated(v["game"]),), 1, 1, 0)
    assert commitment_to(Share(secrets[0], int(v["cut"])), call, HOST).hex() == v["commitment"]
    assert [*map(name, shuffle(plan_hash(v["plan"].encode()), secrets))] == v["deck"].split()


def test_one_honest_share_makes_every_card_equally_likely_in_every_place():
    rng = Random(0)
    decks = (shuffle(bytes(32), [bytes(32), rng.randbytes(32), bytes(32)]) for _ in range(DECKS))
    assert unevenness(decks) < TOO_UNEVEN


@pytest.mark.parametrize(
    "pick",
    [
        pytest.param(lambda rng, last: rng.randrange(last), id="no card stays in its place"),
        pytest.param(lambda rng, last: rng.randrange(56), id="swaps with any place"),
        pytest.param(lambda rng, last: rng.randrange(256) % (last + 1), id="no byte is rejected"),
    ],
)
def test_the_same_measure_finds_a_biased_shuffle(pick):
    def biased(rng):
        deck = list(DECK)
        for last in range(55, 0, -1):
            other = pick(rng, last)
            deck[last], deck[other] = deck[other], deck[last]
        return deck

    rng = Random(0)
    assert unevenness(biased(rng) for _ in range(DECKS)) > TOO_UNEVEN


def test_over_all_bytes_each_number_below_a_bound_comes_equally_often():
    for bound in range(2, 57):
        firsts = [fair_deal._draw_below(bound, iter([byte, 0])) for byte in range(256)]
        rejected = 256 % bound  # each falls through to the zero behind it
        assert Counter(firsts) - Counter({0: rejected}) == dict.fromkeys(range(bound), 256 // bound)


def test_each_share_and_the_plan_change_the_deck():
    inputs = [[bytes([part == changed]) * 32 for part in range(4)] for changed in range(5)]
    assert len({tuple(shuffle(planned, secrets)) for planned, *secrets in inputs}) == 5


def test_a_cut_left_to_chance_can_be_any():
    entropy = Random(0).randbytes
    cuts = {new_share(entropy).cut for _ in range(1000)}
    assert cuts == set(range(56))
