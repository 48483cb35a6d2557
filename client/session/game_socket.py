"""One encrypted DEALER socket to one host."""

import contextlib
import os

import zmq
from zmq.utils.monitor import recv_monitor_message

from tichu.protocol.runtime.zmq_asyncio import CURVE_OVERHEAD, Context, Wakeup, has_mail
from tichu.protocol.storage.membership import Membership
from tichu.protocol.wire.crypto import Identity
from tichu.protocol.wire.messages import MAX_TO_GUEST

_QUEUED_MESSAGES = 64
_GOODBYE_MILLISECONDS = 300


class GameSocket:
    def __init__(
        self, context: Context, bell: Wakeup, identity: Identity, host: Membership, now: float
    ) -> None:
        self.host = host
        self.opened = now
        self.refused = False  # libzmq never tries again after that, so a new line is needed
        self._bell = bell
        self._socket = socket = context.socket(zmq.DEALER)
        socket.routing_id = os.urandom(16).hex().encode()
        socket.curve_secretkey = identity.curve_secret
        socket.curve_publickey = identity.public.curve
        socket.curve_serverkey = host.host.curve
        # Queue nothing for a host that is not there. That drops its unread mail too, so nothing
        # may depend on a host's last message.
        socket.immediate = 1
        socket.maxmsgsize = MAX_TO_GUEST + CURVE_OVERHEAD
        socket.sndhwm = socket.rcvhwm = _QUEUED_MESSAGES
        try:
            self._monitor = socket.get_monitor_socket(
                zmq.EVENT_HANDSHAKE_SUCCEEDED | zmq.EVENT_HANDSHAKE_FAILED_AUTH,
                f"inproc://line-{os.urandom(8).hex()}",
            )
        except zmq.ZMQError:
            socket.close()
            raise
        bell.watch(socket)
        bell.watch(self._monitor)
        socket.connect(f"tcp://{host.address}:{host.port}")

    @property
    def has_mail(self) -> bool:
        return has_mail(self._socket)

    def just_connected(self) -> bool:
        """Whether a handshake has succeeded since this was last asked."""
        has_mail(self._socket)  # until it is asked, its descriptor keeps ringing the bell
        connected = False
        while has_mail(self._monitor):
            connected = (
                recv_monitor_message(self._monitor)["event"] == zmq.EVENT_HANDSHAKE_SUCCEEDED
            )
            self.refused = not connected
        return connected

    def receive(self) -> list[bytes]:
        messages: list[bytes] = []
        while len(messages) < _QUEUED_MESSAGES and self.has_mail:
            messages.append(self._socket.recv())
        return messages

    def send(self, data: bytes) -> None:
        with contextlib.suppress(zmq.Again):  # whatever matters is sent again with the next ping
            self._socket.send(data, zmq.DONTWAIT)

    def close(self, *, linger: bool = False) -> None:
        self._socket.linger = _GOODBYE_MILLISECONDS if linger else 0
        self._socket.disable_monitor()
        self._bell.close(self._monitor)
        self._bell.close(self._socket)
