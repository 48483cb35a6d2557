"""Phones return by themselves when the laptop that serves them takes over as host."""

import asyncio
import re

import pytest

from tests.client.ui.web.test_gateway import Page
from tests.support.processes import PATIENCE
from tests.support.terminals import Program

aiohttp = pytest.importorskip("aiohttp")


async def open_page(http, link, token=""):
    """As the page does, it tries until the laptop answers."""
    while True:
        try:
            socket = await http.ws_connect(link + "socket", origin=link.rsplit("/", 2)[0])
        except aiohttp.ClientError:
            await asyncio.sleep(0.2)
        else:
            await socket.send_json({"token": token, "languages": "en"})
            return Page(socket)


def test_e12_an_open_page_returns_when_its_laptop_takes_over(party):
    host, data = party.host("--bots", 2), ("--data-dir", party.folder / "Ben", "--plain")
    table = (party.code, f"--host=127.0.0.1:{party.port}", "--name", "Ben", "--phones")
    place = ("--bind", "127.0.0.1", "--port", 0, "--no-discovery", "--phones")

    async def evening():
        async with asyncio.timeout(PATIENCE), aiohttp.ClientSession() as http:
            with Program("tichu.client.join", *table, *data, size=(200, 90)) as ben:
                ben.expect("http://")
                link = re.search(r"http://\S+/", ben.text)[0]
                mira = await open_page(http, link)
                await mira.tap("join", "Mira")
                await mira.shows("lobby")
                await mira.tap("ready")
                ben.send("ready\r")
                token = (await mira.shows("table", lambda seen: seen["own"]["turn"]))["token"]
                host.kill()
            with Program("tichu.host.cli", "--take-over", *place, *data, PATH="") as ben:
                mira = await open_page(http, link, token)
                await mira.shows("table", lambda seen: "is void" in str(seen["banners"]))
                await mira.shows("table", lambda seen: seen["own"]["turn"])

    asyncio.run(evening())
