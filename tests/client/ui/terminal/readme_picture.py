"""The README's picture: `python -m tests.client.ui.terminal.readme_picture > docs/table.svg`.

One guest's real screen in a seeded game on the real host, at the first moment that shows much.
"""

import sys
from itertools import count

from tests.client.ui.terminal.pictures import svg
from tests.client.ui.terminal.rig import Laptop
from tests.support.in_memory_evening import Rig as Evening
from tichu.engine.cards import SPECIALS
from tichu.engine.legality import legal_plays, on_turn
from tichu.protocol.game.state import GameStage
from tichu.protocol.wire.requests import Say

SIZE = (128, 42)


def shows_much(session):
    view, game = session.view, session.game
    if not (game and game.results and game.stage is GameStage.PLAYING and on_turn(view)):
        return False
    board = view.board
    rich_hand = view.hand.bit_count() >= 12 and (view.hand & SPECIALS).bit_count() >= 2
    answerable = board.top and board.top.size >= 4 and legal_plays(view)
    contested = board.top_seat in board.rules.opponents_of(view.seat) and min(board.totals) > 100
    return rich_hand and answerable and contested and any(board.calls)


def search(seed):
    evening = Evening(seed)
    sessions = [evening.join(name) for name in ("Ann", "Lin", "Mira", "Jon")]
    for session in sessions:
        evening.autopilot(session, "normal")
    evening.run(
        lambda: any(map(shows_much, sessions)) or (sessions[0].game and sessions[0].game.over)
    )
    me = next(filter(shows_much, sessions), None)
    if me is None:
        return None
    evening.pilots.clear()
    sessions[me.seat - 1].request(Say("Good luck with that one."))
    evening.settle()
    laptop = Laptop(evening, me, SIZE)
    laptop.press("tab")
    return laptop.draw()


if __name__ == "__main__":
    sys.stdout.buffer.write(svg(next(filter(None, map(search, count())))).encode())
