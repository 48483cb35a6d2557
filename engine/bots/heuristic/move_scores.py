"""A club player's feel for a turn: each option's worth, in leads, next to passing."""

from math import prod

from tichu.engine.board import Phase
from tichu.engine.bots.hand_partition import HandPart, split
from tichu.engine.bots.inference import Odds, calling_opponents, calling_partners, partner_on_top
from tichu.engine.bots.partner_conventions import Option
from tichu.engine.cards import DOG, DRAGON, MAHJONG, QUEEN, points
from tichu.engine.combos import Combo, Kind
from tichu.engine.rules import Seat
from tichu.engine.view import View

LEAD = 1.2
POINT = 0.025
RUNNING_OUT = 3.0  # a sure way to lay the whole hand
GOING_OUT = 10.0
OVERTAKING = 0.4
NEARLY_OUT = 5  # cards


class Turn:
    def __init__(self, view: View, odds: Odds, thinks_ahead: bool) -> None:
        self._thinks_ahead = thinks_ahead
        self._view, self._board, self._odds = view, view.board, odds
        self._burden = split(view.hand).burden
        self._served = calling_partners(view)
        self._opponents = self._board.rules.opponents_of(view.seat)

    def worth(self, play: Option) -> float:
        if play is None:
            return 0.0
        if play.cards == self._view.hand:
            return GOING_OUT
        rest = split(self._view.hand & ~play.cards)
        stands = self._odds.stands(play)
        worth = self._burden - rest.burden - (1 - stands) * self._opening_for_opponents(play)
        if self._served:
            # With one play left, the next lead would put this seat out ahead of the caller.
            worth -= RUNNING_OUT * (len(rest.parts) == 1)
        elif self._thinks_ahead:
            worth += RUNNING_OUT * stands * self._runs_out(rest.parts)
        if self._board.top is None:
            return worth + self._as_lead(play, stands, rest.parts)
        if partner_on_top(self._view):
            return worth + self._over_partner(play, stands, self._board.top)
        return worth + self._over_opponent(play, stands)

    def is_last_chance(self) -> bool:
        """Whether a bomb that waits for its holder's turn may come too late."""
        return self._board.phase is Phase.CLOSING or self.caller_could_go_out()

    def caller_could_go_out(self) -> bool:
        """Whether the seat on turn is an opponent who could win a call on the play on top."""
        board = self._board
        return (
            board.phase is Phase.PLAY
            and board.top is not None
            and board.turn in calling_opponents(self._view)
            and board.counts[board.turn] == board.top.size
            and self._odds.stands(board.top) < 0.5
        )

    def _runs_out(self, parts: tuple[HandPart, ...]) -> float:
        """The chance of keeping the lead through every part but the weakest, which goes last."""
        return prod(sorted(map(self._odds.stands, parts))[1:])

    def _as_lead(self, play: Combo, stands: float, rest: tuple[HandPart, ...]) -> float:
        board = self._board
        partners = [seat for seat in board.rules.partners_of(self._view.seat) if board.counts[seat]]
        if play.cards == DOG:
            if self._served:
                return GOING_OUT / 2
            return 0.6 if partners and not board.calls[self._view.seat] else -0.3
        regains = max((self._odds.stands(p) for p in rest if p[:2] == play[:2]), default=0.0)
        worth = 0.5 * max(stands, regains) + 0.06 * play.size + 0.6 * (play.cards == MAHJONG)
        if any(board.counts[seat] == play.size <= 2 for seat in partners):
            worth += 1.5 * (1 - play.rank / QUEEN)
        if self._served and play.kind is Kind.SINGLE:
            worth += 1.0 - stands
        return worth

    def _over_partner(self, play: Combo, stands: float, top: Combo) -> float:
        board = self._board
        already = self._odds.stands(top)
        if all(seat in board.passed or not board.counts[seat] for seat in self._opponents):
            already = 1.0
        shield = max(stands - already, 0) * self._opening_for_opponents(top)
        if not board.counts[board.top_seat]:
            return shield + stands * LEAD - OVERTAKING
        if board.top_seat in self._served:
            return shield - RUNNING_OUT
        if board.calls[self._view.seat] and not board.out:
            return shield + stands * LEAD
        return shield - OVERTAKING - already

    def _over_opponent(self, play: Combo, stands: float) -> float:
        board = self._board
        trick = points(board.trick | play.cards) * (play.cards != DRAGON and self._thinks_ahead)
        threat = self._threat(board.top_seat)
        if board.top is not None and self.caller_could_go_out():
            threat = max(threat, self._threat(board.turn))
        worth = stands * (LEAD + POINT * trick + threat / 2) + threat / 2
        if self._served and all(seat in board.passed for seat in self._served):
            worth += 0.6  # the caller cannot take this trick, so someone must
        elif self._served:
            worth -= 0.5 * play.rank / QUEEN  # leave the caller room
        return worth

    def _threat(self, seat: Seat) -> float:
        """How much it matters that this opponent does not get the lead."""
        count = self._board.counts[seat]
        calling = seat in calling_opponents(self._view)
        if not count:
            return 0.0
        if count > NEARLY_OUT:
            return 0.4 * calling
        staked = calling or self._served or self._board.calls[self._view.seat] or self._sweep(seat)
        return (1.6 if staked else 0.5) * (1.5 - count / (2 * NEARLY_OUT))

    def _sweep(self, seat: Seat) -> bool:
        """Whether this opponent's going out would complete a double victory."""
        return self._board.out != [] and set(self._board.out) == set(self._opponents) - {seat}

    def _opening_for_opponents(self, play: Combo) -> float:
        """The harm if an opponent can go out on this play."""
        counts = self._board.counts
        able = (seat for seat in self._opponents if counts[seat] == play.size)
        return max((self._threat(seat) for seat in able), default=0.0) * 2 / play.size
