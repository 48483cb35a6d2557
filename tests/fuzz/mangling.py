"""This module changes valid msgpack values, as a fuzzer's bytes direct.

Random bytes alone would be refused at once, and so reach little of a parser.
"""

from collections import defaultdict
from enum import Enum

import msgpack

from tests.protocol.shapes import ROOTS, types_in

TYPES = types_in(*ROOTS)
WORDS = [*TYPES, *(m.value for cls in TYPES.values() if issubclass(cls, Enum) for m in cls)]
ODDITIES = [None, True, False, -1, 2**31, 2**64 - 1, -(2**63), 1e308, "", "\x1b[2J", b"", [], {}]
OPTIONAL = sorted({name for cls in TYPES.values() for name in getattr(cls, "__match_args__", ())})


class Tape:
    """A `Tape` reads the fuzzer's bytes as choices. Past its end, every choice is the first."""

    def __init__(self, data):
        self._data, self._at = data, 0

    def __bool__(self):
        return self._at < len(self._data)

    def take(self, count):
        self._at += count
        return self._data[self._at - count : self._at]

    def rest(self):
        return self.take(len(self._data))

    def below(self, bound):
        return int.from_bytes(self.take(1 if bound <= 256 else 2)) % bound

    def pick(self, choices):
        return choices[self.below(len(choices))]


class Mangler:
    """A `Mangler` changes one part of a value, often to what another sample has there."""

    def __init__(self, samples):
        self._seen = defaultdict(list)  # under each key, the values that the samples have there
        for sample in samples:
            self._learn(sample, None)

    def mangle(self, value, tape, key=None):
        if inner := _unpacked(value):
            return msgpack.packb(self.mangle(inner, tape, key))
        if value and isinstance(value, dict | list) and tape.below(8):
            changed = value.copy()
            place = tape.pick([*value] if isinstance(value, dict) else range(len(value)))
            name = place if isinstance(value, dict) else (key,)
            changed[place] = self.mangle(value[place], tape, name)
            return changed
        return self._replacement(value, tape, key)

    def _replacement(self, value, tape, key):
        way = tape.below(8)
        if way < 3 and self._seen[key]:
            return tape.pick(self._seen[key])
        if way == 3:
            return tape.pick(ODDITIES)
        if isinstance(value, dict):
            name = tape.pick(OPTIONAL)
            return value | {name: self._replacement(0, tape, name)}
        if isinstance(value, list):
            at, more = tape.below(len(value) + 1), self._seen[(key,)] or ODDITIES
            return [*value[:at], *[tape.pick(more)] * (way % 2), *value[at + way // 6 :]]
        if isinstance(value, bytes):
            return tape.take(len(value)).ljust(len(value), b"\0")
        if isinstance(value, str):
            return tape.pick(WORDS) if way % 2 else tape.take(9).decode(errors="ignore")
        return tape.below(18) if way % 2 else 1 << tape.below(60) | 1 << tape.below(60)

    def _learn(self, value, key):
        if inner := _unpacked(value):
            return self._learn(inner, key)
        if value not in self._seen[key][-50:]:
            self._seen[key].append(value)
        if isinstance(value, dict):
            for name, part in value.items():
                self._learn(part, name)
        elif isinstance(value, list):
            for part in value:
                self._learn(part, (key,))
        return None


def _unpacked(value):
    try:
        inner = msgpack.unpackb(value) if isinstance(value, bytes) else None
    except (ValueError, TypeError):
        return None
    return inner if isinstance(inner, dict) else None
