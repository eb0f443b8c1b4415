"""`object`, `type`, numbers, exceptions and enums.

A class's `__new__` here does all that calling the class does. Its `__slots__` are in their order.
"""

from __future__ import annotations

import enum
import types
from typing import Any

from ludometer._runtime.prelude import native, operators
from ludometer._runtime.prelude.iteration import each
from ludometer._runtime.prelude.marks import ABSENT, replaces

TOWARDS_ZERO = 0


@replaces(object)
class Object:
    def __new__(cls, /, *arguments: Any, **named: Any) -> Any:
        instance = native.blank(cls)
        instance.__init__(*arguments, **named)
        return instance

    def __init__(self) -> None:
        pass

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return native.type_of(self)


class Ordered:
    """What the runtime can list, and Python can reverse."""

    _has_order_ = True

    def __iter__(self) -> Any:
        return each(self)

    def __contains__(self, item: Any) -> Any:
        return native.contains(self, item)

    def __getitem__(self, key: Any) -> Any:
        return operators.get_item(self, key)

    def __delitem__(self: Any, key: Any) -> None:
        self.pop(key)


class Comparable:
    """These are methods that a file may name. The runtime never calls them."""

    def __eq__(self, other: Any) -> Any:
        return self == other if native.type_of(self) is native.type_of(other) else native.give_up()


@replaces(type)
class Type:
    """The class of classes. Only those of enums can do more than be called."""

    _has_order_ = True

    def __new__(cls, value: Any) -> Any:
        if native.is_function(value) or native.is_generator(value):
            native.give_up()
        return native.type_of(value)

    def __bool__(self) -> bool:
        return True

    def __iter__(self: Any) -> Any:
        return each(self._members_)

    def __len__(self: Any) -> int:
        return len(self._members_)

    def __contains__(self: Any, member: Any) -> Any:
        return member in self._members_ if type(member) is self else native.give_up()

    def __getitem__(self: Any, name: Any) -> Any:
        return self._member_map_[name]


@replaces(types.GeneratorType)
class Generator:
    def __contains__(self: Any, item: Any) -> bool:
        return any(operators.is_same(other, item) for other in self)


@replaces(types.SimpleNamespace)
class Namespace:
    """The exporter sets the attributes that a call names."""

    def __init__(self) -> None:
        pass

    def __repr__(self) -> Any:
        return native.unwritten()


@replaces(bool)
class Bool:
    def __new__(cls, value: Any = False) -> Any:
        return not not value  # noqa: SIM208


@replaces(int)
class Int(Comparable):
    def __new__(cls, value: Any = 0, base: Any = ABSENT) -> Any:
        if base is not ABSENT or native.is_text(value):
            return native.parse_int(value, 10 if base is ABSENT else base)
        if native.is_int(value):
            return value
        return (
            value.__int__() if native.has(value, "__int__") else native.whole(value, TOWARDS_ZERO)
        )

    def bit_length(self) -> Any:
        return native.bits(self, False)

    if hasattr(int, "bit_count"):

        def bit_count(self) -> Any:
            return native.bits(self, True)


@replaces(float)
class Float:
    def __new__(cls, value: Any = 0.0) -> Any:
        return native.parse_float(value) if native.is_text(value) else native.float_from(value)

    def is_integer(self: Any) -> Any:
        return self % 1 == 0


@replaces(complex)
class Complex:
    def __new__(cls, real: Any = 0, imag: Any = 0) -> Any:
        return native.complex_from(real, imag)

    @property
    def real(self) -> Any:
        return native.complex_part(self, False)

    @property
    def imag(self) -> Any:
        return native.complex_part(self, True)

    def conjugate(self) -> Any:
        return complex(self.real, -self.imag)


@replaces(BaseException)
class Raisable:
    __slots__ = ("args",)

    def __new__(cls, /, *arguments: Any, **named: Any) -> Any:
        instance = native.blank(cls)
        instance.args = arguments
        instance.__init__(*arguments, **named)
        return instance

    def __init__(self, *arguments: Any) -> None:
        self.args = arguments

    def __str__(self) -> str:
        if len(self.args) != 1:
            return str(self.args) if self.args else ""
        return repr(self.args[0]) if isinstance(self, KeyError) else str(self.args[0])


@replaces(enum.Enum)
class Enum:
    """The exporter gives each member the texts that this version of Python makes of it."""

    __slots__ = ("value", "name", "_str_", "_repr_", "_format_")
    value: Any
    _str_: str
    _repr_: str
    _format_: str

    def __new__(cls: Any, value: Any) -> Any:
        if native.type_of(value) is cls:
            return value
        member = cls._by_value_.get(value)
        if member is None:
            raise native.blank(ValueError)
        return member

    def __str__(self) -> str:
        return self._str_

    def __repr__(self) -> str:
        return self._repr_

    def __format__(self, spec: str) -> Any:
        return self._format_ if spec == "" else native.give_up()

    def _format_as_text_(self, spec: str) -> str:
        """The `__format__` of a member that is no int or text."""
        return format(str(self), spec)


@replaces(enum.Flag)
class Flag(Enum):
    """The exporter makes every combination of flags a member."""

    __slots__ = ()

    def _bits_of(self: Any, other: Any) -> Any:
        is_alike = type(other) is type(self) or (isinstance(self, int) and native.is_int(other))
        return (other if native.is_int(other) else other.value) if is_alike else native.give_up()

    def _with_bits(self: Any, bits: Any) -> Any:
        return operators.present(type(self)._by_value_.get(bits, ABSENT))

    def __or__(self, other: Any) -> Any:
        return self._with_bits(self.value | self._bits_of(other))

    def __and__(self, other: Any) -> Any:
        return self._with_bits(self.value & self._bits_of(other))

    def __xor__(self, other: Any) -> Any:
        return self._with_bits(self.value ^ self._bits_of(other))

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __contains__(self, other: Any) -> Any:
        return self._bits_of(other) & self.value == other.value

    def __bool__(self) -> Any:
        return self.value != 0
