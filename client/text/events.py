"""This module describes the events of a round, as someone at the table would say them."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias, assert_never

from tichu.client.text.cards import card_words, combo_words, rank_words
from tichu.engine.board import Board
from tichu.engine.cards import DOG, Card, each, points
from tichu.engine.combos import read
from tichu.engine.events import (
    CardsDrawn,
    CardsPlayed,
    DragonGiven,
    DragonWon,
    Event,
    GrandDecided,
    Passed,
    PickedUp,
    PlayBegan,
    Pushed,
    PushWithdrawn,
    RoundEnded,
    TichuCalled,
    TrickTaken,
)
from tichu.engine.rules import Seat
from tichu.protocol.text.language import _

CardNamer: TypeAlias = Callable[[Card], str]


def event_words(
    event: Event,
    board: Board,
    names: Sequence[str],
    me: Seat | None = None,
    name_card: CardNamer = card_words,
) -> str:
    """Return one line, or "" if there is nothing to say. `board` is the state BEFORE the event."""
    if isinstance(event, RoundEnded):
        ours = 0 if me is None else board.rules.team_of(me)
        return _("The round ends {ours} to {theirs}.").format(
            ours=event.score[ours], theirs=event.score[1 - ours]
        )
    mine, receiver = event.seat == me, ""
    match event:
        case CardsPlayed():
            return " ".join(_play_words(event, board, names, me))
        case CardsDrawn():
            drawn = " ".join(map(name_card, each(event.cards)))
            return _("You draw {cards}.").format(cards=drawn) if drawn and mine else ""
        case Pushed() | PickedUp() if mine and event.cards:
            return _exchange_words(event, board, names, name_card)
        case PickedUp():
            return ""
        case Pushed():
            line = _("You have pushed.") if mine else _("{name} has pushed.")
        case PushWithdrawn():
            line = _("You take your push back.") if mine else _("{name} takes the push back.")
        case GrandDecided() if event.called:
            line = _("You call Grand Tichu!") if mine else _("{name} calls Grand Tichu!")
        case GrandDecided():
            line = _("You decline Grand Tichu.") if mine else _("{name} declines Grand Tichu.")
        case TichuCalled():
            line = _("You call Tichu!") if mine else _("{name} calls Tichu!")
        case PlayBegan() if mine:
            line = _("You have the MahJong and lead.")
        case PlayBegan():
            line = _("{name} has the MahJong and leads.")
        case Passed():
            line = _("You pass.") if mine else _("{name} passes.")
        case TrickTaken() if mine:
            line = _("You take the trick, {points} points.")
        case TrickTaken():
            line = _("{name} takes the trick, {points} points.")
        case DragonWon() if mine:
            line = _("Your Dragon wins the trick, which you must give away.")
        case DragonWon():
            line = _("{name} wins the trick with the Dragon and must give it away.")
        case DragonGiven():
            line, receiver = _gift_sentence(event, me), names[event.to]
        case _:
            assert_never(event)
    return line.format(name=names[event.seat], points=points(board.trick), receiver=receiver)


def _gift_sentence(gift: DragonGiven, me: Seat | None) -> str:
    if gift.seat == me:
        return _("You give the Dragon's trick to {receiver}, {points} points.")
    if gift.to == me:
        return _("{name} gives you the Dragon's trick, {points} points.")
    return _("{name} gives the Dragon's trick to {receiver}, {points} points.")


def _exchange_words(
    event: Pushed | PickedUp, board: Board, names: Sequence[str], name_card: CardNamer
) -> str:
    def listed(pattern: str, cards: Sequence[Card], seats: Sequence[Seat]) -> str:
        pairs = zip(cards, seats, strict=True)
        return ", ".join(pattern.format(card=name_card(c), name=names[s]) for c, s in pairs)

    if isinstance(event, Pushed):
        gifts = listed(_("{card} to {name}"), event.cards, board.rules.receivers(event.seat))
        return _("You push {gifts}.").format(gifts=gifts)
    gifts = listed(_("{card} from {name}"), event.cards, board.rules.givers(event.seat))
    return _("You get {gifts}.").format(gifts=gifts)


def _play_words(
    play: CardsPlayed, board: Board, names: Sequence[str], me: Seat | None
) -> Iterator[str]:
    name, mine = names[play.seat], play.seat == me
    combo = read(play.cards, play.phoenix_as, board.top)
    assert combo is not None
    if play.cards == DOG:
        sentence = _("You lead the Dog.") if mine else _("{name} leads the Dog.")
    elif board.top is None:
        sentence = _("You lead: {combination}.") if mine else _("{name} leads: {combination}.")
    else:
        sentence = _("You play: {combination}.") if mine else _("{name} plays: {combination}.")
    yield sentence.format(name=name, combination=combo_words(combo))
    if play.wish is not None:
        yield _("The wish is {rank}.").format(rank=rank_words(play.wish))
    after = board.copy()
    after.apply(play)
    if board.wish is not None and after.wish is None:
        yield _("The wish is met.")
    if not after.counts[play.seat]:
        yield _("You are out!") if mine else _("{name} is out!").format(name=name)
    if play.cards == DOG and not after.finished:
        lead = _("The lead goes to you.") if after.turn == me else _("The lead goes to {name}.")
        yield lead.format(name=names[after.turn])
