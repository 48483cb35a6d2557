"""What the table screen shows at a glance, put into lines for the ear."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tichu.client.text.cards import (
    call_words,
    combo_words,
    face_words,
    rank_words,
    shape_words,
)
from tichu.client.text.language import _
from tichu.client.text.rules import rules_in_brief
from tichu.client.text.score import item_words, last_hand
from tichu.client.text.table import waiting_words
from tichu.client.ui.plain.command_loop import listing
from tichu.client.ui.terminal.table.lines import tracked_cards
from tichu.client.ui.terminal.table.scene import Scene
from tichu.client.ui.terminal.table.seats import count_line
from tichu.engine.board import Board, Phase
from tichu.engine.cards import OF_SUIT, SUITS, Cards, each, points
from tichu.engine.combos import Combo, Kind
from tichu.engine.plays import bombs
from tichu.engine.rules import Score, Seat
from tichu.engine.scoring import add, score, tally


def spoken(cards: Cards) -> str:
    """`Dog, 2, 5 5, King`: by rank, since suits matter only in bombs."""
    held = Counter(map(face_words, each(cards)))
    return ", ".join(" ".join([face] * count) for face, count in held.items())


def play_words(combo: Combo) -> str:
    """Enough to tell it from every other play, and to count the cards by."""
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


def trick_line(scene: Scene) -> str:
    board = scene.board
    if board.finished:
        return _("The round is over.")
    if not any(board.counts):
        return f"{_('Shuffling…')} {scene.status}".rstrip()
    if board.phase is Phase.EXCHANGE:
        return waiting_words(scene.names[seat] for seat in board.awaited())
    if board.top is None and board.turn == scene.me:
        line = _("You lead: play any combination.")
    elif board.top is None:
        line = _("{name} leads.").format(name=scene.names[board.turn])
    else:
        owner = _("from you") if board.top_seat == scene.me else _("from {name}")
        facts = [
            _("To beat: {combination}").format(combination=shape_words(board.top)),
            owner.format(name=scene.names[board.top_seat]),
            _role(scene, board.top_seat),
            _("{points} points").format(points=points(board.trick)) * bool(points(board.trick)),
        ]
        line = ", ".join(filter(None, facts)) + "."
    if board.wish:
        line += " " + _("The wish is {rank}.").format(rank=rank_words(board.wish))
    return line


def player_lines(scene: Scene) -> Iterator[str]:
    """In the order of play."""
    board = scene.board
    for steps in range(board.rules.seats):
        seat = board.rules.right_of(scene.bottom, steps)
        yield listing(
            scene.names[seat],
            _("you") if seat == scene.me else _role(scene, seat),
            *(text for text, _ink in count_line(board, seat)),
            call_words(board.calls[seat]),
            _doing(board, seat),
            scene.remarks.get(seat, ("", ""))[0],
        )


def open_hand_lines(names: Sequence[str], hands: Sequence[Cards]) -> Iterator[str]:
    for name, hand in zip(names, hands, strict=True):
        yield listing(name, spoken(hand) or _("out"))


def score_line(scene: Scene, label: str, figures: Score) -> str:
    return listing(label, *(f"{team_words(scene, team)} {figures[team]}" for team in scene.teams))


def team_words(scene: Scene, team: int) -> str:
    return scene.team_name(team) if scene.view else members(scene, team)


def members(scene: Scene, team: int) -> str:
    rules = scene.board.rules
    return _(" and ").join(name for s, name in enumerate(scene.names) if rules.team_of(s) == team)


def summary_lines(scene: Scene) -> Iterator[str]:
    """Of a finished round: where each point came from."""
    board = scene.board
    yield listing(_("Out:"), *(scene.names[seat] for seat in board.out))
    if not board.swept:
        words, cards = last_hand(board, scene.names)
        yield listing(words, spoken(cards))
    for team in scene.teams:
        items = [item for item in tally(board) if item.team == team and item.points]
        sources = (f"{item_words(item, board, scene.names)} {item.points}" for item in items)
        yield listing(team_words(scene, team), "; ".join(sources) or "0")
    yield score_line(scene, _("Game"), add(board.totals, score(board)))


def tracker_line(scene: Scene) -> str:
    return listing(_("Still out:"), spoken(tracked_cards(scene)) or _("no high cards"))


def rule_lines() -> list[str]:
    return [f"{topic}: {rule}" for topic, rule in rules_in_brief() if topic != _("Suits")]


def _role(scene: Scene, seat: Seat) -> str:
    ours = scene.me is not None and seat in scene.board.rules.partners_of(scene.me)
    return _("your partner") if ours else ""


def _doing(board: Board, seat: Seat) -> str:
    if board.phase is Phase.EXCHANGE:
        if board.pushed[seat]:
            return _("has pushed")
        return (_("pushing…") if board.decided[seat] else _("deciding…")).rstrip("…")
    if seat in board.awaited():
        return _("on turn")
    return _("passed") if seat in board.passed else ""
