"""A game between turns, from which play can go on."""

from __future__ import annotations

from typing import Any

from ludometer._runtime.state import Pie, now
from ludometer._runtime.title import Title


class Origin:
    """It is never played on: only copies of its game are."""

    def __init__(
        self, game: Any, side: int, pie: Pie, has_moved: bool = False, plays_itself: bool = True
    ) -> None:
        # `game` is None before `__init__`. If `side` has moved, `next_seat` is yet to be asked.
        self.game, self.side, self.has_moved, self.pie = game, side, has_moved, pie
        self.plays_itself = plays_itself
        self.key: str | None = None

    @staticmethod
    def after_turn(title: Title, game: Any) -> Origin:
        """The origin that the turn in play leaves."""
        side, pie = now.seat ^ now.swapped, (now.is_pie_open, now.swapped)
        plays_itself = now.plays_itself and now.calls == now.idle_calls
        if title.goes_round:
            return Origin(game, (side + 1) % title.seats, pie, False, plays_itself)
        return Origin(game, side, pie, True, plays_itself)
