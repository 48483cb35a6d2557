"""Moves as they are typed, and what is said back."""

from random import Random

import pytest

from tests.client.ui.plain.rig import Seat
from tichu.client.model.context import FrontEndTraits
from tichu.engine.actions import CallTichu, CloseTrick, DecideGrand, GiveDragon, Play, Push
from tichu.engine.board import Board, Phase
from tichu.engine.bots.random_play import RandomBot
from tichu.engine.cards import named
from tichu.engine.deal import Draw, random_deal
from tichu.engine.round import Round
from tichu.engine.rules import TICHU, TIENTSIN
from tichu.protocol.text.language import set_language

HAND = "Dog 3g 4k 5g 5b 6r 7g 10g 10k Kg Kk Kr Phoenix Dragon"
OTHERS = "2g 8g 8k Ag", "2k 9g Ak", "2b Jg Ab"


@pytest.mark.parametrize(
    ("line", "cards"),
    [
        ("5 5", "5g 5b"),
        ("55", "5g 5b"),
        ("  PLAY 5, 5. ", "5g 5b"),
        ("5b", "5b"),
        ("10 10", "10g 10k"),
        ("1010", "10g 10k"),
        ("tt", "10g 10k"),
        ("kk", "Kg Kk"),
        ("Kk", "Kk"),
        ("10k", "10k"),
        ("king Kr", "Kg Kr"),
        ("3-7", "3g 4k 5g 6r 7g"),
        ("3 - 7", "3g 4k 5g 6r 7g"),
        ("king king king 5 5", "5g 5b Kg Kk Kr"),
        ("Dragon", "Dragon"),
        ("dog", "Dog"),
        ("5-5", "5g 5b"),
        ("K-K-K-5-5", "5g 5b Kg Kk Kr"),
        ("kkk-55", "5g 5b Kg Kk Kr"),
        ("K★ K♠", "Kk Kr"),
        ("G10 S10", "10g 10k"),
        ("ph", "Phoenix"),
        ("Phoenix=1.5", "Phoenix"),
        ("용", "Dragon"),
    ],
)
def test_cards_as_people_type_them(line, cards):
    ann = Seat.holding(HAND, *OTHERS)
    ann.type(line)
    assert ann.sent == [Play(named(cards))]


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("pas", "Did you mean pass?"),
        ("hello", "means nothing"),
        ("dad", "You hold no Ace."),
        ("p", "could mean two things"),
        ("5 6", "no combination"),
        ("5 5 5", "not hold so many 5s"),
        ("5g 5g", "only one 5g"),
        ("3-", "means nothing"),
        ("gk", "means nothing"),
        ("5r", "You do not hold 5r."),
        ("play 5 banana", "'banana' is no card"),
        ("play", "Name the cards"),
        ("-", "means nothing"),
        ("pass", "You lead, so you cannot pass."),
        ("tichu later", "Type tichu by itself."),
        ("bomb", "no bomb"),
        ("hint", "are off for your seat"),
        ("tracker", "are off for your seat"),
        ("ok", "Nothing has been suggested"),
        ("5" * 4000, "means nothing"),
        ("\x1b[2Jboo", "'[2Jboo' means nothing"),
        ("try 3-7", "straight 3-7: can be led"),
    ],
)
def test_what_is_no_move_is_explained_and_not_sent(line, answer):
    ann = Seat.holding(HAND, *OTHERS)
    assert answer in ann.type(line)
    assert not ann.sent


@pytest.mark.parametrize(
    ("language", "line", "cards"),
    [
        ("de", "D", "Qg"),
        ("de", "d d", "Qg Qk"),
        ("de", "B", "Jg"),
        ("de", "b, b", "Jg Jk"),
        ("de", "BBDD", "Jg Jk Qg Qk"),
        ("de", "Drache", "Dragon"),
        ("de", "bomb", "2g 2k 2b 2r"),
        ("en", "D", "Dragon"),
        ("en", "B", "2g 2k 2b 2r"),
        ("ko", "d", "Dragon"),
    ],
)
def test_b_and_d_are_cards_of_the_players_language(language, line, cards):
    set_language(language)
    ann = Seat.holding("2g 2k 2b 2r Jg Jk Qg Qk Dragon", "3g", "4g", "5g")
    ann.type(line)
    assert ann.sent == [Play(named(cards))]


@pytest.mark.parametrize(("language", "wishes"), [("de", [12]), ("en", [])])
def test_d_is_a_wish_for_queens_only_in_german(language, wishes):
    set_language(language)
    ann = Seat.holding("MahJong 5g", *OTHERS)
    ann.type("1", "D")
    assert [play.wish for play in ann.sent] == wishes


def test_a_turn_is_announced_once_with_what_to_beat_and_the_hand():
    ann = Seat.holding("5g 9k 9b Kg", "2g 3g", "8g 8k 3k", "2b 4b 4r 6g 7g", leader=2)
    ann.news()
    ann.plays(2, "8g 8k")
    ann.passes(3)
    assert ann.news().splitlines() == [
        "Mira leads: pair of 8s. 1 card left.",
        "Jon passes.",
        "Your turn. To beat: pair of 8s, from Mira, your partner.",
        "Your hand: 5, 9 9, King.",
    ]
    assert ann.news() == ""
    assert ann.type("").startswith("Your turn.")
    assert ann.type("options") == "You may: pair of 9s; pass."
    assert ann.type("again") == "You may: pair of 9s; pass."


def test_the_phoenix_is_asked_about_only_where_it_matters():
    ann = Seat.holding(HAND, *OTHERS)
    assert "1: straight 4-8.\n2: straight 3-7." in ann.type("4 5 6 7 phoenix")
    assert "no answer" in ann.type("9")
    assert "Your hand" in ann.type("hand")
    ann.type("2")
    assert ann.sent[0].phoenix_as == 3
    ben = Seat.holding(HAND, *OTHERS)
    ben.type("4 5 6 7 phoenix=3")
    assert ben.sent == ann.sent


@pytest.mark.parametrize(
    ("answer", "wish"), [("queen", 12), ("10", 10), ("none", None), ("n", None)]
)
def test_the_wish(answer, wish):
    ann = Seat.holding("MahJong 5g", *OTHERS)
    assert "wish" in ann.type("mah jong")
    assert "wish" in ann.type("")
    ann.type(answer)
    assert ann.sent == [Play(named("MahJong"), wish=wish)]


def test_a_question_can_be_dropped():
    ann = Seat.holding("MahJong 5g", *OTHERS)
    ann.type("1", "cancel", "5")
    assert ann.sent == [Play(named("5g"))]


def test_the_gift_shows_both_opponents():
    ann = Seat.holding(HAND, *OTHERS)
    ann.type("d")
    ann.passes(1, 2, 3)
    ann.round.apply(0, CloseTrick())
    assert "1: Jon (3 cards).\n2: Lin (4 cards)." in ann.news()
    ann.type("lin")
    assert ann.sent[-1] == GiveDragon(1)


def test_only_who_can_bomb_is_asked_about_bombs():
    hands = "2g 3k", "2k Ak", "2b Jg"
    for hand, asked in (("7g 7k 7b 7r 3g", True), ("7g 7k 7b 8r 3g", False)):
        ann = Seat.holding(hand, *hands, leader=2)
        ann.plays(2, "Ak")
        ann.passes(3, 0, 1)
        assert ("Any bombs?" in ann.news()) is asked
        assert ("You play: bomb of 7s" in ann.type("bomb")) is asked


def test_of_two_bombs_one_is_chosen():
    ann = Seat.holding("7g 7k 7b 7r 9g 9k 9b 9r", *OTHERS[:1], "2k Ak", "2b Jg", leader=1)
    ann.plays(1, "Ag")
    assert "2: bomb of 9s." in ann.type("bomb")
    ann.type("2")
    assert ann.sent == [Play(named("9g 9k 9b 9r"))]


def test_a_line_meant_for_the_play_before_is_held_back():
    ann = Seat.holding(
        "9g 9k 9b 9r 3g",
        "2g 3k",
        "2k Ak",
        "4g 4k 4b 4r Jg 5g",
        leader=3,
        traits=FrontEndTraits(typed=True),
    )
    ann.plays(3, "Jg")
    ann.news()
    ann.plays(3, "4g 4k 4b 4r")
    assert "has just changed" in ann.type("pass")
    assert not ann.sent
    assert "You call Tichu" in ann.type("tichu")  # a call answers no play, so it is not held back


def test_the_exchange_from_grand_tichu_to_a_push_taken_back():
    deal = (Draw(named("2g 2k Ag"), named("9b")), *(Draw(named(h), 0) for h in OTHERS[1:] * 2))
    ann = Seat(Round.dealt(TICHU, deal[:4]))
    ann.round.apply(2, DecideGrand(call=True))
    assert "Grand Tichu? Type yes or no." in ann.news()
    assert "Your partner Mira has called already." in ann.type("yes")
    assert "in this order: Lin, Mira, Jon." in ann.type("no", "no")
    assert "Push 3 different cards" in ann.type("2 2")
    assert "You push 2 to Lin, Ace to Mira, 2 to Jon." in ann.type("2 ace 2k")
    assert ann.sent == [DecideGrand(call=False), Push((named("2g"), named("Ag"), named("2k")))]
    assert "in this order" in ann.type("undo")
    ann.type("tichu", "y")
    assert ann.sent[-1] == CallTichu()


def test_with_six_the_dog_asks_for_a_partner():
    ann = Seat.holding("Dog 3g", "2g", "2k 4k", "2b", "2r", "5g", rules=TIENTSIN)
    assert "1: Mira (2 cards).\n2: Eva (1 card)." in ann.type("dog")
    assert "The lead goes to Mira." in ann.type("1")


@pytest.mark.parametrize("rules", [TICHU, TIENTSIN], ids=lambda rules: rules.name)
def test_random_lines_never_raise_or_send_an_illegal_move(rules):
    rng, sent = Random(4), []
    words = "2 3 5 9 10 k ace 1 dog phoenix d - 5r yes no ok x b tichu undo cancel try options log"
    for _round in range(6):
        ann = Seat(Round.dealt(rules, random_deal(rules, rng)), tracker=True)
        while not ann.round.over:
            board = ann.round.board
            ann.type(" ".join(rng.choices(words.split(), k=rng.choice([0, 1, 1, 1, 2, 3]))))
            if board.phase is Phase.CLOSING:
                ann.round.apply(board.turn, CloseTrick())
            elif board.awaited():
                seat = rng.choice(board.awaited())
                ann.round.apply(seat, RandomBot().choose(ann.round.views[seat], rng))
        assert "Game: We" in ann.news() + ann.lines[-1]
        sent += ann.sent
    assert len(sent) > 5


def test_a_hint_that_the_table_has_overtaken_is_dropped():
    hands = "9g 3g", "2g 3k", "2k Ak", "4g 4k 4b 4r 5g 5k"
    ann = Seat.holding(*hands, leader=3, hint=lambda view: (Play(named("9g")), "The 9."))
    slow = []
    ann.ui.in_background = slow.append
    ann.plays(3, "5g")
    assert ann.type("hint") == ""
    ann.plays(3, "4g 4k 4b 4r")
    ann.news()
    slow.pop()()()
    assert "has just changed" in ann.news()
    assert "Nothing has been suggested" in ann.type("ok")


def test_every_command_is_answered_while_the_deck_is_shuffled():
    ann = Seat(Round(Board(TICHU)), tracker=True, hint=pytest.fail)
    assert ann.type("table").endswith("Shuffling.")
    for word in ann.loop.words():
        ann.type(word.names.split()[0], "", "5 5")
    assert not ann.sent
