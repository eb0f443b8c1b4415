"""The positions that the host is looking at, each under the number that it gave."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ludometer._runtime.evaluation import bounded
from ludometer._runtime.match import Match
from ludometer._runtime.positions import Position
from ludometer._runtime.proof import prove
from ludometer._runtime.sides import UNFINISHED
from ludometer._runtime.start import Start


class Lookahead:
    """Its methods play games of their own, so in the midst of one, call them `aside`."""

    def __init__(self, start: Start, keys: bool, evaluations: bool) -> None:
        self.explorer, self.wants_keys = start.explorer, keys
        self.ask: Callable[[Any], Any] | None = None
        if evaluations and start.title.has_evaluation:
            self.ask = start.scale.evaluations
        self.positions: dict[int, Position] = {}

    def root(self, position: Position) -> dict[str, Any]:
        """Makes this position number 0."""
        self.positions[0] = position
        return self._described(position, ends_turn=False)

    def start(self) -> dict[str, Any]:
        prove(self.explorer, self.wants_keys)
        start = self.explorer.start
        return self.root(self.explorer.reach(start.origin, start.inputs, self.wants_keys, self.ask))

    def step(self, parent: int, pick: int, child: int, release: Sequence[int]) -> dict[str, Any]:
        for number in release:
            del self.positions[number]
        reached, ends_turn = self.explorer.step(
            self.positions[parent], pick, self.wants_keys, self.ask
        )
        self.positions[child] = reached
        return self._described(reached, ends_turn)

    def moves(self, position: int) -> list[str]:
        return self.explorer.moves(self.positions[position])

    def worth(self, position: int, seat: int) -> float:
        return bounded(self.explorer.worth(self.positions[position], seat))

    def playout(
        self, position: int, dice: list[Any], picks: list[Any], turns: int
    ) -> dict[str, Any]:
        match = Match(self.explorer.title, 0, turns)
        match.dice, match.picks = dice, picks
        ending, played, *_, points = self.explorer.playout(self.positions[position], match)
        return {
            "ending": ending,
            "points": points,
            "turns": min(played, turns),
            "evaluations": self.ask(match.game) if self.ask and ending == UNFINISHED else None,
        }

    def _described(self, position: Position, ends_turn: bool) -> dict[str, Any]:
        kind, *details = position.next
        return {
            "next": {kind: details},
            "mover": position.mover,
            "ends_turn": ends_turn,
            "starter": position.starter,
            "key": position.key if self.wants_keys else None,
            "evaluations": position.value,
        }
