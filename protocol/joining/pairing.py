"""This module pairs a guest with a host by the join code, and does no I/O itself.

SPAKE2 turns the code into a shared key, under which the two sides exchange their public keys. The
guest proves first that it has the code, and until then the host sends nothing that depends on the
shared key. So every guess must go through the host, which can count it. docs/joining.md specifies
the messages.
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
_NONCE = bytes(12)  # a fixed nonce is safe, since each key encrypts only one message

SpakeMessage: TypeAlias = Annotated[bytes, Within(33, 33)]


class TurnAwayReason(Enum):
    """A `TurnAwayReason` is the reason why a guest with the right code is not let in."""

    FULL = "full"
    CLOSED = "closed"


class Mismatch(Exception):
    """`Mismatch` means that the two sides do not have the same code."""


@frozen
class Knock:
    """A `Knock` is the guest's first message, with its half of SPAKE2."""

    protocol: Version
    spake: SpakeMessage


@frozen
class Challenge:
    """A `Challenge` answers a `Knock` with the host's half of SPAKE2."""

    spake: SpakeMessage


@frozen
class PairingProof:
    """A `PairingProof` shows that the guest has the code: it is encrypted under the shared key."""

    WIRE_NAME = "Proof"
    sealed: bytes  # an encrypted Introduction


@frozen
class PairingAnswer:
    """A `PairingAnswer` replies to a right proof, and shows that the host has the code too."""

    WIRE_NAME = "Answer"
    sealed: bytes  # an encrypted Verdict


@frozen
class Wrong:
    """`Wrong` tells the guest that its code is not this host's."""


@frozen
class Wait:
    """`Wait` tells the guest that its code was not checked, after too many wrong ones."""

    seconds: Annotated[int, Within(1, 86400)]


@frozen
class Introduction:
    """An `Introduction` gives the guest's public keys, with proof that it holds both."""

    guest: PublicKeys
    signature: Signature
    curve_proof: Digest


@frozen
class Verdict:
    """A `Verdict` lets the guest in, or says why not."""

    turnaway: TurnAwayReason | None


Message: TypeAlias = Knock | Challenge | PairingProof | PairingAnswer | Wrong | Wait
MESSAGES = Codec[Message](Message)
_INTRODUCTION = Codec[Introduction](Introduction)
_VERDICT = Codec[Verdict](Verdict)


class GuestPairing:
    """A `GuestPairing` is the guest's side of one attempt: send `knock`, then `prove`."""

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

    def prove(self, challenge: Challenge) -> PairingProof:
        self._shared_key = shared_key = _SharedKey(self._spake, challenge.spake)
        introduction = Introduction(
            self._identity.public,
            self._identity.sign(shared_key.to_sign(self._identity.public)),
            shared_key.curve_proof(self._identity, self.beacon.host),
        )
        return PairingProof(shared_key.seal(b"guest", _INTRODUCTION.encode(introduction)))

    def verdict(self, answer: PairingAnswer) -> TurnAwayReason | None:
        """Return None if the guest is let in, or else the reason why not.

        Raise Mismatch unless the host has the code. Only once this has returned can the keys in the
        beacon be trusted.
        """
        return _VERDICT.decode(self._shared_key.unseal(b"host", answer.sealed)).turnaway


class HostPairing:
    """A `HostPairing` is the host's side of one attempt: `challenge`, `check`, then `answer`."""

    def __init__(
        self, code: str, signed_beacon: bytes, identity: Identity, knock: Knock, entropy: Entropy
    ) -> None:
        from spake2 import SPAKE2_B

        self._identity = identity
        self._knock = knock
        guest_id = _guest_id(knock.protocol)
        self._spake = SPAKE2_B(password(code), guest_id, signed_beacon, entropy_f=entropy)
        self.challenge = Challenge(self._spake.start())

    def check(self, proof: PairingProof) -> PublicKeys:
        """Return the guest's public keys.

        Raise Mismatch for a wrong code, and Malformed if the guest does not hold those keys.
        """
        self._shared_key = shared_key = _SharedKey(self._spake, self._knock.spake)
        introduction = _INTRODUCTION.decode(shared_key.unseal(b"guest", proof.sealed))
        guest = introduction.guest
        if not signed_by(guest.key, introduction.signature, shared_key.to_sign(guest)):
            raise Malformed("the guest does not hold its signing key")
        if not compare_digest(
            introduction.curve_proof, shared_key.curve_proof(self._identity, guest)
        ):
            raise Malformed("the guest does not hold its CURVE key")
        return guest

    def answer(self, turnaway: TurnAwayReason | None) -> PairingAnswer:
        return PairingAnswer(self._shared_key.seal(b"host", _VERDICT.encode(Verdict(turnaway))))


def _guest_id(protocol: int) -> bytes:
    return LABEL + protocol.to_bytes(2)


class _SharedKey:
    """This holds the key that SPAKE2 yields, and derives a separate key for each purpose."""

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
        """Return a value that only the holder of either secret CURVE key can compute."""
        secret = X25519PrivateKey.from_private_bytes(own.curve_secret)
        try:
            shared = secret.exchange(X25519PublicKey.from_public_bytes(other.curve))
        except ValueError:
            raise Malformed("not a CURVE key") from None
        return self._derive(b"curve", shared)

    def _derive(self, purpose: bytes, more: bytes = b"") -> bytes:
        return HKDF(SHA256(), 32, salt=None, info=LABEL + b"/" + purpose).derive(self._key + more)
