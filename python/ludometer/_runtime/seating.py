"""Seats the bots of a matchup at a rule file's game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ludometer._runtime import bots, pie, streams
from ludometer._runtime.evaluation import Scale
from ludometer._runtime.faults import RuleError
from ludometer._runtime.match import Match, Step, Watcher
from ludometer._runtime.notation import notations, picture_of
from ludometer._runtime.opening import Opening
from ludometer._runtime.printing import printer
from ludometer._runtime.state import DRAW, Decide, Strategies, aside, now
from ludometer._runtime.title import Title
from ludometer._runtime.views import BotView, FileBot

if TYPE_CHECKING:
    from ludometer._runtime.positions import Explorer
    from ludometer._runtime.tracking import Tracker


class Start:
    """A title after some written moves. What looks ahead is loaded only when it is needed."""

    def __init__(self, title: Title, after: str | None) -> None:
        self.title, self.after = title, after

    @cached_property
    def opening(self) -> Opening:
        return aside(Opening, self.title, self.after)

    @cached_property
    def scale(self) -> Scale:
        return Scale(self.title)

    @cached_property
    def explorer(self) -> Explorer:
        from ludometer._runtime.positions import Explorer

        return Explorer(self.title, self.opening)

    def prefix(self) -> list[int]:
        return [step.pick for step in self.opening.steps] if self.after else []

    def tracker(self, match: Match, copies_each_turn: bool) -> Tracker:
        from ludometer._runtime.tracking import Tracker

        tracker = Tracker(self.explorer, copies_each_turn)
        match.watchers.append(tracker)
        return tracker


class _History(Watcher):
    wants_moves = True

    def begin(self) -> None:
        self.steps: list[dict[str, Any]] = []

    def step(self, step: Step) -> None:
        self.steps.append(step.as_json())


class _RandomOpening(Watcher):
    """Plays a seat's first turns at random. A turn is the seat's if it takes any step in it."""

    def __init__(self, seat: int, turns: int, bot: Decide) -> None:
        self.seat, self.turns, self.bot = seat, turns, bot

    def begin(self) -> None:
        self.turns_left, self.has_stepped = self.turns, False

    def step(self, step: Step) -> None:
        self.has_stepped |= step.seat == self.seat

    def turn(self, game: Any) -> None:
        self.turns_left -= self.has_stepped
        self.has_stepped = False

    def decide(self, moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        if self.turns_left > 0:
            return streams.below(streams.PICKS, seat, len(moves))
        return self.bot(moves, seat, strategies)


def file_bot(bot: FileBot, start: Start, match: Match) -> Decide:
    title, history = start.title, _History()
    match.watchers.append(history)
    tracker = None if title.is_hidden else start.tracker(match, copies_each_turn=False)

    def evaluations(words: Sequence[str], seat: int) -> list[Any]:
        if tracker is None or not title.has_evaluation:
            return [0] * len(words)
        with printer.heard_by(None):
            return start.explorer.values_after(tracker.position(), words, seat)

    def decide(moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        words, steps = notations(moves), history.steps

        def fetch(name: str) -> Any:
            if title.is_hidden:
                raise RuleError(
                    f"view.{name} would show what a hidden game hides; go by view.moves and "
                    "view.history, or write the bot as a strategy in the rule file"
                )
            with title.script.entered():
                if name == "picture":
                    return pie.captioned(picture_of(match.game), now.swapped)
                return aside(evaluations, words, seat)

        if title.is_hidden:
            steps = [step for step in steps if step["seat"] == seat + 1]
        seed = streams.bits(seat) << 32 | streams.bits(seat)
        return bot.pick(BotView(seat, title.options, words, steps, seed, fetch))

    return decide


def seat(
    start: Start,
    match: Match,
    seats: Sequence[Mapping[str, Any]],
    find_file: Callable[[Any], FileBot],
    hosted: Callable[[int], Decide],
) -> None:
    """`hosted` gives the bot of a seat for which the host decides."""
    match.prefix = start.prefix()
    if 0 < start.title.draw_after <= match.max_turns:
        match.max_turns, match.cut_off = start.title.draw_after, DRAW
    for number, bot in enumerate(seats):
        if bot["kind"] == "strategy":
            decide = bots.strategy(bot["name"])
        elif bot["kind"] == "file":
            decide = file_bot(find_file(bot["script"]), start, match)
        elif bot["kind"] == "hosted":
            decide = hosted(number)
        else:
            continue
        decide = bots.seated(decide, bot["noise"])
        if bot["opening"]:
            opening = _RandomOpening(number, bot["opening"], decide)
            match.watchers.append(opening)
            decide = opening.decide
        match.bots[number] = decide
