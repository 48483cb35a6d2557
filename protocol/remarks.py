"""What is no fault, but worth telling: only those who were there can judge it."""

from tichu.engine.values import frozen
from tichu.protocol.facts import By, Handover, Player
from tichu.protocol.keys import Key


@frozen
class Succession:
    round: int
    host: Key
    followers: int
    people: int

    @property
    def by_majority(self) -> bool:
        return 2 * self.followers > self.people


@frozen
class SeatChange:
    round: int
    why: Handover
    before: Player
    now: Player


@frozen
class ProxyMove:
    """A choice made for a person, by a stand-in or the turn timer."""

    round: int
    key: Key
    by: By
