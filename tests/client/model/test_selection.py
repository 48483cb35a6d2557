from random import Random

import pytest

from tests.client.ui.terminal.rig import NAMES
from tichu.client.model import selection as choosing
from tichu.engine.actions import CallTichu, GiveDragon, Play
from tichu.engine.cards import DECK, named, names
from tichu.engine.legality import legal_plays, refusal
from tichu.engine.round import Round
from tichu.engine.rules import TIENTSIN


def view_of(hand, on=""):
    hands = [named(hand), named("Dog"), named("Dog"), named(on) | named("Dog")]
    round_ = Round.from_hands(hands, leader=3 if on else 0)
    if on:
        round_.apply(3, Play(named(on)))
    return round_.views[0]


@pytest.mark.parametrize(
    ("hand", "typed", "cards"),
    [
        ("5g 5k 6g 6r 7b", "55 66", "5g 5k 6g 6r"),
        ("5g 5k 6g 6r 7b 7r", "55-77", "5g 5k 6g 6r 7b 7r"),
        ("3g 4k 5b 6r 7g 8g 9g", "3-8", "3g 4k 5b 6r 7g 8g"),
        ("3g 4k 5b 6r 7g 8g 9g", "8-3", "3g 4k 5b 6r 7g 8g"),
        ("3g 4k 6r 7g Phoenix", "3-7", "3g 4k 6r 7g Phoenix"),
        ("8g 8k 9g", "8-8", "8g 8k"),
        ("3g 3k 5g 9g 9k 9b", "999-33", "3g 3k 9g 9k 9b"),
        ("5g 5k 6g 6r 7b 7r", "5 5-7 7", "5g 5k 6g 6r 7b 7r"),
        ("Kg Ag Phoenix", "k-p", "Kg Phoenix"),
        ("5g 5k Kg", "5k", "5g Kg"),  # a key is never a suit
        ("3g 4g", "3-", "3g"),
        ("MahJong 10g", "10", "10g"),
        ("MahJong 10g", "1", "MahJong"),
        ("10g 10k 10r", "0 T 10", "10g 10k 10r"),
        ("Dog Phoenix Dragon", "h", "Dog"),
        ("Dog Phoenix Dragon", "D", "Dragon"),
        ("3g 4g 5g 6g 7g 5r", "5", "5r"),  # the Jade is in a bomb
        ("3g 4g 5g 6g 7g 8g 3k 4k 5k 6k 7r", "3-7", "3k 4k 5k 6k 7r"),
        ("3g 4g 5g 6g 7g 5r", "3-7", "3g 4g 5g 6g 7g"),  # whole, rather than broken
    ],
)
def test_typed_ranks_become_cards(hand, typed, cards):
    selection = choosing.select_typed(view_of(hand), typed)
    assert (selection.cards, selection.lacking) == (named(cards), None)


def test_a_range_fixes_what_the_phoenix_stands_for():
    assert choosing.select_typed(view_of("5g 6k 7b 8r Phoenix"), "4-8").phoenix_as == 4


def test_typed_ranks_become_the_bomb_where_only_a_bomb_will_do():
    view = view_of("3g 4g 5g 6g 7g 3k 4k 5k 6k 7r", on="Kg Kk")
    assert names(choosing.select_typed(view, "3-7").cards) == "3g 4g 5g 6g 7g"


@pytest.mark.parametrize(
    ("hand", "on", "typed", "text", "playable"),
    [
        ("Jg Jr Qb Phoenix", "8r 8k 9g 9b", "jjqp", "stairs J-Q, Phoenix as Q: beats the table", 1),
        ("5g 5k", "9g 9k", "55", "pair of 5s: That is not higher than the pair of 9s.", 0),
        ("5g 5k", "9g 9k", "5", "single 5: This trick needs a pair.", 0),
        ("5g 7k", "", "57", "These cards make no combination.", 0),
        ("5g 7k", "", "55", "You do not hold so many 5s.", 0),
        ("5g 7k", "", "5p", "You hold no Phoenix.", 0),
        ("5g 5k 5b 5r", "", "55", "pair of 5s: can be led, breaks your bomb", 1),
    ],
)
def test_the_preview_says_what_and_why(hand, on, typed, text, playable):
    view = view_of(hand, on)
    assert choosing.preview(view, choosing.select_typed(view, typed)) == choosing.Preview(
        text, playable
    )


def test_stepping_goes_round_the_legal_plays_cheapest_first():
    view = view_of("5g 5k 5b 5r 9g Ak Phoenix Dragon", on="4g")
    selection, seen = choosing.Selection(), []
    for _press in range(7):
        selection = choosing.step(choosing.cheapest_first(view), selection)
        seen.append(names(selection.cards))
    assert seen == ["9g", "Ak", "Phoenix", "Dragon", "5g", "5g 5k 5b 5r", "9g"]


def test_every_answer_to_every_follow_up_is_a_legal_move():
    rng, asked = Random(5), set()
    for _hand in range(25):
        view = view_of(names(sum(rng.sample(DECK[2:54], 10))) + " MahJong Phoenix")
        for combo in legal_plays(view):
            action, topic = Play(combo.cards), None
            while question := choosing.follow_up(view, action, NAMES, topic):
                assert all(refusal(view, option.action) is None for option in question.options)
                action, topic = rng.choice(question.options).action, question.kind
                asked.add(topic)
    assert asked == {choosing.FollowUpKind.READING, choosing.FollowUpKind.WISH}


def test_a_reading_that_would_lose_is_not_asked_about():
    view = view_of("5g 6k 7b 8r Phoenix", on="4g 5k 6b 7r 8g")
    assert choosing.follow_up(view, Play(view.hand), NAMES) is None


def test_the_likely_wish_is_the_card_pushed_to_the_next_player():
    view = view_of("MahJong 5g")
    view.gave = (named("3g"), named("Ag"), named("2g"))
    question = choosing.follow_up(view, Play(named("MahJong")), NAMES)
    assert question.options[question.likely].action.wish == 3


def test_the_gift_shows_counts_and_calls_and_avoids_a_caller():
    round_ = Round.from_hands([named(h) for h in ("2g", "3g 3k 3b", "4g", "5g 5k")])
    round_.apply(1, CallTichu())
    question = choosing.gift_question(round_.views[0], NAMES)
    assert [option.label for option in question.options] == [
        "Jon (2 cards)",
        "Lin (3 cards, Tichu)",
    ]
    assert question.options[question.likely].action == GiveDragon(3)


def test_with_six_the_dog_asks_for_a_partner():
    hands = [named(h) for h in ("Dog 2g", "3g", "4g 4k", "5g", "6g", "7g")]
    view = Round.from_hands(hands, rules=TIENTSIN).views[0]
    question = choosing.follow_up(view, Play(named("Dog")), NAMES)
    assert [option.action.dog_to for option in question.options] == [2, 4]
