"""This module provides `@frozen`, a quicker `@dataclass(frozen=True, slots=True)`.

`dataclass` compiles six methods for each class as it is defined, and the client defines over a
hundred classes before its first screen. Here only `__init__` is compiled, when it is first needed,
which cuts the cost on import to a tenth.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, NoReturn, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(plain: type[T]) -> type[T]:
    """Turn a class with annotated fields into an immutable, hashable value with slots."""
    # Without a docstring, `dataclass` would spend time making one from the signature.
    plain.__doc__ = plain.__doc__ or plain.__name__
    cls: Any = dataclass(plain, init=False, repr=False, eq=False, slots=True)
    contents = attrgetter(*cls.__slots__) if cls.__slots__ else lambda _: ()

    def first_init(self: T, *args: Any, **kwargs: Any) -> None:
        cls.__init__ = _compile_init(cls)
        cls.__init__(self, *args, **kwargs)

    def equals(self: T, other: object) -> Any:
        return contents(self) == contents(other) if other.__class__ is cls else NotImplemented

    cls.__init__, cls.__eq__, cls.__hash__ = first_init, equals, lambda self: hash(contents(self))
    cls.__repr__, cls.__reduce__ = _repr, _reduce
    cls.__setattr__ = cls.__delattr__ = _refuse_change
    made: type[T] = cls
    return made


def _compile_init(cls: Any) -> Callable[..., None]:
    scope: dict[str, Any] = {"_MISSING": MISSING}
    parameters, body = ["self"], ["pass"]
    for each in fields(cls):
        name = each.name
        scope |= {f"_set_{name}": getattr(cls, name).__set__, f"_field_{name}": each}
        required = each.default is MISSING and each.default_factory is MISSING
        parameters.append(name if required else f"{name}=_field_{name}.default")
        if each.default_factory is not MISSING:
            body.append(f"if {name} is _MISSING: {name} = _field_{name}.default_factory()")
        body.append(f"_set_{name}(self, {name})")
    exec("\n ".join([f"def __init__({', '.join(parameters)}):", *body]), scope)
    init: Callable[..., None] = scope["__init__"]
    init.__qualname__ = f"{cls.__qualname__}.__init__"
    return init


def _repr(value: Any) -> str:
    shown = (f"{each.name}={getattr(value, each.name)!r}" for each in fields(value) if each.repr)
    return f"{type(value).__qualname__}({', '.join(shown)})"


def _reduce(value: Any) -> tuple[type, tuple[Any, ...]]:
    return type(value), tuple(getattr(value, name) for name in value.__slots__)


def _refuse_change(value: object, name: str, *_: object) -> NoReturn:
    raise FrozenInstanceError(f"cannot change {name} of a {type(value).__name__}")
