"""A function for each command. `ludometer COMMAND --help` explains the keywords."""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from inspect import Parameter
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, ParamSpec, TypedDict, TypeVar, Unpack

import polars as pl

from ludometer._errors import Document, InputError
from ludometer._program import Call
from ludometer._results import Results, frame

if TYPE_CHECKING:
    from ludometer.cluster import Cluster

File = str | PathLike[str]
Texts = str | Sequence[str]
Count = int | float | str
Grid = Texts | Mapping[str, object]
P = ParamSpec("P")
R = TypeVar("R")


class Lineup(TypedDict, total=False):
    """The flags that decide which games are played."""

    bots: Texts
    seed: int | None
    max_turns: Count | None
    after: str | None
    position: str | None
    threads: int | None


class Sample(Lineup, total=False):
    """Those, with how many games there are and where they go."""

    games: Count | None
    precision: float | None
    confidence: float | None
    tallies: bool
    out: File | None
    overwrite: bool
    no_report: bool
    dry_run: bool


class Shares(Sample, total=False):
    """Those, with the ways to share the games among machines."""

    save_plan: File | None
    shard: str | None
    cluster: Cluster | None


class Study(Shares, total=False):
    """Those, for a command that takes a study file."""

    study: File | None
    name: str | None
    rotate: bool


def spelled_out(flags: type) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Gives a function a keyword for each of its `**flags`, for `help` to show, and no others."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        *own, _ = (signature := inspect.signature(function)).parameters.values()
        for name, hint in flags.__annotations__.items():
            default = {"bool": False, "Texts": ()}.get(text := hint.__forward_arg__)
            own.append(Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=text))
        signature = function.__dict__["__signature__"] = signature.replace(parameters=own)

        @wraps(function)
        def checked(*arguments: P.args, **keywords: P.kwargs) -> R:
            (call := signature.bind(*arguments, **keywords)).apply_defaults()
            return function(*call.args, **call.kwargs)

        return checked

    return decorate


def _call(command: str, parameters: dict[str, Any], *positional: str) -> Call:
    """The call that a function's `parameters` spell: those not named `positional` are flags."""
    flags = dict(parameters)
    flags |= flags.pop("flags", {})
    arguments: list[object] = []
    for value in map(flags.pop, positional):
        if value is not None:
            arguments += value if isinstance(value, tuple) else [value]
    return Call(command, tuple(arguments), flags)


def _play(command: str, parameters: dict[str, Any], *positional: str) -> Results:
    cluster = parameters.get("flags", {}).pop("cluster", None)
    call = _call(command, parameters, *positional)
    if cluster is None or call.flags["dry_run"] or call.flags["save_plan"]:
        return Results(call.execute())
    return Results(cluster._play(call))


def titles(name: str | None = None) -> pl.DataFrame:
    """What can be played? A row for each title, or for the one called `name`."""
    rows = _call("titles", locals(), "name").execute()["titles"]
    # Options have defaults of many types, and a column has one.
    for option in (option for row in rows for option in row["options"]):
        option["default"] = json.dumps(option["default"], ensure_ascii=False)
    return frame(rows)


def new(name: File) -> Path:
    """Writes a small game in Python to `NAME.py`, for you to turn into your own."""
    return Path(_call("new", locals(), "name").execute()["file"])


@spelled_out(Study)
def run(*variants: str, vary: Grid = (), **flags: Unpack[Study]) -> Results:
    """Who wins, and how long does it take? With no variant or file, plays the standard study."""
    return _play("run", locals(), "variants")


@spelled_out(Study)
def sweep(
    *variants: str, vary: Grid = (), metric: str | None = None, **flags: Unpack[Study]
) -> Results:
    """How do the figures move with the options or the bots? `vary` is as `{"matches": "1..9"}`."""
    return _play("sweep", locals(), "variants")


@spelled_out(Study)
def compare(
    *variants: str, tolerance: Mapping[str, float] | None = None, **flags: Unpack[Study]
) -> Results:
    """What does this rule change do? `differences` holds each variant against the first."""
    return _play("compare", locals(), "variants")


@spelled_out(Shares)
def ladder(variant: str, **flags: Unpack[Shares]) -> Results:
    """Is it luck or skill? `ratings` ranks the bots. No `bots` climbs `expert`."""
    return _play("ladder", locals(), "variant")


@spelled_out(Sample)
def tune(
    *variants: str,
    study: File | None = None,
    name: str | None = None,
    vary: Grid = (),
    across: Grid = (),
    require: Texts = (),
    **flags: Unpack[Sample],
) -> Results:
    """Which options make it fairest? `best` is the choice, played again on a fresh seed."""
    return _play("tune", locals(), "variants")


def report(
    folder: File,
    *,
    confidence: float | None = None,
    no_report: bool = False,
    threads: int | None = None,
) -> Results:
    """Builds a folder's summary and report again from its tables."""
    return _play("report", locals(), "folder")


def play(
    plan: File,
    *,
    shard: str | None = None,
    only: File | None = None,
    until_eof: bool = False,
    trust: bool = False,
    out: File | None = None,
    overwrite: bool = False,
    no_report: bool = False,
    dry_run: bool = False,
    threads: int | None = None,
) -> Results:
    """Plays a plan that `save_plan` wrote, or a shard of it."""
    return _play("play", locals(), "plan")


def merge(
    *shards: File,
    trust: bool = False,
    confidence: float | None = None,
    out: File | None = None,
    overwrite: bool = False,
    no_report: bool = False,
    threads: int | None = None,
) -> Results:
    """Joins the folders of shards into one."""
    return _play("merge", locals(), "shards")


@spelled_out(Sample)
def check(
    file: File,
    *,
    bless: bool = False,
    markdown: File | None = None,
    junit: File | None = None,
    name: str | None = None,
    rotate: bool = False,
    **flags: Unpack[Sample],
) -> Document:
    """Did my change alter any game, or move the balance? Raises unless the check passes."""
    return _call("check", locals(), "file").execute()


def solve(
    variant: str,
    *,
    max_states: Count | None = None,
    after: str | None = None,
    position: str | None = None,
    threads: int | None = None,
) -> Document:
    """What is the exact answer, under `perfect` play and under `random_play`?"""
    return _call("solve", locals(), "variant").execute()


def perft(
    variant: str,
    depth: int,
    *,
    after: str | None = None,
    position: str | None = None,
    threads: int | None = None,
) -> Document:
    """How many sequences of 1 to `depth` turns are there (`nodes`), and which first `moves`?"""
    return _call("perft", locals(), "variant", "depth").execute()


@spelled_out(Lineup)
def replay(
    subject: File,
    *,
    game: int | range = 0,
    matchup: int | None = None,
    board: bool = False,
    steps: File | None = None,
    html: File | None = None,
    trust: bool = False,
    **flags: Unpack[Lineup],
) -> pl.DataFrame:
    """What happened in those games of a variant or a folder? A row for each, with its `steps`.

    With a file for `steps`, it gives that file's rows instead.
    """
    call = _call("replay", locals(), "subject")
    if isinstance(game, range):
        if not game or game.step != 1:
            raise InputError(f"{game} is not a run of games; give one as range(100)")
        call = call.with_flags(game=f"{game[0]}..{game[-1]}")
    document = call.execute()
    if steps:
        return pl.read_parquet(document["file"], glob=False)
    return frame(
        document["games"],
        opening=pl.String(),
        winners=pl.List(pl.Int64),
        points=pl.List(pl.Float64),
    )


@spelled_out(Lineup)
def steps(
    subject: File,
    *,
    game: int | range = 0,
    matchup: int | None = None,
    trust: bool = False,
    **flags: Unpack[Lineup],
) -> pl.DataFrame:
    """A row for each move and roll of those games, with its evaluation and its tallies."""
    with TemporaryDirectory() as scratch:
        return replay(
            subject,
            game=game,
            matchup=matchup,
            trust=trust,
            steps=Path(scratch, "steps.parquet"),
            **flags,
        )
