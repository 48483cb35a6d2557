"""What a seat can tell from its view: who has called, and how likely a play is to stand."""

from functools import lru_cache
from math import comb, prod

from tichu.engine.board import Board
from tichu.engine.bots.hand_partition import HandPart
from tichu.engine.cards import ACE, ALL_CARDS, OF_RANK, PHOENIX, Cards
from tichu.engine.combos import Combo, Kind
from tichu.engine.rules import Seat
from tichu.engine.view import View

_WIDTH = {Kind.PAIR: 2, Kind.STAIRS: 2, Kind.TRIPLE: 3, Kind.FULL_HOUSE: 3}


def _callers(board: Board, seats: list[Seat]) -> list[Seat]:
    """Those of these seats whose call can still be won."""
    return [] if board.out else [seat for seat in seats if board.calls[seat]]


def calling_partners(view: View) -> list[Seat]:
    """The partners whose call this seat should serve: it has no call as high of its own."""
    board = view.board
    partners = _callers(board, board.rules.partners_of(view.seat))
    return [seat for seat in partners if board.calls[seat] > board.calls[view.seat]]


def calling_opponents(view: View) -> list[Seat]:
    return _callers(view.board, view.board.rules.opponents_of(view.seat))


def partner_on_top(view: View) -> bool:
    board, team_of = view.board, view.board.rules.team_of
    return board.top is not None and team_of(board.top_seat) == team_of(view.seat)


def unseen(view: View) -> Cards:
    return ALL_CARDS & ~view.hand & ~view.board.played


class Odds:
    """Treats each card in `hidden` as lying with any other seat, by the size of its hand."""

    def __init__(self, view: View, hidden: Cards) -> None:
        board = view.board
        self._hidden = hidden
        self._held = [(hidden & cards).bit_count() for cards in OF_RANK]
        self._hands = [board.counts[seat] for seat in board.rules.opponents_of(view.seat)]
        self._known: dict[tuple[Kind, int, float], float] = {}

    def stands(self, play: HandPart | Combo) -> float:
        """The chance that no opponent can beat this play, bombs aside."""
        key = play[:3]
        if key not in self._known:
            self._known[key] = self._stands(*key)
        return self._known[key]

    def _stands(self, kind: Kind, size: int, rank: float) -> float:
        if kind in (Kind.BOMB, Kind.DOG):
            return float(kind is Kind.BOMB)
        total = max(self._hidden.bit_count(), sum(self._hands), 1)
        if kind is Kind.SINGLE:
            higher = sum(self._held[int(rank) + 1 :]) if rank <= ACE + 1 else 0
            return (1 - sum(self._hands) / total) ** higher
        width = _WIDTH.get(kind, 1)
        length = size // width
        wild = 1.15 if self._hidden & PHOENIX else 1.0
        stands = 1.0
        for count in self._hands:
            if count >= size:
                share = min(wild * count / total, 1.0)
                has = [_at_least(width, held, share) for held in self._held[: ACE + 1]]
                for high in range(int(rank) + 1, ACE + 1):
                    stands *= 1 - prod(has[high - length + 1 : high + 1])
        return stands


@lru_cache(maxsize=4096)
def _at_least(wanted: int, cards: int, share: float) -> float:
    return sum(
        comb(cards, got) * share**got * (1 - share) ** (cards - got)
        for got in range(wanted, cards + 1)
    )
