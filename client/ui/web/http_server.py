"""This module serves the page and its WebSocket to whoever has the link, within limits."""

import asyncio
import json
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from tichu.client.ui.web.gateway import Gateway
from tichu.client.ui.web.page_connection import PageConnection
from tichu.client.ui.web.view_json import to_json

MOST_PAGES = 48  # open at once
MOST_BYTES = 4096  # in a message from a page
TAPS_A_SECOND = 20
BURST = 60

_HELLO_SECONDS = 10.0
_HEARTBEAT_SECONDS = 3.0  # a page that hears nothing for three of them connects anew
_PING_SECONDS = 10.0
_CLOSE_SECONDS = 0.5

_ADDRESS = re.compile(r"(\d{1,3}(\.\d{1,3}){3}|localhost):\d{1,5}")
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class HttpHandler:
    """An `HttpHandler` answers each request, and keeps count of the open pages."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        folder = Path(__file__).with_name("static")
        self._files = {
            path.name: (path.read_bytes(), _TYPES[path.suffix])
            for path in folder.iterdir()
            if path.suffix in _TYPES
        }
        self._sockets: dict[web.RequestHandler, web.WebSocketResponse] = {}

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        invitation, slash, name = request.path[1:].partition("/")
        gateway, host = self._gateway, request.headers.get("Host", "")
        # Only an IP address is accepted, since a name could be another site's (DNS rebinding).
        ours = _ADDRESS.fullmatch(host) and request.method == "GET"
        if not (ours and (gateway.invites(invitation) or gateway.tokens.was_used(invitation))):
            return web.Response(status=404)
        origin = request.headers.get("Origin")
        if origin != f"http://{host}" and (origin is not None or name == "socket"):
            return web.Response(status=403)
        if name == "socket":
            return await self._open_socket(request, invitation)
        if not slash:
            return web.Response(status=302, headers={"Location": f"/{invitation}/"})
        if (name := name or "index.html") not in self._files:
            return web.Response(status=404)
        body, kind = self._files[name]
        headers = _HEADERS | {"Content-Security-Policy": _POLICY.format(host=host)}
        return web.Response(body=body, content_type=kind, charset="utf-8", headers=headers)

    async def close(self) -> None:
        pages = [socket for socket in self._sockets.values() if socket.prepared]
        await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in pages))

    def drop_unless_a_page(self, connection: web.RequestHandler) -> None:
        if connection not in self._sockets:
            connection.force_close()

    async def _open_socket(self, request: web.BaseRequest, invitation: str) -> web.StreamResponse:
        if len(self._sockets) >= MOST_PAGES:
            return web.Response(status=503)
        socket = web.WebSocketResponse(
            timeout=_CLOSE_SECONDS, heartbeat=_PING_SECONDS, max_msg_size=MOST_BYTES, compress=False
        )
        self._sockets[request.protocol] = socket
        try:
            await socket.prepare(request)
            with suppress(TimeoutError):
                async with asyncio.timeout(_HELLO_SECONDS):
                    hello = await _receive(socket, "token", "languages")
                if hello:
                    token, languages = hello
                    await _read_taps(
                        socket,
                        PageConnection(self._gateway, invitation, token, languages.split(",")),
                    )
            await socket.close(code=WSCloseCode.POLICY_VIOLATION)
        finally:
            del self._sockets[request.protocol]
        return socket


async def _read_taps(socket: web.WebSocketResponse, page: PageConnection) -> None:
    """Pass taps on, until the page closes, sends something malformed or sends too much."""
    credit, heard = float(BURST), time.monotonic()
    try:
        async with asyncio.TaskGroup() as tasks:
            showing = tasks.create_task(_send_views(socket, page))
            while message := await _receive(socket, "tap", "text"):
                now = time.monotonic()
                credit, heard = min(credit + (now - heard) * TAPS_A_SECOND, BURST) - 1, now
                if credit < 0:
                    break
                page.tap(*message)
            showing.cancel()
    finally:
        page.close()


async def _send_views(socket: web.WebSocketResponse, page: PageConnection) -> None:
    """Send each new view. A slow phone skips some, never the latest, and holds nobody up."""
    shown, sent = "", 0.0
    with suppress(ConnectionError):
        while True:
            page.update()
            view, now = to_json(page.message()), time.monotonic()
            if view != shown or now >= sent + _HEARTBEAT_SECONDS:
                await socket.send_str(view if view != shown else "null")
                shown, sent = view, now
            due = min(page.next_update, sent + _HEARTBEAT_SECONDS)
            await page.wakeup.wait(due - time.monotonic())


async def _receive(socket: web.WebSocketResponse, *fields: str) -> list[str] | None:
    message = await socket.receive()
    if message.type is not WSMsgType.TEXT:
        return None
    try:
        said: Any = json.loads(message.data)
        values = [said[field] for field in fields]
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
    return values if all(isinstance(value, str) for value in values) else None
