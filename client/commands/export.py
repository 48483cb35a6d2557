"""`tichu export` prints a finished game as a BrettspielWelt log."""

import argparse
import io
import sys
import unicodedata
from collections.abc import Sequence

from tichu.client.replay.saved_records import add_record_arguments, chosen_record, verified_record
from tichu.engine.bsw.writer import write_round
from tichu.engine.rules import TICHU
from tichu.protocol.game.facts import Player
from tichu.protocol.runtime.cli import example_lines
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.text.language import _


def examples() -> str:
    return example_lines(
        {"tichu export > game.tch": "", "tichu export game.tichu | tichu check -": ""},
        _("The record is verified first. The log is UTF-8, and holds no signatures."),
    )


def configure(parser: argparse.ArgumentParser) -> None:
    add_record_arguments(parser)


def run(args: argparse.Namespace) -> int:
    audit = verified_record(chosen_record(args))
    if audit.game.rules.seats != TICHU.seats:
        raise UserError(
            _(
                "A BrettspielWelt log has room for four players, and this is a game of six: look "
                "through it with tichu replay."
            )
        )
    if not audit.opened:
        raise UserError(_("This game ended before its first round did: choose another record."))
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # the locale's encoding may lack some letters
    for opened in audit.opened:
        sys.stdout.write(write_round(_log_names(opened.players), opened.round))
    return 0


def _log_names(players: Sequence[Player]) -> list[str]:
    """Return names that are distinct, and that no parser can mistake for the log's syntax."""
    names = [_one_word(player.name) or "Player" for player in players]
    if len(set(names)) == len(names):
        return names
    return [f"{name}_{seat}" for seat, name in enumerate(names)]


def _one_word(name: str) -> str:
    """Keep only letters, their accents and digits, and join the pieces with underscores."""
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in name)
    return "_".join("".join(kept).split())
