"""Which host a guest may follow. A promise to a successor is stored, and never taken back."""

from tichu.protocol.game.chain import successor_text
from tichu.protocol.game.facts import Endorsement
from tichu.protocol.game.state import Game
from tichu.protocol.joining.beacon import Found
from tichu.protocol.storage.journal import Journal
from tichu.protocol.storage.membership import Membership, membership_of, memberships
from tichu.protocol.wire.crypto import Identity
from tichu.protocol.wire.messages import MAX_TO_HOST, Endorse, Entries, page


def knows(store: Journal, found: Found) -> bool:
    """Whether we may go to this host with no code and no question."""
    beacon = found.beacon
    if known := membership_of(store, beacon.evening):
        return beacon.host == known.host and beacon.epoch >= known.epoch
    return any(known.host == beacon.host for known in memberships(store))


def superseded(store: Journal, found: Found) -> bool:
    """Whether we have promised this evening to another host than this one."""
    beacon, known = found.beacon, membership_of(store, found.beacon.evening)
    return known is not None and beacon.host != known.host and beacon.epoch <= known.epoch


def joined(found: Found, known: Membership | None) -> Membership:
    """`known` is what we had of this host's evening until now."""
    beacon = found.beacon
    epoch = max(beacon.epoch, known.epoch if known else 0)
    evening = known.evening if known else None
    return Membership(beacon.evening, epoch, beacon.host, found.address, beacon.port, evening)


def endorse(identity: Identity, game: Game, host: Membership, their_length: int) -> Endorse:
    """Our word to a new host, with the next page of what it lacks up to the last seal."""
    seen, head = game.sealed, game.heads[game.sealed]
    signature = identity.sign(successor_text(game.id, host.epoch, host.host.key, seen, head))
    lacking = page(game.entries[their_length:seen], MAX_TO_HOST * 3 // 4)
    offered = tuple(entry.for_viewer(None) for entry in lacking)
    missing = Entries(game.began.table, game.id, their_length, offered) if offered else None
    return Endorse(Endorsement(identity.key, seen, head, signature), missing)
