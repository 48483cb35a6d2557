"""This module holds the `normal` and `easy` bots, which use no search and no trained weights."""

from random import Random

from tichu.engine.actions import Action, CallTichu, DecideGrand, GiveDragon, Pass, Play, Push
from tichu.engine.board import Call, Phase
from tichu.engine.bots.call_policy import may_call, worth_calling
from tichu.engine.bots.hand_partition import split
from tichu.engine.bots.heuristic.move_scores import MoveScorer
from tichu.engine.bots.inference import PlayOdds, calling_opponents, calling_partners, unseen
from tichu.engine.bots.partner_conventions import (
    considerate,
    considerate_options,
    considerate_wishes,
    dragon_receiver,
    odd_left_even_right,
    pushable,
    sure_wish,
)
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

STRONG_HAND = 1.0  # up to this cost, a hand keeps its best card from the partner


@frozen
class HeuristicPlayer:
    """A `HeuristicPlayer` is a bot that plays by rules of thumb. Its fields set its strength."""

    thinks_ahead: bool = True  # counts cards and points, plans its way out, pushes to suit its hand
    caution: float = 0.5  # the log odds beyond breaking even that a call must have
    noise: float = 0.0  # how much worse than the best, in leads, a chosen play may be

    def choose(self, view: View, rng: Random) -> Action:
        board = view.board
        if board.phase is Phase.GIFT:
            return GiveDragon(dragon_receiver(view))
        if board.phase is Phase.EXCHANGE:
            if board.decided[view.seat]:
                return _push(view, self.thinks_ahead)
            return DecideGrand(
                worth_calling(view, Call.GRAND, _grand_log_odds(view) - self.caution)
            )
        scorer = self._scorer(view)
        play = max(
            considerate_options(view),
            key=lambda play: scorer.score(play) + self._random_bonus(play, rng),
        )
        if play is None:
            return Pass()
        if may_call(view) and worth_calling(view, Call.TICHU, _tichu_log_odds(view) - self.caution):
            return CallTichu()
        return Play.of(play, wish=_wish(view, play), dog_to=_dog_receiver(view, play))

    def interject(self, view: View, rng: Random) -> Action | None:
        if not has_bomb(view.hand) or view.board.top is None:
            return None
        scorer = self._scorer(view)
        for bomb in legal_plays(view):
            timely = scorer.is_last_chance() or bomb.cards == view.hand
            if timely and considerate(view, bomb) and scorer.score(bomb) > 0:
                return Play.of(bomb)
        return None

    def _random_bonus(self, play: Combo | None, rng: Random) -> float:
        """Return the noise to add to an option's score. Bombs get none, so none is wasted."""
        return self.noise * (0.0 if play and play.kind is Kind.BOMB else rng.random())

    def _scorer(self, view: View) -> MoveScorer:
        hidden = unseen(view) if self.thinks_ahead else ALL_CARDS & ~view.hand
        return MoveScorer(view, PlayOdds(view, hidden), self.thinks_ahead)


NORMAL = HeuristicPlayer()
EASY = HeuristicPlayer(thinks_ahead=False, caution=1.8, noise=1.3)


def _grand_log_odds(view: View) -> float:
    hand, rules = view.hand, view.board.rules
    tops = (hand & OF_RANK[ACE]).bit_count() + 1.7 * (hand & (PHOENIX | DRAGON)).bit_count()
    tops += 0.25 * (hand & OF_RANK[KING]).bit_count() + (2.5 if has_bomb(hand) else 0)
    return 0.5 * tops - 0.2 * rules.seats - 0.3 - len(calling_opponents(view))


def _tichu_log_odds(view: View) -> float:
    board = view.board
    behind = board.counts[view.seat] - min(board.counts)
    rivals = len(calling_opponents(view)) + 0.3 * (board.rules.seats - 4)
    return 0.5 - 0.9 * split(view.hand).cost - 0.1 * behind - 1.2 * rivals


def _push(view: View, thinks_ahead: bool) -> Push:
    rules, hand = view.board.rules, view.hand
    partners = rules.partners_of(view.seat)
    strong = bool(view.board.calls[view.seat])
    push: dict[Seat, Card] = {}
    # The opponents get the worst cards; what is then left shows whether the hand is strong.
    for receiver in sorted(rules.receivers(view.seat), key=lambda s: _push_order(view, s)):
        allowed = pushable(view, hand, receiver)
        if receiver in partners and not strong and split(hand).cost > STRONG_HAND:
            push[receiver] = each(allowed)[-1]
        else:
            push[receiver] = _least_missed(hand, allowed) if thinks_ahead else each(allowed)[0]
        hand &= ~push[receiver]
    return Push(odd_left_even_right(view, push))


def _push_order(view: View, receiver: Seat) -> tuple[bool, bool]:
    board = view.board
    return not board.calls[receiver], receiver in board.rules.partners_of(view.seat)


def _least_missed(hand: Cards, allowed: Cards) -> Card:
    """Return the allowed card whose loss harms the hand least."""
    return min(each(allowed), key=lambda card: split(hand & ~card).cost + 0.04 * rank_of(card))


def _wish(view: View, play: Combo) -> Rank | None:
    if not play.cards & MAHJONG:
        return None
    rest = view.hand & ~play.cards
    lacking = [
        r for r in considerate_wishes(view, play) if r and r > play.rank and not rest & OF_RANK[r]
    ]
    next_calls = view.board.rules.right_of(view.seat) in calling_opponents(view)
    if play.size == 1 and next_calls and ACE in lacking:
        return ACE
    return sure_wish(view, play) or min(lacking, default=None)


def _dog_receiver(view: View, play: Combo) -> Seat | None:
    board = view.board
    partners = board.dog_choices(view.seat) if play.cards == DOG else []
    callers = calling_partners(view)
    return min(partners, key=lambda seat: (seat not in callers, board.counts[seat]), default=None)
