"""This module decides which hosts a guest may follow.

Once a guest has followed a new host, that is stored, and they never go back to an earlier one.
"""

from tichu.protocol.game.chain import successor_text
from tichu.protocol.game.facts import Endorsement
from tichu.protocol.game.state import Game
from tichu.protocol.joining.beacon import FoundHost
from tichu.protocol.storage.journal import Journal
from tichu.protocol.storage.membership import Membership, membership_of, memberships
from tichu.protocol.wire.crypto import Identity
from tichu.protocol.wire.messages import MAX_TO_HOST, Endorse, Entries, page


def knows(journal: Journal, found: FoundHost) -> bool:
    """Return whether we may connect to this host without a code, and without asking the player."""
    beacon = found.beacon
    if known := membership_of(journal, beacon.evening):
        return beacon.host == known.host and beacon.epoch >= known.epoch
    return any(known.host == beacon.host for known in memberships(journal))


def superseded(journal: Journal, found: FoundHost) -> bool:
    """Return whether we follow another host for this evening, of the same or a later epoch."""
    beacon, known = found.beacon, membership_of(journal, found.beacon.evening)
    return known is not None and beacon.host != known.host and beacon.epoch <= known.epoch


def joined(found: FoundHost, known: Membership | None) -> Membership:
    """Return our membership under this host. `known` is the one that we had for its evening."""
    beacon = found.beacon
    epoch = max(beacon.epoch, known.epoch if known else 0)
    evening = known.evening if known else None
    return Membership(beacon.evening, epoch, beacon.host, found.address, beacon.port, evening)


def endorse(identity: Identity, game: Game, host: Membership, their_length: int) -> Endorse:
    """Return our signed endorsement of a new host.

    It carries the next page of the entries that the new host lacks, up to our last seal.
    """
    seen, head = game.sealed, game.heads[game.sealed]
    signature = identity.sign(successor_text(game.id, host.epoch, host.host.key, seen, head))
    lacking = page(game.entries[their_length:seen], MAX_TO_HOST * 3 // 4)
    offered = tuple(entry.for_viewer(None) for entry in lacking)
    missing = Entries(game.began.table, game.id, their_length, offered) if offered else None
    return Endorse(Endorsement(identity.key, seen, head, signature), missing)
