"""What is no fault, but worth telling: only those who were there can judge it.

Each has its round, and in `at` the index of its entry in the chain.
"""

from tichu.engine.values import frozen
from tichu.protocol.facts import By, Handover, Player
from tichu.protocol.keys import Key


@frozen
class Succession:
    round: int
    host: Key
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
    key: Key
    at: int


@frozen
class ProxyMove:
    """A choice made for a person, by a stand-in or the turn timer."""

    round: int
    key: Key
    by: By
    at: int
