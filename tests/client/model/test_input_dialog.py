"""A field says why it refuses what was typed, in every front end."""

import pytest

from tests.client.ui.plain.rig import Guest
from tests.client.ui.terminal.rig import Laptop
from tests.support.in_memory_evening import Rig
from tichu.client.model.dialogs import InputDialog

WHY = "Give a whole number from 1 to 1000."


@pytest.mark.parametrize("typed", ["0", "abc", "1.5", "1001", "-1", "", "²", "9" * 5000])
def test_a_wrong_number_is_refused_with_the_range(typed):
    command = InputDialog.for_number("Rounds", range(1, 1001), print).command_for(typed)
    assert (command.enabled, command.why_not) == (False, WHY)


def test_chat_is_sent_whole_or_not_at_all():
    chat = InputDialog("Say", print)
    assert chat.command_for("가" * 100).enabled
    assert "3 characters too long" in chat.command_for("가" * 103).why_not
    assert chat.command_for(" ").why_not


def test_the_terminal_and_plain_lines_say_why_and_ask_on():
    evening = Rig()
    screen, lines = Laptop(evening, evening.join("Ann")), Guest(evening, evening.join("Ben"))
    screen.press("t", "n", *"10001", "enter")
    assert WHY in screen.text
    assert "10001" in screen.text
    assert WHY in lines.type("terms", "2", "1.5")
    lines.type("7")
    assert evening.host.state.evening.terms.rounds == 7
