"""The middle of the table: the play to beat, or the exchange while it lasts."""

from functools import partial
from typing import TYPE_CHECKING

from tichu.client.screens import letters
from tichu.client.screens.canvas import Area, Line, Span, joined, wrap
from tichu.client.screens.cards import SMALL, chip, draw_back, draw_card, draw_spread, fitting_size
from tichu.client.screens.table.scene import Scene
from tichu.client.screens.table.seats import draw_seats
from tichu.client.screens.table.story import ends_trick, this_trick
from tichu.client.words.cards import as_laid, rank_words, shape_words
from tichu.client.words.language import _
from tichu.engine.board import Phase
from tichu.engine.cards import ACE, DOG, DRAGON, OF_RANK, PHOENIX, points, rank_name
from tichu.engine.combos import Combo, Kind, read
from tichu.engine.events import CardsPlayed
from tichu.engine.view import View

if TYPE_CHECKING:
    from tichu.client.screens.table.page import Table

LEAST_HEIGHT = 9
_TRACKED_RANKS = range(ACE, 9, -1)


def draw_felt(area: Area, table: "Table") -> None:
    scene = table.scene
    board, view = scene.board, scene.view
    bombed = board.top is not None and board.top.kind is Kind.BOMB
    ground = "hot" if bombed else "felt"
    if area.height < LEAST_HEIGHT + (2 if view else 4) + 2 * bool(scene.open_hands):
        area = area.fill(ground)
    else:
        area = area.slab(ground)
    if table.shows_tracker:
        area.cut_bottom(int(area.height > LEAST_HEIGHT)).centre(still_out(scene))
    draw_seats(area, scene)
    _draw_moment(area, table, bombed)
    if board.phase is not Phase.EXCHANGE:
        _draw_trick(area, table)
    elif not all(board.counts):
        _draw_note(area, _("Shuffling…"), _("Every laptop adds its own part to the shuffle."))
    elif view is None or not (table.playing or view.gave):
        _draw_note(area, _("The exchange"), _("Everyone decides on Grand Tichu, then pushes."))
    elif board.decided[view.seat]:
        _draw_push(area, table, view)
    else:
        _draw_grand(area, table, view)


def _draw_moment(area: Area, table: "Table", bombed: bool) -> None:
    """Its rows are kept free when there is none, so that the cards do not jump."""
    tall = area.height >= 15
    place = area.cut_bottom(letters.HEIGHT + 1 if tall else int(area.height > 7))
    area.cut_top(2 if area.height > 13 else 0)
    if moment := table.story.moment:
        place.cut_top(1).centre(f" ✸ {moment.sentence} ✸ ", ink=moment.ink)
        letters.draw_tall(place, moment.word, "accent")
    elif bombed and tall:
        letters.draw_tall(place, _("Bomb!"), "accent")
    elif bombed:
        place.centre(f" ✸ ✸ ✸  {_('Bomb!').upper()}  ✸ ✸ ✸ ", ink="turn")


def _draw_trick(area: Area, table: "Table") -> None:
    scene = table.scene
    board = scene.board
    size = fitting_size(area.width, area.height - 3, 1)
    block = area.middle(area.width, size.height + 3)
    cards = block.cut_top(size.height)
    if board.top is not None:
        draw_spread(cards, as_laid(board.top), board.top.phoenix_as)
        lines = top_lines(scene, board.top)
    else:
        events = board.log if board.finished else this_trick(board)
        if plays := [event for event in events if isinstance(event, CardsPlayed)]:
            last = read(plays[-1].cards, plays[-1].phoenix_as)  # the Dog, or the round's last play
            draw_spread(cards, as_laid(last) if last else [], plays[-1].phoenix_as)
        else:
            taken = [line for event, line in table.story.lines if ends_trick(event)]
            _draw_note(cards, "", taken[-1] if taken else "")
        lines = [lead_line(scene), []]
    wish = _("Wish: {rank}").format(rank=rank_words(board.wish)) if board.wish else ""
    lines.append(joined([[(wish and f" {wish} ", "wish")], state_line(scene)]))
    for y, line in enumerate(lines):
        block.centre(line, y)


def top_lines(scene: Scene, top: Combo) -> list[Line]:
    board = scene.board
    owner = _("from you") if board.top_seat == scene.me else _("from {name}")
    title = _("The Dragon wins") if board.phase is Phase.GIFT else _("To beat: {combination}")
    return [
        [(title.format(combination=shape_words(top)), "bold")],
        [
            (owner.format(name=scene.names[board.top_seat]), scene.seat_ink(board.top_seat)),
            (" · " + _("{points} points").format(points=points(board.trick)), "dim"),
        ],
    ]


def lead_line(scene: Scene) -> Line:
    board = scene.board
    if board.finished:
        return [(_("The round is over."), "bold")]
    if board.turn == scene.me:
        return [(_("You lead: play any combination."), "bold")]
    return [(_("{name} leads.").format(name=scene.names[board.turn]), "bold")]


def state_line(scene: Scene) -> Line:
    board = scene.board
    if scene.status:
        return [(scene.status, "accent")]
    if board.phase is Phase.CLOSING:
        return [(_("All passed. Any bombs?"), "accent")]
    if board.phase is Phase.GIFT:
        mine = board.turn == scene.me
        gift = _("Give the trick to an opponent.") if mine else _("The trick goes to an opponent…")
        return [(gift, "accent")]
    return []


def tracked_cards(scene: Scene) -> int:
    tracked = DRAGON | PHOENIX | DOG | sum(OF_RANK[rank] for rank in _TRACKED_RANKS)
    return tracked & ~scene.board.played & ~(scene.view.hand if scene.view else 0)


def still_out(scene: Scene) -> Line:
    unseen = tracked_cards(scene)
    found: list[list[Span]] = [[chip(card)] for card in (DRAGON, PHOENIX, DOG) if card & unseen]
    for rank in _TRACKED_RANKS:
        if count := (unseen & OF_RANK[rank]).bit_count():
            found.append([(rank_name(rank), "bold"), (f"×{count}", "dim")])
    return joined([[(_("Still out:"), "dim")], *(found or [[(_("no high cards"), "")]])])


def _draw_note(area: Area, title: str, text: str) -> None:
    lines = [(title, "accent")] * bool(title) + [
        (line, "dim") for line in wrap(text, area.width - 2)
    ]
    for y, span in enumerate(lines, max(area.height - len(lines), 0) // 2):
        area.centre([span], y)


def _draw_grand(area: Area, table: "Table", view: View) -> None:
    block = area.middle(area.width, 7)
    buttons = block.cut_bottom(2).middle(min(area.width, 36), 2).rows(1)
    stakes = _("Will you go out first? Call now, on {count} cards, to win 200 or lose 200.")
    _draw_note(block, _("Grand Tichu?"), stakes.format(count=view.hand.bit_count()))
    for key, label, call in (("n", _("No"), False), ("y", _("Yes, call it"), True)):
        place = buttons if call else buttons.cut_left(buttons.width * 2 // 5)
        button = place.centre(f"  {key}  {label}  ", ink="call" if call else "notice")
        button.on_click(partial(table.decide_grand, call))


def _draw_push(area: Area, table: "Table", view: View) -> None:
    scene, move = table.scene, table.move
    pushed = view.board.pushed[view.seat]
    size = fitting_size(area.width, area.height - 3, len(move.slots))
    block = area.middle(min(area.width, 18 * len(move.slots)), size.height + 2 + (size != SMALL))
    title = _("Pushed, face down") if pushed else _("Push one card to each")
    block.cut_top(1 + (size != SMALL)).centre(title, ink="accent")
    width = block.width // len(move.slots)
    for slot, seat in enumerate(view.board.rules.receivers(view.seat)[::-1]):
        column, card = block.cut_left(width), move.slots[slot]
        column.on_click(partial(table.click_slot, slot))
        current = slot == move.slot and not pushed
        name = scene.names[seat]
        label = (f" ► {name} ", "turn") if current else (name, scene.seat_ink(seat))
        column.cut_bottom(1).part(1, 0, width - 1, 1).centre([label])
        spot = column.middle(*size)
        if not card:
            spot.frame("accent" if current else "dim")
        elif table.hidden:
            draw_back(spot)
        else:
            draw_card(spot, card)
