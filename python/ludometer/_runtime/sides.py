"""Who plays with whom, and who shares the point of a game that has ended."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Optional

# An ending is one of these, plus a bit for each seat that shares the point, as in the host.
WIN, DRAW, UNFINISHED, LOSS = (end << 8 for end in range(4))

Points = Optional[list[float]]


class Sides:
    def __init__(self, teams: Sequence[Sequence[int]]) -> None:
        """Each seat is in one of the `teams`, which may be of one seat."""
        self.teams = teams
        self.is_single = len(teams) == 1
        bits = {seat: sum(1 << each for each in team) for team in teams for seat in team}
        # For each seat: its side, as a bit for each of its seats; and the seats of other sides.
        self.of = [bits[seat] for seat in sorted(bits)]
        self.rivals = [[other for other in bits if bits[other] != side] for side in self.of]
        self.draw = DRAW if self.is_single else DRAW | (1 << len(bits)) - 1
