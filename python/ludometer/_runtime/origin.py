"""A game between turns, from which play can go on."""

from __future__ import annotations

from typing import Any

from ludometer._runtime.state import now
from ludometer._runtime.title import Title


class Origin:
    """It is never played on: only copies of its game are."""

    def __init__(
        self, game: Any, seat: int, has_moved: bool = False, plays_itself: bool = True
    ) -> None:
        # `game` is None before `__init__`. If `seat` has moved, `next_seat` is yet to be asked.
        self.game, self.seat, self.has_moved = game, seat, has_moved
        self.plays_itself = plays_itself
        self.key: str | None = None

    @staticmethod
    def after_turn(title: Title, game: Any) -> Origin:
        """The origin that the turn in play leaves."""
        plays_itself = now.plays_itself and now.calls == now.idle_calls
        if title.goes_round:
            return Origin(game, (now.seat + 1) % title.seats, False, plays_itself)
        return Origin(game, now.seat, True, plays_itself)
