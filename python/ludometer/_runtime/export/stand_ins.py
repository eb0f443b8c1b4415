"""What is compiled in the place of an object that Python itself has made."""

from __future__ import annotations

import functools
import operator
import types
from collections.abc import Hashable, Mapping
from types import CodeType, FunctionType, MethodType
from typing import Any

from ludometer._runtime.export import generated
from ludometer._runtime.export.catalogue import Catalogue
from ludometer._runtime.export.unsupported import qualified_name
from ludometer._runtime.prelude import mappings, marks, mathematics, tools
from ludometer._runtime.prelude.marks import STAND_INS
from ludometer._runtime.title import Title

# These register their stand-ins as they are imported.
LIBRARIES = (mappings, mathematics, tools)


class StandIns:
    def __init__(self, title: Title, compiled: Mapping[CodeType, str], classes: Catalogue) -> None:
        self.title, self.compiled, self.classes = title, compiled, classes

    def of(self, value: Any) -> Any:
        """It is `value` itself if nothing stands in for that."""
        kind = type(value)
        if value is marks.GOES_ROUND:
            return self.title.goes_round
        if value is marks.SEATS:
            return self.title.seats
        if value is marks.GAME:
            return self.title.game
        if kind is CodeType and value in self.compiled:
            return generated.of_expression(self.compiled[value])
        if not callable(value):
            return value
        if isinstance(value, type) and issubclass(value, dict) and hasattr(value, "__total__"):
            return dict
        registered = None if self.classes.sources.is_users(value) else _registered(value)
        if isinstance(registered, FunctionType):
            return registered
        if kind is functools.partial:
            return tools.partial(value.func, *value.args, **value.keywords)
        if kind in (operator.itemgetter, operator.attrgetter):
            return getattr(tools, kind.__name__)(*value.__reduce__()[1])
        if hasattr(kind, "cache_parameters") or hasattr(kind, "cache_info"):
            cached = tools.cached(value.__wrapped__)
            cached.__wrapped__ = value.__wrapped__
            return value if value.cache_parameters()["typed"] else cached
        return self._method(value) or value

    def _method(self, value: Any) -> Any:
        """For one such as `str.upper`, `PRICES.get` or `Point._make`."""
        kind = type(value)
        if kind in (types.MethodDescriptorType, types.WrapperDescriptorType):
            method = self.classes[value.__objclass__].find(value.__name__)
            return method if isinstance(method, FunctionType) else None
        is_made = kind is MethodType and value.__name__ == "_make"
        if is_made or kind in (types.BuiltinMethodType, types.MethodWrapperType):
            receiver = value.__self__
            is_class = isinstance(receiver, type)
            method = self.classes[receiver if is_class else type(receiver)].find(value.__name__)
            if isinstance(method, classmethod if is_class else FunctionType):
                function: Any = getattr(method, "__func__", method)
                return (
                    None
                    if is_made and function is value.__func__
                    else MethodType(function, receiver)
                )
        return None


def _registered(value: Hashable) -> Any:
    try:
        return STAND_INS.get(value) or STAND_INS.get(qualified_name(value))
    except TypeError:
        return None
