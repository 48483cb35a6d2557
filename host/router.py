"""The game socket: one ROUTER under CURVE, which lets in known keys only."""

import contextlib
from collections.abc import Callable, Iterator

import zmq

from tichu.protocol.keys import Identity, Key
from tichu.protocol.messages import MAX_TO_HOST
from tichu.protocol.wire import Bell, Context, has_mail

_BATCH = 64  # messages between two commits
_QUEUED_IN, _QUEUED_OUT = 16, 100  # messages for each connection
_HANDSHAKE_MILLISECONDS = 15_000
_FAREWELL_MILLISECONDS = 300


class Router:
    def __init__(
        self, context: Context, bell: Bell, identity: Identity, owner: Callable[[Key], Key | None]
    ) -> None:
        """`owner` says whose CURVE key this is, or None for a stranger's."""
        self._bell, self._owner = bell, owner
        self._routes: dict[Key, bytes] = {}
        # libzmq lets everyone in unless this handler (RFC 27) is there before the bind.
        self._zap = context.socket(zmq.REP)
        self._zap.bind("inproc://zeromq.zap.01")
        self._socket = socket = context.socket(zmq.ROUTER)
        socket.curve_server = True
        socket.curve_secretkey = identity.curve_secret
        socket.zap_domain = b"tichu"
        socket.router_mandatory = True
        socket.maxmsgsize = MAX_TO_HOST
        socket.rcvhwm, socket.sndhwm = _QUEUED_IN, _QUEUED_OUT
        socket.handshake_ivl = _HANDSHAKE_MILLISECONDS
        socket.tcp_keepalive, socket.tcp_keepalive_idle = 1, 60  # reaps what sleepers leave behind
        bell.watch(self._zap)
        bell.watch(socket)

    def bind(self, address: str, port: int) -> None:
        try:
            self._socket.bind(f"tcp://{address}:{port}")
        except zmq.ZMQError as error:
            raise OSError(error.errno, error.strerror) from None

    def close(self) -> None:
        self._socket.linger = _FAREWELL_MILLISECONDS
        self._bell.close(self._socket)
        self._bell.close(self._zap)

    @property
    def has_mail(self) -> bool:
        return has_mail(self._socket) or has_mail(self._zap)

    def receive(self) -> Iterator[tuple[Key, bytes]]:
        """Messages, each with the key that the handshake proved, whatever the message claims."""
        if has_mail(self._zap):
            self._answer_handshake()
        for _ in range(_BATCH):
            if not has_mail(self._socket):
                return
            route = self._socket.recv()
            frame = last = self._socket.recv(copy=False)
            while last.more:
                last = self._socket.recv(copy=False)
            if last is frame:
                key = bytes.fromhex(str(frame.get("User-Id")))
                self._routes[key] = route
                yield key, frame.bytes

    def send(self, key: Key, data: bytes) -> None:
        # A guest who is gone or not reading holds nobody up, and will ask for what they missed.
        if route := self._routes.get(key):
            with contextlib.suppress(zmq.ZMQError):
                self._socket.send(route, zmq.DONTWAIT | zmq.SNDMORE)
                self._socket.send(data, zmq.DONTWAIT)

    def _answer_handshake(self) -> None:
        version, request, _domain, _address, _route, mechanism, *keys = self._zap.recv_multipart()
        key = self._owner(keys[0]) if mechanism == b"CURVE" else None
        status = (b"200", b"OK", key.hex().encode()) if key else (b"400", b"unknown key", b"")
        self._zap.send_multipart([version, request, *status, b""])
