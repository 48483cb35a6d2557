"""When a player is alerted, and how the terminal and plain lines signal it."""

from functools import partial

import pytest

from tests.client.ui.plain.rig import Guest
from tests.client.ui.terminal.rig import Laptop
from tests.support.in_memory_evening import Rig
from tichu.client.model.alert import AlertKind
from tichu.client.ui.terminal.alert_signal import FLASH_SECONDS, AlertSignal
from tichu.engine.actions import CallTichu, DecideGrand
from tichu.engine.combos import Kind, read
from tichu.engine.events import CardsPlayed
from tichu.protocol.game.facts import Terms


def table():
    evening = Rig()
    ann, *others = evening.sit_down()
    return evening, Laptop(evening, ann), others


def alert_of(screen):
    screen.window.update()
    return screen.model.alert and (screen.model.alert.kind, screen.model.alert.serial)


def does(evening, session, *actions):
    for action in actions:
        assert session.act(action)
        evening.settle()


def test_a_turn_and_the_calls_of_others_are_each_alerted_once():
    evening, ann, (ben, cleo, dev) = table()
    assert alert_of(ann) == alert_of(ann) == (AlertKind.TURN, 1)
    does(evening, ann.session, DecideGrand(call=True))
    does(evening, dev, DecideGrand(call=False))
    assert alert_of(ann) == (AlertKind.TURN, 1)
    does(evening, ben, DecideGrand(call=True))
    assert alert_of(ann) == alert_of(ann) == (AlertKind.CALL, 2)
    does(evening, cleo, DecideGrand(call=False), CallTichu())
    assert alert_of(ann) == (AlertKind.CALL, 3)


def test_what_is_only_caught_up_on_is_not_alerted():
    evening, ann, (ben, cleo, _dev) = table()
    ann.ui.settings.bell = False
    evening.offline.add(ann.session.key)
    does(evening, ben, DecideGrand(call=True))
    for _ in range(150):
        evening.wait(0.1)
        ann.window.update()
    evening.offline.clear()
    evening.run(lambda: ann.window.update() or any(ann.session.view.board.calls))
    assert alert_of(ann) == (AlertKind.TURN, 1)
    assert alert_of(Laptop(evening, evening.join("Late"))) is None
    evening.wait(5)
    ann.window.update()
    evening.wait(2)
    does(evening, cleo, DecideGrand(call=True))
    assert alert_of(ann) == (AlertKind.CALL, 2)


def test_a_bomb_alerts_everyone_but_its_player():
    evening = Rig(terms=Terms(target=None, rounds=20), pace="quick")
    screens = [Laptop(evening, evening.join(name, auto="normal")) for name in "ABCD"]

    def bombed():
        game = screens[0].session.game
        last = game and game.round and game.round.board.log[-1:]
        played = last and isinstance(last[0], CardsPlayed) and read(last[0].cards)
        for screen in screens:
            screen.model.update()
        return played and played.kind is Kind.BOMB

    evening.run(bombed)
    bomber = evening.game().round.board.top_seat
    for screen in screens:
        assert (screen.model.alert.kind is AlertKind.BOMB) == (screen.session.seat != bomber)


@pytest.mark.parametrize(
    ("key", "rings", "flashes"), [("1", 1, True), ("2", 0, False), ("4", 0, True), ("5", 1, False)]
)
def test_the_terminal_rings_and_flashes_unless_the_menu_has_turned_that_off(key, rings, flashes):
    evening, ann, (ben, *_others) = table()
    rung = []
    signal = AlertSignal(ann.ui, partial(rung.append, 1))

    def lit():
        canvas = ann.draw()
        signal.show(ann.window.root.alert, canvas)
        return canvas.grounds != ann.draw().grounds

    assert lit()
    ann.press("m", "r", key, "escape")
    rung.clear()
    does(evening, ben, DecideGrand(call=True))
    assert lit() == lit() == flashes
    ann.now += FLASH_SECONDS
    assert not lit()
    assert len(rung) == rings


def test_plain_lines_ring_once_for_a_call(capsys):
    evening = Rig()
    session, ben, *_others = evening.sit_down()
    ann = Guest(evening, session)
    ann.news()
    ann.loop.root._rings = True
    does(evening, ben, DecideGrand(call=True))
    ann.news(), ann.news()
    assert capsys.readouterr().out == "\a"
