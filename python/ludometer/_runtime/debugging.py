"""Plays one game in the user's own process, in step with the program's replay of it."""

from __future__ import annotations

import os
import re
import sys
import tokenize
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from typing import Any

from ludometer._errors import InputError
from ludometer._program import Call
from ludometer._runtime import streams, trial
from ludometer._runtime.bots import Strategy
from ludometer._runtime.chance import standing_in_for_random
from ludometer._runtime.display import picture_of
from ludometer._runtime.evaluation import raw_value
from ludometer._runtime.faults import RuleError
from ludometer._runtime.generators import guarding_generators
from ludometer._runtime.guesses import Guess
from ludometer._runtime.match import Match
from ludometer._runtime.notation import notations
from ludometer._runtime.positions import Explorer
from ludometer._runtime.scripts import Script, lies_in
from ludometer._runtime.state import Stop, Strategies, aside, halt, now
from ludometer._runtime.strategies import BOTS_OWN_SETTINGS
from ludometer._runtime.title import Title
from ludometer._runtime.tracking import Tracker
from ludometer._runtime.views import BotView, FileBot

ANSWERS_TO_PIE = ("keep", "swap")
FILE_NAME = re.compile(r"(.*?\.py)\s*(?:[:,].*)?", re.IGNORECASE | re.DOTALL)


class _Follower(Match):
    """Makes the recorded moves, by their notation. Bots run too, so that a debugger can stop."""

    def __init__(self, title: Title, replay: Mapping[str, Any]) -> None:
        super().__init__(title, replay["seed"], sys.maxsize)
        (self.record,) = replay["games"]
        self.spellings = replay["bots"]
        self.files = {
            seat: FileBot(_script(file[1]))
            for seat, spelling in enumerate(self.spellings)
            if (file := FILE_NAME.fullmatch(spelling))
        }
        self.seeds = {it["step"]: int(it["seed"]) for it in self.record.get("bot_seeds", ())}
        self.written = deque(replay.get("after", "").split())
        self.steps: list[dict[str, Any]] = []
        self.is_pie_open = title.given.get("pie") == "true" and "pie" not in title.options
        self.swapped = False
        self.tracker = Tracker(Explorer(title, ()), copies_each_turn=False)
        self.watchers.append(self.tracker)

    def draw(self, sides: int) -> int:
        self._reach_input()
        seat = now.seat ^ self.swapped
        face = streams.below(streams.DICE, seat, sides)
        self._note({"seat": seat + 1, "roll": face + 1})
        return face

    def decide(self, moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        self._reach_input()
        try:
            return self._pick(moves, seat, strategies)
        except BaseException as error:
            halt(error)

    def _reach_input(self) -> None:
        if len(self.steps) == len(self.record["steps"]) and self.record["end"]:
            halt(Stop())
        if self.is_pie_open and now.seat == 1 and not now.is_undecided:
            self.is_pie_open = False
            self.swapped = self.decide(ANSWERS_TO_PIE, 1, {}) == 1
            self._reach_input()

    def _pick(self, moves: Sequence[Any], side: int, strategies: Strategies) -> int:
        words, seat = notations(moves), side ^ self.swapped
        if self.written:
            return words.index(self.written.popleft())
        recorded = self.record["steps"][len(self.steps) : len(self.steps) + 1]
        name, settings = self.spellings[seat].partition(":")[0], _settings(self.spellings[seat])
        own = {key: text for key, text in settings.items() if key not in BOTS_OWN_SETTINGS}
        pick = 0
        if len(self.steps) in self.seeds:
            pick = self.files[seat].pick(self._view(moves, side))
        elif len(moves) > 1 and name in self.title.strategies.settings:
            # With noise, the recorded game may not have asked it.
            with suppress(Exception) if recorded and own != settings else nullcontext():
                best = Strategy(self.title.strategies, name, own).best(moves, strategies)
                pick = best[streams.below(streams.PICKS, seat, len(best)) if best[1:] else 0]
        elif len(moves) > 1 and name == "random":
            pick = streams.below(streams.PICKS, seat, len(moves))
        elif len(moves) > 1 and not recorded:
            raise RuleError("the game failed while a bot was looking ahead from here")
        word = recorded[0].get("move") if recorded else words[pick]
        if word not in words:
            raise _strayed()
        self._note({"seat": seat + 1, "move": word, "choices": len(moves)})
        return words.index(word)

    def _note(self, step: dict[str, Any]) -> None:
        if self.record["steps"][len(self.steps) : len(self.steps) + 1] not in ([], [step]):
            halt(_strayed())
        self.steps.append(step)

    def _view(self, moves: Sequence[Any], side: int) -> BotView:
        title, words, explorer = self.title, notations(moves), self.tracker.explorer

        def evaluations() -> list[Any]:
            if moves is ANSWERS_TO_PIE:
                return [raw_value(self.game, 1), raw_value(self.game, 0)]
            position = self.tracker.position()
            picks = map(explorer.moves(position).index, words)
            return [
                explorer.worth(explorer.step(position, it, False, None)[0], side) for it in picks
            ]

        def fetch(name: str) -> Any:
            with title.script.entered():
                if title.secret == "guessed":
                    guess = Guess(self.tracker, side, seed)
                    return guess.show(name, self.game, words, moves is ANSWERS_TO_PIE)
                if name == "picture":
                    return picture_of(self.game)
                return aside(evaluations) if title.has_evaluation else [0] * len(words)

        made = len(self.steps)
        history = self.steps[: made - len(now.progress.made) if now.progress else made]
        seat, seed = side ^ self.swapped, self.seeds[made]
        return BotView(seat, title.options, words, history, seed, fetch, title.secrecy())


def _strayed() -> RuleError:
    return RuleError(
        "the game goes differently here than in a worker, most likely by the order of a set; "
        "start Python with PYTHONHASHSEED=0, as workers are"
    )


def _script(path: str) -> dict[str, str]:
    with tokenize.open(path) as file:
        return {"path": os.path.abspath(path), "shown": path, "source": file.read()}


def _settings(spelling: str) -> dict[str, str]:
    """The settings in a canonical spelling."""
    words = spelling.rpartition(".py:")[2] if ".py:" in spelling else spelling.partition(":")[2]
    return dict(word.split("=", 1) for word in words.split(",") if "=" in word)


def play(base: type, variant: str, flags: Mapping[str, Any]) -> dict[str, Any]:
    file = FILE_NAME.fullmatch(variant)
    if file is None:
        raise InputError(f"`{variant}` is not a rule file; name one, as pig.py:goal=50")
    folder = os.getcwd()
    home = os.path.dirname(os.path.abspath(file[1]))
    try:
        importers = (it for it in list(sys.modules.values()) if lies_in(it, home))
        with standing_in_for_random(importers), guarding_generators():
            return _play(base, variant, file[1], flags)
    finally:
        Script.leave()
        os.chdir(folder)


def _play(base: type, variant: str, path: str, flags: Mapping[str, Any]) -> dict[str, Any]:
    try:
        replay, _ = Call("replay", (variant,), dict(flags)).capture()
    except InputError as error:
        if error.document is None:
            if os.path.isfile(path):
                # If the fault lies in loading, it is raised here, where a debugger can see it.
                Title(base, _script(path), {})
            raise
        replay = error.document

    folder = os.getcwd()
    title = Title(base, _script(path), _settings(replay["variant"]))
    if title.strategies.is_partial:
        os.chdir(folder)
        trial.note_strategies(Title(base, _script(path), title.given), title.strategies)
    os.chdir(folder)
    match = _Follower(title, replay)
    Script.leave()
    title.script.enter()

    record = match.record
    match.play(record["game"])
    if match.steps != record["steps"] or not record["end"]:
        raise _strayed()
    return {name: record[name] for name in ("winner", "winners", "end", "points", "turns", "steps")}
