"""From a key press to the redrawn screen: `python -m tests.benchmarks.screen`.

Keys go as bytes into the real driver, and the clock stops when the last escape
sequence of the new picture has been written. The terminal's own painting is not counted.
"""

import asyncio
import io
import statistics
import time
from random import Random

from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from tests.client.ui.terminal.rig import LARGE, SMALL, Laptop, Rig
from tests.support.in_memory_evening import Rig as Evening
from tichu.client.ui.terminal.driver import TerminalDriver
from tichu.protocol.game.facts import MAX_TARGET, Terms
from tichu.protocol.wire.requests import FillWithBots, SetAids

PRESSES = 1500
KEYS = [*"23456789tjqkap-bsx", "\t", "\t", "\t", "\x1b[C", "\x1b[D", " ", "\x7f", "\r", "\r"]
# Very many leads: a long straight with doubled ranks, and the Phoenix.
WORST_HAND = "MahJong 2g 3k 3g 4b 4k 5r 5g 6g 6k 7b 8r 9g Phoenix"


async def measure(rig, between):
    """Seconds on the wall and on the processor, for each key."""
    rng, drawn, samples = Random(1), asyncio.Event(), []
    width, height = rig.size
    display = Vt100_Output(
        io.StringIO(), lambda: Size(height, width), "xterm-256color", enable_cpr=False
    )
    with create_pipe_input() as keyboard:
        terminal = TerminalDriver(rig.window, keyboard, display)
        terminal.after_frame = drawn.set
        running = asyncio.create_task(terminal.run())
        await drawn.wait()
        for _press in range(PRESSES):
            between(rig, rng)
            drawn.clear()
            start = time.perf_counter(), time.process_time()
            keyboard.send_text(rng.choice(KEYS))
            await drawn.wait()
            samples.append((time.perf_counter() - start[0], time.process_time() - start[1]))
        terminal.quit()
        await running
    return samples


def live_game(size):
    """All the pages of a guest, with a bot's hand on the same seat to keep the game going."""
    evening = Evening(terms=Terms(target=MAX_TARGET))
    session = evening.join("Ann", auto="easy")
    session.request(SetAids(1, 0, allowed=True))
    session.request(FillWithBots("easy"))
    evening.run(lambda: session.game)
    return Laptop(evening, session, size)


def play_on(laptop, rng):
    """The others move too, so that a drawing often has a new play to show."""
    laptop.now += 0.1
    if rng.random() < 0.3:
        laptop.evening.step()


def keep_the_hand(rig, _rng):
    if rig.sent:
        rig.sent.clear()
        rig.round = Rig.holding(WORST_HAND, "Ag", "Ak", "Ab").round


def main():
    print(f"{'ms from key to redraw':32}{'median':>8}{'p99':>8}{'p99, CPU':>10}")
    for size in (SMALL, LARGE):
        cases = {
            "a live game": (live_game(size), play_on),
            "the worst hand": (Rig.holding(WORST_HAND, "Ag", "Ak", "Ab", size=size), keep_the_hand),
        }
        for name, case in cases.items():
            wall, processor = zip(*asyncio.run(measure(*case)), strict=True)
            median = 1000 * statistics.median(wall)
            p99, busy = (
                1000 * statistics.quantiles(times, n=100)[98] for times in (wall, processor)
            )
            print(f"{f'{size[0]} x {size[1]}, {name}':32}{median:8.1f}{p99:8.1f}{busy:10.1f}")


if __name__ == "__main__":
    main()
