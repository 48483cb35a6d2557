"""What a session wants done: first the writes, and only then the messages."""

from dataclasses import dataclass, field

from tichu.protocol.storage.journal import Write
from tichu.protocol.wire.messages import TO_HOST, ToHost


@dataclass(slots=True)
class SessionOutbox:
    writes: list[Write] = field(default_factory=list)
    durable: bool = False  # one of the writes is a promise, and must survive a power cut
    sends: list[bytes] = field(default_factory=list)

    def promise(self, write: Write) -> None:
        self.writes.append(write)
        self.durable = True

    def send(self, message: ToHost) -> None:
        self.sends.append(TO_HOST.encode(message))

    def take(self) -> "SessionOutbox":
        taken = SessionOutbox(self.writes, self.durable, self.sends)
        self.writes, self.durable, self.sends = [], False, []
        return taken
