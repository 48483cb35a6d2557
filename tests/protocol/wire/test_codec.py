from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, ClassVar

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tichu.protocol.wire.codec import (
    MAX_BYTES,
    MAX_FIELDS,
    MAX_ITEMS,
    MAX_NESTING,
    MAX_STRING,
    Codec,
    Malformed,
    UnknownType,
    Within,
)


class Colour(StrEnum):
    RED = "red"


@dataclass(frozen=True)
class Leaf:
    pass


@dataclass(frozen=True)
class Twig:
    length: int


@dataclass(frozen=True)
class Tree:
    height: Annotated[int, Within(0, 9)]
    name: str = ""
    ring: Annotated[bytes, Within(2, 2)] | None = None
    age: Annotated[float, Within(0, 99)] = 1.0
    alive: bool = True
    colour: Colour | None = None
    place: tuple[int, int] = (0, 0)
    growth: tuple[Leaf | Twig, ...] = ()
    sap: bytes = b""
    limit: int | None = 5


TREES = Codec(Tree)


def decoded(**fields):
    return TREES.decode(msgpack.packb({"height": 1} | fields))


def nested(depth):
    """A tree with an unknown field, of arrays that make the whole this deep."""
    return b"\x82\xa6height\x01\xa1x" + b"\x91" * (depth - 1) + b"\x00"


def test_a_value_comes_back_as_it_went():
    tree = Tree(9, "Ülm", b"ab", 2.5, False, Colour.RED, (-1, 2**63), (Leaf(), Twig(3)), b"s", None)
    assert TREES.decode(TREES.encode(tree)) == tree


def test_defaults_are_left_out_and_only_a_choice_of_types_is_tagged():
    packed = TREES.encode(Tree(1, growth=(Twig(2),), limit=None))
    plain = {"height": 1, "growth": [{"type": "Twig", "length": 2}], "limit": None}
    assert msgpack.unpackb(packed) == plain


def test_a_class_can_keep_its_name_on_the_wire_when_it_is_renamed():
    @dataclass(frozen=True)
    class Branch:
        WIRE_NAME: ClassVar[str] = "Twig"
        length: int

    before, after = Codec(Leaf | Twig), Codec(Leaf | Branch)
    assert after.encode(Branch(2)) == before.encode(Twig(2))
    assert after.decode(before.encode(Twig(2))) == Branch(2)


def test_a_newer_peers_fields_are_skipped():
    assert decoded(moss={"deep": [1, 2.0, None]}) == Tree(1)


def test_a_whole_number_will_do_for_a_float():
    assert repr(decoded(age=2).age) == "2.0"


@pytest.mark.parametrize(
    "fields",
    [
        {"height": True},
        {"height": 1.0},
        {"height": "1"},
        {"height": None},
        {"height": -1},
        {"height": 10},
        {"name": b"bytes"},
        {"ring": "ab"},
        {"ring": b"abc"},
        {"age": float("nan")},
        {"age": True},
        {"alive": 1},
        {"colour": 0},
        {"place": [1]},
        {"place": [1, 2, 3]},
        {"place": "ab"},
        {"growth": [{}]},
        {"growth": [{"type": ["Leaf"]}]},
        {"growth": [{"type": "Twig"}]},
        {"growth": [None]},
        {"moss": msgpack.ExtType(1, b"")},
        {"moss": msgpack.Timestamp(1)},
        {"moss": {1: 2}},
    ],
    ids=str,
)
def test_anything_of_the_wrong_type_or_size_is_refused(fields):
    with pytest.raises(Malformed) as refusal:
        decoded(**fields)
    assert not isinstance(refusal.value, UnknownType)


@pytest.mark.parametrize("fields", [{"colour": "blue"}, {"growth": [{"type": "Nest"}]}], ids=str)
def test_what_only_a_newer_release_knows_is_told_apart(fields):
    with pytest.raises(UnknownType):
        decoded(**fields)


@pytest.mark.parametrize(
    ("limit", "of_size"),
    [
        (MAX_STRING, lambda size: decoded(name="x" * size)),
        (MAX_BYTES, lambda size: decoded(sap=bytes(size))),
        (MAX_ITEMS, lambda size: decoded(moss=[0] * size)),
        (MAX_FIELDS, lambda size: decoded(moss={str(key): 0 for key in range(size)})),
        (MAX_NESTING, lambda size: TREES.decode(nested(size))),
    ],
)
def test_each_limit_is_exact(limit, of_size):
    of_size(limit)
    with pytest.raises(Malformed):
        of_size(limit + 1)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\x80",
        b"\xc1",
        TREES.encode(Tree(1)) + b"\x00",
        TREES.encode(Tree(1, "name"))[:-1],
        b"\x82\xa6height\x01\xa4name\xa1\xff",
        b"\xdd\xff\xff\xff\xff",
        b"\xc6\xff\xff\xff\xff",
        nested(100_000),
    ],
    ids=lambda data: data[:12].hex(),
)
def test_broken_bytes_are_refused(data):
    with pytest.raises(Malformed):
        TREES.decode(data)


def test_a_refusal_never_quotes_its_input():
    for fields in ({"colour": "Dragon"}, {"height": "Dragon"}, {"growth": [{"type": "Dragon"}]}):
        with pytest.raises(Malformed) as refusal:
            decoded(**fields)
        assert "Dragon" not in str(refusal.value)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.integers(0, 60), st.binary(min_size=1, max_size=3))
def test_whatever_is_accepted_survives_a_second_trip(place, noise):
    data = TREES.encode(Tree(9, "Ulm", b"ab", place=(1, 2), growth=(Twig(3),)))
    tree = None
    with suppress(Malformed):
        tree = TREES.decode(data[:place] + noise + data[place + len(noise) :])
    assert tree is None or TREES.decode(TREES.encode(tree)) == tree
