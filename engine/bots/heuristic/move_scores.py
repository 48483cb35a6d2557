"""This module scores each option of a turn by rules of thumb.

A score is counted in leads, like the costs in `hand_partition`, and passing scores 0.
"""

from math import prod

from tichu.engine.board import Phase
from tichu.engine.bots.hand_partition import HandPart, split
from tichu.engine.bots.inference import (
    PlayOdds,
    calling_opponents,
    calling_partners,
    partner_on_top,
)
from tichu.engine.bots.partner_conventions import Option
from tichu.engine.cards import DOG, DRAGON, MAHJONG, QUEEN, points
from tichu.engine.combos import Combo, Kind
from tichu.engine.rules import Seat
from tichu.engine.view import View

LEAD = 1.2  # winning the lead
POINT = 0.025  # each card point in the trick
RUNNING_OUT = 3.0  # a sure way to lay the whole hand
GOING_OUT = 10.0
OVERTAKING = 0.4  # the penalty for beating a partner's play
NEARLY_OUT = 5  # cards


class MoveScorer:
    """A `MoveScorer` scores the options of one seat at one moment."""

    def __init__(self, view: View, odds: PlayOdds, thinks_ahead: bool) -> None:
        self._thinks_ahead = thinks_ahead
        self._view, self._board, self._odds = view, view.board, odds
        self._hand_cost = split(view.hand).cost
        self._calling_partners = calling_partners(view)
        self._opponents = self._board.rules.opponents_of(view.seat)

    def score(self, play: Option) -> float:
        if play is None:
            return 0.0
        if play.cards == self._view.hand:
            return GOING_OUT
        rest = split(self._view.hand & ~play.cards)
        unbeaten = self._odds.chance_unbeaten(play)
        score = self._hand_cost - rest.cost - (1 - unbeaten) * self._risk_of_opponent_out(play)
        if self._calling_partners:
            # With one play left, the next lead would put this seat out ahead of the caller.
            if len(rest.parts) == 1:
                score -= RUNNING_OUT
        elif self._thinks_ahead:
            score += RUNNING_OUT * unbeaten * self._chance_to_run_out(rest.parts)
        if self._board.top is None:
            return score + self._lead_bonus(play, unbeaten, rest.parts)
        if partner_on_top(self._view):
            return score + self._bonus_over_partner(play, unbeaten, self._board.top)
        return score + self._bonus_over_opponent(play, unbeaten)

    def is_last_chance(self) -> bool:
        """Return whether a bomb that waits for its holder's turn may come too late."""
        return self._board.phase is Phase.CLOSING or self.caller_could_go_out()

    def caller_could_go_out(self) -> bool:
        """Return whether the seat on turn is an opposing caller who could go out on this play."""
        board = self._board
        return (
            board.phase is Phase.PLAY
            and board.top is not None
            and board.turn in calling_opponents(self._view)
            and board.counts[board.turn] == board.top.size
            and self._odds.chance_unbeaten(board.top) < 0.5
        )

    def _chance_to_run_out(self, parts: tuple[HandPart, ...]) -> float:
        """Return the chance of keeping the lead through every part but the weakest, laid last."""
        return prod(sorted(map(self._odds.chance_unbeaten, parts))[1:])

    def _lead_bonus(self, play: Combo, unbeaten: float, rest: tuple[HandPart, ...]) -> float:
        board = self._board
        partners = [seat for seat in board.rules.partners_of(self._view.seat) if board.counts[seat]]
        if play.cards == DOG:
            if self._calling_partners:
                return GOING_OUT / 2
            return 0.6 if partners and not board.calls[self._view.seat] else -0.3
        regains = max(
            (self._odds.chance_unbeaten(p) for p in rest if p[:2] == play[:2]), default=0.0
        )
        score = 0.5 * max(unbeaten, regains) + 0.06 * play.size
        if play.cards == MAHJONG:
            score += 0.6
        if any(board.counts[seat] == play.size <= 2 for seat in partners):
            score += 1.5 * (1 - play.rank / QUEEN)
        if self._calling_partners and play.kind is Kind.SINGLE:
            score += 1.0 - unbeaten
        return score

    def _bonus_over_partner(self, play: Combo, unbeaten: float, top: Combo) -> float:
        board = self._board
        top_unbeaten = self._odds.chance_unbeaten(top)
        if all(seat in board.passed or not board.counts[seat] for seat in self._opponents):
            top_unbeaten = 1.0
        protection = max(unbeaten - top_unbeaten, 0) * self._risk_of_opponent_out(top)
        if not board.counts[board.top_seat]:
            return protection + unbeaten * LEAD - OVERTAKING
        if board.top_seat in self._calling_partners:
            return protection - RUNNING_OUT
        if board.calls[self._view.seat] and not board.out:
            return protection + unbeaten * LEAD
        return protection - OVERTAKING - top_unbeaten

    def _bonus_over_opponent(self, play: Combo, unbeaten: float) -> float:
        board = self._board
        counts_points = self._thinks_ahead and play.cards != DRAGON  # a Dragon's trick is lost
        trick = points(board.trick | play.cards) if counts_points else 0
        threat = self._threat(board.top_seat)
        if board.top is not None and self.caller_could_go_out():
            threat = max(threat, self._threat(board.turn))
        score = unbeaten * (LEAD + POINT * trick + threat / 2) + threat / 2
        if self._calling_partners and all(seat in board.passed for seat in self._calling_partners):
            score += 0.6  # the caller cannot take this trick, so someone must
        elif self._calling_partners:
            score -= 0.5 * play.rank / QUEEN  # a high card would shut the caller out
        return score

    def _threat(self, seat: Seat) -> float:
        """Return how much it matters that this opponent does not get the lead."""
        count = self._board.counts[seat]
        calling = seat in calling_opponents(self._view)
        if not count:
            return 0.0
        if count > NEARLY_OUT:
            return 0.4 if calling else 0.0
        staked = (
            calling
            or self._calling_partners
            or self._board.calls[self._view.seat]
            or self._would_sweep(seat)
        )
        return (1.6 if staked else 0.5) * (1.5 - count / (2 * NEARLY_OUT))

    def _would_sweep(self, seat: Seat) -> bool:
        """Return whether this opponent's going out would complete a double victory."""
        return self._board.out != [] and set(self._board.out) == set(self._opponents) - {seat}

    def _risk_of_opponent_out(self, play: Combo) -> float:
        """Return the harm done if an opponent can go out on this play."""
        counts = self._board.counts
        able = (seat for seat in self._opponents if counts[seat] == play.size)
        return max((self._threat(seat) for seat in able), default=0.0) * 2 / play.size
