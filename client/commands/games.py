"""This module is `tichu games`, which lists the saved games, and can put one away."""

import argparse
import sys
from datetime import UTC, datetime

from tichu.client.settings import Settings
from tichu.client.text.choose_language import add_language_flag, adopt_language
from tichu.client.text.saved_games import began_words, state_words
from tichu.protocol.runtime.cli import example_lines, print_json
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.storage.data_dir import default_data_dir, typed_path
from tichu.protocol.storage.saved_games import SavedGame, SavedGames, SavedState, open_saved_games
from tichu.protocol.text.language import _


def examples() -> str:
    return example_lines(
        {
            "tichu games": _("list them, the latest first"),
            "tichu games --put-away 3fa1c09b": _("stop offering that game; nothing is deleted"),
            "tichu-host --resume --game 3fa1c09b": "",
        }
    )


def configure(parser: argparse.ArgumentParser) -> None:
    change = parser.add_mutually_exclusive_group().add_argument
    change("--put-away", metavar="ID", help=_("stop offering this unfinished game"))
    change("--bring-back", metavar="ID", help=_("offer it again"))
    add = parser.add_argument
    add("--json", action="store_true", help=_("print one JSON object for each game"))
    add("--data-dir", type=typed_path, metavar="DIR", help=_("where the games are kept"))
    add_language_flag(parser)


def run(args: argparse.Namespace) -> int:
    data_dir = args.data_dir or default_data_dir()
    adopt_language(Settings.load(data_dir), args.lang)
    with open_saved_games(data_dir) as saved:
        if (typed := args.put_away or args.bring_back) is not None:
            game = saved.find(typed)
            if game.state not in (SavedState.UNFINISHED, SavedState.PUT_AWAY):
                raise UserError(_("That game is not offered anyway, since it cannot go on here."))
            (saved.put_away if args.put_away else saved.bring_back)(game.evening)
            games = saved.with_ids([game.id])
        else:
            games = saved.all()
        (_print_json if args.json else _print_list)(games, saved)
        for problem in dict.fromkeys(map(str, saved.problems)):
            print(problem, file=sys.stderr)
        return 1 if saved.problems else 0


def _print_json(games: list[SavedGame], _saved: SavedGames) -> None:
    for game in games:
        print_json(
            id=game.id.hex(),
            state=game.state.value,
            players=[player.name for player in game.players],
            total=game.totals,
            began=datetime.fromtimestamp(game.began.began, UTC).isoformat(),
            evening=game.began.evening.hex(),
            table=game.began.table,
            hosted_here=game.hosted is not None,
        )


def _print_list(games: list[SavedGame], saved: SavedGames) -> None:
    if not games:
        print(_("There is no saved game in {folder}.").format(folder=saved.data_dir))
    evenings: dict[bytes, list[SavedGame]] = {}
    for game in games:
        evenings.setdefault(game.began.evening, []).append(game)
    for theirs in evenings.values():
        print(_("The evening of {date}").format(date=began_words(theirs[-1])))
        for game in theirs:
            print(f"  {game.short_id}  {game.line}  ({state_words(game.state)})")
            if game.state is SavedState.UNFINISHED:
                print(f"            {_way_on(game)}")


def _way_on(game: SavedGame) -> str:
    if game.hosted:
        return _("To go on: tichu-host --play --resume --game {id}").format(id=game.short_id)
    sentence = _("To go on: tichu-join --game {id}, or without its host, {take_over}")
    take_over = f"tichu-host --take-over --game {game.short_id}"
    return sentence.format(id=game.short_id, take_over=take_over)
