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
from ludometer._runtime.options import typed_value
from ludometer._runtime.printing import printer
from ludometer._runtime.state import Decide, Strategies, aside, now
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

    def __init__(self, title: Title) -> None:
        self.title = title

    def begin(self) -> None:
        self.steps: list[dict[str, Any]] = []

    def step(self, step: Step) -> None:
        if not (step.is_roll and self.title.hidden):
            self.steps.append(step.as_json())

    def seen_by(self, seat: int) -> list[dict[str, Any]]:
        steps = self.steps
        if now.progress is not None:
            # The picks of a `choose_together` that is under way.
            steps = steps[: max(len(steps) - len(now.progress.made), 0)]
        return [it for it in steps if it["seat"] == seat + 1] if self.title.hidden else steps


class _RandomOpening(Watcher):
    """Plays a seat's first turns at random."""

    def __init__(self, seat: int, turns: int, bot: Decide) -> None:
        self.seat, self.turns, self.bot = seat, turns, bot

    def begin(self) -> None:
        self.turns_left = self.turns

    def turn(self, game: Any) -> None:
        self.turns_left -= now.is_together or now.seat == self.seat

    def swap(self, game: Any) -> None:
        self.turns_left -= self.seat == 1

    def decide(self, moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        if self.turns_left > 0:
            return streams.below(streams.PICKS, seat, len(moves))
        return self.bot(moves, seat, strategies)


def _leak(title: Title, name: str) -> RuleError:
    shown = "what a hidden game hides" if title.hidden else "the picks of choose_together"
    remedy = "go by view.moves and view.history, or write the bot as a strategy in the rule file"
    if title.sign:
        shown = f"what may be secret, since {title.sign}"
        remedy = f"write `hidden = False` there if everyone sees everything, or else {remedy}"
    return RuleError(f"view.{name} would show {shown}; {remedy}")


def file_bot(bot: FileBot, start: Start, match: Match) -> Decide:
    title, history = start.title, _History(start.title)
    match.watchers.append(history)
    tracker = None if title.secret else start.tracker(match, copies_each_turn=False)

    def evaluations(words: Sequence[str], seat: int) -> list[Any]:
        if tracker is None or not title.has_evaluation:
            return [0] * len(words)
        with printer.heard_by(None):
            return start.explorer.values_after(tracker.position(), words, seat)

    def decide(moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        words, steps = notations(moves), history.seen_by(seat)

        def fetch(name: str) -> Any:
            if title.hidden or (title.secret and name == "evaluations"):
                raise _leak(title, name)
            with title.script.entered():
                if name == "picture":
                    return pie.captioned(picture_of(match.game), now.swapped)
                return aside(evaluations, words, seat)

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
        match.max_turns, match.cut_off = start.title.draw_after, start.title.sides.draw
    for number, bot in enumerate(seats):
        if bot["kind"] == "strategy":
            defaults = start.title.strategies.settings.get(bot["name"], {})
            given = bot["settings"].items()
            settings = {key: typed_value(text, defaults.get(key, 0)) for key, text in given}
            decide = bots.strategy(bot["name"], settings)
        elif bot["kind"] == "file":
            own = find_file(bot["script"]).for_seat(number)
            start.title.script.enter()
            decide = file_bot(own, start, match)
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
