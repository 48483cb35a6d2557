"""The lobby as a phone shows it."""

from functools import partial

from tichu.client.phones.picture import Buttons, Picture, by_name
from tichu.client.screens.canvas import Span
from tichu.client.screens.live.lobby import Lobby
from tichu.client.screens.live.lobby_view import readiness
from tichu.client.words.language import _, ngettext
from tichu.client.words.table import level_words, terms_words
from tichu.protocol.evening import Evening, TableInfo

_MOST_STANDINGS = 8


def lobby_picture(lobby: Lobby, evening: Evening, buttons: Buttons) -> Picture:
    table, keys = lobby.shown_table(evening), by_name(lobby.offers())
    seated = {player.key for each in evening.tables for player in each.seats if player}
    watching = [
        g.name for g in evening.guests if g.present and not g.gateway and g.key not in seated
    ]
    title = _("Table {number} of {count}").format(number=table.number, count=len(evening.tables))
    me = lobby.desk.session.me
    return {
        "page": "lobby",
        "title": title if len(evening.tables) > 1 else "Tichu",
        "terms": " · ".join(terms_words(evening.terms)),
        "seats": [_seat(lobby, evening, table, seat, buttons) for seat in range(len(table.seats))],
        "tools": [buttons.for_key(keys.get(name)) for name in ("f", "t", "d", "right")],
        "watching": watching and [(_("Watching") + ":", "dim"), (", ".join(watching), "")],
        "standings": [
            (standing.name, f"{standing.wins}/{standing.games}  {standing.margin:+}", "")
            for standing in evening.standings[:_MOST_STANDINGS]
        ],
        "tonight": _("Tonight"),
        "advice": _advice(lobby, evening),
        "moves": [buttons.for_key(keys.get("enter"), "" if me and me.ready else "main")],
    }


def _seat(lobby: Lobby, evening: Evening, table: TableInfo, seat: int, buttons: Buttons) -> Picture:
    player, own = table.seats[seat], table.seat_of(lobby.desk.session.key)
    rules = evening.terms.rules
    ours = rules.team_of(seat) == rules.team_of(own or 0)
    state: list[Span] = []
    if player and player.key:
        state = [readiness(evening.guest(player.key))]
    elif player:
        state = [(_("bot, {level}").format(level=level_words(player.bot or "")), "dim")]
    if seat in table.aided and not (player and player.key is None):
        state.append((_("with hints"), "accent"))
    deed = None if evening.playing else partial(lobby.open_seat, table.number, seat)
    look = ("us" if ours else "them") + " free" * (player is None)
    return buttons.button(f"seat {seat}", player.name if player else _("free"), deed, look) | {
        "place": (seat - (own or 0)) % rules.seats,
        "role": "" if own is None or not ours else _("you") if seat == own else _("partner"),
        "state": state,
    }


def _advice(lobby: Lobby, evening: Evening) -> str:
    me = lobby.desk.session.me
    players = [player for table in evening.tables for player in table.seats]
    guests = [evening.guest(player.key) for player in players if player and player.key]
    if evening.playing:
        return _("A game is still being played. The next begins when it is over.")
    if me not in guests:
        return _("You are watching. Tap a seat to sit down.")
    if me and not me.ready:
        return _("Tap a seat to move there, or to give it to a bot.")
    if free := players.count(None):
        return ngettext("{count} seat is free.", "{count} seats are free.", free).format(count=free)
    names = [guest.name for guest in guests if guest and not (guest.ready and guest.present)]
    return _("Waiting for {names}.").format(names=", ".join(names)) if names else ""
