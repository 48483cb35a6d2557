"""This module is `tichu replay`, which steps through a finished game."""

import argparse
import sys

from tichu.client.replay.app import run_replay
from tichu.client.replay.cursor import ReplayCursor
from tichu.client.replay.log_files import STANDARD_INPUT
from tichu.client.replay.rounds import load_game
from tichu.client.replay.saved_records import add_record_arguments, chosen_record
from tichu.client.settings import Settings
from tichu.client.text.choose_language import add_language_flag, adopt_language
from tichu.client.ui.plain import add_plain_flag
from tichu.engine.rules import VARIANTS
from tichu.protocol.game.facts import MAX_ROUNDS
from tichu.protocol.runtime.cli import example_lines, number_between
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.storage.data_path import default_data_dir
from tichu.protocol.text.language import _


def examples() -> str:
    return example_lines(
        {
            "tichu replay": _("choose among your latest games"),
            "tichu replay game.tch": _("a BrettspielWelt log"),
            "tichu replay game.tichu --round 3 --seat 2": "",
        }
    )


def configure(parser: argparse.ArgumentParser) -> None:
    add_record_arguments(parser, "FILE")
    add, seats = parser.add_argument, max(rules.seats for rules in VARIANTS.values())
    add("--round", type=number_between(1, MAX_ROUNDS), metavar="N", help=_("begin with that round"))
    add("--seat", type=number_between(1, seats), metavar="N", help=_("see only what that seat saw"))
    add_plain_flag(parser)
    add_language_flag(parser)


def run(args: argparse.Namespace) -> int:
    settings = Settings.load(args.data_dir or default_data_dir())
    adopt_language(settings, args.lang)
    if args.record == STANDARD_INPUT:
        raise UserError(_("A replay needs the keyboard for itself: give the game as a file."))
    game = load_game(chosen_record(args))
    for warning in game.warnings:
        print(warning, file=sys.stderr)
    cursor, last = ReplayCursor(game.rounds), game.rounds[-1]
    if (args.round or 1) > last.number or (args.seat or 1) > last.rules.seats:
        sentence = _(
            "This game has rounds 1 to {rounds} and seats 1 to {seats}: choose from those."
        )
        raise UserError(sentence.format(rounds=last.number, seats=last.rules.seats))
    cursor.go_to_round(args.round or 1)
    cursor.look_from(args.seat - 1 if args.seat else None)
    run_replay(cursor, settings, plain=args.plain)
    return 0
