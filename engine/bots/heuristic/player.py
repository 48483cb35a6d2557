"""`normal` and `easy`: rules of thumb, with no search and no trained weights."""

from random import Random

from tichu.engine.actions import Action, CallTichu, DecideGrand, GiveDragon, Pass, Play, Push
from tichu.engine.board import Call, Phase
from tichu.engine.bots import partner_conventions
from tichu.engine.bots.call_policy import may_call, worth_calling
from tichu.engine.bots.hand_partition import split
from tichu.engine.bots.heuristic.move_scores import Turn
from tichu.engine.bots.inference import Odds, calling_opponents, calling_partners, unseen
from tichu.engine.cards import (
    ACE,
    ALL_CARDS,
    DOG,
    DRAGON,
    KING,
    MAHJONG,
    OF_RANK,
    PHOENIX,
    Card,
    Cards,
    Rank,
    each,
    rank_of,
)
from tichu.engine.combos import Combo, Kind
from tichu.engine.legality import legal_plays
from tichu.engine.plays import has_bomb
from tichu.engine.rules import Seat
from tichu.engine.values import frozen
from tichu.engine.view import View

STRONG_HAND = 1.0  # a burden at which the best card is better kept than given to the partner


@frozen
class HeuristicPlayer:
    thinks_ahead: bool = True  # counts cards and points, plans its way out, pushes to suit its hand
    caution: float = 0.5  # the log odds beyond breaking even that a call must have
    whim: float = 0.0  # how much worse than the best, in leads, a chosen play may be

    def choose(self, view: View, rng: Random) -> Action:
        board = view.board
        if board.phase is Phase.GIFT:
            return GiveDragon(partner_conventions.dragon_receiver(view))
        if board.phase is Phase.EXCHANGE:
            if board.decided[view.seat]:
                return _push(view, self.thinks_ahead)
            return DecideGrand(
                worth_calling(view, Call.GRAND, _grand_log_odds(view) - self.caution)
            )
        turn = self._turn(view)
        play = max(
            partner_conventions.options(view),
            key=lambda play: turn.worth(play) + self._fancy(play, rng),
        )
        if play is None:
            return Pass()
        if may_call(view) and worth_calling(view, Call.TICHU, _tichu_log_odds(view) - self.caution):
            return CallTichu()
        return Play.of(play, wish=_wish(view, play), dog_to=_dog_receiver(view, play))

    def interject(self, view: View, rng: Random) -> Action | None:
        if not has_bomb(view.hand) or view.board.top is None:
            return None
        turn = self._turn(view)
        for bomb in legal_plays(view):
            timely = turn.is_last_chance() or bomb.cards == view.hand
            if timely and partner_conventions.considerate(view, bomb) and turn.worth(bomb) > 0:
                return Play.of(bomb)
        return None

    def _fancy(self, play: Combo | None, rng: Random) -> float:
        """No bomb is thrown on a whim."""
        return self.whim * (0.0 if play and play.kind is Kind.BOMB else rng.random())

    def _turn(self, view: View) -> Turn:
        hidden = unseen(view) if self.thinks_ahead else ALL_CARDS & ~view.hand
        return Turn(view, Odds(view, hidden), self.thinks_ahead)


NORMAL = HeuristicPlayer()
EASY = HeuristicPlayer(thinks_ahead=False, caution=1.8, whim=1.3)


def _grand_log_odds(view: View) -> float:
    hand, rules = view.hand, view.board.rules
    tops = (hand & OF_RANK[ACE]).bit_count() + 1.7 * (hand & (PHOENIX | DRAGON)).bit_count()
    tops += 0.25 * (hand & OF_RANK[KING]).bit_count() + 2.5 * has_bomb(hand)
    return 0.5 * tops - 0.2 * rules.seats - 0.3 - len(calling_opponents(view))


def _tichu_log_odds(view: View) -> float:
    board = view.board
    behind = board.counts[view.seat] - min(board.counts)
    rivals = len(calling_opponents(view)) + 0.3 * (board.rules.seats - 4)
    return 0.5 - 0.9 * split(view.hand).burden - 0.1 * behind - 1.2 * rivals


def _push(view: View, thinks_ahead: bool) -> Push:
    rules, hand = view.board.rules, view.hand
    partners = rules.partners_of(view.seat)
    strong = bool(view.board.calls[view.seat])
    push: dict[Seat, Card] = {}
    # The opponents get the worst cards; what is then left shows whether the hand is strong.
    for receiver in sorted(rules.receivers(view.seat), key=lambda s: _push_order(view, s)):
        allowed = partner_conventions.pushable(view, hand, receiver)
        if receiver in partners and not strong and split(hand).burden > STRONG_HAND:
            push[receiver] = each(allowed)[-1]
        else:
            push[receiver] = _least_missed(hand, allowed) if thinks_ahead else each(allowed)[0]
        hand &= ~push[receiver]
    return Push(partner_conventions.odd_left_even_right(view, push))


def _push_order(view: View, receiver: Seat) -> tuple[bool, bool]:
    board = view.board
    return not board.calls[receiver], receiver in board.rules.partners_of(view.seat)


def _least_missed(hand: Cards, allowed: Cards) -> Card:
    return min(each(allowed), key=lambda card: split(hand & ~card).burden + 0.04 * rank_of(card))


def _wish(view: View, play: Combo) -> Rank | None:
    if not play.cards & MAHJONG:
        return None
    rest = view.hand & ~play.cards
    lacking = [
        r
        for r in partner_conventions.wishes(view, play)
        if r and r > play.rank and not rest & OF_RANK[r]
    ]
    next_calls = view.board.rules.right_of(view.seat) in calling_opponents(view)
    if play.size == 1 and next_calls and ACE in lacking:
        return ACE
    return partner_conventions.sure_wish(view, play) or min(lacking, default=None)


def _dog_receiver(view: View, play: Combo) -> Seat | None:
    board = view.board
    partners = board.dog_choices(view.seat) if play.cards == DOG else []
    served = calling_partners(view)
    return min(partners, key=lambda seat: (seat not in served, board.counts[seat]), default=None)
