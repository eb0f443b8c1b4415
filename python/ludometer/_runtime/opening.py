"""Where games start: the position after the written moves of `--after`."""

from __future__ import annotations

import re
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from ludometer._runtime.calls import LAST_PASS
from ludometer._runtime.faults import RefusalError, listing
from ludometer._runtime.match import Match, Step
from ludometer._runtime.notation import MOVE_NUMBER, notations
from ludometer._runtime.sides import Points
from ludometer._runtime.state import Stop, Strategies, halt, now
from ludometer._runtime.title import Title


def mover() -> object:
    """Whose turn it is, as the host reads that."""
    whose = "together" if now.is_together else "seat"
    return "undecided" if now.is_undecided else {whose: now.seat}


def is_ending(following: Sequence[Any]) -> bool:
    """It is `over`, an ending and points; or else `roll` or `choose`, a seat and a count."""
    return bool(following[0] == "over")


class Opening(Match):
    """Plays the written moves, and stops at the next call."""

    def __init__(self, title: Title, after: str | None) -> None:
        super().__init__(title, seed=0, max_turns=sys.maxsize)
        words = re.split(r"[\s,;]+", after or "")
        self.words = [word for word in words if word and not MOVE_NUMBER.fullmatch(word)]
        self.steps: list[Step] = []
        # For each step: its mover, and the number of turns before it.
        self.movers: list[tuple[object, int]] = []
        self.moves: list[str] = []
        self.next: list[Any] = []
        # No opening is ever noted, so every call comes to this referee.
        self.has_openings = True
        self.play(0)
        self.swapped, self.is_pie_open = now.swapped, now.is_pie_open
        self.turns = now.turns + (now.calls > 0 and is_ending(self.next))
        if len(self.steps) < len(self.words):
            cause = "a roll comes next" if self.next[0] == "roll" else "the game is over"
            raise RefusalError(f"{self._naming_move()} cannot be played: {cause}; leave it out")

    def roll(self, sides: int, bag: Sequence[Any] | None) -> int:
        self.next = ["roll", now.seat, sides]
        halt(Stop())

    def choose(self, moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        if moves is LAST_PASS and not self.steps:
            # A game that is over at once is refused for that.
            return 0
        legal: list[str] = self._guarded(notations, moves)
        if len(self.steps) == len(self.words):
            self.next, self.moves = ["choose", seat, len(legal)], legal
            halt(Stop())
        word = self.words[len(self.steps)]
        alike = [word] if word in legal else [w for w in legal if w.lower() == word.lower()]
        if len(alike) != 1:
            message = f"{self._naming_move()} is not legal; give one of {listing(legal)}"
            halt(RefusalError(message))
        now.calls += 1
        self.movers.append((mover(), now.turns))
        self.steps.append(Step(seat, False, legal.index(alike[0]), len(legal), alike[0]))
        return self.steps[-1].pick

    def end(self, ending: int, points: Points) -> NoReturn:
        self.next = ["over", ending, points]
        halt(Stop())

    def order(self) -> list[tuple[object, bool]]:
        """For each step: its mover, and whether it ended a turn."""
        afterwards = [turns for _, turns in self.movers[1:]] + [self.turns]
        return [(whose, turns < later) for (whose, turns), later in zip(self.movers, afterwards)]

    def _naming_move(self) -> str:
        return f"move {len(self.steps) + 1} of --after, `{self.words[len(self.steps)]}`,"
