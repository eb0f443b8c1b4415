"""Every command, through the command line and through Python, at two sizes."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import chdir
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import ludometer as lm
from timing import ludometer

KALAH = Path(__file__).parents[1] / "examples/games/kalah.py"


@dataclass(frozen=True)
class Subject:
    """A game, with options that no figure elsewhere is of."""

    variant: str
    rival: str
    grid: str
    games: int
    slow_games: int
    solved: tuple[str, str]
    """Variants of which the second has about ten times the states."""
    depths: tuple[int, int]


BUILT_IN = Subject(
    "checkers:pool,rows=2",
    "checkers:pool,rows=2,draw_after=60",
    "quiet_limit=20..100:20",
    games=100_000,
    slow_games=20,
    solved=("tic-tac-toe:rows=3,cols=4", "tic-tac-toe:rows=2,cols=7"),
    depths=(8, 9),
)
RULE_FILE = Subject(
    f"{KALAH}:pits=5,seeds=3",
    f"{KALAH}:pits=5,seeds=3,komi=2",
    "komi=0..4",
    games=20_000,
    slow_games=20,
    solved=(f"{KALAH}:pits=3,seeds=3", f"{KALAH}:pits=4,seeds=2"),
    depths=(6, 7),
)


@dataclass(frozen=True)
class Call:
    """A function of the package, which is also a command."""

    command: str
    arguments: list[Any]
    flags: dict[str, Any] = field(default_factory=dict)

    def words(self) -> Iterator[Any]:
        yield from (self.command, *self.arguments)
        for name, value in self.flags.items():
            flag = "--bot" if name == "bots" else f"--{name.replace('_', '-')}"
            if isinstance(value, range):
                yield f"{flag}={value[0]}..{value[-1]}"
            elif value is True:
                yield flag
            else:
                yield from (f"{flag}={it}" for it in (value if type(value) is list else [value]))

    def by_command_line(self) -> None:
        ludometer(*self.words())

    def by_python(self) -> None:
        with warnings.catch_warnings(action="ignore"):
            result = getattr(lm, self.command)(*self.arguments, **self.flags)
        # Frames are made only when they are asked for.
        getattr(result, "matchups", None)


def calls(subject: Subject, is_large: bool) -> Iterator[tuple[str | None, Call]]:
    """Those without a name only prepare for a later one."""
    scale, variant = 10 if is_large else 1, subject.variant
    games = scale * subject.games
    yield "run", Call("run", [variant], {"games": games, "out": "run"})
    yield "report", Call("report", ["run"])
    yield "compare", Call("compare", [variant, subject.rival], {"games": games // 2})
    yield "sweep", Call("sweep", [variant], {"vary": subject.grid, "games": games // 5})
    yield "tune", Call("tune", [variant], {"vary": subject.grid, "games": games // 5})
    rungs = {"bots": ["random", "expert:30"], "games": scale * subject.slow_games}
    yield "ladder", Call("ladder", [variant], rungs)
    yield "moves", Call("moves", [variant], {"games": games // 50})
    Path("check.toml").write_text(f"variant = '{variant}'\ngames = {games // 2}")
    yield None, Call("check", ["check.toml"], {"bless": True})
    yield "check", Call("check", ["check.toml"])
    yield None, Call("run", [variant], {"games": games, "save_plan": "plan.json"})
    for name, share in (("play", 1), (None, 2)):
        flags = {"shard": f"{share}/2", "no_report": True, "trust": True}
        yield name, Call("play", ["plan.json"], flags | {"out": str(share)})
    yield "merge", Call("merge", ["1", "2"], {"trust": True})
    yield "solve", Call("solve", [subject.solved[is_large]])
    yield "perft", Call("perft", [variant, subject.depths[is_large]])
    yield "replay", Call("replay", [variant], {"game": range(100 * scale)})
    steps = {"game": range(games // 20), "steps": "steps.parquet"}
    yield "replay --steps", Call("replay", [variant], steps)


def seconds(subject: Subject, is_large: bool, make: Callable[[Call], None]) -> dict[str, float]:
    times = {}
    with TemporaryDirectory() as folder, chdir(folder):
        for name, call in calls(subject, is_large):
            start = perf_counter()
            (make if name else Call.by_command_line)(call)
            if name:
                times[name] = perf_counter() - start
    return times


def timings(share: float) -> Iterator[tuple[str, list[float]]]:
    """Each command's seconds for both subjects and sizes, and the most that Python adds to any."""
    cases = [
        (replace(subject, games=int(share * subject.games)), is_large)
        for subject in (BUILT_IN, RULE_FILE)
        for is_large in (False, True)
    ]
    typed, called = (
        [seconds(*case, make) for case in cases] for make in (Call.by_command_line, Call.by_python)
    )
    for name in typed[0]:
        added = max(python[name] - own[name] for own, python in zip(typed, called, strict=True))
        yield name, [*(it[name] for it in typed), max(added, 0)]
