"""Hints and the review."""

from random import Random

import pytest

from tests.bots.positions import after_push, dealt, faces, position
from tichu.client.words.hints import hint_words, reason_words
from tichu.engine.actions import CallTichu, DecideGrand, Push
from tichu.engine.bots.hints import Hint, Reason, hint
from tichu.engine.bots.review import review
from tichu.engine.bots.selfplay import play_round
from tichu.engine.cards import each
from tichu.engine.deal import random_deal
from tichu.engine.round import Round
from tichu.engine.rules import TICHU, TIENTSIN

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo"]
OTHERS = {"right": "2 4 6 7 10 Q", "partner": "4 K A Dragon", "left": "2 3 5 7 8 J"}


def said(round_):
    view = round_.views[0]
    return hint_words(hint(view), view, NAMES)


def test_hints_say_what_and_why():
    assert (
        said(dealt("2 3 5 6 8 9 J Q")) == "No Grand Tichu: these cards are not enough to count on."
    )
    assert said(position(me="6 6", **OTHERS)) == "Play the pair of 6s: it takes you out."
    assert said(position(me="Dog 3 9 9 J", **OTHERS, called=["partner"])) == (
        "Play the Dog: it gives your partner the lead."
    )
    assert said(position(me="3 9", **OTHERS, lead="left", then=["left: J"])) == (
        "Pass: nothing in your hand beats it."
    )
    assert said(position(me="3 9", **OTHERS, lead="left")) == "Nothing for you to decide just now."


def test_every_reason_has_words():
    reasons = set(Reason) - {Reason.NOTHING_TO_DECIDE}
    assert len({reason_words(Hint(None, reason)) for reason in reasons}) == len(reasons)


class Hinted:
    def choose(self, view, rng):
        given = hint(view, "normal")
        assert len(hint_words(given, view, NAMES)) <= 100
        return given.action

    def interject(self, view, rng):
        return hint(view, "normal").action


@pytest.mark.parametrize("rules", [TICHU, TIENTSIN], ids=lambda rules: rules.name)
def test_a_whole_round_can_be_played_on_hints(rules):
    rng = Random(0)
    for _ in range(5):
        round_ = Round.dealt(rules, random_deal(rules, rng))
        play_round(round_, [Hinted()] * rules.seats, rng)
        assert round_.over


def test_review_finds_a_rash_grand_tichu_unless_the_score_calls_for_it():
    def findings(totals):
        round_ = dealt("2 3 3 5 6 8 9 J", totals=totals)
        round_.apply(0, DecideGrand(True))
        return review([round_], [0], most=1)

    (finding,) = findings((0, 0))
    assert (finding.made, finding.better.action) == (DecideGrand(True), DecideGrand(False))
    assert finding.cost > 80 > finding.ci95 > 0
    assert findings((700, 980)) == []


def test_review_finds_the_dragon_pushed_to_an_opponent():
    round_ = dealt("2 3 5 6 8 9 9 J Q Q K A Phoenix Dragon")
    ace, phoenix, dragon = each(round_.hands[0])[-3:]
    round_.apply(0, Push((dragon, ace, phoenix)))
    (finding,) = review([round_], [0], most=1)
    assert finding.event == len(round_.events) - 1
    assert "Dragon" not in faces(finding.better.action.cards[0])
    assert review([round_], [1, 2, 3], most=1) == []


def test_review_is_silent_on_a_sound_call_and_on_following_the_hint():
    round_ = after_push("MahJong 2 3 4 5 6 7 9 Q Q K A A Dragon", push="6 9 7", got="K A 6")
    start = len(round_.events)
    round_.apply(0, CallTichu())
    round_.apply(0, hint(round_.views[0]).action)
    assert [finding for finding in review([round_], [0], most=1) if finding.event >= start] == []
