"""Commit, reveal and shuffle, exactly as docs/shuffle.md lays them down."""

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
HOST = b""  # stands for the host where a contributor's key is due; hosts can be players too


def new_share(entropy: Entropy, cut: int | None = None) -> Share:
    if cut is None:
        cut = _below(len(DECK), (entropy(1)[0] for _ in count()))
    return Share(entropy(32), cut)


def commitment_to(share: Share, call: DealCalled, key: bytes) -> Digest:
    return digest(Label.COMMITMENT, *_context(call), key, share.secret, share.cut)


def commit(identity: Identity, share: Share, call: DealCalled) -> Commitment:
    sealed = commitment_to(share, call, identity.key)
    return Commitment(identity.key, sealed, identity.sign(_commit_text(call, sealed)))


def commitment_is_signed(commitment: Commitment, call: DealCalled) -> bool:
    return signed_by(commitment.key, commitment.signature, _commit_text(call, commitment.digest))


def plan_hash(plan: bytes) -> Digest:
    return digest(Label.PLAN, plan)


def reveal(identity: Identity, share: Share, planned: Digest, head: Digest) -> Reveal:
    return Reveal(identity.key, share, head, identity.sign(_reveal_text(planned, share, head)))


def reveal_holds(revealed: Reveal, commitment: Commitment, plan: Plan, planned: Digest) -> bool:
    text = _reveal_text(planned, revealed.share, revealed.head)
    return (
        revealed.key == commitment.key
        and commitment_to(revealed.share, plan.call, revealed.key) == commitment.digest
        and signed_by(revealed.key, revealed.signature, text)
    )


def deal_from(plan: Plan, planned: Digest, host: Share, reveals: Sequence[Reveal]) -> Deal:
    rules, shuffler = plan.terms.rules, plan.call.shuffler
    deck = shuffle(planned, [host.secret, *(each.share.secret for each in reveals)])
    cutting: PublicKey | None = plan.seatings[0][cutter(rules, shuffler)].key
    cut = next((each.share.cut for each in reveals if each.key == cutting), host.cut)
    return draw(rules, deck, shuffler, cut)


def shuffle(planned: Digest, secrets: Sequence[bytes]) -> list[Card]:
    stream = _stream(framed(Label.SHUFFLE, planned, *secrets))
    deck = list(DECK)
    for last in range(len(deck) - 1, 0, -1):
        other = _below(last + 1, stream)
        deck[last], deck[other] = deck[other], deck[last]
    return deck


def check_words(planned_head: Digest, reveals: Sequence[Reveal], head: Digest) -> tuple[str, ...]:
    """Two words for the game up to the shuffle, and two for the game up to the opening.

    A host writes last, so it could try heads until two stories had the same words. The first two
    depend on shares that it did not know when it wrote the plan.
    """
    shuffled = digest(Label.CHECK, planned_head, *(each.share.secret for each in reveals))
    return words_for(shuffled, 2) + words_for(head, 2)


def _stream(seed: bytes) -> Iterator[int]:
    shake, block = hashlib.shake_256(seed), 128
    for start in count(0, block):
        yield from shake.digest(start + block)[start:]


def _below(bound: int, stream: Iterator[int]) -> int:
    # Bytes past the last whole multiple of the bound would favour the low numbers.
    limit = 256 - 256 % bound
    return next(byte for byte in stream if byte < limit) % bound


def _context(call: DealCalled) -> tuple[bytes, bytes, int, int]:
    return call.deal, b"".join(call.games), call.round, call.attempt


def _commit_text(call: DealCalled, sealed: Digest) -> bytes:
    return framed(Label.COMMIT, *_context(call), sealed)


def _reveal_text(planned: Digest, share: Share, head: Digest) -> bytes:
    return framed(Label.REVEAL, planned, share.secret, share.cut, head)
