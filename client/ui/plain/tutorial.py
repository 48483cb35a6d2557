"""This module is the tutorial in lines."""

from tichu.client.model.context import UiContext
from tichu.client.model.table import TableModel
from tichu.client.tutorial.runner import Coach
from tichu.client.tutorial.steps import FreePlay, Task
from tichu.client.ui.plain import describe
from tichu.client.ui.plain.output import LineOutput
from tichu.client.ui.plain.table import PlainTable
from tichu.client.ui.plain.words import CommandWords, Word
from tichu.engine.actions import CallTichu, Pass, Play
from tichu.protocol.text.language import _


class PlainTutorial(PlainTable):
    """A `PlainTutorial` shows a `Coach`'s table, on which the other seats move at once."""

    def __init__(self, ui: UiContext, out: LineOutput, coach: Coach) -> None:
        table = TableModel(ui, lambda: coach.snapshot(coach.act if coach.asking else None))
        super().__init__(out, table, _("Press Enter to go on."))
        self.coach = coach
        self._deal: object = None
        self._step_told: object = None
        out.say(_("Type help for the commands, lessons to choose one, or quit."))

    def tell(self) -> None:
        coach = self.coach
        self.tell_moves()
        while coach.moving and not coach.may_bomb:
            coach.advance()
            self.update()
            self.tell_moves()
        if (coach.step, coach.mistake) != self._step_told:
            self._step_told = coach.step, coach.mistake
            self._read_step()
        else:
            self.prompt()

    def tell_moves(self) -> None:
        snapshot = self.table.snapshot
        if snapshot.board is not self.narrator.snapshot.board:  # a new layout, or a mistake undone
            self.narrator.news(snapshot)
        super().tell_moves()
        if self.coach.round.deal is not self._deal:
            self._deal = self.coach.round.deal
            self._say(f"{snapshot.heading.capitalize()}: {self.coach.lesson.title}.")
            self._say(" ".join(list(describe.player_lines(snapshot))[1:]))

    def prompt(self) -> bool:
        asked = super().prompt()
        if asked and self.coach.may_bomb:
            self._say(_("Type bomb, or press Enter to let it go."))
        return asked

    def on_empty_line(self) -> None:
        coach = self.coach
        if coach.may_bomb:
            coach.advance()
        elif coach.asking:
            super().on_empty_line()
        else:
            coach.go_on()
        if coach.finished:
            self.table.ui.quit()

    def words(self) -> list[Word]:
        ui = self.table.ui
        commands = CommandWords(ui, [ui.help_command(), self.coach.contents_command(ui)])
        return [
            *super().words(),
            commands.word("help", "rules", _("the rules in brief")),
            Word("next", "", self.on_empty_line),
            Word("lesson", _("this step once more"), self._read_step),
            commands.word("lessons", "lessons menu m", _("choose one")),
            Word("quit exit leave", _("leave"), ui.quit),
        ]

    def _read_step(self) -> None:
        coach, step, answer = self.coach, self.coach.step, self.coach.answer
        if coach.mistake:
            self._say(coach.mistake.why, _("Press Enter to take it back."))
            return
        self._say(coach.text)
        if not coach.asking:
            self._say(_("Press Enter to go on."))
        elif not self.prompt() and not isinstance(step, FreePlay):
            self._say(describe.hand_line(coach.view.hand))
        if isinstance(step, Task) and step.guided and isinstance(answer, Play | Pass | CallTichu):
            word = "pass" if isinstance(answer, Pass) else "tichu"
            words = describe.spoken(answer.cards) if isinstance(answer, Play) else word
            self._say(_("Type: {words}").format(words=words.replace(",", "")))
