"""A spectator who finds the host, says one thing, and leaves once the host has passed it on."""

import asyncio
import os
import sys

import zmq

from tests.protocol.joining.pairing_host import someone
from tichu.client.joining.find_and_pair import find_hosts, pair
from tichu.protocol.wire.messages import ROUTING_ID_BYTES, TO_HOST, Goodbye, Ping
from tichu.protocol.wire.requests import Say


def talk(code, name, text):
    me = someone()
    host = asyncio.run(pair(asyncio.run(find_hosts(None, patience=60)), code, me))
    with zmq.Context() as context, context.socket(zmq.DEALER) as socket:
        socket.routing_id = os.urandom(ROUTING_ID_BYTES).hex().encode()
        socket.curve_secretkey, socket.curve_publickey = me.curve_secret, me.public.curve
        socket.curve_serverkey = host.beacon.host.curve
        socket.connect(f"tcp://{host.address}:{host.beacon.port}")
        for message in (Ping(name, 0.0, watching=True), Say(text)):
            socket.send(TO_HOST.encode(message))
        while text.encode() not in socket.recv():
            pass
        socket.send(TO_HOST.encode(Goodbye()))


if __name__ == "__main__":
    talk(*sys.argv[1:])
