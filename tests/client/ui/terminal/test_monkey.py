"""Seeded random keys, clicks, pastes and resizes, in every phase."""

from random import Random

import pytest

from tests.client.ui.terminal.rig import LARGE, SMALL, Laptop, Rig
from tests.support.in_memory_evening import Rig as Evening
from tichu.client.ui.terminal.theme import THEMES, Look
from tichu.engine.board import Phase
from tichu.engine.legality import refusal
from tichu.engine.rules import TICHU, TIENTSIN
from tichu.protocol.game.facts import Terms
from tichu.protocol.wire.requests import Arrange, FillWithBots, SetPause, SetReady, SetStandIn

NAMED = "enter tab s-tab space backspace escape left right up down pageup c-c c-u f5 wheel-up"
KEYS = [*NAMED.split(), *map(chr, range(33, 127)), "é", "한", "İ"]
USEFUL = ["tab", "enter", "enter", "x", "n", "y", "right", "space", "escape"]
SIZES = [*[SMALL] * 12, LARGE, (100, 32), (124, 24), (80, 60), (180, 56), (40, 10), (1, 1)]
PASTES = ["55\r", "\x1b[A\n" * 50, "x" * 5000, "👨‍👩‍👧", ""]


def fidget(window, rng):
    canvas, terminal, dice = window.draw(), window.window, rng.random()
    window.now += rng.choice((0.1, 1))
    if dice < 0.03:
        window.size = rng.choice(SIZES)
    elif dice < 0.05:
        terminal.paste(rng.choice(PASTES))
    elif dice < 0.1:
        terminal.click(rng.randrange(150), rng.randrange(50))
    elif dice < 0.25 and canvas.targets:
        columns, rows, _run = rng.choice(canvas.targets)
        terminal.click(columns.start, rows.start)
    else:
        terminal.press(rng.choice(USEFUL if dice < 0.7 else KEYS))
    assert {len(row) for row in canvas.texts + canvas.inks + canvas.grounds} == {canvas.size[0]}
    assert {name for row in canvas.inks + canvas.grounds for name in set(row)} <= THEMES[
        "none"
    ].keys()
    assert canvas.text().isascii() or canvas.look.encoding != "ascii"


@pytest.mark.parametrize(
    ("seed", "rules", "look"),
    [(1, TICHU, Look()), (2, TIENTSIN, Look("light")), (3, TICHU, Look("none", True, "ascii"))],
)
def test_the_table_sends_only_legal_moves(seed, rules, look):
    rng, rig, phases = Random(seed), Rig.dealt(seed, rules, look=look, tracker=True), set()
    while not rig.round.over:
        fidget(rig, rng)
        phases.add(rig.round.board.phase)
        if not rig.round.over and rng.random() < (0.08 if rig.table.my_turn else 0.5):
            rig.step(rng)
    assert phases >= {Phase.EXCHANGE, Phase.PLAY, Phase.CLOSING, Phase.GIFT}
    assert len(rig.sent) > 3


@pytest.mark.parametrize("seed", [1, 2])
def test_a_whole_evening_raises_nothing(seed):
    rng, terms, evening = Random(seed), Terms(target=None, rounds=1), Evening(seed)
    session = evening.join("Ann", watching=seed % 2 == 0)
    laptop, send = Laptop(evening, session), session.act

    def act(action):
        assert refusal(session.view, action) is None
        return send(action)

    def fidget_for(steps):
        for _step in range(steps):
            fidget(laptop, rng)
            evening.step()
            evening.now += 0.1

    def ask(*requests):
        for request in requests:
            session.request(request)

    session.act = act
    other = evening.join("Ben")
    fidget_for(100)
    evening.autopilot(other, "easy")
    ask(Arrange(terms, 1), FillWithBots("easy"), SetReady(True))
    evening.run(lambda: session.game, limit=10)
    game = session.game
    fidget_for(150)
    ask(SetPause(False), SetStandIn(True))
    evening.run(lambda: game.over, limit=1000)
    assert session.audit.findings == []
    fidget_for(60)
