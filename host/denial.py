"""This module lets any part of the host refuse a guest's request, and words the refusal."""

from tichu.engine.refusals import Refused
from tichu.protocol.wire.messages import Declined, Denial


class Denied(Exception):
    """The host refuses a request, for a reason other than the rules of the game."""

    def __init__(self, denial: Denial) -> None:
        super().__init__(denial.value)
        self.denial = denial


def allow(condition: object, denial: Denial = Denial.NOT_ALLOWED) -> None:
    """Raise `Denied` unless the condition holds."""
    if not condition:
        raise Denied(denial)


def declined(error: Denied | Refused, counter: int = 0) -> Declined:
    """Return the message that tells a guest why their action or request was refused."""
    if isinstance(error, Denied):
        return Declined(counter, denial=error.denial)
    return Declined(counter, refusal=error.refusal)
