"""A connection to the pairing port: short frames, each behind its length."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator

from tichu.protocol.joining.beacon import Found, pairing_port, read_beacon
from tichu.protocol.wire.codec import Malformed

MAX_FRAME = 1024  # bytes
PROBE_SECONDS = 4.0


class FrameStream:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer
        # A peer that has already hung up has no name.
        self.address: str = (writer.get_extra_info("peername") or ("0.0.0.0",))[0]

    def send(self, frame: bytes) -> None:
        self._writer.write(len(frame).to_bytes(2) + frame)

    async def receive(self) -> bytes:
        """Raises OSError if the peer has gone, and Malformed for a frame past the limit."""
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
    """A line to the host whose game is on `port`, which raises TimeoutError after `seconds`."""
    async with asyncio.timeout(seconds):
        streams = await asyncio.open_connection(
            address, pairing_port(port), family=socket.AF_INET, limit=MAX_FRAME
        )
        with contextlib.closing(FrameStream(*streams)) as line:
            yield line


async def ask_for_beacon(address: str, port: int) -> Found:
    """Raises OSError (TimeoutError is one) if nothing answers, and Malformed if it is no host."""
    async with call(address, port, PROBE_SECONDS) as line:
        return Found(line.address, read_beacon(await line.receive()))
