"""Looks between batches for state that only rare games keep, which a trial would miss."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from time import perf_counter
from typing import Any

from ludometer._runtime import trial
from ludometer._runtime.faults import RefusalError
from ludometer._runtime.match import Match
from ludometer._runtime.snapshots import first_change, globals_of
from ludometer._runtime.title import Title

# A worker's audits may take so long, and this share of its time in play besides.
FREE_SECONDS, SHARE_OF_PLAY = 0.03, 0.02
FEW_GAMES = 4

# A game that can be played again: its match, its number and its row.
Played = tuple[Match, int, Any]


class Budget:
    """The time left for audits. Without it, a cache would set one off after every batch."""

    def __init__(self) -> None:
        self.seconds = FREE_SECONDS

    @contextmanager
    def timing(self, rate: float) -> Iterator[None]:
        """Earns `rate` seconds for each that passes, so a rate of -1 spends them."""
        began = perf_counter()
        yield
        self.seconds += (perf_counter() - began) * rate


class Audit:
    def __init__(self, title: Title, budget: Budget) -> None:
        self.title, self.budget = title, budget
        # The trial's games, if this worker played them. They need no bot of the host's.
        self.logs: list[trial.Log] = []
        self.globals: object = None
        # The first games since `globals` was noted.
        self.earliest: list[Played] = []

    @contextmanager
    def batch(self, games: Iterable[Played], void: Callable[[], None]) -> Iterator[None]:
        """Surrounds a batch, whose `games` are read once it is over. A refusal calls `void`."""
        if self.globals is None and self.budget.seconds > 0:
            with self.budget.timing(-1):
                self.globals = globals_of(self.title.script, is_hurried=True)
        with self.budget.timing(SHARE_OF_PLAY):
            yield
        if self.globals is None:
            return
        games = iter(games)
        self.earliest = self.earliest or list(islice(games, FEW_GAMES))
        if self.budget.seconds > 0:
            with self.budget.timing(-1):
                self._check(games, void, deadline=perf_counter() + self.budget.seconds)
            self.earliest = []

    def _check(self, games: Iterable[Played], void: Callable[[], None], deadline: float) -> None:
        before, self.globals = self.globals, globals_of(self.title.script, is_hurried=True)
        changed = first_change(before, self.globals)
        if changed and not self._all_repeat(games, deadline):
            void()
            error = trial.kept_state(self.title, *changed)
            raise RefusalError(str(error), error.place)

    def _all_repeat(self, games: Iterable[Played], deadline: float) -> bool:
        if not all(map(_repeats, self.earliest)):
            return False
        # The state may show only in the rare games themselves.
        for game in games:
            if perf_counter() > deadline:
                break
            if not _repeats(game):
                return False
        return trial.still_repeats(self.title, self.logs)


def _repeats(game: Played) -> bool:
    match, number, row = game
    again = match.play(number)
    return bool(again == row[: len(again)])
