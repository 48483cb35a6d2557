"""A guest that is a bare socket on loopback, and says whatever the test likes."""

import os
import time

import zmq

from tichu.protocol.wire.messages import TO_GUEST, TO_HOST, Ping, Pulse

PATIENCE = int(os.environ.get("TICHU_TEST_PATIENCE", "60"))  # seconds, on a loaded machine


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


class Caller:
    """It calls once, and never again after the host has hung up."""

    def __init__(self, context, port, host, identity, route=None, **options):
        self.socket = socket = context.socket(zmq.DEALER)
        self.route = os.urandom(16).hex().encode() if route is None else route
        if self.route:
            socket.routing_id = self.route
        if identity:
            socket.curve_secretkey = identity.curve_secret
            socket.curve_publickey = identity.public.curve
            socket.curve_serverkey = host.curve
        socket.reconnect_ivl, socket.linger = -1, 0
        for name, value in options.items():
            setattr(socket, name, value)
        ends = zmq.EVENT_DISCONNECTED | zmq.EVENT_HANDSHAKE_FAILED_AUTH
        self._monitor = socket.get_monitor_socket(ends, f"inproc://{os.urandom(8).hex()}")
        socket.connect(f"tcp://127.0.0.1:{port}")

    @property
    def cut_off(self):
        return bool(self._monitor.poll(0))

    def send(self, *parts):
        """False if it could not even be queued."""
        frames = [part if isinstance(part, bytes) else TO_HOST.encode(part) for part in parts]
        try:
            self.socket.send_multipart(frames, zmq.DONTWAIT)
        except zmq.Again:
            return False
        return True

    def receive(self, kind):
        while True:
            assert self.socket.poll(PATIENCE * 1000), "no answer"
            if isinstance(message := TO_GUEST.decode(self.socket.recv()), kind):
                return message

    def greet(self, name="Mal"):
        """Returns once the host has dealt with all that came before."""
        clock = time.monotonic()
        self.send(Ping(name, clock))
        while self.receive(Pulse).clock != clock:
            pass
        return self

    def close(self):
        if not self.socket.closed:
            self.socket.disable_monitor()
            self._monitor.close(0)
            self.socket.close()
