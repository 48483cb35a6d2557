"""Looking for a host that has gone quiet: where it was, and wherever it may be now."""

import asyncio
import contextlib
from collections.abc import Callable

from tichu.client.joining.find_and_pair import NoHost, probe
from tichu.protocol.joining.beacon import Found
from tichu.protocol.joining.discovery import discover
from tichu.protocol.joining.interfaces import is_loopback
from tichu.protocol.storage.membership import Membership

_EVERY_SECONDS = 0.5
_PROBE_SECONDS = 2.5


async def search(
    host: Callable[[], Membership], heard: Callable[[Found], None], *, roams: bool
) -> None:
    """Runs until cancelled. Tries overlap, as an old one may be deep in TCP's backoff."""

    async def knock(address: str, port: int) -> None:
        with contextlib.suppress(NoHost, TimeoutError):
            async with asyncio.timeout(_PROBE_SECONDS):
                heard(await probe(address, port))

    async def call_out(loopback_only: bool) -> None:
        await discover(2 * _EVERY_SECONDS, loopback_only=loopback_only, enough=heard)

    async with asyncio.TaskGroup() as tries:
        while True:
            last = host()
            tries.create_task(knock(last.address, last.port))
            tries.create_task(call_out(not roams and is_loopback(last.address)))
            await asyncio.sleep(_EVERY_SECONDS)
