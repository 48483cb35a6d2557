"""This module names the faults that an audit can find in a host."""

from enum import StrEnum, auto

from tichu.engine.values import frozen


class HostFault(StrEnum):
    """A `HostFault` is one way in which a host can break the protocol.

    docs/protocol.md explains each of them.
    """

    NONSENSE = auto()  # an entry that is malformed, or impossible where it stands
    TOO_NEW = auto()  # an entry that only a newer release can read
    BAD_SEAL = auto()
    HISTORY_REWRITTEN = auto()
    SECOND_PLAN = auto()
    SWAPPED_COMMITMENT = auto()
    BROKEN_COMMITMENT = auto()  # a share or a cut is not the one committed to
    STACKED_DECK = auto()
    FALSE_SECRET = auto()  # a private part is not the one hashed into the chain
    CHANGED_PUSH = auto()
    DIFFERENT_STORIES = auto()  # a player signed a chain that differs from this one
    ILLEGAL_MOVE = auto()
    DODGED_WISH = auto()
    INVENTED_MOVE = auto()
    WRONG_SCORE = auto()
    OPENING_WITHHELD = auto()
    REDEAL = auto()
    CALLED_ABSENT = auto()
    SEAT_TAKEN = auto()
    BAD_SUCCESSION = auto()
    NOT_AGREED = auto()  # a take-back, a new deal or a concession lacks someone's consent


@frozen
class Finding:
    """A `Finding` records a fault that was found in one round."""

    fault: HostFault
    round: int
    seat: int | None = None  # whose move, share or seat it concerns


class AuditFault(Exception):
    """`AuditFault` is raised by a check that fails. `Audit` turns it into a `Finding`."""

    def __init__(self, fault: HostFault, seat: int | None = None) -> None:
        super().__init__(fault.value)
        self.fault, self.seat = fault, seat


def require(
    condition: object, fault: HostFault = HostFault.NONSENSE, seat: int | None = None
) -> None:
    """Raise AuditFault unless the condition is true."""
    if not condition:
        raise AuditFault(fault, seat)
