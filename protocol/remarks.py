"""What is no fault, but worth telling: only those who were there can judge it."""

from dataclasses import dataclass

from tichu.protocol.facts import By, Handover, Player
from tichu.protocol.keys import Key


@dataclass(frozen=True, slots=True)
class Succession:
    round: int
    host: Key
    followers: int
    people: int

    @property
    def by_majority(self) -> bool:
        return 2 * self.followers > self.people


@dataclass(frozen=True, slots=True)
class SeatChange:
    round: int
    why: Handover
    before: Player
    now: Player


@dataclass(frozen=True, slots=True)
class ProxyMove:
    """A choice made for a person, by a stand-in or the turn timer."""

    round: int
    key: Key
    by: By
