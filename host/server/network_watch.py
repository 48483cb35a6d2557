"""This module watches for a new address, a take-over, and guests who cannot get through."""

import asyncio

from tichu.host.server.main_loop import HostServer, Listening
from tichu.protocol.joining.discovery import discover
from tichu.protocol.joining.interfaces import is_loopback
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.wire.evening import Evening, Guest

UNREACHED_SECONDS = 60.0
_EVERY_SECONDS = 3.0
_LISTEN_SECONDS = 0.5


async def watch_network(server: HostServer, listening: Listening) -> None:
    """Run until cancelled, or raise `UserError` once another laptop has taken over the game."""
    advised = is_loopback(listening.bind)
    while True:
        evening = server.host.state.evening
        if evening.playing and listening.discovery and _most_are_away(evening):
            await stop_if_taken_over(evening, listening)
        await asyncio.sleep(_EVERY_SECONDS)
        server.update_addresses()
        if not advised and server.clock() > UNREACHED_SECONDS:
            advised = True
            guests = [guest for guest in evening.guests if guest.present and not guest.keeper]
            if not server.pairing.reached and not guests:
                server.output.unreached(server.port)


async def stop_if_taken_over(evening: Evening, listening: Listening) -> None:
    if successor := await _successor(evening, listening):
        raise UserError(
            f"This game has moved on to {successor.name}'s laptop: "
            "run tichu-join to get your seat back."
        )


def _most_are_away(evening: Evening) -> bool:
    """Return whether at least half of the players are away.

    Only then is a take-over believed, so that a single guest cannot make the host stop.
    """
    people = {player.key for table in evening.tables for player in table.seats if player}
    here = [guest.present for guest in evening.guests if guest.key in people]
    return 2 * sum(here) <= len(here)


async def _successor(evening: Evening, listening: Listening) -> Guest | None:
    for found in await discover(_LISTEN_SECONDS, loopback_only=is_loopback(listening.bind)):
        beacon = found.beacon
        if beacon.evening == evening.id and beacon.epoch > evening.epoch:
            guest = evening.guest(beacon.host.key)
            if guest and guest.keys == beacon.host:
                return guest
    return None
