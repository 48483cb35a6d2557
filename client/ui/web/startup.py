"""Running a gateway beside a guest's connection: its port, and the link that the lobby shows."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from ipaddress import IPv4Address

from aiohttp import web
from aiohttp.http import HttpProcessingError

from tichu.client.session.connection import Connection
from tichu.client.session.session import Link, Session
from tichu.client.text.language import _
from tichu.client.ui.web.gateway import Gateway
from tichu.client.ui.web.http_server import Site
from tichu.protocol.joining.interfaces import EVERYWHERE, LOOPBACK, interfaces, is_loopback
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.runtime.qr_code import PHONE_PORT
from tichu.protocol.runtime.zmq_asyncio import Context
from tichu.protocol.wire.requests import OfferPhones

MOST_CONNECTIONS = 128  # a browser keeps up to six
CALL_SECONDS = 20.0  # to fetch the files, so that silent callers cannot take all the room
_LOOK_SECONDS = 1.0
_CLOSE_SECONDS = 1.0


@asynccontextmanager
async def serve_phones(
    sponsor: Connection, context: Context, bind: str | None = None
) -> AsyncIterator[None]:
    """Without `bind`, it listens on this machine alone if the host does."""
    bind = bind or (LOOPBACK if _host_is_private(sponsor.session) else EVERYWHERE)
    gateway = Gateway(sponsor, context)
    site = Site(gateway)
    server = web.Server(site.answer, access_log=None, logger=_logger())
    loop = asyncio.get_running_loop()

    def answer_call() -> asyncio.BaseProtocol:
        if len(server.connections) >= MOST_CONNECTIONS:
            return _HangUp()
        connection = server()
        loop.call_later(CALL_SECONDS, site.drop_unless_a_page, connection)
        return connection

    listener = _listen(bind, gateway.passes.port)
    port = listener.getsockname()[1]
    gateway.passes.settle_on(port)
    listening = await loop.create_server(answer_call, sock=listener)
    offering = asyncio.create_task(_keep_offering(gateway, bind, port))
    try:
        yield
    finally:
        offering.cancel()
        listening.close()
        await site.close()
        server.pre_shutdown()
        await server.shutdown(_CLOSE_SECONDS)
        await gateway.close()


class _HangUp(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


def _listen(bind: str, last_port: int) -> socket.socket:
    """The last port first, since that is where the phones will look."""
    usual = 0 if is_loopback(bind) else PHONE_PORT
    for port in filter(None, (last_port, usual)):
        with suppress(OSError):
            return socket.create_server((bind, port))
    try:
        return socket.create_server((bind, 0))
    except OSError as error:
        sentence = _("Cannot serve phones on {address} ({reason}): run tichu doctor.")
        raise UserError(sentence.format(address=bind, reason=error.strerror)) from None


async def _keep_offering(gateway: Gateway, bind: str, port: int) -> None:
    """The link changes with the code and with this laptop's address, and a new host lacks it."""
    session, offered = gateway.sponsor.session, ""
    while True:
        address = _facing_the_room(session) if bind == EVERYWHERE else bind
        link = f"http://{address}:{port}/{gateway.invitation}/"
        evening = session.evening if session.link is Link.UP else None
        if evening and (link != offered or not evening.phone_link):
            offered = link
            session.request(OfferPhones(link))
            gateway.sponsor.flush()
        await asyncio.sleep(_LOOK_SECONDS)


def _facing_the_room(session: Session) -> str:
    ours = interfaces()
    host = IPv4Address(session.membership.address if session.membership else LOOPBACK)
    shared = [each for each in ours if host in each.ip.network]
    return next((each.address for each in (*shared, *ours)), LOOPBACK)


def _host_is_private(session: Session) -> bool:
    addresses = session.evening.addresses if session.evening else ()
    return all(address.startswith("127.") for address in addresses)


def _logger() -> logging.Logger:
    """Our own faults are told; a stranger's bad HTTP must not scribble on a player's screen."""
    logger, theirs = logging.getLogger(__name__), (HttpProcessingError, ConnectionError)
    logger.addFilter(lambda r: not (r.exc_info and isinstance(r.exc_info[1], theirs)))
    return logger
