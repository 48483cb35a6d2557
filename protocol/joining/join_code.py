"""The code that a host shows, and other things that are said aloud in words."""

import unicodedata
from pathlib import Path

from tichu.protocol.wire.crypto import Entropy

# Check words are printed from stored games, so neither the words nor their order may ever change.
WORDS = tuple(Path(__file__).with_name("words.txt").read_text(encoding="ascii").split())
CODE_WORDS = 2


def new_code(entropy: Entropy) -> str:
    return "-".join(words_for(entropy(16), CODE_WORDS))


def words_for(digest: bytes, count: int) -> tuple[str, ...]:
    """One word for each of the first `count` pairs of bytes."""
    if len(digest) < 2 * count:
        raise ValueError(f"{count} words need {2 * count} bytes")
    return tuple(
        WORDS[int.from_bytes(digest[at : at + 2]) % len(WORDS)] for at in range(0, 2 * count, 2)
    )


def normalise(text: str) -> str:
    """`Maple Otter ` as `maple-otter`. Empty if the text is only spaces and punctuation."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    spaced = "".join(" " if _separates(character) else character for character in folded)
    return "-".join(spaced.split())


def password(code: str) -> bytes:
    """What pairing compares. Nobody hears a hyphen, so `mapleotter` is the same code."""
    return normalise(code).replace("-", "").encode()


def _separates(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] in "PZ" or category in ("Cc", "Cf", "Cs", "Sm", "Sk")
