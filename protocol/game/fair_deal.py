"""This module makes a deck that nobody can choose or foresee, as docs/shuffle.md specifies.

The host and each person commit to a random share before anyone reveals theirs, and the shuffle
depends on all the shares. One honest share is therefore enough. Throughout, `planned` is the hash
of the plan that lists the commitments.
"""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import count

from tichu.engine.cards import DECK, Card
from tichu.engine.deal import Deal, cutter, draw
from tichu.protocol.game.facts import Commitment, DealCalled, Plan, Reveal, Share
from tichu.protocol.joining.join_code import words_for
from tichu.protocol.wire.codec import Codec
from tichu.protocol.wire.crypto import (
    Digest,
    Entropy,
    Identity,
    Label,
    PublicKey,
    digest,
    framed,
    signed_by,
)

PLANS: Codec[Plan] = Codec(Plan)
# The host commits under this in place of a key, since its own key may also be a player's.
HOST = b""


def new_share(entropy: Entropy, cut: int | None = None) -> Share:
    """Return a random share, with the given cut or else a random one."""
    if cut is None:
        cut = _draw_below(len(DECK), (entropy(1)[0] for _ in count()))
    return Share(entropy(32), cut)


def commitment_to(share: Share, call: DealCalled, key: bytes) -> Digest:
    """Return the hash that binds `key` to this share for this deal, without giving it away."""
    return digest(Label.COMMITMENT, *_context(call), key, share.secret, share.cut)


def commit(identity: Identity, share: Share, call: DealCalled) -> Commitment:
    committed = commitment_to(share, call, identity.key)
    return Commitment(identity.key, committed, identity.sign(_commit_text(call, committed)))


def commitment_is_signed(commitment: Commitment, call: DealCalled) -> bool:
    return signed_by(commitment.key, commitment.signature, _commit_text(call, commitment.digest))


def plan_hash(plan: bytes) -> Digest:
    return digest(Label.PLAN, plan)


def reveal(identity: Identity, share: Share, planned: Digest, head: Digest) -> Reveal:
    return Reveal(identity.key, share, head, identity.sign(_reveal_text(planned, share, head)))


def reveal_holds(revealed: Reveal, commitment: Commitment, plan: Plan, planned: Digest) -> bool:
    """Return whether the reveal matches the commitment, and is signed for this plan."""
    text = _reveal_text(planned, revealed.share, revealed.head)
    return (
        revealed.key == commitment.key
        and commitment_to(revealed.share, plan.call, revealed.key) == commitment.digest
        and signed_by(revealed.key, revealed.signature, text)
    )


def deal_from(plan: Plan, planned: Digest, host: Share, reveals: Sequence[Reveal]) -> Deal:
    """Return the deal that the shares give.

    The cut is that of the person in the cutter's seat, or the host's if that seat gave no share.
    """
    rules, shuffler = plan.terms.rules, plan.call.shuffler
    deck = shuffle(planned, [host.secret, *(each.share.secret for each in reveals)])
    cutter_key: PublicKey | None = plan.seatings[0][cutter(rules, shuffler)].key
    cut = next((each.share.cut for each in reveals if each.key == cutter_key), host.cut)
    return draw(rules, deck, shuffler, cut)


def shuffle(planned: Digest, secrets: Sequence[bytes]) -> list[Card]:
    stream = _stream(framed(Label.SHUFFLE, planned, *secrets))
    deck = list(DECK)
    for last in range(len(deck) - 1, 0, -1):
        other = _draw_below(last + 1, stream)
        deck[last], deck[other] = deck[other], deck[last]
    return deck


def check_words(planned_head: Digest, reveals: Sequence[Reveal], head: Digest) -> tuple[str, ...]:
    """Return the four words that players read aloud to check that they saw the same round.

    The first two cover the game up to the shuffle, and the last two up to the opening. The host
    writes the opening last, so it could try variants until two different games gave the same last
    two words. It cannot steer the first two, which depend on shares that it did not know when it
    wrote the plan.
    """
    shuffled = digest(Label.CHECK, planned_head, *(each.share.secret for each in reveals))
    return words_for(shuffled, 2) + words_for(head, 2)


def _stream(seed: bytes) -> Iterator[int]:
    shake, block = hashlib.shake_256(seed), 128
    for start in count(0, block):
        yield from shake.digest(start + block)[start:]


def _draw_below(bound: int, stream: Iterator[int]) -> int:
    # Bytes past the last whole multiple of the bound would favour the low numbers.
    limit = 256 - 256 % bound
    return next(byte for byte in stream if byte < limit) % bound


def _context(call: DealCalled) -> tuple[bytes, bytes, int, int]:
    return call.deal, b"".join(call.games), call.round, call.attempt


def _commit_text(call: DealCalled, committed: Digest) -> bytes:
    return framed(Label.COMMIT, *_context(call), committed)


def _reveal_text(planned: Digest, share: Share, head: Digest) -> bytes:
    return framed(Label.REVEAL, planned, share.secret, share.cut, head)
