"""What people see of the evening, on their screens and on the host's terminal."""

from tests.client.ui.terminal.rig import Laptop
from tests.support.bot_evenings import Party, rounds
from tichu.host.server.console_output import ConsoleOutput
from tichu.protocol.wire.evening import Standing


def test_a_duplicate_game_ends_in_the_standings_of_all_tables(capsys):
    party, terminal = (
        Party(7, rounds(1, duplicate=True), tables=2, bots=1),
        ConsoleOutput(as_json=False),
    )
    terminal.evening(party.evening)
    party.play_until(lambda: party.games and party.game().round)
    laptop = Laptop(party, party.people[0])
    party.play_until(lambda: not party.evening.playing)
    screens = []
    for _ in ("the round", "the game"):
        laptop.draw()
        laptop.now += 5
        laptop.press("enter")
        screens.append(" ".join(laptop.text.split()))
    assert "against the other tables" in screens[0]
    terminal.evening(party.evening)
    printed = capsys.readouterr().out
    for each in party.evening.standings:
        assert f"{each.name} {each.wins}/1 {each.margin:+}" in screens[1]
        assert f"{each.name}: won {each.wins} of 1, {each.margin:+} points" in printed


def test_the_last_of_a_long_list_still_sees_their_own_line():
    party = Party(1)
    others = [Standing(bytes([n]) * 32, f"Guest {n}", 1, 1, 1, 100) for n in range(30)]
    party.host.state.set_standings([*others, Standing(party.people[0].key, "Ana", 1, 0, 1, -5)])
    party.settle()
    text = " ".join(Laptop(party, party.people[0]).text.split())
    assert "Guest 10 1/1 +100" in text
    assert "Ana 0/1 -5" in text
