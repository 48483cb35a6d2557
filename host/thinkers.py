"""Where bots think: the quick ones on the spot, and one that searches in a worker process."""

import asyncio
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress

from tichu.engine.actions import Action
from tichu.engine.bots import bot, hard_is_installed
from tichu.host.outbox import Question

_SEARCH_SECONDS = 0.7  # a slow laptop thinks less, not longer
_WORKERS = 2


class Thinkers:
    def __init__(self, answered: Callable[[Question, Action | None], None]) -> None:
        """`answered` gets None from a bot that failed. Why stays unsaid: it could name a card."""
        self._answered = answered
        self._pool: Executor | None = None
        self._searches: set[asyncio.Task[None]] = set()

    def ask(self, question: Question) -> None:
        if question.level == "hard" and hard_is_installed():
            task = asyncio.create_task(self._ask_worker(question))
            self._searches.add(task)
            task.add_done_callback(self._searches.discard)
        else:
            self._answered(question, _think(question))

    def close(self) -> None:
        for task in self._searches:
            task.cancel()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    async def _ask_worker(self, question: Question) -> None:
        try:
            self._pool = self._pool or _new_pool()
            action = await asyncio.wrap_future(self._pool.submit(_think, question))
        except (RuntimeError, OSError):  # the worker died, or never started
            self._pool, action = None, _think(question, "normal")
        self._answered(question, action)


def _think(question: Question, level: str | None = None) -> Action | None:
    deadline = time.monotonic() + _SEARCH_SECONDS
    with suppress(Exception):
        return question.put_to(bot(level or question.level, lambda: time.monotonic() > deadline))
    return None


def _new_pool() -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # A forked worker would keep the host's sockets and its lock on the data folder.
    return ProcessPoolExecutor(_WORKERS, get_context("spawn"), _become_worker)


def _become_worker() -> None:
    from multiprocessing import parent_process

    def die_with_the_host() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=die_with_the_host, daemon=True).start()
