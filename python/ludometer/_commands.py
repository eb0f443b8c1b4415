"""A function for each command. `ludometer COMMAND --help` explains the keywords."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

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


def _call(command: str, parameters: dict[str, Any], *positional: str) -> Call:
    """The call that a function's `parameters` spell: those not named `positional` are flags."""
    flags = dict(parameters)
    arguments: list[object] = []
    for value in map(flags.pop, positional):
        if value is not None:
            arguments += value if isinstance(value, tuple) else [value]
    return Call(command, tuple(arguments), flags)


def _play(command: str, parameters: dict[str, Any], *positional: str) -> Results:
    cluster = parameters.pop("cluster", None)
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


def run(
    *variants: str,
    study: File | None = None,
    name: str | None = None,
    bots: Texts = (),
    rotate: bool = False,
    vary: Grid = (),
    games: Count | None = None,
    precision: float | None = None,
    confidence: float | None = None,
    tallies: bool = False,
    seed: int | None = None,
    max_turns: Count | None = None,
    after: str | None = None,
    position: str | None = None,
    out: File | None = None,
    overwrite: bool = False,
    no_report: bool = False,
    dry_run: bool = False,
    save_plan: File | None = None,
    shard: str | None = None,
    threads: int | None = None,
    cluster: Cluster | None = None,
) -> Results:
    """Who wins, and how long does it take? With no variant or file, plays the standard study."""
    return _play("run", locals(), "variants")


def sweep(
    *variants: str,
    study: File | None = None,
    name: str | None = None,
    bots: Texts = (),
    rotate: bool = False,
    vary: Grid = (),
    metric: str | None = None,
    games: Count | None = None,
    precision: float | None = None,
    confidence: float | None = None,
    tallies: bool = False,
    seed: int | None = None,
    max_turns: Count | None = None,
    after: str | None = None,
    position: str | None = None,
    out: File | None = None,
    overwrite: bool = False,
    no_report: bool = False,
    dry_run: bool = False,
    save_plan: File | None = None,
    shard: str | None = None,
    threads: int | None = None,
    cluster: Cluster | None = None,
) -> Results:
    """How do the figures move with the options or the bots? `vary` is as `{"matches": "1..9"}`."""
    return _play("sweep", locals(), "variants")


def compare(
    *variants: str,
    study: File | None = None,
    name: str | None = None,
    bots: Texts = (),
    rotate: bool = False,
    tolerance: Mapping[str, float] | None = None,
    games: Count | None = None,
    precision: float | None = None,
    confidence: float | None = None,
    tallies: bool = False,
    seed: int | None = None,
    max_turns: Count | None = None,
    after: str | None = None,
    position: str | None = None,
    out: File | None = None,
    overwrite: bool = False,
    no_report: bool = False,
    dry_run: bool = False,
    save_plan: File | None = None,
    shard: str | None = None,
    threads: int | None = None,
    cluster: Cluster | None = None,
) -> Results:
    """What does this rule change do? `differences` holds each variant against the first."""
    return _play("compare", locals(), "variants")


def ladder(
    variant: str,
    *,
    bots: Texts = (),
    games: Count | None = None,
    precision: float | None = None,
    confidence: float | None = None,
    tallies: bool = False,
    seed: int | None = None,
    max_turns: Count | None = None,
    after: str | None = None,
    position: str | None = None,
    out: File | None = None,
    overwrite: bool = False,
    no_report: bool = False,
    dry_run: bool = False,
    save_plan: File | None = None,
    shard: str | None = None,
    threads: int | None = None,
    cluster: Cluster | None = None,
) -> Results:
    """Is it luck or skill? `ratings` ranks the bots. No `bots` climbs `expert`."""
    return _play("ladder", locals(), "variant")


def moves(
    *variants: str,
    study: File | None = None,
    name: str | None = None,
    bots: Texts = (),
    rotate: bool = False,
    games: Count | None = None,
    precision: float | None = None,
    confidence: float | None = None,
    tallies: bool = False,
    seed: int | None = None,
    max_turns: Count | None = None,
    after: str | None = None,
    position: str | None = None,
    out: File | None = None,
    overwrite: bool = False,
    no_report: bool = False,
    dry_run: bool = False,
    save_plan: File | None = None,
    shard: str | None = None,
    threads: int | None = None,
    cluster: Cluster | None = None,
) -> Results:
    """What is each move worth against the others on offer? `moves` ranks them."""
    return _play("moves", locals(), "variants")


def tune(
    *variants: str,
    study: File | None = None,
    name: str | None = None,
    vary: Grid = (),
    across: Grid = (),
    target: str | Mapping[str, float] | None = None,
    candidates: int | None = None,
    require: Texts = (),
    bots: Texts = (),
    games: Count | None = None,
    precision: float | None = None,
    confidence: float | None = None,
    tallies: bool = False,
    seed: int | None = None,
    max_turns: Count | None = None,
    after: str | None = None,
    position: str | None = None,
    out: File | None = None,
    overwrite: bool = False,
    no_report: bool = False,
    dry_run: bool = False,
    threads: int | None = None,
) -> Results:
    """Which options come nearest to the `target`? `best` is the choice, on a fresh seed."""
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


def check(
    file: File,
    *,
    bless: bool = False,
    markdown: File | None = None,
    junit: File | None = None,
    out: File | None = None,
    name: str | None = None,
    overwrite: bool = False,
    no_report: bool = False,
    dry_run: bool = False,
    bots: Texts = (),
    rotate: bool = False,
    games: Count | None = None,
    precision: float | None = None,
    confidence: float | None = None,
    tallies: bool = False,
    seed: int | None = None,
    max_turns: Count | None = None,
    after: str | None = None,
    position: str | None = None,
    threads: int | None = None,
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


def replay(
    subject: File,
    *,
    game: int | range = 0,
    matchup: int | None = None,
    bots: Texts = (),
    seed: int | None = None,
    max_turns: Count | None = None,
    after: str | None = None,
    position: str | None = None,
    board: bool = False,
    steps: File | None = None,
    html: File | None = None,
    trust: bool = False,
    threads: int | None = None,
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


def steps(
    subject: File,
    *,
    game: int | range = 0,
    matchup: int | None = None,
    bots: Texts = (),
    seed: int | None = None,
    max_turns: Count | None = None,
    after: str | None = None,
    position: str | None = None,
    trust: bool = False,
    threads: int | None = None,
) -> pl.DataFrame:
    """A row for each move and roll of those games, with its evaluation and its tallies."""
    parameters: dict[str, Any] = dict(locals())
    with TemporaryDirectory() as scratch:
        return replay(**parameters, steps=Path(scratch, "steps.parquet"))
