"""This module sends and receives the length-prefixed frames of the pairing port."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator

from tichu.protocol.joining.beacon import FoundHost, pairing_port, read_beacon
from tichu.protocol.wire.codec import Malformed

MAX_FRAME = 1024  # bytes
PROBE_SECONDS = 4.0


class FrameStream:
    """A `FrameStream` is a TCP connection that carries short frames, each after its length."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer
        # A peer that has already disconnected has no address.
        self.address: str = (writer.get_extra_info("peername") or ("0.0.0.0",))[0]

    def send(self, frame: bytes) -> None:
        self._writer.write(len(frame).to_bytes(2) + frame)

    async def receive(self) -> bytes:
        """Return the next frame. Raise OSError if the peer has gone, or Malformed if too long."""
        try:
            length = int.from_bytes(await self._reader.readexactly(2))
            if length > MAX_FRAME:
                raise Malformed("the frame is too long")
            return await self._reader.readexactly(length)
        except asyncio.IncompleteReadError:
            raise ConnectionResetError from None

    def close(self) -> None:
        self._writer.close()


@contextlib.asynccontextmanager
async def call(address: str, port: int, seconds: float) -> AsyncIterator[FrameStream]:
    """Connect to the pairing port of the host whose game is on `port`.

    The whole `async with` block raises TimeoutError after `seconds`.
    """
    async with asyncio.timeout(seconds):
        streams = await asyncio.open_connection(
            address, pairing_port(port), family=socket.AF_INET, limit=MAX_FRAME
        )
        with contextlib.closing(FrameStream(*streams)) as stream:
            yield stream


async def ask_for_beacon(address: str, port: int) -> FoundHost:
    """Fetch a host's beacon from its pairing port.

    Raise OSError (which includes TimeoutError) if nothing answers, and Malformed if what answers is
    not a Tichu host.
    """
    async with call(address, port, PROBE_SECONDS) as stream:
        return FoundHost(stream.address, read_beacon(await stream.receive()))
