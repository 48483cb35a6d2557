"""Room for a bot that searches: a time limit, and worker processes that keep numpy out of ours."""

import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor

SEARCH_SECONDS = 0.7  # a slow laptop thinks less, not longer


def time_limit() -> Callable[[], bool]:
    """A bot's `should_stop`, counted from now."""
    deadline = time.monotonic() + SEARCH_SECONDS
    return lambda: time.monotonic() > deadline


def keep_numpy_to_one_core() -> None:
    """Before numpy is imported. The bots' matrices are too small to gain from threads."""
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"


def new_pool(workers: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # A forked worker would keep our sockets, and our lock on the data folder.
    return ProcessPoolExecutor(workers, get_context("spawn"), _become_worker)


def _become_worker() -> None:
    from multiprocessing import parent_process

    def die_with_the_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    keep_numpy_to_one_core()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=die_with_the_parent, daemon=True).start()
