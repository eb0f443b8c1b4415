"""Follows a real game with a position from which its bots can look ahead."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from ludometer._runtime.faults import RuleError
from ludometer._runtime.limits import MAX_SEARCHES_IN_A_TURN
from ludometer._runtime.match import Step, Watcher
from ludometer._runtime.origin import Origin
from ludometer._runtime.positions import Explorer, Position
from ludometer._runtime.proof import prove


class Tracker(Watcher):
    wants_moves = wants_items = True

    def __init__(self, explorer: Explorer, copies_each_turn: bool) -> None:
        """Without a copy of each turn, a position is reached by replaying the steps before it."""
        self.explorer, self.copies_each_turn = explorer, copies_each_turn
        self.begin()

    def begin(self) -> None:
        self.known: tuple[Origin, Sequence[int]] | None = None
        self.steps: deque[Step] = deque()
        self.searches = self.made = 0

    def step(self, step: Step) -> None:
        self.made += 1
        if self.made > len(self.explorer.prefix):
            self.steps.append(step)

    def turn(self, game: Any) -> None:
        self.searches = 0
        if self.copies_each_turn and self.steps and game is not None:
            origin = Origin.after_turn(self.explorer.title, self.explorer.copy(game))
            self.known = origin, ()
            self.steps.clear()

    def position(
        self, wants_key: bool = False, ask: Callable[[Any], Any] | None = None
    ) -> Position:
        """Where the game stands. This plays copies, so call it `aside`."""
        self.searches += 1
        if self.searches > MAX_SEARCHES_IN_A_TURN:
            raise RuleError(
                f"bots have looked ahead {MAX_SEARCHES_IN_A_TURN} times in one turn, which may "
                "never end; turn() must return after one player's go"
            )
        prove(self.explorer, wants_key)
        origin, inputs = self.known or (self.explorer.start.origin, self.explorer.start.inputs)
        position = self.explorer.reach(origin, inputs, wants_key, ask, self.steps)
        if self.steps or position.is_over:
            raise self.explorer.copy_differs()
        self.known = position.origin, position.inputs
        return position
