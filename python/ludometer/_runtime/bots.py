"""The bots that need nothing but the moves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ludometer._runtime.faults import RuleError, place_of_function, quote
from ludometer._runtime.state import Decide, Strategies, barring_calls, halt
from ludometer._runtime.strategies import defaults_of
from ludometer._runtime.streams import PICKS, below, bits


def seated(decide: Decide, noise: int) -> Decide:
    """The bot with its noise. Its faults halt the game, whatever the rule file catches."""

    def bot(moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        if noise and bits(seat) < noise:
            return below(PICKS, seat, len(moves))
        try:
            return decide(moves, seat, strategies)
        except BaseException as error:
            halt(error)

    return bot


def misuse_of(name: str, rate: object) -> str | None:
    """What is wrong with this keyword of `choose`, if anything."""
    if rate is None or callable(rate):
        return None
    return (
        f"choose() is given {name}={quote(rate)}; each keyword but `by` names a strategy, "
        "so give a function that rates a move"
    )


def strategy(name: str, settings: Mapping[str, Any]) -> Decide:
    def best_moves(rate: Any, moves: Sequence[Any]) -> list[int]:
        if settings:
            own = {key: settings[key] for key in defaults_of(rate) if key in settings}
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
                f"the strategy `{name}` rates the moves {quote(ratings)}, of which none is "
                "highest; return a number for every move",
                place_of_function(rate),
            )
        return picks

    def decide(moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        rate = strategies.get(name)
        if rate is None:
            return below(PICKS, seat, len(moves))
        if message := misuse_of(name, rate):
            raise RuleError(message)
        picks = barring_calls("inside a strategy", best_moves, rate, moves)
        return picks[0 if len(picks) == 1 else below(PICKS, seat, len(picks))]

    return decide
