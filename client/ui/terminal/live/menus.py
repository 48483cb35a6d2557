"""The menu on `m`: the game, the door, and how this window looks."""

from dataclasses import replace
from functools import partial

from tichu.client.settings import THEMES
from tichu.client.text.choose_language import adopt_language
from tichu.client.text.language import LANGUAGES, _, current_language
from tichu.client.ui.terminal.live.desk import Desk
from tichu.client.ui.terminal.live.phones import phone_code_keys
from tichu.client.ui.terminal.page_stack import KeyBinding, PageStack
from tichu.client.ui.terminal.panels import Confirm, Menu, Text, switch_words
from tichu.client.ui.terminal.theme import Look
from tichu.protocol.game.state import Game
from tichu.protocol.wire.crypto import fingerprint
from tichu.protocol.wire.evening import Motion
from tichu.protocol.wire.requests import (
    ChangeCode,
    Propose,
    Remove,
    Request,
    SetDoor,
    SetPause,
    SetStandIn,
    Watch,
)


def open_menu(desk: Desk) -> None:
    def items() -> list[KeyBinding]:
        game = desk.session.game
        return [
            *(game_items(desk, game) if game and not game.over else []),
            *_door_items(desk),
            *(replace(key, name="j") for key in phone_code_keys(desk)),
            *look_items(desk.stage),
            KeyBinding(
                "f", _("Fingerprints of the keys"), desk.stage.closing(partial(_show_keys, desk))
            ),
            KeyBinding("q", _("Leave"), desk.stage.closing(partial(leave, desk))),
        ]

    desk.stage.open(Menu(desk.stage, _("Menu"), items))


def leave(desk: Desk) -> None:
    """Asks first if others would be left waiting. A second Ctrl-C says yes."""
    stage = desk.stage
    if not desk.way_back:
        stage.quit()
        return
    stage.open(Confirm(stage, _("Leave the game?"), lambda: desk.way_back, stage.quit, also="c-c"))


def item(desk: Desk, key: str, label: str, request: Request) -> KeyBinding:
    """One that closes its menu and asks the host."""
    return KeyBinding(key, label, desk.stage.closing(desk.asking(request)))


def look_items(stage: PageStack) -> list[KeyBinding]:
    settings = stage.settings

    def change(name: str, value: object) -> None:
        setattr(settings, name, value)
        settings.save()
        stage.look = Look.of(settings)

    def next_language() -> None:
        codes = list(LANGUAGES)
        adopt_language(settings, codes[(codes.index(current_language()) + 1) % len(codes)])

    themes = {
        "auto": _("automatic"),
        "dark": _("dark"),
        "light": _("light"),
        "colour-blind": _("colour-blind"),
        "none": _("no colour"),
    }
    following = THEMES[(THEMES.index(settings.theme) + 1) % len(THEMES)]
    return [
        KeyBinding(
            "t",
            _("Theme: {theme}").format(theme=themes[settings.theme]),
            partial(change, "theme", following),
        ),
        KeyBinding(
            "a",
            switch_words(_("ASCII only"), settings.ascii),
            partial(change, "ascii", not settings.ascii),
        ),
        KeyBinding(
            "r",
            switch_words(_("Ring on my turn"), settings.bell),
            partial(change, "bell", not settings.bell),
        ),
        KeyBinding(
            "l", _("Language: {name}").format(name=LANGUAGES[current_language()]), next_language
        ),
    ]


def game_items(desk: Desk, game: Game) -> list[KeyBinding]:
    session = desk.session
    if session.seat is None:
        return _spectator_items(desk, game)
    paused, replaced = session.status.paused, bool(game.players[session.seat].bot)
    stand_in = _("Take my seat back") if replaced else _("Let a bot play for me")
    text = _("The round in play does not count. The others must agree.")
    end = partial(_confirm, desk, _("End the game now?"), text, Propose(Motion.END_GAME))
    return [
        item(desk, "p", _("Go on") if paused else _("Pause the game"), SetPause(not paused)),
        item(desk, "b", stand_in, SetStandIn(not replaced)),
        KeyBinding("e", _("Propose to end the game"), end),
    ]


def _spectator_items(desk: Desk, game: Game) -> list[KeyBinding]:
    items = [
        item(
            desk,
            str(seat + 1),
            _("Ask for the seat of {name}").format(name=player.name),
            Propose(Motion.CLAIM, seat),
        )
        for seat, player in enumerate(game.players)
        if player.key is None or desk.is_away(player.key)
    ]
    evening = desk.session.evening
    if evening and len(evening.tables) > 1 and not game.terms.duplicate:
        following = game.began.table % len(evening.tables) + 1
        label = _("Watch table {number}").format(number=following)
        items.append(item(desk, "w", label, Watch(following)))
    return items


def _door_items(desk: Desk) -> list[KeyBinding]:
    evening, me = desk.session.evening, desk.session.me
    if not (evening and me and me.keeper):
        return []
    door = _("Close the door to new guests") if evening.door_open else _("Open the door")
    return [
        item(desk, "d", door, SetDoor(not evening.door_open)),
        KeyBinding(
            "n", _("Change the code ({code})").format(code=evening.code), desk.asking(ChangeCode())
        ),
        KeyBinding("x", _("Remove a guest…"), desk.stage.closing(partial(_open_guests, desk))),
    ]


def _show_keys(desk: Desk) -> None:
    session = desk.session
    people = dict.fromkeys([session.key, *(session.game.people if session.game else ())])
    keys = [(desk.name_of(key), key) for key in people]
    if session.membership:
        keys.append((_("the host"), session.membership.host.key))
    text = [
        _("tichu verify names the players of a record by these. All screens should show the same."),
        "\n".join(f"{fingerprint(key)} {name}" for name, key in keys),
    ]
    desk.stage.open(Text(desk.stage, _("Fingerprints of the keys"), text))


def _open_guests(desk: Desk) -> None:
    evening = desk.session.evening
    guests = [guest for guest in evening.guests if not guest.keeper] if evening else []
    text = _("They cannot come back with the same keys. Change the code too, to keep them out.")
    items = [
        KeyBinding(
            str(number),
            guest.name,
            partial(
                _confirm, desk, _("Remove {name}?").format(name=guest.name), text, Remove(guest.key)
            ),
        )
        for number, guest in enumerate(guests, 1)
    ]
    desk.stage.open(Menu(desk.stage, _("Remove a guest"), lambda: items))


def _confirm(desk: Desk, question: str, text: str, request: Request) -> None:
    desk.stage.close()
    desk.stage.open(Confirm(desk.stage, question, lambda: text, desk.asking(request)))
