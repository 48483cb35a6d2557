"""The tutorial on the full screen."""

from dataclasses import replace
from functools import partial

from tichu.client.model.selection import KEY_OF
from tichu.client.text.language import _
from tichu.client.tutorial.runner import Coach
from tichu.client.tutorial.steps import FreePlay, Task
from tichu.client.ui.terminal.canvas import Area, wrap
from tichu.client.ui.terminal.page_stack import KeyBinding, Page, PageStack, draw_keys
from tichu.client.ui.terminal.summary import draw_round
from tichu.client.ui.terminal.table.layout import draw_header, draw_table
from tichu.client.ui.terminal.table.page import Table
from tichu.client.ui.terminal.table.scene import Caption, Scene
from tichu.engine.actions import Action, CallTichu, Play, Push
from tichu.engine.board import Phase
from tichu.engine.cards import Cards, each, rank_of
from tichu.engine.combos import Kind, read

MOVE_SECONDS, BOMB_SECONDS = 0.8, 4.0
_CAPTION_LINES, _CAPTION_WIDTH = 3, 100


class Tutorial(Page):
    def __init__(self, stage: PageStack, coach: Coach) -> None:
        self.stage, self.coach = stage, coach
        self.title = _("Learn Tichu")
        self._width = _CAPTION_WIDTH
        self._due: float | None = None  # when the others make their next move
        self._playing = Table(stage, self._scene, self._act, self._keys)
        self._looking = Table(stage, self._scene, None, self._keys)
        self._playing.guard_seconds = 0

    @property
    def table(self) -> Table:
        return self._playing if self.coach.asking else self._looking

    def refresh(self) -> None:
        coach, now = self.coach, self.stage.clock()
        if coach.moving and self._due is not None and now >= self._due:
            coach.advance()
            self._due = None
        if not coach.moving:
            self._due = None
        elif self._due is None:
            self._due = now + self._pause()
        if self._due is not None:
            self.stage.redraw_at(self._due)
        self._playing.refresh()
        self._looking.refresh()

    def offers(self) -> list[KeyBinding]:
        contents = partial(self.coach.open_contents, self.stage)
        keys = self.table.offers()
        if not isinstance(self.coach.step, FreePlay):  # a first-timer has enough to read
            keys = [replace(key, label="") if key.name in tuple("vls") else key for key in keys]
        return [*keys, KeyBinding("m", _("lessons"), contents)]

    def press(self, name: str) -> None:
        self.table.move.note = ("", "")
        super().press(name)

    def draw(self, area: Area) -> None:
        self._width = min(area.width - 4, _CAPTION_WIDTH)
        self.table.refresh()  # the caption depends on the width
        draw_keys(area.cut_bottom(1), self.offers())
        scene = self.table.scene
        if self.coach.round.over:
            draw_header(area.cut_top(1), scene)
            lines = wrap(self.coach.step.text + self._problem(), self._width)
            draw_round(area, scene, [[(line, "accent")] for line in lines])
        else:
            draw_table(area, self.table)

    def _pause(self) -> float:
        if self.coach.may_bomb:
            return BOMB_SECONDS
        return MOVE_SECONDS / 8 if self.coach.round.board.phase is Phase.EXCHANGE else MOVE_SECONDS

    def _scene(self) -> Scene:
        caption = self._caption()
        if not isinstance(self.coach.step, FreePlay):  # so that the table below keeps its place
            spare = _CAPTION_LINES - len(wrap(caption.text, self._width))
            caption = replace(caption, text=caption.text + "\n" * spare)
        return replace(self.coach.scene(), caption=caption)

    def _caption(self) -> Caption:
        coach, step = self.coach, self.coach.step
        if coach.mistake:
            undo = "" if coach.moving else "\n► " + _("Press Enter to take it back.")
            return Caption(_("Not the best move"), coach.mistake.why + undo, "bad")
        if isinstance(step, FreePlay):
            return Caption(coach.lesson.title, "" if coach.view.got else step.text)
        if coach.moving:
            return Caption(coach.lesson.title, _("Watch the others…"))
        text = step.text + self._problem()
        if not isinstance(step, Task) or step.guided:
            text += "\n► " + self._how()
        if coach.at_last_step:
            return Caption("✓ " + coach.lesson.title, text, "good")
        return Caption(coach.lesson.title, text)

    def _how(self) -> str:
        answer = self.coach.answer
        if answer is None:
            return _("Press Enter to go on.")
        if answer == CallTichu():
            return _("Press ! and then y.")
        if isinstance(answer, Push):
            return _("Type a rank for each, from left to right, then press Enter.")
        if not isinstance(answer, Play):
            return _("Press x to pass.")
        if answer.wish:
            return _("Type 1 and press Enter. Then type a and press Enter.")
        combo = read(answer.cards)
        if combo and combo.kind is Kind.BOMB:
            return _("Press b to pick your bomb, then Enter.")
        sentence = _("Type {keys} or click, then press Enter.")
        return sentence.format(keys=_keys_for(answer.cards))

    def _problem(self) -> str:
        return " " + self.stage.settings.problem * self.coach.at_last_step

    def _keys(self) -> list[KeyBinding]:
        coach = self.coach
        if coach.asking:
            return []
        if coach.moving:
            return [KeyBinding("enter", "", self._hurry)]
        if coach.mistake:
            label = _("take it back")
        elif coach.at_last_step:
            label = _("next lesson") if coach.lesson is not coach.lessons[-1] else _("finish")
        else:
            label = _("go on")
        others = ("space", "escape") if coach.mistake else ("space",)
        return [
            KeyBinding("enter", label, self._go_on),
            *(KeyBinding(key, "", self._go_on) for key in others),
        ]

    def _act(self, action: Action) -> None:
        self.coach.act(action)
        self._due = None

    def _hurry(self) -> None:
        while self.coach.moving:
            self.coach.advance()

    def _go_on(self) -> None:
        self.coach.go_on()
        self._playing.move.clear()
        if self.coach.finished:
            self.stage.quit()


def _keys_for(cards: Cards) -> str:
    return "".join(KEY_OF[rank_of(card)] for card in each(cards))
