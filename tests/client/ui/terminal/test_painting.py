import asyncio
import io
from random import Random

import pytest
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from tests.client.ui.terminal.rig import Rig
from tichu.client.ui.terminal.driver import TerminalDriver

pyte = pytest.importorskip("pyte")


def test_painting_only_what_changed_leaves_the_whole_picture_on_the_terminal():
    rng, written = Random(1), io.StringIO()
    rig = Rig.dealt(names=("Ann", "김민준", "🐉 Mira", "Jon"))
    emulator = pyte.Screen(*rig.size)
    stream = pyte.Stream(emulator)

    async def watch(keyboard):
        display = Vt100_Output(written, lambda: Size(*rig.size[::-1]), "xterm", enable_cpr=False)
        terminal, drawn = TerminalDriver(rig.window, keyboard, display), asyncio.Event()
        terminal.after_frame = drawn.set
        running = asyncio.create_task(terminal.run())
        for frame in range(40):
            await asyncio.wait_for(drawn.wait(), 60)
            drawn.clear()
            stream.feed(written.getvalue())
            written.seek(0)
            written.truncate()
            assert "\n".join(row.rstrip() for row in emulator.display) == rig.text
            if frame == 30:
                rig.size = (90, 26)
                emulator.resize(*rig.size[::-1])
            rig.step(rng)
            rig.window.update()
            keyboard.send_text(rng.choice("\t\tvl?q\x0c"))
        terminal.quit()
        await running

    with create_pipe_input() as keyboard:
        asyncio.run(watch(keyboard))
