"""The patterns of `match`, each as a test that binds names on its way."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ludometer._runtime.export.builder import Node
from ludometer._runtime.export.calls import Calls
from ludometer._runtime.export.unsupported import UnsupportedError
from ludometer._runtime.prelude import iteration, native, operators
from ludometer._runtime.prelude.marks import ABSENT

# `int(x)` binds the subject itself.
SELF_MATCHING = (bool, dict, float, frozenset, int, list, set, str, tuple)


class Patterns(Calls):
    """The classes of patterns are named in texts, since Python 3.9 lacks them."""

    def matches(self, pattern: Any, subject: Node) -> Node:
        steps: list[Node] = []
        tests_of: Callable[[Any, Node], list[Node]]
        tests_of = getattr(self, f"_match_{type(pattern).__name__.removeprefix('Match').lower()}")
        tests = tests_of(pattern, self.keep(subject, steps))
        return self.sequence(*steps, self.chain("And", tests or [self.value(True)]))

    def _bind(self, name: str | None, value: Node) -> list[Node]:
        return [self.sequence(self.write(name, value), self.value(True))] if name else []

    def _match_value(self, pattern: Any, subject: Node) -> list[Node]:
        return [self.call(operators.equal, subject, self.expression(pattern.value))]

    def _match_singleton(self, pattern: Any, subject: Node) -> list[Node]:
        return [self.call(native.same, subject, self.value(pattern.value))]

    def _match_as(self, pattern: Any, subject: Node) -> list[Node]:
        tests = [self.matches(pattern.pattern, subject)] if pattern.pattern else []
        return tests + self._bind(pattern.name, subject)

    def _match_or(self, pattern: Any, subject: Node) -> list[Node]:
        return [self.chain("Or", [self.matches(it, subject) for it in pattern.patterns])]

    def _is(self, subject: Node, kind: Any) -> Node:
        return self.call(isinstance, subject, self.value(kind))

    def _match_sequence(self, pattern: Any, subject: Node) -> list[Node]:
        parts = pattern.patterns
        stars = [at for at, it in enumerate(parts) if type(it).__name__ == "MatchStar"]
        fits = operators.at_least if stars else operators.equal
        tests = [
            self._is(subject, Sequence),
            self.node("Not", self._is(subject, str)),
            self.call(fits, self.call(len, subject), self.value(len(parts) - len(stars))),
        ]
        for at, part in enumerate(parts):
            if [at] == stars:
                ends = self.value(at), self.value(len(parts) - 1 - at)
                listed = self.call(iteration.to_sequence, subject)
                tests += self._bind(part.name, self.call(iteration.middle, listed, *ends))
            else:
                index = self.value(at - len(parts) if stars and at > stars[0] else at)
                tests.append(self.matches(part, self.call(operators.get_item, subject, index)))
        return tests

    def _when_present(self, pattern: Any, value: Node) -> Node:
        steps: list[Node] = []
        kept = self.keep(value, steps)
        test = self.node("And", self.is_present(kept), self.matches(pattern, kept))
        return self.sequence(*steps, test)

    def _match_mapping(self, pattern: Any, subject: Node) -> list[Node]:
        if pattern.rest:
            raise UnsupportedError("it has `**` in a pattern; take the rest of the dict by hand")
        values = (
            self.call(native.dict_get, subject, self.expression(key), self.value(ABSENT))
            for key in pattern.keys
        )
        return [self._is(subject, Mapping), *map(self._when_present, pattern.patterns, values)]

    def _match_class(self, pattern: Any, subject: Node) -> list[Node]:
        kind = self.known(pattern.cls)
        names = [*getattr(kind, "__match_args__", ())[: len(pattern.patterns)], *pattern.kwd_attrs]
        parts = [*pattern.patterns, *pattern.kwd_patterns]
        tests = [self._is(subject, kind)]
        if kind in SELF_MATCHING and len(pattern.patterns) == 1:
            tests.append(self.matches(parts.pop(0), subject))
        if not isinstance(kind, type) or len(names) != len(parts):
            raise UnsupportedError("its pattern does not fit its class; give it keywords")
        values = (self.attribute(subject, name, self.value(ABSENT)) for name in names)
        return [*tests, *map(self._when_present, parts, values)]
