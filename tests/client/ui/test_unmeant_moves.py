"""Seeded hasty input makes no call, play or pass that the same input, slow and clean, would not.

Each try begins at one of a seat's decisions, and ends with the first move of the clean input. The
other seats answer at once, so the second half of a double tap meets a new turn.
"""

from collections import Counter
from random import Random

import pytest

from tests.client.ui.terminal.rig import Rig
from tests.client.ui.terminal.test_input_events import decoded
from tests.client.ui.web.handset import Handset, buttons_in, next_button
from tests.support.in_memory_evening import Rig as Evening
from tichu.client.model.selection import KEY_OF
from tichu.client.model.table import must_decide
from tichu.engine.actions import CallTichu, DecideGrand, Pass, Play
from tichu.engine.bots.random_play import RandomBot
from tichu.engine.cards import each, rank_of
from tichu.protocol.game.facts import Terms

KEYS = "0123456789tjqkapdhxfynb\r"
LAYOUTS = {  # what each sends for those keys
    "latin": KEYS,
    "keypad": [*(f"\x1bO{code}" for code in "pqrstuvwxy"), *KEYS[10:-1], "\x1bOM"],
    "korean": "0123456789ㅅㅓㅂㅏㅁㅔㅇㅗㅌㄹㅛㅜㅠ\r",
    "greek": "0123456789τξ;καπδηχφυνβ\r",
    "russian": "0123456789еойлфзврчанти\r",
    "azerty": "à&é\"'(-è_ç" + KEYS[10:],
    "full width": [*(chr(ord(key) + 0xFEE0) for key in KEYS[:-1]), "\r"],
}
UNKNOWN = ["\x1b[120;5u", "\x1b[?62;22c", "\x1b[?2026;2$y", "\x1bO5y", "\x1bx", "\x1b\r"]
UNKNOWN += ["\x1b]11;rgb:1b1b/dada/2222\x07", "\x1bP>|xterm(390)\x1b\\"]
SEEDS = 2  # rounds for each layout
TAPPED_TWICE = "\rxfyn!"  # a rank or Tab twice is other input, and no slip


class QuickTable(Rig):
    def act(self, action):
        super().act(action)
        play_to_the_next_decision(self, Random(len(self.round.events)))


def play_to_the_next_decision(rig, rng):
    while not rig.round.over and not must_decide(rig.round.views[0]):
        rig.step(rng)


def some_input(view, rng):
    move = RandomBot().choose(view, rng)
    cards = each(move.cards) if isinstance(move, Play) else []
    ranks = "".join(KEY_OF[rank_of(card)] for card in cards)
    ways = [f"{ranks}\r{rng.choice('6an')}\r\r", ranks + "xn", "\t\r\r", "b\r", "x", "f", "!y"]
    ways += ["!n", "yy", "yn", "n", "".join(rng.choices(KEYS, k=4))]
    return rng.choice(ways) + rng.choice(ways)


def typed_cleanly(round_, keys):
    """Return the keys up to the first move, and that move."""
    rig = QuickTable(round_.copy(), live=True)
    for count, key in enumerate(keys, 1):
        rig.now += 2
        rig.window.press(*decoded(key))
        if rig.sent:
            return keys[:count], rig.sent
    return keys, []


def typed_hastily(round_, keys, layout, rng):
    rig, sends = QuickTable(round_.copy(), live=True), dict(zip(KEYS, layout, strict=True))
    for before, key in zip(" " + keys, keys, strict=False):
        rig.now += 0.5 if key == before else 0  # meant twice, so not a double tap
        for _tap in range(rng.choice((1, 2, 3)) if key in TAPPED_TWICE else 1):
            data = rng.choice(["", rng.choice(UNKNOWN)]) + sends.get(key, key)
            cut = rng.randrange(len(data))
            rig.now += rng.uniform(0.06, 0.19)
            for event in decoded(data[:cut], data[cut:]):
                rig.window.press(event)
    return rig.sent


@pytest.mark.parametrize("layout", LAYOUTS)
def test_in_the_terminal(layout):
    made = Counter()
    for seed in range(SEEDS):
        rng, game = Random(f"{layout} {seed}"), Rig.dealt(seed)
        while not game.round.over:
            for _try in range(3 if game.round.board.played else 12):
                keys, clean = typed_cleanly(game.round, some_input(game.round.views[0], rng))
                hasty = typed_hastily(game.round, keys, LAYOUTS[layout], rng)
                assert hasty in ([], clean), f"seed {seed}, keys {keys!r}"
                made.update(map(type, hasty))
            game.act(RandomBot().choose(game.round.views[0], rng))
            play_to_the_next_decision(game, rng)
    assert made[Play] and made[DecideGrand] + made[CallTichu] + made[Pass]


def moves_of_a_phone(seed, taps):
    """Play a round, with each button tapped so often at a time. Return the moves that were sent."""
    rng, evening = Random(seed), Evening(seed, Terms(target=None, rounds=1), bots=3, level="easy")
    handset, sent = Handset(evening, "Mira"), []
    send = handset.session.act
    handset.session.act = lambda action: sent.append(action) or send(action)
    handset.tap("ready")
    while (picture := handset.look())["page"] == "table":
        evening.wait(0.5)
        picture = handset.look()
        if usual := next_button(picture):
            others = [b for b in buttons_in(picture) if b["tap"].startswith(("move", "tichu"))]
            button = rng.choice(buttons_in(picture) if picture["sheet"] else [usual] * 6 + others)
            repeatable = button["tap"].startswith(("card", "suggest"))
            for _tap in range(1 if repeatable else taps):
                handset.phone.tap(button["tap"])
                evening.settle()
    return sent


@pytest.mark.parametrize("seed", range(3))
def test_on_a_phone(seed):
    clean = moves_of_a_phone(seed, taps=1)
    assert moves_of_a_phone(seed, taps=2) == clean
    assert {Play, Pass} <= set(map(type, clean))
