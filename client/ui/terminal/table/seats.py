"""The other players: their names, cards, calls and last moves, round the edge of the felt."""

from tichu.client.text.cards import as_laid, count_words, shape_words
from tichu.client.text.language import _
from tichu.client.ui.terminal.canvas import Area, Span, StyledLine, joined, width_of
from tichu.client.ui.terminal.cards import chip_lines, chips
from tichu.client.ui.terminal.table.scene import Scene
from tichu.client.ui.terminal.table.story import this_trick
from tichu.engine.board import Board, Call, Phase
from tichu.engine.cards import each
from tichu.engine.combos import read
from tichu.engine.events import CardsPlayed, Passed
from tichu.engine.rules import Seat

_FEW_CARDS = 3


def draw_seats(area: Area, scene: Scene) -> None:
    """Leaves the middle of the area. Play goes to the right, so up the right side first."""
    rules = scene.board.rules
    across = rules.seats // 2
    roomy = area.height >= 22
    right = [rules.right_of(scene.bottom, steps) for steps in range(across - 1, 0, -1)]
    left = [rules.left_of(scene.bottom, steps) for steps in range(across - 1, 0, -1)]
    wide = area.inset(0)
    width = 17 if area.width < 96 else 22
    for side, seats in ((area.cut_left(width), left), (area.cut_right(width), right)):
        for place, seat in enumerate(seats):
            share = side.height // len(seats)
            _draw_column(side.rows(place * share, share), scene, seat, roomy)
    height = 4 if roomy else 2
    # With one seat a side, the corners are free for a long line.
    ends = wide if across == 2 and wide.height > 10 else area.inset(0)
    _draw_row(ends.cut_top(height), scene, rules.right_of(scene.bottom, across))
    area.cut_top(height)
    if scene.view is None:
        _draw_row(ends.cut_bottom(height), scene, scene.bottom)
        area.cut_bottom(height)


def call_badge(board: Board, seat: Seat) -> list[Span]:
    call = board.calls[seat]
    if call is Call.NONE:
        return []
    word = _("GRAND") if call is Call.GRAND else _("TICHU")
    if not board.out:
        return [(f" {word}! ", "call")]
    return [(f" {word} ✓ ", "made")] if board.out[0] == seat else [(f"{word} ✗", "dim")]


def count_line(board: Board, seat: Seat) -> list[Span]:
    count = board.counts[seat]
    if seat not in board.out:  # with no cards, they are still to be dealt
        return [(count_words(count), "accent" if count <= _FEW_CARDS else "")] if count else []
    places = (_("out 1st"), _("out 2nd"), _("out 3rd"), _("out 4th"), _("out 5th"))
    return [(places[board.out.index(seat)], "dim")]


def _draw_column(area: Area, scene: Scene, seat: Seat, roomy: bool) -> None:
    board = scene.board
    facts = [count_line(board, seat), call_badge(board, seat)]
    gap = " " * (sum(map(width_of, facts)) < area.width)  # a badge has a margin of its own
    lines: list[StyledLine] = [_name(scene, seat), joined(facts, gap)]
    if scene.open_hands:
        lines += chip_lines(each(scene.open_hands[seat]), area.width)
    else:
        lines += [_backs(board, seat)] * min(area.height - 4, 1 + roomy)
    remark = remark_line(scene, seat)
    if remark or area.height > len(lines) + 3:
        lines.append(remark)
    lines.append(doing_line(scene, seat, area.width))
    for y, line in enumerate(lines, max(area.height - len(lines), 0) // 2):
        area.centre(line, y)


def _draw_row(area: Area, scene: Scene, seat: Seat) -> None:
    board = scene.board
    head = [_name(scene, seat), count_line(board, seat), call_badge(board, seat)]
    doing, remark = doing_line(scene, seat, area.width // 2), remark_line(scene, seat)
    if scene.open_hands:
        cards = chip_lines(each(scene.open_hands[seat]), area.width)
    else:
        cards = [_backs(board, seat)] * 2
    lines: list[StyledLine]
    if area.height > 2:
        lines = [joined([*head, remark]), *[*cards, [], []][:2], doing]
    elif scene.open_hands:
        lines = [joined([*head, doing]), *cards]
    else:
        lines = [joined([*head, remark]), joined([cards[0], doing])]
    for y, line in enumerate(lines):
        area.centre(line, y)


def _name(scene: Scene, seat: Seat) -> list[Span]:
    board, name = scene.board, scene.names[seat]
    if board.phase is not Phase.EXCHANGE and seat in board.awaited():
        return [(f"►{name}" if width_of(name) > 13 else f" ► {name} ", "turn")]
    return [(name, scene.seat_ink(seat))]


def remark_line(scene: Scene, seat: Seat) -> list[Span]:
    if seat in scene.remarks:
        return [scene.remarks[seat]]
    if scene.me is not None and seat in scene.board.rules.partners_of(scene.me):
        return [(_("your partner"), "dim")]
    return []


def _backs(board: Board, seat: Seat) -> list[Span]:
    return [("▏" * board.counts[seat], "backs")]


def doing_line(scene: Scene, seat: Seat, width: int) -> list[Span]:
    board = scene.board
    if board.phase is Phase.EXCHANGE and board.counts[seat]:
        if board.pushed[seat]:
            return [("✓ " + _("has pushed"), "good")]
        return [(_("pushing…") if board.decided[seat] else _("deciding…"), "dim")]
    for event in reversed(this_trick(board)):
        if isinstance(event, Passed) and event.seat == seat:
            return [(_("passed"), "" if seat in board.passed else "dim")]
        if isinstance(event, CardsPlayed) and event.seat == seat:
            combo = read(event.cards, event.phoenix_as)
            assert combo is not None
            laid = chips(as_laid(combo))
            fits = width_of(laid) <= width and not scene.open_hands  # or they would look held
            return laid if fits else [(shape_words(combo), "")]
    return []
