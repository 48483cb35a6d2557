"""Pairing, without I/O: SPAKE2 turns the code into a key, under which a guest is let in.

The guest proves the code first. So a guess is judged at one moment, at the host, and until then
the host has sent nothing that depends on the key.
"""

from enum import Enum
from hmac import compare_digest
from typing import Annotated, Any, TypeAlias

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from tichu.engine.values import frozen
from tichu.protocol.joining.beacon import PROTOCOL_VERSION, Version, read_beacon
from tichu.protocol.joining.join_code import password
from tichu.protocol.wire.codec import Codec, Malformed, Within
from tichu.protocol.wire.crypto import Digest, Entropy, Identity, PublicKeys, Signature, signed_by

LABEL = b"tichu/1/pairing"
_NONCE = bytes(12)  # each key seals one message

SpakeMessage: TypeAlias = Annotated[bytes, Within(33, 33)]


class Turnaway(Enum):
    """Why a guest with the right code stays out."""

    FULL = "full"
    CLOSED = "closed"


class Mismatch(Exception):
    """The two sides do not have the same code."""


@frozen
class Knock:
    protocol: Version
    spake: SpakeMessage


@frozen
class Challenge:
    spake: SpakeMessage


@frozen
class Proof:
    sealed: bytes  # an Introduction


@frozen
class Answer:
    sealed: bytes  # a Verdict


@frozen
class Wrong:
    """The code is not this host's."""


@frozen
class Wait:
    """Too many wrong codes; this one was not looked at."""

    seconds: Annotated[int, Within(1, 86400)]


@frozen
class Introduction:
    guest: PublicKeys
    signature: Signature
    curve_proof: Digest


@frozen
class Verdict:
    turnaway: Turnaway | None


Message: TypeAlias = Knock | Challenge | Proof | Answer | Wrong | Wait
MESSAGES = Codec[Message](Message)
_INTRODUCTION = Codec[Introduction](Introduction)
_VERDICT = Codec[Verdict](Verdict)


class GuestPairing:
    def __init__(
        self, code: str, signed_beacon: bytes, identity: Identity, entropy: Entropy
    ) -> None:
        from spake2 import SPAKE2_A

        self.beacon = read_beacon(signed_beacon)
        self._identity = identity
        protocol = min(PROTOCOL_VERSION, self.beacon.protocol)
        self._spake = SPAKE2_A(
            password(code), _guest_id(protocol), signed_beacon, entropy_f=entropy
        )
        self.knock = Knock(protocol, self._spake.start())

    def prove(self, challenge: Challenge) -> Proof:
        self._session = session = _Session(self._spake, challenge.spake)
        introduction = Introduction(
            self._identity.public,
            self._identity.sign(session.to_sign(self._identity.public)),
            session.curve_proof(self._identity, self.beacon.host),
        )
        return Proof(session.seal(b"guest", _INTRODUCTION.encode(introduction)))

    def verdict(self, answer: Answer) -> Turnaway | None:
        """Raises Mismatch unless the host has the code, and so vouches for its beacon's keys."""
        return _VERDICT.decode(self._session.unseal(b"host", answer.sealed)).turnaway


class HostPairing:
    def __init__(
        self, code: str, signed_beacon: bytes, identity: Identity, knock: Knock, entropy: Entropy
    ) -> None:
        from spake2 import SPAKE2_B

        self._identity = identity
        self._knock = knock
        guest_id = _guest_id(knock.protocol)
        self._spake = SPAKE2_B(password(code), guest_id, signed_beacon, entropy_f=entropy)
        self.challenge = Challenge(self._spake.start())

    def check(self, proof: Proof) -> PublicKeys:
        """The guest's keys. Raises Mismatch for a wrong code, and Malformed for others' keys."""
        self._session = session = _Session(self._spake, self._knock.spake)
        introduction = _INTRODUCTION.decode(session.unseal(b"guest", proof.sealed))
        guest = introduction.guest
        if not signed_by(guest.key, introduction.signature, session.to_sign(guest)):
            raise Malformed("the guest does not hold its signing key")
        if not compare_digest(introduction.curve_proof, session.curve_proof(self._identity, guest)):
            raise Malformed("the guest does not hold its CURVE key")
        return guest

    def answer(self, turnaway: Turnaway | None) -> Answer:
        return Answer(self._session.seal(b"host", _VERDICT.encode(Verdict(turnaway))))


def _guest_id(protocol: int) -> bytes:
    return LABEL + protocol.to_bytes(2)


class _Session:
    """The key that SPAKE2 yields, and all that is derived from it."""

    def __init__(self, spake: Any, theirs: bytes) -> None:
        from spake2 import SPAKEError
        from spake2.ed25519_basic import NotOnCurve

        try:
            self._key: bytes = spake.finish(theirs)
        except (SPAKEError, NotOnCurve, ValueError):
            raise Malformed("not a SPAKE2 message") from None

    def seal(self, side: bytes, plain: bytes) -> bytes:
        return ChaCha20Poly1305(self._derive(side)).encrypt(_NONCE, plain, None)

    def unseal(self, side: bytes, sealed: bytes) -> bytes:
        try:
            return ChaCha20Poly1305(self._derive(side)).decrypt(_NONCE, sealed, None)
        except InvalidTag:
            raise Mismatch from None

    def to_sign(self, guest: PublicKeys) -> bytes:
        return LABEL + self._derive(b"sign") + guest.key + guest.curve

    def curve_proof(self, own: Identity, other: PublicKeys) -> bytes:
        """Only the holders of the two CURVE keys can work this out."""
        secret = X25519PrivateKey.from_private_bytes(own.curve_secret)
        try:
            shared = secret.exchange(X25519PublicKey.from_public_bytes(other.curve))
        except ValueError:
            raise Malformed("not a CURVE key") from None
        return self._derive(b"curve", shared)

    def _derive(self, purpose: bytes, more: bytes = b"") -> bytes:
        return HKDF(SHA256(), 32, salt=None, info=LABEL + b"/" + purpose).derive(self._key + more)
