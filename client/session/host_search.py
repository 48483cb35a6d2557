"""This module searches for a host that has gone silent, at its last address and by broadcast."""

import asyncio
import contextlib
from collections.abc import Callable

from tichu.client.joining.find_and_pair import NoHost, probe
from tichu.protocol.joining.beacon import FoundHost
from tichu.protocol.joining.discovery import discover
from tichu.protocol.joining.interfaces import is_loopback
from tichu.protocol.storage.membership import Membership

_INTERVAL_SECONDS = 0.5
_PROBE_SECONDS = 2.5


async def search(
    host: Callable[[], Membership], on_found: Callable[[FoundHost], None], *, roams: bool
) -> None:
    """Call `on_found` with every host that answers, until cancelled.

    Attempts overlap, since an earlier one may be waiting out TCP's backoff.
    """

    async def probe_last_address(address: str, port: int) -> None:
        with contextlib.suppress(NoHost, TimeoutError):
            async with asyncio.timeout(_PROBE_SECONDS):
                on_found(await probe(address, port))

    async def broadcast(loopback_only: bool) -> None:
        await discover(2 * _INTERVAL_SECONDS, loopback_only=loopback_only, enough=on_found)

    async with asyncio.TaskGroup() as attempts:
        while True:
            known = host().all_hosts  # a take-over may have lapsed, and an earlier host be back
            for last in known:
                attempts.create_task(probe_last_address(last.address, last.port))
            private = not roams and all(is_loopback(last.address) for last in known)
            attempts.create_task(broadcast(private))
            await asyncio.sleep(_INTERVAL_SECONDS)
