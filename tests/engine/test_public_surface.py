"""People script against the engine, so every name that was released must keep working.

`public_surface.txt` lists those names. Lines may be added to it, but never changed or removed.
"""

import dataclasses
import inspect
from enum import Enum
from importlib import import_module
from inspect import Parameter
from pathlib import Path

import pytest


def released():
    """Return the lines of the list, by module."""
    text = Path(__file__).with_name("public_surface.txt").read_text(encoding="utf-8")
    sections = (section.splitlines() for section in text.split("\n\n")[1:])
    return {module: lines for module, *lines in sections}


def parameters(target):
    if not dataclasses.is_dataclass(target):
        return list(inspect.signature(target).parameters.values())
    # A frozen class compiles its `__init__` on first use, so only its fields can be trusted.
    return [
        Parameter(
            field.name,
            Parameter.KEYWORD_ONLY if field.kw_only else Parameter.POSITIONAL_OR_KEYWORD,
            default=Parameter.empty if field.default is dataclasses.MISSING else field.default,
        )
        for field in dataclasses.fields(target)
    ]


def spelled(some_parameters):
    def plain(parameter):
        simple = isinstance(parameter.default, int | str | tuple | None)
        default = parameter.default if simple or parameter.default is Parameter.empty else ...
        return parameter.replace(annotation=Parameter.empty, default=default)

    return str(inspect.Signature(map(plain, some_parameters))).replace("Ellipsis", "...")


def compatible_signatures(target):
    """Return the signature, and each shorter one that leaves out only optional parameters."""
    remaining = parameters(target)
    found = [spelled(remaining)]
    while remaining and remaining.pop().default is not Parameter.empty:
        found.append(spelled(remaining))
    return found


def has_attribute(owner, name):
    if hasattr(owner, name):
        return True
    # An attribute that `__init__` assigns does not show on the class.
    code = getattr(owner.__init__, "__code__", None)
    return code is not None and name in code.co_names


def still_holds(module, line):
    declaration, is_member, value = line.partition(" = ")
    path, is_callable, rest = declaration.partition("(")
    class_name, _, name = path.rpartition(".")
    owner = getattr(module, class_name, None) if class_name else module
    if not has_attribute(owner, name):
        return False
    if is_member:
        member = getattr(owner, name)
        return isinstance(member, Enum) and repr(member.value) == value
    return not is_callable or f"({rest}" in compatible_signatures(getattr(owner, name))


@pytest.mark.parametrize(("module", "lines"), released().items(), ids=released())
def test_every_released_name_still_exists_and_takes_the_same_arguments(module, lines):
    imported = import_module(module)
    assert [line for line in lines if not still_holds(imported, line)] == []


@pytest.mark.parametrize(
    ("module", "line", "holds"),
    [
        ("combos", "read(cards)", True),  # it has only gained optional parameters
        ("combos", "read(cards, on=None)", False),
        ("combos", "read(cards, phoenix_as=2)", False),
        ("combos", "beats(play)", False),
        ("combos", "gone", False),
        ("combos", "Gone.kind", False),
        ("combos", "Kind.DOG = 'hound'", False),
        ("actions", "GiveDragon(seat)", False),
        ("refusals", "Refused.gone", False),
    ],
)
def test_the_check_tells_a_break_from_an_extension(module, line, holds):
    assert still_holds(import_module(f"tichu.engine.{module}"), line) is holds
