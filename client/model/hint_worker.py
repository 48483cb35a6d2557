"""Hints from the strongest bot, worked out in another process so that the client stays light."""

import atexit
from concurrent.futures import Executor
from functools import cache

from tichu.engine.bots import hard_is_installed
from tichu.engine.bots.advice.hints import Hint, hint
from tichu.engine.view import View
from tichu.protocol.runtime.bot_workers import new_pool, time_limit


def best_hint(view: View) -> Hint:
    if hard_is_installed():
        try:
            return _pool().submit(_search, view).result()
        except (RuntimeError, OSError):  # the worker died, or never started
            _pool.cache_clear()
    return hint(view, "normal")


def _search(view: View) -> Hint:
    return hint(view, "hard", time_limit())


@cache
def _pool() -> Executor:
    atexit.register(_pool.cache_clear)  # left to the interpreter's last sweep, a pool complains
    return new_pool(1)
