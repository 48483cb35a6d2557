"""This module is `tichu learn`, the tutorial."""

import argparse
import shutil

from tichu.client.model.context import TYPED, FrontEndTraits, UiContext
from tichu.client.settings import Settings
from tichu.client.text.choose_language import add_language_flag, adopt_language
from tichu.client.tutorial.basic_lessons import lessons
from tichu.client.tutorial.runner import Coach
from tichu.client.ui.plain import add_plain_flag, has_screen
from tichu.client.ui.plain.command_loop import CommandLoop
from tichu.client.ui.plain.output import LineOutput
from tichu.client.ui.plain.tutorial import PlainTutorial
from tichu.client.ui.terminal.canvas import wrap
from tichu.client.ui.terminal.tutorial import TutorialPage
from tichu.protocol.runtime.cli import example_lines, number_between
from tichu.protocol.storage.data_path import default_data_dir, typed_path
from tichu.protocol.text.language import _


def examples() -> str:
    return example_lines(
        {
            "tichu learn": _("begin, or go on where you left off"),
            "tichu learn 7": _("the lesson on bombs"),
            "tichu learn --lang de": "",
        }
    )


def configure(parser: argparse.ArgumentParser) -> None:
    add, numbered = parser.add_argument, number_between(1, len(lessons()))
    add("lesson", nargs="?", type=numbered, metavar="LESSON", help=_("the number of one to go to"))
    add("--data-dir", type=typed_path, metavar="DIR", help=_("where your progress is kept"))
    add_plain_flag(parser)
    add_language_flag(parser)


def run(args: argparse.Namespace) -> int:
    settings = Settings.load(args.data_dir or default_data_dir())
    adopt_language(settings, args.lang)
    coach = Coach(settings, args.lesson - 1 if args.lesson else None)
    if args.plain or not has_screen():
        ui, out = UiContext(settings, TYPED), LineOutput()
        CommandLoop(ui, out, PlainTutorial(ui, out, coach)).run()
        return 0
    from tichu.client.ui.terminal.driver import show

    ui = UiContext(settings, FrontEndTraits(guard_seconds=0))
    if not args.lesson and coach.lesson.key in settings.lessons:  # all are finished
        ui.do(coach.contents_command(ui))
    show(ui, TutorialPage(ui, coach))
    if coach.finished:
        sentences = coach.step.text.replace(". ", ".\n")  # so that its commands can be copied
        print(*wrap(sentences, shutil.get_terminal_size().columns), sep="\n")
    return 0
