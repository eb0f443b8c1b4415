"""A rule file's strategies, as bots."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ludometer._runtime.faults import RuleError, place_of_function, quote
from ludometer._runtime.options import typed_value
from ludometer._runtime.state import Strategies, barring_calls, halt
from ludometer._runtime.strategies import Catalogue, defaults_of
from ludometer._runtime.streams import PICKS, below


def misuse_of(name: str, rate: object) -> str | None:
    """What is wrong with this keyword of `choose`, if anything."""
    if rate is None or callable(rate):
        return None
    return (
        f"choose() is given {name}={quote(rate)}; each keyword but `by` names a strategy, "
        "so give a function that rates a move"
    )


class Strategy:
    def __init__(self, catalogue: Catalogue, name: str, settings: Mapping[str, str]) -> None:
        self.name, defaults = name, catalogue.settings.get(name, {})
        self.settings = {key: typed_value(it, defaults.get(key, 0)) for key, it in settings.items()}

    def decide(self, moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        """Its faults halt the game, whatever the rule file catches."""
        try:
            picks = self.best(moves, strategies)
        except BaseException as error:
            halt(error)
        return picks[0 if len(picks) == 1 else below(PICKS, seat, len(picks))]

    def best(self, moves: Sequence[Any], strategies: Strategies) -> Sequence[int]:
        rate = strategies.get(self.name)
        if rate is None:
            return range(len(moves))
        if message := misuse_of(self.name, rate):
            raise RuleError(message)
        return barring_calls("inside a strategy", self._highest, rate, moves)

    def _highest(self, rate: Any, moves: Sequence[Any]) -> list[int]:
        if self.settings:
            own = {key: self.settings[key] for key in defaults_of(rate) if key in self.settings}
            ratings = [rate(move, **own) for move in moves]
        else:
            ratings = [rate(move) for move in moves]
        try:
            best = max(ratings)
            picks = [index for index, rating in enumerate(ratings) if rating == best]
        except (TypeError, ValueError):
            picks = []
        if not picks:
            raise RuleError(
                f"the strategy `{self.name}` rates the moves {quote(ratings)}, of which none is "
                "highest; return a number for every move",
                place_of_function(rate),
            )
        return picks
