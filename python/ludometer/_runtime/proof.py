"""Tries look-ahead against games that are played straight through, before anything trusts it.

Only behaviour is compared, since a sound copy may differ in the order of a set or in a cache.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ludometer._runtime.anatomy import ATOMS, Shape, fields_of, shape_of
from ludometer._runtime.copying import UncopyableError
from ludometer._runtime.faults import RuleError, listing, place_of_function
from ludometer._runtime.match import Match, Step, Watcher
from ludometer._runtime.origin import Origin
from ludometer._runtime.positions import Explorer, Position
from ludometer._runtime.printing import printer
from ludometer._runtime.replay import COPY_REMEDY, PLAYS_DIFFERENTLY
from ludometer._runtime.sides import UNFINISHED
from ludometer._runtime.state import aside, barring_calls

MIN_GAMES, MAX_GAMES = 2, 60
# Games are played until they have come to so many steps.
ENOUGH_STEPS = 400
MAX_TURNS = 500
# So many of a game's steps are followed one by one, each of which replays its turn.
SINGLE_STEPS = 120
# A copy of the real game is played on after so many of its first turns.
DISTURBED_TURNS = 20

DISTURBS = "playing a copy of the game changes the game itself"
MERGES = "positions that look equal play differently"


def prove(explorer: Explorer, keys: bool) -> None:
    """Refuses a game whose copies, or with `keys` whose equal positions, do not play as it does.

    This plays games of its own, so in the midst of one, call it `aside`.
    """
    if keys in explorer.proven:
        return
    merged: dict[str | None, Position] = {}
    tried: set[tuple[int, ...]] = set()
    number = steps = 0
    with printer.heard_by(None):
        while number < MIN_GAMES or (steps < ENOUGH_STEPS and number < MAX_GAMES):
            real = _Record(explorer, number, disturbed_turns=0)
            picks = tuple(step.pick for step in real.steps)
            number, steps = number + 1, steps + len(picks)
            if picks in tried:
                continue
            tried.add(picks)
            if not _follows(explorer, real, merged if keys else None):
                is_copy_sound = keys and _follows(explorer, real, None)
                raise _refusal(explorer, real, MERGES if is_copy_sound else PLAYS_DIFFERENTLY)
            again = real if explorer.proven else _Record(explorer, number - 1, DISTURBED_TURNS)
            if (again.steps, again.end) != (real.steps, real.end):
                raise _refusal(explorer, real, DISTURBS)
    explorer.proven |= {False, keys}


class _Record(Watcher):
    """A game of random play, which no copy takes part in."""

    wants_moves = wants_items = True

    def __init__(self, explorer: Explorer, number: int, disturbed_turns: int) -> None:
        self.explorer, self.disturbed_turns = explorer, disturbed_turns
        self.steps: list[Step] = []
        # By the number of steps before the end of a turn.
        self.values: dict[int, list[float]] = {}
        # None if the game does not come to its end.
        self.end: tuple[int, list[float]] | None = None
        match = Match(explorer.title, seed=0, max_turns=MAX_TURNS)
        match.prefix = explorer.prefix
        match.watchers.append(self)
        # A fault of the game's own is no fault of its copies, and is for the run to report.
        with suppress(Exception, SystemExit):
            match.play(number)
            if match.ending != UNFINISHED:
                self.end = match.ending, list(match.points or ())
        self.game = match.game

    def step(self, step: Step) -> None:
        self.steps.append(step)

    def turn(self, game: Any) -> None:
        if len(self.steps) <= SINGLE_STEPS:
            self.values[len(self.steps)] = _values(self.explorer, game)
        if self.disturbed_turns and game is not None:
            self.disturbed_turns -= 1
            origin = Origin.after_turn(self.explorer.title, game)
            aside(_play_decoy, self.explorer, Position(origin, ()), len(self.steps))


def _follows(explorer: Explorer, real: _Record, merged: dict[str | None, Position] | None) -> bool:
    """Whether copies of copies come to the real game's end, while other copies are played.

    As in the solver, a position gives way to the first that was `merged` under its key.
    """
    if real.end is None and not real.steps:
        return True
    position, keys = explorer.start, merged is not None
    # What follows the last step of a game that did not end is not known.
    steps = deque(real.steps if real.end else real.steps[:-1])
    try:
        for made in range(1, min(len(steps), SINGLE_STEPS) + 1):
            if not position.inputs:
                _play_decoy(explorer, position, made)
            step = deque([steps.popleft()])
            origin, inputs = position.origin, position.inputs
            position = explorer.reach(origin, inputs, keys, steps=step, parent=position)
            if step:
                return False
            if merged is not None:
                position = merged.setdefault(position.key, position)
            if made in real.values and not (position.inputs or position.is_over):
                values = _values(explorer, explorer.copy(position.origin.game))
                if not _are_close(values, real.values[made]):
                    return False
        following = explorer.reach(position.origin, position.inputs, steps=steps).next
    except (UncopyableError, MemoryError):
        raise
    except (Exception, SystemExit):
        return False
    if steps or real.end is None:
        last = real.steps[-1]
        return not steps and following == [
            "roll" if last.is_roll else "choose",
            last.seat,
            last.among,
        ]
    ending, points = real.end
    return following[:2] == ["over", ending] and _are_close(following[2] or (), points)


def _play_decoy(explorer: Explorer, position: Position, seed: int) -> None:
    """Plays two turns on a copy, which should leave no trace."""
    with suppress(Exception, SystemExit):
        explorer.playout(position, Match(explorer.title, seed, max_turns=2))


def _values(explorer: Explorer, game: Any) -> list[float]:
    """Each seat's evaluation, if there is one."""
    with suppress(Exception, SystemExit):
        seats = range(explorer.title.seats)
        return [float(barring_calls("inside evaluate()", game.evaluate, it)) for it in seats]
    return []


def _are_close(these: Sequence[float], those: Sequence[float]) -> bool:
    """A sum's rounding follows the order of a set."""
    return len(these) == len(those) and all(
        math.isclose(a, b, abs_tol=1e-9) or (math.isnan(a) and math.isnan(b))
        for a, b in zip(these, those)
    )


def _refusal(explorer: Explorer, real: _Record, cause: str) -> RuleError:
    suspects = [
        f"self.{name} ({type(field).__name__})"
        for name, field in fields_of(real.game).items()
        if type(field) not in ATOMS
        and shape_of(type(field)) in (Shape.OTHER, Shape.SET, Shape.FROZENSET)
    ]
    hint = f"; look first at {listing(suspects, most=4)}" if suspects else ""
    return RuleError(
        f"{cause}, so nothing can look ahead; {COPY_REMEDY}{hint}",
        place_of_function(explorer.title.game.turn),
    )
