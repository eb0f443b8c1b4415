"""Plays one game in the user's own process, in step with the program's replay of it."""

from __future__ import annotations

import os
import re
import sys
import tokenize
from collections.abc import Mapping, Sequence
from typing import Any

from ludometer._errors import InputError
from ludometer._program import Call
from ludometer._runtime import seating, trial
from ludometer._runtime.chance import standing_in_for_random
from ludometer._runtime.faults import RuleError
from ludometer._runtime.generators import guarding_generators
from ludometer._runtime.match import Match, Step, Watcher
from ludometer._runtime.notation import notations
from ludometer._runtime.scripts import Script, lies_in
from ludometer._runtime.sides import WIN, WORDS, end_of, seats_in
from ludometer._runtime.state import Decide, Strategies, halt
from ludometer._runtime.strategies import BOTS_OWN_SETTINGS
from ludometer._runtime.title import Title
from ludometer._runtime.views import FileBot

FILE_NAME = re.compile(r"(.*?\.py)\s*(?:[:,].*)?", re.IGNORECASE | re.DOTALL)


class _Follower(Watcher):
    """Keeps the game to the recorded one, though this process may order its sets otherwise."""

    wants_moves = True

    def __init__(self, recorded: Sequence[Mapping[str, Any]]) -> None:
        self.recorded = recorded
        self.steps: list[dict[str, Any]] = []

    def step(self, step: Step) -> None:
        self.steps.append(step.as_json())
        recorded = self.recorded[len(self.steps) - 1 : len(self.steps)]
        if recorded and recorded[0] != self.steps[-1]:
            raise _strayed()

    def recorded_pick(self, moves: Sequence[Any]) -> int | None:
        if len(self.steps) >= len(self.recorded):
            return None
        word, legal = self.recorded[len(self.steps)].get("move"), notations(moves)
        if word not in legal:
            halt(_strayed())
        return legal.index(word)

    def hosted(self, seat: int) -> Decide:
        def decide(moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
            if len(self.steps) >= len(self.recorded):
                raise RuleError("the game failed while a bot was looking ahead from here")
            return 0

        return decide


class _FollowingMatch(Match):
    follower: _Follower

    def decide(self, moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        # The bot runs in any case, so that a debugger can stop in it.
        own = super().decide(moves, seat, strategies)
        recorded = self.follower.recorded_pick(moves)
        return own if recorded is None else recorded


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


def _seat(spelling: str, title: Title) -> dict[str, Any]:
    """The bot of this spelling, as the host would describe it to a worker."""
    settings = _settings(spelling)
    noise = float(settings.get("noise", 0))
    name = spelling.partition(":")[0]
    if noise == 1 or name == "random":
        return {"kind": "random"}
    bot: dict[str, Any] = {"kind": "hosted", "noise": 0}
    if file := FILE_NAME.fullmatch(spelling):
        bot = {"kind": "file", "script": _script(file[1]), "noise": int(noise * 2**32)}
    elif name in title.strategies.settings:
        own = {key: text for key, text in settings.items() if key not in BOTS_OWN_SETTINGS}
        bot = {"kind": "strategy", "name": name, "settings": own, "noise": int(noise * 2**32)}
    return bot | {"opening": int(settings.get("opening", 0))}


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
    seats = [_seat(bot, title) for bot in replay["bots"]]
    start = seating.Start(title, flags["after"])
    match = _FollowingMatch(title, replay["seed"], int(flags["max_turns"]))
    follower = match.follower = _Follower(replay["games"][0]["steps"])
    match.watchers.append(follower)
    seating.seat(start, match, seats, FileBot, follower.hosted)
    Script.leave()
    title.script.enter()

    ending, turns, *_, points = match.play(replay["games"][0]["game"])
    end, winners = WORDS[end_of(ending)], [seat + 1 for seat in seats_in(ending)]
    if replay["games"][0]["end"] not in (None, end):
        raise _strayed()
    return {
        "winner": winners[0] if end_of(ending) == WIN else 0,
        "winners": winners,
        "end": end,
        "points": points,
        "turns": turns,
        "steps": follower.steps,
    }
