"""This module gives a searching bot a time limit, and worker processes to run in.

The workers keep the search from blocking the program, and keep numpy out of its memory.
"""

import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from tichu.protocol.runtime.failure_log import WorkerFailed, describe

P = ParamSpec("P")
T = TypeVar("T")

SEARCH_SECONDS = 0.7  # a slow laptop thinks less, not longer


def time_limit() -> Callable[[], bool]:
    """Return a bot's `should_stop` function, with the time counted from now."""
    deadline = time.monotonic() + SEARCH_SECONDS
    return lambda: time.monotonic() > deadline


def keep_numpy_to_one_core() -> None:
    """Call this before numpy is imported. The bots' matrices are too small to gain from threads."""
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"


class _WorkerPool(Executor):
    """It runs tasks in processes that start on first use, and again after one dies.

    A task that raises ends in `WorkerFailed`, which brings the worker's stack frames to the log.
    """

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool: Executor | None = None

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        task = partial(fn, *args, **kwargs)
        if self._pool:
            with suppress(BrokenExecutor):
                return self._pool.submit(_run_task, task)
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        # A forked worker would keep our sockets, and our lock on the data folder.
        self._pool = ProcessPoolExecutor(self._workers, get_context("spawn"), _become_worker)
        return self._pool.submit(_run_task, task)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._pool:
            self._pool.shutdown(wait, cancel_futures=cancel_futures)


def new_pool(workers: int) -> Executor:
    """Return a pool of worker processes. A task that raises there ends in `WorkerFailed`."""
    return _WorkerPool(workers)


def _run_task(task: Callable[[], T]) -> T:
    try:
        return task()
    except Exception as error:
        # Frames cannot be pickled, and the pool's own copy of the traceback includes the message.
        raise WorkerFailed(describe(error)) from None


def _become_worker() -> None:
    from multiprocessing import parent_process

    def die_with_the_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    keep_numpy_to_one_core()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=die_with_the_parent, daemon=True).start()
