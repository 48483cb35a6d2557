"""This module gets hints from the strongest bot in another process, to keep the client light."""

import atexit
from concurrent.futures import Executor
from functools import cache

from tichu.engine.bots import hard_is_installed
from tichu.engine.bots.advice.hints import Hint, hint
from tichu.engine.view import View
from tichu.protocol.runtime.bot_workers import new_pool, time_limit
from tichu.protocol.runtime.failure_log import log_failure


def best_hint(view: View) -> Hint:
    if hard_is_installed():
        try:
            return _pool().submit(_search, view).result()
        except Exception as error:  # the bot failed, or its process died or never started
            log_failure("A hint from the hard bot failed", error)
            _pool.cache_clear()
    return hint(view, "normal")


def _search(view: View) -> Hint:
    return hint(view, "hard", time_limit())


@cache
def _pool() -> Executor:
    atexit.register(_pool.cache_clear)  # a pool that lives until exit prints warnings
    return new_pool(1)
