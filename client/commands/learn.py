"""`tichu learn`."""

import argparse
import shutil

from tichu.client.languages import add_language_flag, adopt_language
from tichu.client.learn.coach import Coach
from tichu.client.learn.lessons import lessons
from tichu.client.learn.lines import PlainTutorial
from tichu.client.learn.page import Tutorial
from tichu.client.plain import add_plain_flag, has_screen
from tichu.client.plain.talk import Talk
from tichu.client.screens.canvas import wrap
from tichu.client.screens.stage import Stage
from tichu.client.settings import Settings
from tichu.protocol.console import number_between, typed_path
from tichu.protocol.keyring import default_data_dir

EXAMPLES = """\
  tichu learn             begin, or go on where you left off
  tichu learn 7           the lesson on bombs
  tichu learn --lang de"""


def configure(parser: argparse.ArgumentParser) -> None:
    add, numbered = parser.add_argument, number_between(1, len(lessons()))
    add("lesson", nargs="?", type=numbered, metavar="LESSON", help="the number of one to go to")
    add("--data-dir", type=typed_path, metavar="DIR", help="where your progress is kept")
    add_plain_flag(parser)
    add_language_flag(parser)


def run(args: argparse.Namespace) -> int:
    settings = Settings.load(args.data_dir or default_data_dir())
    adopt_language(settings, args.lang)
    coach = Coach(settings, args.lesson - 1 if args.lesson else None)
    if args.plain or not has_screen():
        talk = Talk()
        PlainTutorial(talk, coach)
        talk.run()
        return 0
    import asyncio

    from tichu.client.screens.terminal import show

    stage = Stage(settings)
    stage.open(Tutorial(stage, coach))
    if not args.lesson and coach.lesson.key in settings.lessons:  # all are finished
        coach.open_contents(stage)
    asyncio.run(show(stage))
    if coach.finished:
        sentences = coach.step.text.replace(". ", ".\n")  # so that its commands can be copied
        print(*wrap(sentences, shutil.get_terminal_size().columns), sep="\n")
    return 0
