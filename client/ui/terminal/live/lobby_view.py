"""The lobby, drawn: the seats round a table, how to join, who else is here, and the standings."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from tichu.client.model.table_formats import formats_for, head_count
from tichu.client.text.formats import format_words
from tichu.client.text.language import _, ngettext
from tichu.client.text.table import terms_words
from tichu.client.ui.terminal import big_text
from tichu.client.ui.terminal.canvas import Area, Span, StyledLine, joined, shorten, width_of, wrap
from tichu.client.ui.terminal.cards import draw_spread
from tichu.client.ui.terminal.live.roster import Chair, Roster
from tichu.client.ui.terminal.table.side_panels import draw_chat, draw_help_offer
from tichu.engine.cards import DOG, DRAGON, MAHJONG, PHOENIX
from tichu.protocol.wire.evening import Evening, TableInfo

if TYPE_CHECKING:
    from tichu.client.ui.terminal.live.lobby import Lobby

_SEAT_WIDTH, _SEAT_HEIGHT = 20, 4


def draw_welcome(area: Area) -> None:
    block = area.slab("felt").middle(40, 12)
    big_text.draw_tall(block.cut_top(big_text.HEIGHT + 1), "Tichu", "accent")
    draw_spread(block, [DOG, MAHJONG, PHOENIX, DRAGON])


def draw_lobby(area: Area, lobby: "Lobby", evening: Evening) -> None:
    roster = Roster(evening, lobby.desk.session.key)
    header = area.cut_top(1).fill("bar")
    draw_help_offer(header).on_click(lobby.open_help)
    terms = [(" · ".join(terms_words(evening.terms)), "dim")]
    header.write(joined([[(" TICHU", "accent")], [(_("lobby"), "")], terms]))
    area = area.middle(min(area.width, 150), min(area.height, 46))
    roomy = area.height > 30
    area.cut_bottom(1 + roomy).inset(1).centre([_next_step(roster)])
    _draw_side(area.cut_right(30 if area.width < 110 else 44), lobby, roster)
    felt, table = area.slab("felt"), lobby.shown_table(evening)
    if len(evening.tables) > 1:
        _draw_tabs(felt.cut_top(1), lobby, roster, table)
    _draw_seats(felt.middle(min(felt.width, 88), min(felt.height - 1, 26)), lobby, roster, table)


def _draw_tabs(area: Area, lobby: "Lobby", roster: Roster, table: TableInfo) -> None:
    evening = roster.evening
    tabs = [(each, f" {sum(map(bool, each.seats))}/{len(each.seats)} ") for each in evening.tables]
    area.cut_left(area.write(f" {roster.title(table)} ", ink="accent").width + 1)
    room = max(area.width // 6, 1)
    first = (table.number - 1) // room * room
    for each, filled in tabs[first : first + room]:
        tab = area.cut_left(6).write(filled, ink="turn" if each is table else "dim")
        tab.on_click(partial(lobby.browse, evening, each.number - table.number))


def _draw_seats(area: Area, lobby: "Lobby", roster: Roster, table: TableInfo) -> None:
    """Seat 1 is at the bottom, and play goes to the right."""
    count = len(table.seats)
    across = count // 2
    places = {0: area.cut_bottom(_SEAT_HEIGHT), across: area.cut_top(_SEAT_HEIGHT)}
    width = _SEAT_WIDTH if area.width > 70 else min(area.width // 2, _SEAT_WIDTH + 2)
    left, right = area.cut_left(width), area.cut_right(width)
    share = area.height // (across - 1)
    for step in range(1, across):
        places[step], places[count - step] = right.cut_bottom(share), left.cut_bottom(share)
    if area.width >= 36 and area.height >= 12:
        logo = area.middle(area.width, 11)
        big_text.draw_tall(logo.cut_top(big_text.HEIGHT + 1), "Tichu", "accent")
        draw_spread(logo, [DOG, MAHJONG, PHOENIX, DRAGON])
    for seat, place in places.items():
        box = place.middle(_SEAT_WIDTH, _SEAT_HEIGHT)
        _draw_chair(box, roster.chair(table, seat), seat + 1)
        if not roster.evening.playing:
            box.on_click(partial(lobby.open_seat, table.number, seat))


def _draw_chair(box: Area, chair: Chair, number: int) -> None:
    inside = box.frame(chair.ink if chair.taken else "dim")
    box.write([(f" {number} ", "accent"), (chair.role and chair.role + " ", chair.ink)], x=2)
    inside.centre(chair.name, ink=chair.ink if chair.taken else "dim")
    inside.centre([chair.state], 1)
    if chair.aided:
        box.centre(f" {_('with hints')} ", box.height - 1, "accent")


def _next_step(roster: Roster) -> Span:
    if roster.evening.playing:
        return _("A game is still being played. The next begins when it is over."), "dim"
    if roster.only_bots:
        return _("Press Enter to watch the bots play, or a seat's number to sit down."), "accent"
    if roster.next_in_line:
        return _("You sit this game out, and are next in line for a seat."), "accent"
    if not roster.has_seat:
        if roster.free or roster.wants_no_seat:
            return _("You are watching. Press a seat's number to sit down."), "accent"
        return _("The table is full, so you are watching. Press t for more seats."), "accent"
    if not roster.ready:
        return _("Press Enter when you are ready. Partners sit opposite."), "accent"
    if roster.free:
        sentence = ngettext(
            "{count} seat is free. Wait for a friend, or press f for a bot.",
            "{count} seats are free. Wait for friends, or press f for bots.",
            roster.free,
        )
        return sentence.format(count=roster.free), "accent"
    return roster.waiting_words, "dim"


def _draw_side(area: Area, lobby: "Lobby", roster: Roster) -> None:
    evening = roster.evening
    if evening.chat:
        draw_chat(area.cut_bottom(max(area.height // 3, 6)).slab("bar").inset(1), lobby.desk.chat)
    area = area.slab("bar").inset(1)
    joining = list(_joining(evening, lobby.desk.code_label, area.width))
    others = list(_others(roster, area.width))
    room = area.rows(0, max(area.height - len(joining) - len(others) - 2, 4))
    standings = list(_standings(evening, lobby.desk.session.key, room))
    sections = [section for section in (joining, standings, others) if section]
    gap = sum(map(len, sections)) + len(sections) <= area.height + 1
    for section in sections:
        for line in section + [[]] * gap:
            area.cut_top(1).write(line)
    tip = wrap(_("New to Tichu? Press i for hints, or run tichu learn first."), area.width)
    if area.height >= len(tip) and not evening.standings:
        for words in reversed(tip):
            area.cut_bottom(1).write(words, ink="dim")


def _joining(evening: Evening, code_label: str, width: int) -> Iterator[StyledLine]:
    if not evening.door_open:
        yield [(_("The door is closed."), "accent")]
        return
    yield [(_("To join, run"), "dim"), (" tichu-join", "bold")]
    yield [(code_label, "dim")]
    yield [(f" {evening.code} ", "turn")]
    if evening.addresses:
        yield [(_("If it finds no table, add"), "dim")]
    for address in evening.addresses[:2]:
        option = f"--host {address}"
        yield from ([(line, "")] for line in wrap(option, width))
    if evening.phone_link:
        yield [(_("On a phone:") + " ", "dim"), ("p ", "accent"), (_("QR code"), "bold")]


def _standings(evening: Evening, me: bytes, room: Area) -> Iterator[StyledLine]:
    """As many as there is room for, and always one's own."""
    width, shown = room.width, list(evening.standings[: max(room.height - 1, 1)])
    if own := [standing for standing in evening.standings[len(shown) :] if standing.key == me]:
        shown[-1:] = own

    def row(name: str, figures: str) -> str:
        return name + " " * max(width - width_of(name) - width_of(figures), 1) + figures

    if evening.standings:
        yield [(row(_("Tonight"), _("wins") + _("points").rjust(7)), "accent")]
    for standing in shown:
        name = shorten(standing.name, width - 13)
        figures = f"{standing.wins}/{standing.games}{standing.margin:+7}"
        yield [(row(name, figures), "bold" if standing.key == me else "")]


def _others(roster: Roster, width: int) -> Iterator[StyledLine]:
    evening = roster.evening
    if names := roster.onlookers:
        yield [(_("Watching"), "accent")]
        yield from ([(line, "")] for line in wrap(", ".join(names), width)[:3])
    people = head_count(evening)
    if people > len(evening.tables) * evening.terms.rules.seats:
        yield [(_("Fits {count} (press t)").format(count=people), "accent")]
        yield from ([(format_words(fit), "")] for fit in formats_for(people)[:2])
