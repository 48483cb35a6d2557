"""The lobby as a phone shows it."""

from functools import partial

from tichu.client.text.language import _, ngettext
from tichu.client.text.table import terms_words
from tichu.client.ui.terminal.live.lobby import Lobby
from tichu.client.ui.terminal.live.roster import Roster
from tichu.client.ui.web.view_json import Buttons, Picture, by_name
from tichu.protocol.wire.evening import Evening, TableInfo

_MOST_STANDINGS = 8


def lobby_picture(lobby: Lobby, evening: Evening, buttons: Buttons) -> Picture:
    table, keys = lobby.shown_table(evening), by_name(lobby.offers())
    roster = Roster(evening, lobby.desk.session.key)
    watching = roster.onlookers
    return {
        "page": "lobby",
        "title": roster.title(table) if len(evening.tables) > 1 else "Tichu",
        "terms": " · ".join(terms_words(evening.terms)),
        "seats": [_seat(lobby, roster, table, seat, buttons) for seat in range(len(table.seats))],
        "tools": [buttons.for_key(keys.get(name)) for name in ("f", "t", "d", "right")],
        "watching": watching and [(_("Watching") + ":", "dim"), (", ".join(watching), "")],
        "standings": [
            (standing.name, f"{standing.wins}/{standing.games}  {standing.margin:+}", "")
            for standing in evening.standings[:_MOST_STANDINGS]
        ],
        "tonight": _("Tonight"),
        "advice": _advice(roster),
        "moves": [buttons.for_key(keys.get("enter"), "" if roster.ready else "main")],
    }


def _seat(lobby: Lobby, roster: Roster, table: TableInfo, seat: int, buttons: Buttons) -> Picture:
    chair, own = roster.chair(table, seat), table.seat_of(lobby.desk.session.key)
    deed = None if roster.evening.playing else partial(lobby.open_seat, table.number, seat)
    look = chair.ink if chair.taken else f"{chair.ink} free"
    return buttons.button(f"seat {seat}", chair.name, deed, look) | {
        "place": (seat - (own or 0)) % len(table.seats),
        "role": chair.role,
        "state": [chair.state] * chair.taken + [(_("with hints"), "accent")] * chair.aided,
    }


def _advice(roster: Roster) -> str:
    if roster.evening.playing:
        return _("A game is still being played. The next begins when it is over.")
    if not roster.has_seat:
        return _("You are watching. Tap a seat to sit down.")
    if not roster.ready:
        return _("Tap a seat to move there, or to give it to a bot.")
    if free := roster.free:
        return ngettext("{count} seat is free.", "{count} seats are free.", free).format(count=free)
    return roster.waiting_words
