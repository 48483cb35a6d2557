"""What is no fault, but worth telling: only those who were there can judge it.

Each has its round, and in `at` the index of its entry in the chain.
"""

from tichu.engine.values import frozen
from tichu.protocol.game.facts import By, Handover, Player
from tichu.protocol.wire.crypto import PublicKey


@frozen
class Succession:
    round: int
    host: PublicKey
    followers: int
    people: int
    at: int

    @property
    def by_majority(self) -> bool:
        return 2 * self.followers > self.people


@frozen
class SeatChange:
    round: int
    why: Handover
    before: Player
    now: Player
    at: int


@frozen
class Absence:
    """A person who had no share in a deal."""

    round: int
    key: PublicKey
    at: int


@frozen
class ProxyMove:
    """A choice made for a person, by a stand-in or the turn timer."""

    round: int
    key: PublicKey
    by: By
    at: int
