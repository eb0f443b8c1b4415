"""Plays a few games before a run: do they repeat, what do they cost, and have they dice?"""

from __future__ import annotations

import ast
import sys
from collections.abc import Sequence
from itertools import zip_longest
from types import FrameType
from typing import Any

from ludometer._runtime import bots, suspects
from ludometer._runtime.faults import (
    Place,
    RuleError,
    fault,
    place_of_frame,
    place_of_function,
    shown,
)
from ludometer._runtime.generators import StrayChanceError
from ludometer._runtime.limits import DEFAULT_MAX_TURNS
from ludometer._runtime.match import Match, Watcher
from ludometer._runtime.notation import word_for
from ludometer._runtime.sides import UNFINISHED
from ludometer._runtime.snapshots import first_change, globals_of
from ludometer._runtime.state import Strategies, now
from ludometer._runtime.strategies import Catalogue
from ludometer._runtime.title import Title

MIN_GAMES, MAX_GAMES = 2, 24
# Games are played until they have come to so many steps.
ENOUGH_STEPS = 400
MAX_TURNS = 1_000
MAX_LOGGED_STEPS = 2_000
MAX_COUNTED_LINES = 10_000
# A search charges a turn with more lines than this as several.
MAX_WIDTH = 256
# What a call of the runtime's or of a library's costs, in lines of the user's.
LINES_PER_CALL = 12
DIFFERS = "so games would not repeat"
USE_DICE = "use roll(), shuffle() or take_at_random()"

# A game's steps, each of which starts with its line, and then its result.
Log = list[list[Any]]


class _TrialMatch(Match):
    def __init__(self, title: Title) -> None:
        super().__init__(title, seed=0, max_turns=MAX_TURNS)
        # With any watcher, every call comes here.
        self.watchers.append(Watcher())
        self.keeps_tallies = True
        self.log: Log = []
        # Where to note the strategies that are passed, if anywhere.
        self.catalogue: Catalogue | None = None
        self.steps = self.rolls = self.decisions = self.moves = self.unfinished = 0
        # The lines into which the turn in play has branched, and those of the turns before it.
        self.width, self.widths = 1, [1]
        self.has_failed = self.fails_at_random = False
        # Stray chance, or a keyword of `choose` that is no strategy: a run might pass over them.
        self.misuse: RuleError | None = None
        # So that the objects of a later game are at other addresses.
        self.kept: list[Any] = []

    def logged(self, number: int) -> Log:
        """Plays a game. In every other one, a strategy has all the seats."""
        names = sorted(self.title.strategies.settings)
        name = names[number // 2 % len(names)] if names and number % 2 else None
        bot = bots.Strategy(self.title.strategies, name, {}).decide if name else None
        self.bots = [bot] * self.title.seats
        self.log = []
        try:
            row = self.play(number)
            self.unfinished += row[0] == UNFINISHED
            self.log.append([None, *row, len(self.tallies)])
        except MemoryError:
            raise
        except BaseException as error:
            if isinstance(error, StrayChanceError):
                self.misuse = error
            # The run will meet any other fault, and name its game.
            self.has_failed = True
            self.fails_at_random |= bot is None
            self.log.append([None, type(error).__name__])
        self.kept.append(self.game)
        return self.log

    def roll(self, sides: int, bag: Sequence[Any] | None) -> int:
        pick = super().roll(sides, bag)
        self.rolls += 1
        self._note(now.seat, sides, pick if bag is None else bag[pick])
        return pick

    def choose(self, moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        pick = super().choose(moves, seat, strategies)
        for name, rate in strategies.items():
            if self.catalogue is not None:
                self.catalogue.add(name, rate)
            if self.misuse is None and (message := bots.misuse_of(name, rate)):
                self.misuse = RuleError(message, place_of_frame(sys._getframe()))
        if len(moves) > 1:
            self.decisions += 1
            self.moves += len(moves)
        self._note(seat, len(moves), moves[pick])
        return pick

    def _note(self, seat: int, count: int, item: object) -> None:
        self.steps += 1
        if now.calls == 1:
            self.widths.append(self.width)
            self.width = 1
        self.width = min(self.width * count, MAX_WIDTH)
        if len(self.log) < MAX_LOGGED_STEPS:
            path, line = place_of_frame(sys._getframe()) or ("", None)
            line = line if path == self.title.script.path else None
            self.log.append([line, seat, count, self._guarded(word_for, item)])
            self.kept.append(item)


class _LineCounter:
    """Counts the lines that the user's code runs, which is the same on every machine."""

    def __init__(self, match: _TrialMatch) -> None:
        self.match = match
        self.lines = 0
        self.lines_per_step = 0.0
        self.steps_before = match.steps
        self.clock: Place | None = None

    def __enter__(self) -> _LineCounter:
        sys.settrace(self._call)
        # Watching every built-in call is slow, and a file can read no clock that it does not name.
        if not suspects.CLOCK_MODULES.isdisjoint(self.match.title.imports):
            sys.setprofile(self._builtin)
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_counting()
        sys.setprofile(None)

    def _stop_counting(self) -> None:
        sys.settrace(None)
        steps = max(self.match.steps - self.steps_before, 1)
        self.lines_per_step = self.lines_per_step or self.lines / steps

    def _call(self, frame: FrameType, event: str, argument: object) -> Any:
        if shown(frame.f_code.co_filename):
            return self._line
        if frame.f_back is not None and shown(frame.f_back.f_code.co_filename):
            self.lines += LINES_PER_CALL
        return None

    def _line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.lines += 1
        if self.lines >= MAX_COUNTED_LINES:
            self._stop_counting()
        return self._line

    def _builtin(self, frame: FrameType, event: str, function: object) -> None:
        if event == "c_call" and self.clock is None and suspects.is_clock(function):
            self.clock = suspects.users_place(frame)


def note_strategies(title: Title, catalogue: Catalogue) -> None:
    """Adds the strategies that some games pass to `choose`, where the source does not show all."""
    match = _TrialMatch(title)
    match.catalogue = catalogue
    _sample(match)


def _sample(match: _TrialMatch) -> list[Log]:
    logs: list[Log] = []
    while len(logs) < MIN_GAMES or (match.steps < ENOUGH_STEPS and len(logs) < MAX_GAMES):
        logs.append(match.logged(len(logs)))
    return logs


def first(title: Title) -> dict[str, Any]:
    """Refuses a game that does not repeat in this process, and describes one that does."""
    match, script = _TrialMatch(title), title.script
    fresh = globals_of(script)
    with script.noting_files() as files:
        logs = _sample(match)
    if match.misuse:
        raise match.misuse
    games, steps, decisions = len(logs), match.steps, match.decisions
    stretch = 1 + match.unfinished / games * (DEFAULT_MAX_TURNS / MAX_TURNS - 1)
    branching = match.moves / max(decisions, 1)
    width = sum(match.widths) / len(match.widths)
    if reads := [name for name in files if name not in script.files]:
        raise RuleError(
            f"the game reads {reads[0]} as it plays, so results could not record it; read or "
            "import it at the top of the file",
            place_of_function(title.game.turn),
        )

    # Every cache is full by now, so what changes from here on is state.
    warm = globals_of(script)
    with _LineCounter(match) as counter:
        repeated = match.logged(0)
    if counter.clock:
        message = f"the game reads the clock, {DIFFERS}; count turns, or {USE_DICE} for chance"
        raise RuleError(message, counter.clock)
    after_one = globals_of(script)
    if scratch := first_change(warm, after_one):
        match.logged(0)
        if growing := first_change(after_one, globals_of(script)):
            raise kept_state(title, *growing)
    if not _is_same(repeated, logs[0]):
        raise _difference(title, logs[0], repeated, scratch or first_change(fresh, warm))
    has_dice = match.rolls > 0 or (match.has_failed and title.may_roll)
    return {
        "logs": logs,
        "has_dice": has_dice,
        "fails_at_random": match.fails_at_random,
        "lines": counter.lines_per_step * steps / games * stretch,
        "steps": steps / games * stretch,
        "decisions": decisions / games * stretch,
        "branching": branching,
        "width": width,
        "scratch": _scratch(title, *scratch) if scratch else None,
    }


def again(title: Title, logs: list[Log]) -> None:
    """Plays the games of another process backwards, so that each follows other games than there."""
    match = _TrialMatch(title)
    before = globals_of(title.script)
    for number, log in reversed(list(enumerate(logs))):
        if (own := match.logged(number)) != log:
            raise _difference(title, log, own, first_change(before, globals_of(title.script)))


def still_repeats(title: Title, logs: list[Log]) -> bool:
    match = _TrialMatch(title)
    return all(_is_same(match.logged(number), log) for number, log in enumerate(logs))


def _is_same(log: Log, other: Log) -> bool:
    # PyPy's line numbers go stale in a frame that is no longer traced.
    return [step[1:] for step in log] == [step[1:] for step in other]


def _place(title: Title, path: str, name: str) -> Place:
    """Where a module or one of its classes first gives this name a value."""
    owner, _, name = name.rpartition(".")
    scope: ast.AST = title.script.tree_of(path)
    for node in ast.walk(scope):
        if isinstance(node, ast.ClassDef) and node.name == owner:
            scope = node
    for node in ast.walk(scope):
        is_stored = isinstance(node, ast.Name) and type(node.ctx) is ast.Store and node.id == name
        if is_stored or (isinstance(node, ast.FunctionDef) and node.name == name):
            return path, getattr(node, "lineno", None)
    return path, getattr(scope, "lineno", None)


def kept_state(title: Title, path: str, name: str) -> RuleError:
    return RuleError(
        f"`{name}` keeps state from one game to the next, {DIFFERS}; keep all that changes on "
        f"self, and set it in __init__ (to count something, use tally(); for chance, {USE_DICE})",
        _place(title, path, name),
    )


def _scratch(title: Title, path: str, name: str) -> dict[str, Any]:
    """A global that each game sets afresh does no harm, until a copy of the game shares it."""
    message = (
        f"`{name}` changes in play, and copies of the game would share it, so nothing can look "
        "ahead; keep all that changes on self"
    )
    return fault(message, _place(title, path, name), "refusal")


def _difference(title: Title, log: Log, other: Log, changed: tuple[str, str] | None) -> RuleError:
    differs = "the game plays differently on a second try"
    if place := suspects.unrepeatable_call(title.script, spares_dice=not title.loads_with_random):
        return RuleError(f"{differs}, since this call gives other values; {USE_DICE}", place)
    if changed:
        return kept_state(title, *changed)
    steps = list(zip_longest(log, other, fillvalue=[None]))
    parting = next(at for at, (own, others) in enumerate(steps) if own != others)
    line = next((own[0] for own, _ in steps[parting::-1] if own[0]), None)
    return RuleError(
        f"{differs}, from here on; the usual cause is a set of objects, whose order follows their "
        "addresses, so use a list, or sorted() with a key",
        (title.script.path, line) if line else place_of_function(title.game.turn),
    )
