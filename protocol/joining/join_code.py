"""This module makes and normalises join codes, and turns hashes into words to say aloud."""

import unicodedata
from pathlib import Path

from tichu.protocol.wire.crypto import Entropy

# Check words are printed from stored games, so neither the words nor their order may ever change.
WORDS = tuple(Path(__file__).with_name("words.txt").read_text(encoding="ascii").split())
CODE_WORDS = 2


def new_code(entropy: Entropy) -> str:
    return "-".join(words_for(entropy(16), CODE_WORDS))


def words_for(digest: bytes, count: int) -> tuple[str, ...]:
    """Return one word for each of the digest's first `count` pairs of bytes."""
    if len(digest) < 2 * count:
        raise ValueError(f"{count} words need {2 * count} bytes")
    return tuple(
        WORDS[int.from_bytes(digest[at : at + 2]) % len(WORDS)] for at in range(0, 2 * count, 2)
    )


def normalise(text: str) -> str:
    """Turn `Maple Otter ` into `maple-otter`. Text of only spaces and punctuation becomes empty."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    spaced = "".join(" " if _is_separator(character) else character for character in folded)
    return "-".join(spaced.split())


def password(code: str) -> bytes:
    """Return the bytes that pairing compares.

    Hyphens are dropped, since nobody hears them in a spoken code: `mapleotter` is `maple-otter`.
    """
    return normalise(code).replace("-", "").encode()


def _is_separator(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] in "PZ" or category in ("Cc", "Cf", "Cs", "Sm", "Sk")
