"""These tests pair with the real server from docs/joining.md alone, with no project code."""

import asyncio
import hashlib
import re
import secrets
import socket
from pathlib import Path

import msgpack
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from tests.protocol.joining.pairing_host import open_host

ROOT = Path(__file__).parents[3]
P = 2**255 - 19
L = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P)


def add(a, b):
    cross = D * a[0] * b[0] * a[1] * b[1] % P
    x = (a[0] * b[1] + a[1] * b[0]) * pow(1 + cross, -1, P)
    y = (a[1] * b[1] + a[0] * b[0]) * pow(1 - cross, -1, P)
    return x % P, y % P


def times(n, point):
    total = (0, 1)
    for bit in f"{n % L:b}":
        total = add(total, total)
        total = add(total, point) if bit == "1" else total
    return total


def encode(point):
    return (point[1] | (point[0] & 1) << 255).to_bytes(32, "little")


def decode(data):
    odd, y = divmod(int.from_bytes(data, "little"), 2**255)
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    x = pow(square, (P + 3) // 8, P)
    x = x if x * x % P == square else x * pow(2, (P - 1) // 4, P) % P
    return (x if x & 1 == odd else P - x), y


def from_the_page(name):
    page = (ROOT / "docs" / "joining.md").read_text(encoding="utf-8")
    return decode(bytes.fromhex(re.search(rf"^{name} += (\w{{64}})$", page, re.MULTILINE)[1]))


def sha(data):
    return hashlib.sha256(data).digest()


def hkdf(secret, info, length):
    return HKDF(SHA256(), length, None, info).derive(secret)


def framed(*parts):
    return b"".join(len(part).to_bytes(4) + part for part in parts)


def join(stream, password):
    """Returns the host's tag, the guest's keys and the verdict."""

    def receive():
        return stream.read(int.from_bytes(stream.read(2)))

    def ask(**message):
        payload = msgpack.packb(message)
        stream.write(len(payload).to_bytes(2) + payload)
        stream.flush()
        return msgpack.unpackb(receive())

    def derive(purpose, more=b""):
        return hkdf(key + more, b"tichu/1/pairing/" + purpose, 32)

    first = receive()
    signed = msgpack.unpackb(first)
    host = msgpack.unpackb(signed["body"])["host"]
    verifier = Ed25519PublicKey.from_public_bytes(host["key"])
    verifier.verify(signed["signature"], framed(b"tichu/1/beacon", signed["body"]))
    words = (ROOT / "protocol" / "joining" / "words.txt").read_text().split()
    tag = words[int.from_bytes(sha(framed(b"tichu/1/fingerprint", host["key"]))[:2]) % 512]

    w, x = int.from_bytes(hkdf(password, b"SPAKE2 pw", 48)), secrets.randbelow(L)
    base = decode((4 * pow(5, -1, P) % P).to_bytes(32, "little"))
    ours = encode(add(times(x, base), times(w, from_the_page("M"))))
    theirs = ask(type="Knock", protocol=1, spake=b"A" + ours)["spake"][1:]
    shared = encode(times(x, add(decode(theirs), times(-w, from_the_page("N")))))
    key = sha(sha(password) + sha(b"tichu/1/pairing\0\1") + sha(first) + ours + theirs + shared)

    signer, curve = Ed25519PrivateKey.generate(), X25519PrivateKey.generate()
    keys = [secret.public_key().public_bytes_raw() for secret in (signer, curve)]
    agreed = curve.exchange(X25519PublicKey.from_public_bytes(host["curve"]))
    introduction = {
        "guest": {"key": keys[0], "curve": keys[1]},
        "signature": signer.sign(b"tichu/1/pairing" + derive(b"sign") + b"".join(keys)),
        "curve_proof": derive(b"curve", agreed),
    }
    sealed = ChaCha20Poly1305(derive(b"guest")).encrypt(bytes(12), msgpack.packb(introduction), b"")
    answer = ask(type="Proof", sealed=sealed)["sealed"]
    verdict = ChaCha20Poly1305(derive(b"host")).decrypt(bytes(12), answer, b"")
    return tag, keys, msgpack.unpackb(verdict)


def test_the_page_is_enough_to_pair():
    async def evening():
        async with open_host(code="Maple Otter") as real_host:
            with socket.create_connection(("127.0.0.1", real_host.port + 1), 60) as connection:
                return real_host, await asyncio.to_thread(
                    join, connection.makefile("rwb"), b"mapleotter"
                )

    real_host, (tag, keys, verdict) = asyncio.run(evening())
    assert verdict == {"turnaway": None}
    assert [[guest.key, guest.curve] for guest in real_host.asked] == [keys]
    assert tag == real_host.beacon().tag.lower()
