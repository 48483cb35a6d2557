"""The real programs, on pseudo-terminals and over loopback."""

import json
import signal
from contextlib import ExitStack
from random import Random

import pytest

from tests.support.terminals import Program
from tichu.client.model.context import FrontEndTraits


@pytest.fixture
def table(tmp_path):
    """Starts a host, and gives the function that starts its guests."""
    with ExitStack() as programs:

        def start(module, *arguments, **options):
            folder = ("--data-dir", tmp_path / module)
            program = Program("tests.support.known_deal", module, *arguments, *folder, **options)
            return programs.enter_context(program)

        def open_table(*arguments):
            place = ("--bind", "127.0.0.1", "--port", 0, "--no-discovery", "--code", "maple-otter")
            host = start("tichu.host.cli", *place, "--pace", "instant", "--json", *arguments)
            host.expect("listening")
            address = f"127.0.0.1:{json.loads(host.output.splitlines()[0])['port']}"
            return lambda name, *more, **options: start(
                "tichu.client.join",
                "maple-otter",
                "--host",
                address,
                "--name",
                name,
                *more,
                **options,
            )

        yield open_table


def move(guest, seeing, keys):
    """Wait for a sight, look at it for as long as the guard demands, and type."""
    guest.expect(seeing)
    guest.read(FrontEndTraits().guard_seconds + 0.05)
    guest.send(keys)


def test_a_whole_round_with_every_special_move(table):
    join, guests = table("--rounds", 1), []
    for name in ("Ann", "Ben", "Cleo", "Dev"):
        guests.append(join(name))
        guests[-1].expect("Enter ready")
        guests[-1].send("\r")
    ann, ben, cleo, dev = guests
    for guest in guests:
        guest.expect("Grand Tichu?")
        guest.send("y" if guest is ann else "n")
        if guest is ann:
            move(ann, "Call Grand Tichu?", "y")
        guest.expect("Push one card")
        for other in guests:
            other.expect("GRAND!")
    for guest in guests:
        guest.send("234\r")

    move(ann, "You lead", "1\r2\r")
    assert "\x07" in ann.output.replace("Tichu\x07", "")
    assert ann.screen.title == "Your turn - Tichu"
    move(ben, "Wish: 2", "x")
    ben.expect("The wish is 2 and you can play one")
    ben.send("2\r")
    move(cleo, "To beat: single 2", "d\r")

    late = join("Eva", "--watch", size=(140, 45))
    late.expect("To beat: Dragon")
    assert "GRAND!" in late.text
    assert not any(hidden in late.text for hidden in ("PHOENIX", "DOG", "Pho", "Dog"))

    dev.expect("To beat: Dragon")
    for guest in (dev, ann, ben):
        move(guest, "YOUR TURN", "x")
    move(cleo, "Who gets the Dragon's trick?", "")
    y, row = next((y, row) for y, row in enumerate(cleo.screen.display) if "Dev (" in row)
    cleo.click(row.index("Dev ("), y)
    move(cleo, "You lead", "2\r")
    move(ann, "To beat: single 2", "5-a\r")  # it is Dev's turn
    late.expect("To beat: bomb 5-A")
    for guest in (ben, cleo, dev):
        guest.expect("To beat: bomb 5-A")
        move(guest, "YOUR TURN", "x")
    move(ann, "You lead", "2\r")
    for guest, top, keys in [
        (ben, "2", "x"), (cleo, "2", "3\r"), (dev, "3", "x"), (ann, "3", "4\r"), (ben, "4", "x"),
        (cleo, "4", "x"), (dev, "4", "x"),
    ]:  # fmt: skip
        guest.expect(f"To beat: single {top}")
        move(guest, "YOUR TURN", keys)
    move(ann, "You lead", "3\r")
    move(cleo, "GRAND ✓", "5-a\r")
    for guest in (dev, ben):
        guest.expect("To beat: bomb 5-A")
        move(guest, "YOUR TURN", "x")
    move(cleo, "You lead", "4\r")

    for guest in (*guests, late):
        guest.expect("Deal and moves checked.")
        assert "Double victory" in guest.text
        assert "+400" in guest.text
        guest.send("\r")
        guest.expect("Ann & Cleo win!")
        guest.send("q")
        assert guest.finish() == 0


def test_random_input_and_a_kill_leave_the_terminal_restored(table):
    guest, rng = table("--bots", 3, "--level", "easy")("Ann"), Random(1)
    guest.expect("Enter ready")
    guest.send("\r")
    guest.expect("Grand Tichu?")
    inputs = [
        *"23456789tjqkabxnvsl?\t\r ",
        "\x1b[C",
        "\x1b[Z",
        "\x1b[15~",
        "\x1b[200~x\r\x1b[201~",
        "한",
    ]
    for _step in range(12):
        guest.send("".join(rng.choices(inputs, k=8)))
        guest.click(rng.randrange(80), rng.randrange(20))
        guest.resize(*rng.choice([(80, 24), (100, 32), (30, 10)]))
        assert guest.read(0.02)
    guest.process.kill(signal.SIGTERM)
    assert guest.finish() == 0
