"""Where bots think: the quick ones on the spot, and one that searches in a worker process."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress

from tichu.engine.actions import Action
from tichu.engine.bots import bot, hard_is_installed
from tichu.host.outbox import BotRequest
from tichu.protocol.runtime.bot_workers import new_pool, time_limit

_WORKERS = 2


class BotRunner:
    def __init__(self, answered: Callable[[BotRequest, Action | None], None]) -> None:
        """`answered` gets None from a bot that failed. Why stays unsaid: it could name a card."""
        self._answered = answered
        self._pool: Executor | None = None
        self._searches: set[asyncio.Task[None]] = set()

    def ask(self, question: BotRequest) -> None:
        if question.level == "hard" and hard_is_installed():
            task = asyncio.create_task(self._ask_in_worker(question))
            self._searches.add(task)
            task.add_done_callback(self._searches.discard)
        else:
            self._answered(question, _choose(question))

    def close(self) -> None:
        for task in self._searches:
            task.cancel()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    async def _ask_in_worker(self, question: BotRequest) -> None:
        try:
            self._pool = self._pool or new_pool(_WORKERS)
            action = await asyncio.wrap_future(self._pool.submit(_choose, question))
        except (RuntimeError, OSError):  # the worker died, or never started
            self._pool, action = None, _choose(question, "normal")
        self._answered(question, action)


def _choose(question: BotRequest, level: str | None = None) -> Action | None:
    with suppress(Exception):
        return question.put_to(bot(level or question.level, time_limit()))
    return None
