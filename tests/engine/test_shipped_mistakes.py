"""Each test here covers a wrong ruling that another Tichu program has shipped."""

import pytest

from tests.engine.table import cards, outcome, told
from tichu.engine.events import CardsPlayed, DragonGiven, RoundEnded
from tichu.engine.legality import legal_plays
from tichu.engine.refusals import Why

C_GOES_OUT = "A: 2; B: pass; C: 3; D: pass; A: 4; all pass; A: take"


def test_the_dog_skips_a_partner_who_is_out_and_goes_on_from_there():
    assert outcome("2 4 Dog 9 / 6 / 3 / 7", f"{C_GOES_OUT}; A: Dog") == "D leads"


def test_any_lead_may_follow_the_dog():
    view = told("Dog 2 / 3 / 5 5 6 6 / 7", "A: Dog").views[2]
    assert {play.kind for play in legal_plays(view)} == {"single", "pair", "stairs"}


def test_the_dog_can_make_a_double_victory():
    round_ = told("2 4 Dog / 6 / 3 / 7", f"{C_GOES_OUT}; A: Dog")
    assert round_.events[-1] == RoundEnded((200, 0))


@pytest.mark.parametrize(("under", "then"), [("A", "C is on turn"), ("Dragon", Why.TOO_LOW)])
def test_the_phoenix_covers_an_ace_but_not_the_dragon(under, then):
    assert outcome("A Dragon / Phoenix 2 / 3 / 4", f"A: {under}; B: Phoenix") == then


def test_the_third_player_out_gives_the_dragon_away_before_the_round_is_scored():
    round_ = told("2 / 3 / Dragon / 6", "A: 2; B: 3; C: Dragon; C: give B")
    assert round_.events[-2:] == [DragonGiven(2, 1), RoundEnded((75, 25))]


def test_the_lead_moves_on_from_a_player_who_went_out_on_the_dragon():
    assert outcome("Dragon / 3 / 4 / 5", "A: Dragon; all pass; A: take; A: give D") == "B leads"


def test_the_wish_comes_with_its_mahjong():
    round_ = told("MahJong 2 / 8 9 / 3 / 4", "A: MahJong wish 8")
    assert round_.events[-1] == CardsPlayed(0, cards("MahJong"), wish=8)


def test_play_goes_on_from_the_bomber():
    assert outcome("2 3 / 4 / 5 / 8 8 8 8 9", "A: 2; D: 8 8 8 8") == "A is on turn"


def test_a_straight_does_not_beat_its_equal_with_the_phoenix():
    hands = "8 9 10 J Phoenix 2 / 8 9 10 J Q / 3 / 4"
    assert outcome(hands, "A: 8 9 10 J Phoenix; B: 8 9 10 J Q") == Why.TOO_LOW


def test_a_wish_outlasts_a_pass():
    hands = "MahJong 2 3 4 5 K / 9 / 3 4 5 6 7 / 10"
    assert outcome(hands, "A: MahJong 2 3 4 5 wish 7; B: pass; C: pass") == Why.MUST_MEET_WISH


def test_the_dragon_ends_no_straight():
    laid = "MahJong 2 Phoenix 4 5 Dragon"
    assert outcome(f"{laid} / 6 / 7 / 8", f"A: {laid}") == Why.NO_COMBINATION


def test_a_card_is_played_only_once():
    moves = "A: Ak; all pass; A: take; A: Ak Ag"
    assert outcome("Ak Ag 2 / 3 / 4 / 5", moves) == Why.CARDS_NOT_HELD


def test_of_two_bombs_at_once_the_weaker_cannot_land_second():
    # The stronger would be legal. The host refuses it, for it answered a play no longer on top.
    hands = "2 3 / 8 8 8 8 4 / 5 / 7 7 7 7 4"
    assert outcome(hands, "A: 2; B: 8 8 8 8; D: 7 7 7 7") == Why.TOO_LOW
