"""A game that the host plays: it waits inside each roll and choice, and so needs no copy."""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from ludometer._runtime.bots import Strategy
from ludometer._runtime.calls import LAST_PASS
from ludometer._runtime.display import picture_of
from ludometer._runtime.faults import place_of_frame
from ludometer._runtime.match import Match
from ludometer._runtime.notation import PASS, notations
from ludometer._runtime.printing import printer
from ludometer._runtime.sides import Points
from ludometer._runtime.start import Start
from ludometer._runtime.state import Stop, Strategies, aside, halt, now

if TYPE_CHECKING:
    from ludometer._runtime.positions import Position


@cache
def _start_of_statement(tree: ast.Module, line: int) -> int:
    starts = (it.lineno for it in ast.walk(tree) if isinstance(it, ast.stmt) and it.lineno <= line)
    return max(starts, default=line)


class LiveMatch(Match):
    def __init__(self, start: Start, tracking: str | None, wait: Callable[[Any], Any]) -> None:
        """`wait` gives the next input, or None to stop. Copies come from `turns` or `steps`."""
        super().__init__(start.title, seed=0, max_turns=sys.maxsize)
        self.start, self.wait = start, wait
        self.choices: list[int] = []
        self.offered: Sequence[Any] = ()
        self.strategies: Strategies = {}
        # As of the last input: the turns before it, and whether it was nobody's.
        self.turns_before, self.was_undecided = 0, False
        if tracking:
            from ludometer._runtime.tracking import Tracker

            self.tracker = Tracker(start.explorer, copies_each_turn=tracking == "turns")
            self.watchers.append(self.tracker)

    def draw(self, sides: int) -> int:
        return self._input("roll", now.seat, sides, ())

    def decide(self, moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        if moves is LAST_PASS and not now.turns:
            # A game that is over at once is refused for that.
            return 0
        self.strategies = strategies
        self.choices.append(self._input("choose", seat, len(moves), moves))
        return self.choices[-1]

    def end(self, ending: int, points: Points) -> BaseException:
        self._claim_turn()
        return super().end(ending, points)

    def _close_turn(self) -> None:
        self._claim_turn()
        super()._close_turn()

    def _claim_turn(self) -> None:
        """A turn with no input of its own gets an untold pass, which shows whose it was."""
        if self.was_undecided and not now.is_undecided and now.halt is None:
            self._input("choose", now.seat, 1, [PASS])

    def _input(self, kind: str, seat: int, count: int, offered: Sequence[Any]) -> int:
        self.offered, self.next = offered, [kind, seat, count]
        position = {
            "next": {kind: [seat, count]},
            "mover": now.mover(),
            "ends_turn": now.turns != self.turns_before,
        }
        self.turns_before, self.was_undecided = now.turns, now.is_undecided
        self.progress = now.progress
        pick: int | None = aside(self.wait, position)
        if pick is None:
            halt(Stop())
        return pick

    # The host may ask these while the game waits.

    def moves(self) -> list[str]:
        return notations(self.offered)

    def line(self) -> int | None:
        """The first line of the statement which asks, as compiled code knows no finer one."""
        place = place_of_frame(sys._getframe())
        return place and _start_of_statement(self.title.script.tree_of(place[0]), place[1] or 0)

    def choices_made(self) -> list[int]:
        return self.choices

    def picture(self) -> str:
        return picture_of(self.game)

    def standing(self) -> list[int] | None:
        return self.start.scale.evaluations(self.game) if self.title.has_evaluation else None

    def withheld(self) -> int:
        """How many picks have been made of a `choose_together` that is under way."""
        return len(self.progress.made) if self.progress and self.offered else 0

    def guess(self, part: str, side: int, seed: int, is_pie_offered: bool) -> Any:
        from ludometer._runtime.guesses import Guess

        with printer.heard_by(None):
            return Guess(self.tracker, side, seed).show(
                part, self.game, self.moves(), is_pie_offered
            )

    def best(self, name: str, settings: Mapping[str, str]) -> list[int]:
        strategy = Strategy(self.title.strategies, name, settings)
        return list(strategy.best(self.offered, self.strategies))

    def copy(self, wants_key: bool, ask: Callable[[Any], Any] | None) -> tuple[Position, list[int]]:
        """A copy of the game as it stands, and where each of its moves is among the game's own."""
        position, explorer = self.tracker.position(wants_key, ask), self.tracker.explorer
        words, own = explorer.moves(position), {word: it for it, word in enumerate(self.moves())}
        if position.next != self.next or own.keys() != set(words):
            raise explorer.copy_differs()
        return position, [own[word] for word in words]
