"""This module watches for a new address, a rival host, and guests who cannot get through."""

import asyncio
from contextlib import suppress

from tichu.host.core import Host
from tichu.host.server.main_loop import HostServer, Listening
from tichu.protocol.joining.beacon import FoundHost
from tichu.protocol.joining.discovery import discover
from tichu.protocol.joining.framing import ask_for_beacon
from tichu.protocol.joining.interfaces import is_loopback
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.wire.codec import Malformed

UNREACHED_SECONDS = 60.0
_EVERY_SECONDS = 2.0
_LISTEN_SECONDS = 0.5


class GivenWay(UserError):
    """`GivenWay` stops a host whose evening goes on at another laptop."""

    def __init__(self, host: Host, found: FoundHost) -> None:
        guest = host.state.guest(found.beacon.host.key)
        laptop = f"{guest.name}'s laptop" if guest else "the laptop that hosted it before"
        verb = "has moved on to" if found.beacon.epoch > host.state.evening.epoch else "goes on at"
        super().__init__(f"This game {verb} {laptop}: run tichu-join to get your seat back.")
        self.found = found


async def watch_network(server: HostServer, listening: Listening) -> None:
    """Run until cancelled, or raise `GivenWay`."""
    advised, host = is_loopback(listening.bind), server.host
    while True:
        await asyncio.sleep(_EVERY_SECONDS)
        await give_way_to_rival(host, listening)
        server.update_addresses()
        if not advised and server.clock() > UNREACHED_SECONDS:
            advised, evening = True, host.state.evening
            guests = [guest for guest in evening.guests if guest.present and not guest.keeper]
            if not (server.pairing.reached or guests or evening.playing):
                server.output.unreached(server.port)


async def give_way_to_rival(host: Host, listening: Listening) -> None:
    """Raise `GivenWay` if another host of this evening answers, and has the better claim."""
    if not host.rivals.may_be_replaced:
        return
    winners: list[FoundHost] = []

    def judge(found: FoundHost) -> bool:
        if host.rivals.must_give_way_to(found.beacon):
            winners.append(found)
        return bool(winners)

    async def probe(address: str, port: int) -> None:
        with suppress(OSError, Malformed):
            async with asyncio.timeout(2 * _LISTEN_SECONDS):
                judge(await ask_for_beacon(address, port))

    private = is_loopback(listening.bind)
    earlier = (h for h in host.state.setup.earlier_hosts if is_loopback(h.address) or not private)
    async with asyncio.TaskGroup() as searches:
        for each in earlier:
            searches.create_task(probe(each.address, each.port))
        if listening.discovery:
            await discover(_LISTEN_SECONDS, loopback_only=private, enough=judge)
    if winners:
        raise GivenWay(host, winners[0])
