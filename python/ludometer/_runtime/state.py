"""The game in play, which the calls of `ludometer.rules` act on."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any, NamedTuple, NoReturn, Optional, TypeVar

from ludometer._runtime.faults import shown
from ludometer._runtime.sides import Points, Sides

T = TypeVar("T")
Strategies = dict[str, Any]
# Given the moves, a seat and the strategies, it gives the index of its move.
Decide = Callable[[Sequence[Any], int, Strategies], int]
# None stands for the random bot.
Bot = Optional[Decide]
# A seat, a name, an amount, a place and an item.
Tally = tuple[int, str, int, Any, Optional[str]]

OUTSIDE, LOADING, IN_BOT = "outside a game", "while the file loads", "inside a bot"
MAX_SWALLOWED_HALTS = 20


class Stop(BaseException):
    """Unwinds the user's code: the game is over, or has gone as far as it is wanted."""


class Progress(NamedTuple):
    """How far a call has come that takes several inputs."""

    call: str
    given: object
    made: list[Any]


class Referee:
    """Answers the calls that `ludometer.rules` does not settle by itself. They are valid."""

    sides: Sides
    # Whether the file is known to call `choose_together`, so that nothing looks ahead.
    has_together: bool

    def roll(self, sides: int, bag: Sequence[Any] | None) -> int:
        """The face, less one."""
        raise NotImplementedError

    def choose(self, moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        """The index of the move."""
        raise NotImplementedError

    def end(self, ending: int, points: Points) -> BaseException:
        """Halts the game, or gives what does so once it is raised."""
        raise NotImplementedError


class Now:
    referee: Referee
    # Where we are, if calls are not allowed here.
    barred: str | None
    # What stopped the game. It is kept, because the user's code may catch it.
    halt: BaseException | None
    swallowed: int
    seats: int
    seat: int
    number: int
    # Completed turns, and the rolls and choices since.
    turns: int
    calls: int
    # Whether every completed turn had only idle calls: those of the set-up, the draws of a
    # shuffle and a pass. While that holds, how many this turn has had.
    plays_itself: bool
    idle_calls: int
    # Whether it is not yet known whose turn this is, and whether it is every seat's.
    is_undecided: bool
    is_together: bool
    progress: Progress | None
    # While `calls` is below this, a call need not go through the referee.
    quick_calls: int
    bots: list[Bot]
    # The state of each seat's streams, or None before the first draw.
    dice: list[int | None]
    picks: list[int | None]
    roots: list[list[int]]
    tallies: list[Tally] | None
    __slots__ = tuple(__annotations__)

    def __init__(self) -> None:
        self.begin(Referee(), seats=2, seat=0, plays_itself=True)
        self.barred, self.number, self.progress = OUTSIDE, 0, None
        self.bots, self.dice, self.picks, self.roots = [], [], [], []

    def begin(self, referee: Referee, seats: int, seat: int, plays_itself: bool) -> None:
        self.referee, self.seats, self.seat = referee, seats, seat
        self.plays_itself = plays_itself
        self.barred = self.halt = self.tallies = None
        self.is_undecided = self.is_together = False
        self.swallowed = self.turns = self.calls = self.idle_calls = self.quick_calls = 0

    def mover(self) -> object:
        """Whose turn it is, as the host reads that."""
        whose = "together" if self.is_together else "seat"
        return "undecided" if self.is_undecided else {whose: self.seat}


now = Now()


def aside(work: Callable[..., T], *arguments: Any) -> T:
    """Does work that plays other games, and then carries on with this one."""
    saved = [getattr(now, name) for name in Now.__slots__]
    try:
        return work(*arguments)
    finally:
        for name, value in zip(Now.__slots__, saved):
            setattr(now, name, value)


def barring_calls(where: str, work: Callable[..., T], *arguments: Any) -> T:
    """Runs code of the user's that may look at the game, but not play it."""
    saved = now.barred, now.quick_calls, now.halt
    now.barred, now.quick_calls, now.halt = where, 0, None
    try:
        result = work(*arguments)
        if now.halt is not None:
            raise now.halt
        return result
    finally:
        now.barred, now.quick_calls, now.halt = saved


def halt(cause: BaseException) -> NoReturn:
    """Stops the game for good, even if the user's code catches the cause."""
    if now.halt is None:
        now.halt, now.quick_calls = cause, 0
    else:
        now.swallowed += 1
        if now.swallowed > MAX_SWALLOWED_HALTS:
            _raise_in_handler()
    # A frame that held its own exception would be a cycle, for the collector to find.
    del cause
    raise now.halt


def _raise_in_handler() -> None:
    """Leaves a loop that catches everything and tries again, by raising in its `except` too."""
    cause = now.halt

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        if event == "line" and cause is not None:
            raise cause
        return trace

    frame: FrameType | None = sys._getframe()
    while frame is not None:
        if shown(frame.f_code.co_filename) and cause is now.halt:
            frame.f_trace = trace
        frame = frame.f_back
    sys.settrace(lambda frame, event, argument: None)
