"""A user's bot, and the view that it is given."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

from ludometer._runtime.faults import RuleError, listing, place_of_function, quote
from ludometer._runtime.generators import BotRandom
from ludometer._runtime.scripts import Script
from ludometer._runtime.state import IN_BOT, barring_calls


class BotView:
    """A `rules.View`, whose costly parts are made when they are first read."""

    def __init__(
        self,
        seat: int,
        options: Mapping[str, Any],
        moves: Sequence[str],
        history: list[dict[str, Any]],
        seed: int,
        fetch: Callable[[str], Any],
        secrecy: Mapping[str, Any],
    ) -> None:
        self.seat, self.options, self.moves = seat + 1, dict(options), list(moves)
        self._history, self._seed, self._fetch, self._secrecy = history, seed, fetch, secrecy

    def __getattr__(self, name: str) -> Any:
        # These two run the rule file's code, whose own AttributeError a property would hide.
        if name not in ("picture", "evaluations"):
            raise AttributeError(
                f"the view has no `{name}`; it has seat, options, moves (as texts), history, "
                "picture, evaluations and random"
            )
        if refusal := self._secrecy.get("refusals", {}).get(name):
            raise RuleError(refusal)
        value = vars(self)[name] = self._fetch(name)
        return value

    @cached_property
    def history(self) -> list[dict[str, Any]]:
        steps = self._history
        if self._secrecy.get("is_hidden"):
            steps = [step for step in steps if step["seat"] == self.seat and "move" in step]
        return [dict(step) for step in steps]

    @cached_property
    def random(self) -> Random:
        return BotRandom(self._seed)


class FileBot:
    def __init__(self, sent: Mapping[str, str]) -> None:
        self.sent, self.script = sent, Script(sent)
        self.copies: dict[int, FileBot] = {}
        self.script.run()
        self.choose: Any = vars(self.script.module).get("choose")
        is_ours = getattr(self.choose, "__module__", None) == "ludometer.rules"
        if not callable(self.choose) or is_ours:
            raise RuleError(
                "the bot has no choose; write `def choose(view):`, and return one of view.moves",
                (self.script.path, 1),
            )
        self.place = place_of_function(self.choose) or (self.script.path, None)

    def for_seat(self, seat: int) -> FileBot:
        """The seat's own copy, whose globals and helper modules no other seat shares."""
        if seat not in self.copies:
            self.copies[seat] = FileBot(self.sent) if self.copies else self
        return self.copies[seat]

    def pick(self, view: BotView) -> int:
        legal = list(view.moves)
        try:
            with self.script.entered():
                move = barring_calls(IN_BOT, self.choose, view)
        except TypeError as error:
            if "positional argument" in str(error) and _depth(error) <= 2:
                message = "choose() has the wrong parameters; write `def choose(view):`"
                raise RuleError(message, self.place) from error
            raise
        if not isinstance(move, str) or move not in legal:
            raise RuleError(
                f"the bot chose {quote(move)}, which is not a legal move; return one of the texts "
                f"in view.moves: {listing([repr(word) for word in legal])}",
                self.place,
            )
        return legal.index(move)


def _depth(error: BaseException) -> int:
    """The frames in its traceback. With only two, the bot's own code never began."""
    depth, trace = 0, error.__traceback__
    while trace is not None:
        depth, trace = depth + 1, trace.tb_next
    return depth
