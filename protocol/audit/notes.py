"""This module defines the notes that an audit keeps on things that are allowed but open to abuse.

Only the people who were at the table can judge whether each was right. Every note has the number of
its round and, in `at`, the index of its entry in the chain.
"""

from tichu.engine.values import frozen
from tichu.protocol.game.facts import By, Handover, Player
from tichu.protocol.wire.crypto import PublicKey


@frozen
class Succession:
    """A `Succession` notes that a new host took over the game."""

    round: int
    host: PublicKey
    followers: int  # how many of the seated people endorsed the new host
    people: int  # how many people had a seat
    at: int

    @property
    def by_majority(self) -> bool:
        return 2 * self.followers > self.people


@frozen
class SeatChange:
    """A `SeatChange` notes that one seat went to another player, or to or from a stand-in."""

    round: int
    why: Handover
    before: Player
    now: Player
    at: int


@frozen
class ShuffleAbsence:
    """A `ShuffleAbsence` notes that a deck was shuffled without a seated person's share."""

    round: int
    key: PublicKey
    at: int


@frozen
class ProxyMove:
    """A `ProxyMove` notes that a stand-in bot or the turn timer chose a move for a person."""

    round: int
    key: PublicKey
    by: By
    at: int
