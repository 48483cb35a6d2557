"""The main screens, as text. After a change that is meant: `UPDATE_SNAPSHOTS=1 pytest`."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from tests.client.ui.terminal.rig import LARGE, SMALL, Laptop, Rig
from tests.support.in_memory_evening import Rig as Evening
from tichu.client.model.game_result import GameResult
from tichu.client.ui.terminal.canvas import Canvas
from tichu.client.ui.terminal.summary import draw_game_end, draw_round
from tichu.client.ui.terminal.table.page import Caption
from tichu.client.ui.terminal.theme import Look
from tichu.engine.actions import CallTichu, GiveDragon
from tichu.engine.cards import ALL_CARDS
from tichu.engine.rules import TIENTSIN
from tichu.engine.scoring import score
from tichu.protocol.wire.requests import Say, SetAids, SetReady

FOLDER = Path(__file__).parent / "snapshots"
SCORES = [(135, 65), (-60, 160), (300, 0), (45, 55)]
OUTLINES = Look("none")  # blocks of colour would show nothing in a text file


def lobby(size):
    evening = Evening()
    evening.host.state.set_code("maple-otter")
    evening.host.state.set_addresses(("192.168.1.20",))
    ann, ben = evening.join("Ann"), evening.join("민준")
    for request in (SetReady(True), SetAids(1, 1, True), Say("Shall we play to 500?")):
        ben.request(request)
    evening.settle()
    return Laptop(evening, ann, size, OUTLINES).text


def grand_tichu(size):
    return Rig.dealt(3, size=size, look=OUTLINES).text


def push(size):
    rig = Rig.dealt(3, size=size, look=OUTLINES)
    rig.press("n", "h", "k")
    return rig.text


def mid_trick(size, look=OUTLINES, **more):
    rig = Rig.holding(
        "Dog MahJong 2k 4g 5g 6r 7b Jg Jr Qb Kr Ak Phoenix Dragon",
        "4k 4b 5k 5b 2g 2b 3g 3k 3b 3r",
        "6g 7g 8g 10g Qg",
        "8r 8k 9g 9b Ag Ab Ar",
        leader=1,
        size=size,
        look=look,
        **more,
    )
    rig.plays(1, "4k 4b 5k 5b")
    rig.passes(2)
    rig.round.apply(3, CallTichu())
    rig.plays(3, "8r 8k 9g 9b")
    return after_the_highlight(rig)


def after_the_highlight(rig):
    rig.draw()
    rig.now += 5
    return rig


def trick(size, look=OUTLINES):
    rig = mid_trick(size, look, tracker=True)
    rig.press(*"jjqp")
    return rig.text


def ascii_only(size):
    return trick(size, Look("none", ascii=True))


def bomb(size):
    rig = mid_trick(size)
    rig.plays(1, "3g 3k 3b 3r")
    return rig.text


def wish(size):
    rig = Rig.holding("MahJong 5g Kr", "2g", "3g", "4g", size=size, look=OUTLINES)
    rig.press("1", "enter", "8")
    return rig.text


def spectator(size):
    return mid_trick(size, seat=None).text


def open_hands(size):
    rig = mid_trick(size)
    page, caption = rig.window.root, Caption("Stairs", "Two or more pairs of neighbouring ranks.")
    page.draw = partial(page.draw, caption=caption)
    rig.extras["open_hands"] = rig.round.hands
    return rig.text


def six_seats(size):
    hands = ("5g 6g Kr", "2g 2k 2b", "3g 3k 9g", "4g 4k Qr", "7g 7k 8b", "Jg Jk Ar")
    rig = Rig.holding(*hands, leader=2, rules=TIENTSIN, size=size, look=OUTLINES)
    rig.plays(2, "3g 3k")
    rig.passes(3)
    rig.round.apply(4, CallTichu())
    rig.plays(4, "7g 7k")
    return after_the_highlight(rig).text


def help_sheet(size):
    rig = mid_trick(size)
    rig.press("?")
    return rig.text


def finished():
    rig = Rig.holding("Dragon", "2g 5k Kr", "10g", "Kg", leader=2, scores=SCORES)
    rig.round.board.totals = (420, 280)
    rig.round.apply(2, CallTichu())
    for seat, cards in ((2, "10g"), (3, "Kg"), (0, "Dragon")):
        rig.plays(seat, cards)
    rig.round.apply(0, GiveDragon(3))
    # The cards that were in no hand of this short round count as played.
    rig.round.board.played = ALL_CARDS & ~rig.round.hands[1]
    return rig.snapshot()


def summary(size):
    canvas = Canvas(*size, OUTLINES)
    snapshot = finished()
    draw_round(canvas.whole.inset(0, 1), replace(snapshot, scores=[*SCORES, score(snapshot.board)]))
    return canvas.text()


def game_end(size):
    canvas = Canvas(*size, OUTLINES)
    snapshot = finished()
    result = GameResult(snapshot.score_words(snapshot.running_totals[-1]), "Ann & Mira win!", [])
    draw_game_end(canvas.whole.inset(0, 1), snapshot, result, [])
    return canvas.text()


SCREENS = [
    lobby, grand_tichu, push, trick, ascii_only, bomb, wish, spectator, open_hands, six_seats,
    help_sheet, summary, game_end,
]  # fmt: skip


@pytest.mark.parametrize("screen", SCREENS)
def test_the_screen_is_as_it_was(screen):
    path = FOLDER / f"{screen.__name__}.txt"
    shown = "".join(f"[{size[0]} x {size[1]}]\n{screen(size)}\n" for size in (SMALL, LARGE))
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(shown, encoding="utf-8")
    assert shown == path.read_text(encoding="utf-8")
