"""Tells the host of a game's steps, turns, tallies and printed lines."""

from __future__ import annotations

from typing import Any

from ludometer._runtime.channel import Channel
from ludometer._runtime.display import caption_of, picture_of
from ludometer._runtime.evaluation import at_the_end
from ludometer._runtime.match import Match, Row, Step, Watcher
from ludometer._runtime.printing import printer
from ludometer._runtime.sides import UNFINISHED
from ludometer._runtime.start import Start


class Transcript(Watcher):
    def __init__(
        self, channel: Channel, start: Start, match: Match, detail: str, notation: bool
    ) -> None:
        self.channel, self.start, self.match, self.detail = channel, start, match, detail
        self.wants_moves = self.wants_items = notation
        match.watchers.append(self)

    def play(self, number: int) -> Row:
        with printer.heard_by(self._print):
            row = self.match.play(number)
        self._catch_up()
        return row

    def step(self, step: Step) -> None:
        self._catch_up()
        caption = step.text and caption_of(step.item, step.text)
        if step.is_shuffle:
            self.channel.tell("shuffle", (step.seat, step.pick + 1, caption or step.text or ""))
        elif step.is_roll:
            self.channel.tell("roll", (step.seat, step.pick + 1, caption or step.text))
        else:
            self.channel.tell("move", (step.seat, step.text or "", step.among, caption))

    def turn(self, game: Any) -> None:
        self._catch_up()
        if self.detail == "pictures":
            self.channel.tell("picture", picture_of(game))
        elif self.detail in ("standings", "figures") and self.start.title.has_evaluation:
            ask, is_over = self.start.scale.evaluations, self.match.ending != UNFINISHED
            self.channel.tell("standing", at_the_end(ask, game) if is_over else ask(game))
        else:
            self.channel.tell("turn", ())

    def _catch_up(self) -> None:
        printer.end_line()
        for tally in self.match.tallies:
            self.channel.tell("tally", tally)
        self.match.tallies.clear()

    def _print(self, line: str) -> None:
        # At once, since a crash may come next.
        self.channel.tell("print", line)
        self.channel.flush()
