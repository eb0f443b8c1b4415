"""Stops a game that draws on any generator but its own dice, at the call."""

from __future__ import annotations

import os
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from ludometer._runtime.calls import refuse
from ludometer._runtime.chance import OUT_OF_PLAY, RANDOM_FUNCTIONS
from ludometer._runtime.faults import RuleError, is_called_by_the_user, shown
from ludometer._runtime.state import IN_BOT, halt, now

# Every other method of these classes, and all of `secrets` and `uuid4`, draws through one of these.
SOURCES: dict[Any, tuple[str, ...]] = {
    random.Random: ("random", "getrandbits", "seed"),
    random.SystemRandom: ("random", "getrandbits", "randbytes"),
    os: ("urandom",),
}
GLOBAL_GENERATOR = vars(random)["_inst"]
WRAPPER_MODULES = ("random", "ludometer._runtime.chance", __name__)

_has_bot_seeded = False


class StrayChanceError(RuleError):
    """No game of the file can be trusted, so a trial that meets this refuses the run."""


class BotRandom(random.Random):
    """A bot's own generator, which no guard slows."""

    getrandbits, seed = random.Random.getrandbits, random.Random.seed
    random = random.Random.random


def _admit(source: str) -> None:
    if now.barred not in OUT_OF_PLAY and is_called_by_the_user():
        message = (
            f"the game draws on {source} and not on its own dice, so games would not repeat or "
            "would all be alike; use roll(), shuffle() or take_at_random(), or only these "
            f"functions of the `random` module itself: {', '.join(RANDOM_FUNCTIONS)}"
        )
        halt(StrayChanceError(message))


def _admit_bot(name: str) -> None:
    """The module's own generator repeats only if the bot seeds it. Libraries are not judged."""
    global _has_bot_seeded
    _has_bot_seeded |= name == "seed"
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__name__") in WRAPPER_MODULES:
        frame = frame.f_back
    if not _has_bot_seeded and frame is not None and shown(frame.f_code.co_filename):
        refuse(
            "the bot draws on the `random` module's own generator, so games would not repeat; "
            "take all chance from view.random"
        )


def _guarded(owner: object, name: str) -> Callable[..., Any]:
    real = getattr(owner, name)
    is_system = owner in (random.SystemRandom, os)
    source = "the system's generator" if is_system else "a generator of the `random` module"

    def guard(*arguments: Any, **named: Any) -> Any:
        if now.barred != IN_BOT:
            _admit(source)
        elif owner is random or arguments[0] is GLOBAL_GENERATOR:
            _admit_bot(name)
        return real(*arguments, **named)

    return guard


class _NumpyLock:
    """numpy's generators cannot be patched, but each holds its lock whenever it draws."""

    def __init__(self) -> None:
        lock = threading.RLock()
        self.acquire, self.release = lock.acquire, lock.release

    def __enter__(self) -> bool:
        _admit("`numpy.random`")
        return self.acquire()

    def __exit__(self, *_: object) -> None:
        self.release()


class _NumpyWatcher:
    """Finds no module. It gives numpy that lock in mid-import, before the first generator."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if module := sys.modules.get("numpy.random.bit_generator"):
            vars(module).update(Lock=_NumpyLock, RLock=_NumpyLock)


@contextmanager
def guarding_generators() -> Iterator[None]:
    owners: dict[Any, tuple[str, ...]] = {random: SOURCES[random.Random], **SOURCES}
    replaced = [(owner, name, getattr(owner, name)) for owner in owners for name in owners[owner]]
    for owner, name, _ in replaced:
        setattr(owner, name, _guarded(owner, name))
    sys.meta_path.insert(0, _NumpyWatcher)
    try:
        yield
    finally:
        sys.meta_path.remove(_NumpyWatcher)
        for owner, name, real in replaced:
            setattr(owner, name, real)
