"""This module puts what a screen shows at a glance into lines for the ear."""

from collections import Counter
from collections.abc import Iterator

from tichu.client.model.seat_status import seat_status
from tichu.client.model.styled_text import text_of
from tichu.client.model.table_snapshot import TableSnapshot
from tichu.client.model.table_status import tracked_cards, trick_lines
from tichu.client.text.cards import (
    call_words,
    combo_words,
    face_words,
    rank_words,
    shape_words,
)
from tichu.client.text.score import item_words, last_hand
from tichu.client.text.table import waiting_words
from tichu.engine.board import Phase
from tichu.engine.cards import OF_SUIT, SUITS, Cards, each, points
from tichu.engine.combos import Combo, Kind
from tichu.engine.plays import bombs
from tichu.engine.rules import Score
from tichu.engine.scoring import tally
from tichu.protocol.text.language import _
from tichu.protocol.wire.evening import Evening


def listing(label: str, *parts: str) -> str:
    """Return a line such as `Jon: 3 cards, Tichu.`"""
    return f"{label.rstrip(':')}: {', '.join(filter(None, parts))}."


def spoken(cards: Cards) -> str:
    """Name cards by rank, as in `Dog, 2, 5 5, King`, since suits matter only in bombs."""
    held = Counter(map(face_words, each(cards)))
    return ", ".join(" ".join([face] * count) for face, count in held.items())


def play_words(combo: Combo) -> str:
    """Name a play fully enough to count the cards by."""
    words = combo_words(combo)
    return f"{words} ({spoken(combo.cards)})" if combo.kind is Kind.FULL_HOUSE else words


def hand_line(hand: Cards) -> str:
    if not hand:
        return _("You hold no cards.")
    line = listing(_("Your hand"), spoken(hand))
    held = [shape_words(bomb) for bomb in bombs(hand)]
    return f"{line} {listing(_('Bombs'), *held)}" if held else line


def suit_lines(hand: Cards) -> Iterator[str]:
    suits = _("Jade"), _("Sword"), _("Pagoda"), _("Star")
    for suit, letter, cards in zip(suits, SUITS, OF_SUIT, strict=True):
        yield listing(f"{suit} ({letter})", spoken(hand & cards) or _("none"))


def trick_line(snapshot: TableSnapshot) -> str:
    board = snapshot.board
    if not (any(board.counts) or board.finished):
        return f"{_('Shuffling…')} {snapshot.status}".rstrip()
    if board.phase is Phase.EXCHANGE:
        return waiting_words(snapshot.names[seat] for seat in board.awaited())
    if board.top is None or board.finished:
        line = _("The round is over.") if board.finished else text_of(trick_lines(snapshot)[0])
    else:
        (title,), (owner, _gap, worth) = trick_lines(snapshot)
        role = seat_status(snapshot, board.top_seat).role
        facts = title[0], owner[0], role, worth[0] if points(board.trick) else ""
        line = ", ".join(filter(None, facts)) + "."
    if board.wish and not board.finished:
        line += " " + _("The wish is {rank}.").format(rank=rank_words(board.wish))
    return line


def player_lines(snapshot: TableSnapshot) -> Iterator[str]:
    """Describe each seat, in the order of play."""
    board = snapshot.board
    for steps in range(board.rules.seats):
        seat = board.rules.right_of(snapshot.bottom, steps)
        status = seat_status(snapshot, seat)
        if board.phase is Phase.EXCHANGE:
            doing = status.doing[0].strip("✓ …")
        else:
            doing = _("on turn") if status.on_turn else _("passed") if seat in board.passed else ""
        role, call = _("you") if seat == snapshot.me else status.role, call_words(board.calls[seat])
        yield listing(status.name, role, status.count[0], call, doing, status.remark[0])


def score_lines(snapshot: TableSnapshot) -> Iterator[str]:
    for place, figures in enumerate(snapshot.scores, 1):
        yield score_line(snapshot, _("round {number}").format(number=place).capitalize(), figures)
    yield score_line(snapshot, _("Game"), snapshot.running_totals[-1])


def score_line(snapshot: TableSnapshot, label: str, figures: Score) -> str:
    teams = (f"{snapshot.team_name(team, _(' and '))} {figures[team]}" for team in snapshot.teams)
    return listing(label, *teams)


def summary_lines(snapshot: TableSnapshot) -> Iterator[str]:
    """Say where each point of a finished round came from."""
    board = snapshot.board
    yield listing(_("Out:"), *(snapshot.names[seat] for seat in board.out))
    if not board.swept:
        words, cards = last_hand(board, snapshot.names)
        yield listing(words, spoken(cards))
    for team in snapshot.teams:
        items = [item for item in tally(board) if item.team == team and item.points]
        sources = (f"{item_words(item, board, snapshot.names)} {item.points}" for item in items)
        yield listing(snapshot.team_name(team, _(" and ")), "; ".join(sources) or "0")
    yield score_line(snapshot, _("Game"), snapshot.totals)


def tracker_line(snapshot: TableSnapshot) -> str:
    return listing(_("Still out:"), spoken(tracked_cards(snapshot)) or _("no high cards"))


def standing_lines(evening: Evening | None) -> Iterator[str]:
    if not (evening and evening.standings):
        yield _("No round is scored yet.")
    for row in evening.standings if evening else ():
        wins = _("{wins} of {games} won").format(wins=row.wins, games=row.games)
        yield listing(row.name, wins, _("{points} points").format(points=f"{row.margin:+}"))
