"""A file's `evaluate`, and the whole numbers that the program's bots make of it."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ludometer._runtime.faults import RuleError, place_of_function, quote
from ludometer._runtime.match import Match, Watcher
from ludometer._runtime.printing import printer
from ludometer._runtime.sides import Sides
from ludometer._runtime.state import aside, barring_calls
from ludometer._runtime.title import Title

# A typical lead is scaled to about this, which leaves room for both finer and larger ones.
TYPICAL = 2**16
# Leads stay in proportion up to here, as means over dice need. Beyond, they only keep their order.
PROPORTIONAL = 2**23
LARGEST = 2**24 - 1
STEPS_PER_DOUBLING = 2**13
SAMPLE_GAMES, SAMPLE_TURNS = 2, 60
# The difference of two raw values must be finite.
LARGEST_RAW = 1e300


def raw_value(game: Any, seat: int) -> Any:
    if game is None:
        return 0
    value = barring_calls("inside evaluate()", game.evaluate, seat)
    if not hasattr(value, "__float__") or value != value:
        message = f"evaluate() gives {quote(value)}; return a number, higher for a better position"
        raise RuleError(message, place_of_function(game.evaluate))
    return value


def bounded(value: Any) -> float:
    """A raw value as a plain, finite number."""
    value = max(-LARGEST_RAW, min(value, LARGEST_RAW))
    return value if type(value) is int else float(value)


def at_the_end(ask: Callable[[Any], Any], game: Any) -> Any:
    """A file need not be able to evaluate a game that is over, which then counts as level."""
    try:
        return ask(game)
    except Exception:
        return ask(None)


def leads(game: Any, sides: Sides) -> list[float]:
    """Each seat's lead over the best seat of another side; with a single side, its own value."""
    seats = range(len(sides.of))
    values = [float(max(-LARGEST_RAW, min(raw_value(game, seat), LARGEST_RAW))) for seat in seats]
    if sides.is_single:
        return values
    return [own - max(values[it] for it in rivals) for own, rivals in zip(values, sides.rivals)]


class _Sample(Watcher):
    def __init__(self, sides: Sides) -> None:
        self.sides = sides
        self.sizes: list[float] = []

    def turn(self, game: Any) -> None:
        self.sizes += [abs(lead) for lead in leads(game, self.sides) if 1e-200 < abs(lead) < 1e200]


class Scale:
    """Found from games with a fixed seed, so that it depends only on the file and its options."""

    def __init__(self, title: Title) -> None:
        self.sides = title.sides
        match, sample = Match(title, seed=0, max_turns=SAMPLE_TURNS), _Sample(title.sides)
        match.watchers.append(sample)
        for number in range(SAMPLE_GAMES):
            # The run will meet the fault, and name its game.
            with suppress(Exception, SystemExit), printer.heard_by(None):
                aside(match.play, number)
        typical = sorted(sample.sizes)[len(sample.sizes) // 2] if sample.sizes else 64.0
        self.factor = math.ldexp(TYPICAL, -math.frexp(typical)[1])

    def evaluations(self, game: Any) -> list[int]:
        return [self._scaled(lead) for lead in leads(game, self.sides)]

    def _scaled(self, lead: float) -> int:
        size = min(abs(lead) * self.factor, 1e308)
        if size > PROPORTIONAL:
            size = min(PROPORTIONAL + STEPS_PER_DOUBLING * math.log2(size / PROPORTIONAL), LARGEST)
        return round(math.copysign(size, lead))
