"""Replays one turn on a copy of the game, up to the first call that has no input."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from ludometer._runtime.calls import pass_turn
from ludometer._runtime.faults import RuleError
from ludometer._runtime.match import Step, ask_first_seat, ask_next_seat
from ludometer._runtime.notation import PASS, notations, word_for
from ludometer._runtime.origin import Origin
from ludometer._runtime.sides import Points
from ludometer._runtime.state import OUTSIDE, Referee, Stop, Strategies, halt, now
from ludometer._runtime.title import Title

COPY_REMEDY = (
    "keep all that changes on self, in lists, dicts and objects of your own, compare with == "
    "rather than `is` or id(), and use sorted() wherever the order of a set matters"
)
PLAYS_DIFFERENTLY = "a copy of the game plays differently from the game itself"
COPY_DIFFERS = f"{PLAYS_DIFFERENTLY}, so nothing can look ahead; {COPY_REMEDY}"


class TurnReplay(Referee):
    def __init__(
        self,
        title: Title,
        inputs: Sequence[int],
        steps: deque[Step] | None,
        look: Callable[[TurnReplay], None] | None,
    ) -> None:
        """`steps` of the real game follow the inputs. `look` runs before the turn unwinds."""
        self.title, self.inputs, self.steps, self.look = title, list(inputs), steps, look
        self.sides, self.has_together = title.sides, title.has_together
        self.game: Any = None
        # Who has the first turn, if this one has set the game up.
        self.starter: int | None = None
        # The call that it stopped at, or None if the turn ended; and the moves or the bag there.
        self.next: list[Any] | None = None
        self.offered: Sequence[Any] | None = None

    def run(self, origin: Origin, game: Any) -> Origin | None:
        """`game` is a copy of the origin's. Gives the next origin, if the turn ends."""
        title, seat = self.title, origin.seat
        now.begin(self, title.seats, seat, origin.plays_itself)
        self.origin, self.game = origin, game
        try:
            if game is None:
                now.is_undecided = True
                game = self.game = title.game()
                seat = self.starter = ask_first_seat(title, game)
            elif origin.has_moved:
                seat = ask_next_seat(game, seat)
            game.turn(seat)
            if now.halt is not None:
                raise now.halt
            if not now.calls:
                pass_turn([PASS])
        except BaseException:
            if now.halt is None:
                raise
            if type(now.halt) is not Stop:
                raise now.halt from None
            return None
        finally:
            now.barred, now.halt = OUTSIDE, None
        if now.calls < len(self.inputs):
            raise RuleError(COPY_DIFFERS)
        return Origin.after_turn(title, game)

    def roll(self, sides: int, bag: Sequence[Any] | None) -> int:
        return self._input("roll", now.seat, sides, bag)

    def choose(self, moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        return self._input("choose", seat, len(moves), moves)

    def end(self, ending: int, points: Points) -> NoReturn:
        self._stop(["over", ending, points], None)

    def _input(self, kind: str, seat: int, count: int, offered: Sequence[Any] | None) -> int:
        if not (now.calls or now.idle_calls or self.origin.game is None):
            # This input settles it, so the origin can merge with its like from later in the game.
            self.origin.plays_itself = False
        if now.calls == len(self.inputs):
            if not self.steps:
                self._stop([kind, seat, count], offered)
            self.inputs.append(_input_for(self.steps.popleft(), kind, seat, count, offered))
        pick = self.inputs[now.calls]
        if pick >= count:
            halt(RuleError(COPY_DIFFERS))
        now.calls += 1
        return pick

    def _stop(self, following: list[Any], offered: Sequence[Any] | None) -> NoReturn:
        self.next, self.offered = following, offered
        try:
            if self.look is not None:
                self.look(self)
        except BaseException as error:
            halt(error)
        halt(Stop())


def _input_for(step: Step, kind: str, seat: int, count: int, offered: Sequence[Any] | None) -> int:
    """The input that makes this step in a copy, whose sets may be in another order."""
    if (step.is_roll, step.seat, step.among) != (kind == "roll", seat, count):
        halt(RuleError(COPY_DIFFERS))
    if offered is None or step.text is None:
        return step.pick
    if step.is_roll and word_for(offered[step.pick]) == step.text:
        return step.pick
    words = [word_for(item) for item in offered] if step.is_roll else notations(offered)
    if step.text not in words:
        halt(RuleError(COPY_DIFFERS))
    return words.index(step.text)
