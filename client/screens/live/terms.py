"""The lobby's menu of table rules, with the arrangements that fit the people present."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

from tichu.client.screens.live.desk import Desk
from tichu.client.screens.panels import Entry, Menu, switch_words
from tichu.client.screens.stage import Key
from tichu.client.words.language import _, ngettext
from tichu.engine.rules import VARIANTS, Rules
from tichu.protocol.evening import Evening
from tichu.protocol.facts import MAX_ROUNDS, MAX_TABLES, MAX_TARGET, Terms
from tichu.protocol.requests import Arrange

_TIMERS = (15, 30, 60, 120)
_DUPLICATE_ROUNDS = 4


def open_terms(desk: Desk) -> None:
    def items() -> list[Key]:
        evening = desk.session.evening
        return [*_term_items(desk, evening), *_layout_items(desk, evening)] if evening else []

    desk.stage.open(Menu(desk.stage, _("Table rules"), items))


def head_count(evening: Evening) -> int:
    return sum(guest.present and not guest.watching for guest in evening.guests)


def layouts(people: int) -> list[tuple[Rules, int]]:
    """For each game, the numbers of tables nearest to the head count; the best fit first."""
    found = {
        (rules, min(max(rounded(people / rules.seats), 1), MAX_TABLES))
        for rules in VARIANTS.values()
        for rounded in (math.floor, math.ceil)
    }
    return sorted(found, key=lambda f: (abs(f[0].seats * f[1] - people), f[0].seats, -f[1]))


def layout_words(rules: Rules, tables: int, people: int) -> str:
    words = ngettext("{count} table of {seats}", "{count} tables of {seats}", tables)
    parts = [words.format(count=tables, seats=rules.seats)]
    free = rules.seats * tables - people
    if free > 0:
        parts.append(ngettext("{count} bot", "{count} bots", free).format(count=free))
    elif free < 0:
        parts.append(_("{count} watching").format(count=-free))
    return ", ".join(parts)


def _term_items(desk: Desk, evening: Evening) -> list[Key]:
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
        Key("p", _("Play to points: {count}").format(count=terms.target or _("off")), ask_target),
        Key("n", _("Play for rounds: {count}").format(count=terms.rounds or _("off")), ask_rounds),
        Key("t", _("Turn timer: {time}").format(time=seconds), partial(change, turn_seconds=timer)),
        Key("r", rotate, partial(change, rotate=not terms.rotate, duplicate=False)),
    ]
    if len(evening.tables) > 1:
        label = switch_words(_("Duplicate: the same deals at all tables"), terms.duplicate)
        items.append(Key("d", label, partial(change, **_duplicate_toggled(terms))))
    return items


def _duplicate_toggled(terms: Terms) -> dict[str, object]:
    if terms.duplicate:
        return {"duplicate": False}
    rounds = terms.rounds or _DUPLICATE_ROUNDS
    return {"duplicate": True, "target": None, "rounds": rounds, "rotate": False}


def _layout_items(desk: Desk, evening: Evening) -> list[Key]:
    people, items = head_count(evening), []
    for number, (rules, tables) in enumerate(layouts(people), 1):
        current = (rules.name, tables) == (evening.terms.variant, len(evening.tables))
        duplicate = evening.terms.duplicate and tables > 1
        terms = replace(evening.terms, variant=rules.name, duplicate=duplicate)
        label = f"{'●' if current else '○'} {layout_words(rules, tables, people)}"
        items.append(Key(str(number), label, desk.asking(Arrange(terms, tables))))
    return items
