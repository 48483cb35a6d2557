"""The lobby's menu of table rules, with the arrangements that fit the people present."""

from dataclasses import replace
from functools import partial
from typing import Any

from tichu.client.model.table_formats import formats_for, head_count
from tichu.client.text.formats import format_words
from tichu.client.text.language import _
from tichu.client.ui.terminal.live.desk import Desk
from tichu.client.ui.terminal.page_stack import KeyBinding
from tichu.client.ui.terminal.panels import Entry, Menu, switch_words
from tichu.protocol.game.facts import MAX_ROUNDS, MAX_TARGET, Terms
from tichu.protocol.wire.evening import Evening
from tichu.protocol.wire.requests import Arrange

_TIMERS = (15, 30, 60, 120)
_DUPLICATE_ROUNDS = 4


def open_terms(desk: Desk) -> None:
    def items() -> list[KeyBinding]:
        evening = desk.session.evening
        return [*_term_items(desk, evening), *_layout_items(desk, evening)] if evening else []

    desk.stage.open(Menu(desk.stage, _("Table rules"), items))


def _term_items(desk: Desk, evening: Evening) -> list[KeyBinding]:
    terms, stage = evening.terms, desk.stage

    def change(**changes: Any) -> None:
        if now := desk.session.evening:
            desk.request(Arrange(replace(now.terms, **changes), len(now.tables)))

    def ask_target() -> None:
        def take(points: int) -> None:
            change(target=points, rounds=None, duplicate=False)

        stage.open(Entry.for_number(stage, _("Points"), range(1, MAX_TARGET + 1), take))

    def ask_rounds() -> None:
        def take(rounds: int) -> None:
            change(target=None, rounds=rounds)

        stage.open(Entry.for_number(stage, _("Rounds"), range(1, MAX_ROUNDS + 1), take))

    timer = next((s for s in _TIMERS if s > (terms.turn_seconds or 0)), None)
    seconds = (
        _("{seconds} s").format(seconds=terms.turn_seconds) if terms.turn_seconds else _("off")
    )
    rotate = switch_words(_("Those watching rotate in between rounds"), terms.rotate)
    items = [
        KeyBinding(
            "p", _("Play to points: {count}").format(count=terms.target or _("off")), ask_target
        ),
        KeyBinding(
            "n", _("Play for rounds: {count}").format(count=terms.rounds or _("off")), ask_rounds
        ),
        KeyBinding(
            "t", _("Turn timer: {time}").format(time=seconds), partial(change, turn_seconds=timer)
        ),
        KeyBinding("r", rotate, partial(change, rotate=not terms.rotate, duplicate=False)),
    ]
    if len(evening.tables) > 1:
        label = switch_words(_("Duplicate: the same deals at all tables"), terms.duplicate)
        items.append(KeyBinding("d", label, partial(change, **_duplicate_toggled(terms))))
    return items


def _duplicate_toggled(terms: Terms) -> dict[str, object]:
    if terms.duplicate:
        return {"duplicate": False}
    rounds = terms.rounds or _DUPLICATE_ROUNDS
    return {"duplicate": True, "target": None, "rounds": rounds, "rotate": False}


def _layout_items(desk: Desk, evening: Evening) -> list[KeyBinding]:
    items = []
    for number, fit in enumerate(formats_for(head_count(evening)), 1):
        label = f"{'●' if fit.is_that_of(evening) else '○'} {format_words(fit)}"
        items.append(KeyBinding(str(number), label, desk.asking(fit.request(evening))))
    return items
