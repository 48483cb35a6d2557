"""This module has the words for saved games."""

from datetime import datetime

from tichu.protocol.storage.saved_games import SavedGame, SavedState
from tichu.protocol.text.language import _


def state_words(state: SavedState) -> str:
    return {
        SavedState.UNFINISHED: _("unfinished"),
        SavedState.FINISHED: _("finished"),
        SavedState.PUT_AWAY: _("put away"),
        SavedState.ELSEWHERE: _("went on elsewhere"),
    }[state]


def began_words(game: SavedGame) -> str:
    return f"{datetime.fromtimestamp(game.began.began):%Y-%m-%d %H:%M}"
