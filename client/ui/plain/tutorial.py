"""The tutorial in plain lines."""

from functools import partial

from tichu.client.text.language import _
from tichu.client.tutorial.runner import Coach
from tichu.client.tutorial.steps import FreePlay, Task
from tichu.client.ui.plain import describe
from tichu.client.ui.plain.command_loop import Command, CommandContext, InputError, Talk
from tichu.client.ui.plain.dialogs import Panels
from tichu.client.ui.plain.table import PlainTable
from tichu.client.ui.terminal.page_stack import PageStack
from tichu.engine.actions import Action, CallTichu, Play


class PlainTutorial(CommandContext):
    def __init__(self, talk: Talk, coach: Coach) -> None:
        self.talk, self.coach = talk, coach
        self.table = PlainTable(talk, coach.scene, self._act)
        self.table.guard_seconds = 0
        self._panels = Panels(talk, PageStack(coach.settings))
        self._deal: object = None
        self._said: object = None
        talk.topics.append(self)
        talk.say(_("Type help for the commands, lessons to choose one, or quit."))
        self.refresh()

    def refresh(self) -> None:
        coach = self.coach
        self._tell_moves()
        while coach.moving and not coach.may_bomb:
            coach.advance()
            self._tell_moves()
        page = coach.step, coach.mistake
        if page != self._said:
            self._said = page
            self._read_out()
        elif coach.asking:
            self._prompt()

    def on_enter(self) -> None:
        coach = self.coach
        if coach.may_bomb:
            coach.advance()
        elif coach.asking:
            self.table.on_enter()
        else:
            coach.go_on()
        if coach.finished:
            self.talk.topics.clear()

    def understands(self, line: str) -> bool:
        return self.table.understands(line)

    def commands(self) -> list[Command]:
        contents = partial(self.coach.open_contents, self._panels.stage)
        return [
            *self.table.commands(),
            Command.bare("next", "", self.on_enter),
            Command.bare("lesson", _("this step once more"), self._read_out),
            Command.bare("lessons menu m", _("choose one"), partial(self._panels.do, contents)),
            Command.bare("quit exit leave", _("leave"), self.talk.topics.clear),
        ]

    def _tell_moves(self) -> None:
        round_ = self.coach.round
        self.table.follow(quietly=round_.board is not self.table.scene.board)
        if round_.deal is not self._deal:
            self._deal, scene = round_.deal, self.table.scene
            self.talk.say(f"{scene.heading.capitalize()}: {self.coach.lesson.title}.")
            self.talk.say(" ".join(list(describe.player_lines(scene))[1:]))

    def _read_out(self) -> None:
        coach, step = self.coach, self.coach.step
        if coach.mistake:
            self.talk.say(coach.mistake.why, _("Press Enter to take it back."))
            return
        self.talk.say(step.text, coach.settings.problem * coach.at_last_step)
        if not coach.asking:
            self.talk.say(_("Press Enter to go on."))
        elif not self._prompt() and not isinstance(step, FreePlay):
            self.talk.say(describe.hand_line(coach.view.hand))
        if isinstance(step, Task) and step.guided:
            self.talk.say(self._how())

    def _prompt(self) -> bool:
        asked = self.table.prompt()
        if asked and self.coach.may_bomb:
            self.talk.say(_("Type bomb, or press Enter to let it go."))
        return asked

    def _how(self) -> str:
        answer = self.coach.answer
        if isinstance(answer, Play):
            words = describe.spoken(answer.cards).replace(",", "")
        else:
            words = "tichu" * (answer == CallTichu())
        return _("Type: {words}").format(words=words) if words else ""

    def _act(self, action: Action) -> None:
        if not self.coach.asking:
            raise InputError(_("Press Enter to go on."))
        self.coach.act(action)
