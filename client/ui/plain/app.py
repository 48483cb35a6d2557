"""`tichu-join --plain`: an evening in lines, joined to the keyboard and the connection."""

import asyncio
import sys
import threading
from contextlib import suppress

from tichu.client.commands.prompts import read_line
from tichu.client.session.connection import Connection
from tichu.client.settings import Settings
from tichu.client.ui.plain import at_a_terminal
from tichu.client.ui.plain.command_loop import Talk, Work
from tichu.client.ui.plain.evening import PlainEvening
from tichu.client.ui.terminal.page_stack import PageStack

_AWAIT = "await"  # in a script: hold the next line back until there is something to decide
_ANSWER_SECONDS = 2.0


async def run_plain(connection: Connection, settings: Settings) -> None:
    """Returns when the player leaves or the input ends. Raises the connection's failure."""
    evening = PlainEvening(Talk(), PageStack(settings), connection)
    evening.guarded = at_a_terminal()
    if sys.stdout.isatty():
        evening.ring = lambda: print("\a" * settings.bell, end="", flush=True)
    evening.refresh()
    tasks = [asyncio.create_task(job(evening, connection)) for job in (_tell, _listen)]
    try:
        done, _running = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def _tell(evening: PlainEvening, connection: Connection) -> None:
    while evening.talk.topics and not connection.session.shut_out:
        await connection.changed()
        evening.refresh()


async def _listen(evening: PlainEvening, connection: Connection) -> None:
    """One line at a time, each after the host's answer to the last, so that typing ahead works."""
    session, talk = connection.session, evening.talk
    slow: list[Work] = []
    talk.in_background = slow.append

    def caught_up() -> bool:
        evening.refresh()
        return session.pending is None

    def awaited() -> bool:
        return caught_up() and evening.wants_input

    while talk.topics and (line := await _next_line()) is not None:
        if line.strip().casefold() == _AWAIT:
            await connection.until(awaited)
            continue
        evening.refresh()
        if not talk.topics:
            return
        asked = evening.desk.requests
        talk.hear(line)
        while slow:  # off the loop, which must go on answering the host
            (await asyncio.to_thread(slow.pop()))()
        if evening.desk.requests > asked:
            await connection.changed(_ANSWER_SECONDS)
        await connection.until(caught_up, _ANSWER_SECONDS)
    if talk.topics and session.me and session.me.watching and not at_a_terminal():
        await connection.until(lambda: caught_up() and evening.games_ended)


async def _next_line() -> str | None:
    """In a thread, since no event loop can watch the console on Windows."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue()

    def read() -> None:
        line = read_line()
        with suppress(RuntimeError):  # the loop has closed meanwhile
            loop.call_soon_threadsafe(lines.put_nowait, line)

    threading.Thread(target=read, daemon=True).start()
    return await lines.get()
