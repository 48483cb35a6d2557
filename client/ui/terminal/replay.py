"""A replay on the full screen."""

from dataclasses import replace
from functools import partial

from tichu.client.replay.cursor import ReplayCursor
from tichu.client.text.language import _
from tichu.client.ui.terminal.canvas import Area
from tichu.client.ui.terminal.page_stack import KeyBinding, Page, PageStack, draw_keys
from tichu.client.ui.terminal.panels import Text
from tichu.client.ui.terminal.summary import draw_round
from tichu.client.ui.terminal.table.layout import draw_header, draw_table
from tichu.client.ui.terminal.table.page import Table
from tichu.client.ui.terminal.table.scene import Caption, Scene
from tichu.engine.events import PlayBegan


class Replay(Page):
    """It closes itself on Esc."""

    def __init__(self, stage: PageStack, reel: ReplayCursor) -> None:
        self.stage, self.reel = stage, reel
        self.title = _("Replay - Tichu")
        self.table = Table(stage, self._scene, more_keys=self._keys)

    def refresh(self) -> None:
        self.table.refresh()

    def offers(self) -> list[KeyBinding]:
        return self.table.offers()

    def draw(self, area: Area) -> None:
        draw_keys(area.cut_bottom(1), self.offers())
        if self.reel.round.over:
            draw_header(area.cut_top(1), self.table.scene)
            draw_round(area, self.table.scene)
        else:
            draw_table(area, self.table)

    def _scene(self) -> Scene:
        return replace(self.reel.scene(), caption=self._caption(), badge=(_("replay"), "dim"))

    def _caption(self) -> Caption:
        reel = self.reel
        if mark := reel.mark:
            return Caption(mark.title, mark.text)
        if reel.at_end and reel.played.problem:
            return Caption(reel.place_words(), reel.played.problem, "bad")
        exchanged = reel.open and isinstance(reel.round.events[-1], PlayBegan)
        return Caption(reel.place_words(), "\n".join(reel.pushes()) if exchanged else "")

    def _keys(self) -> list[KeyBinding]:
        reel, several = self.reel, len(self.reel.rounds) > 1
        steps = [
            ("← →", _("move"), reel.by_move, ("right", "space", "enter"), ("left", "backspace")),
            ("↑ ↓", _("trick"), reel.by_trick, ("down", "wheel-down"), ("up", "wheel-up")),
            (", .", _("round") * several, reel.by_round, (".", "pagedown"), (",", "pageup")),
        ]
        keys = [
            KeyBinding("escape", _("close"), self.stage.close),
            KeyBinding("q", "", self.stage.close),
        ]
        if reel.marks:
            keys.append(KeyBinding("n", _("next remark"), partial(reel.by_mark, 1)))
            keys.append(KeyBinding("p", "", partial(reel.by_mark, -1)))
        for shown, label, step, forwards, backwards in steps:
            keys.append(KeyBinding(shown, label, partial(step, 1)))
            keys += [KeyBinding(name, "", partial(step, 1)) for name in forwards]
            keys += [KeyBinding(name, "", partial(step, -1)) for name in backwards]
        return [
            *keys,
            KeyBinding("home", "", partial(reel.go, reel.index)),
            KeyBinding("end", "", partial(reel.go, reel.index, len(reel.played.moves))),
            KeyBinding("tab", _("seat"), partial(self._next_seat, 1)),
            KeyBinding("s-tab", "", partial(self._next_seat, -1)),
            KeyBinding("o", _("hide hands") if reel.open else _("open hands"), self._toggle_hands),
            KeyBinding("?", "", self._help),
        ]

    def _help(self) -> None:
        text = [
            _("The left and right arrows step by move, the up and down arrows by trick."),
            _("Comma and full stop step by round. Home and End go to this round's start and end."),
            _("Tab shows the table as each player saw it, and o opens or hides the other hands."),
        ]
        self.stage.open(Text(self.stage, _("Help"), text))

    def _next_seat(self, by: int) -> None:
        seats = [None, *range(self.reel.played.rules.seats)]
        self.reel.look_from(seats[(seats.index(self.reel.seat) + by) % len(seats)])

    def _toggle_hands(self) -> None:
        self.reel.open = not self.reel.open
