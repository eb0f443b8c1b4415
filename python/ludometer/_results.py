"""A result folder, as Polars frames."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import polars as pl

from ludometer._errors import Document, InputError

PARTS = "part-*.parquet"
"""A table's files. macOS puts a `._` file beside each on some disks."""

ESTIMATE = pl.Struct(dict.fromkeys(("estimate", "low", "high"), pl.Float64))


def frame(rows: Sequence[Document], **types: pl.DataType) -> pl.DataFrame:
    """A frame of JSON objects, with each estimate as the columns `X`, `X_low` and `X_high`.

    The fields in `types` keep theirs when no row has a value in them.
    """
    table = pl.DataFrame(rows, infer_schema_length=None)
    return _flattened(table.cast({name: kind for name, kind in types.items() if name in table}))


def _flattened(table: pl.DataFrame) -> pl.DataFrame:
    columns = []
    for name, kind in table.schema.items():
        if isinstance(kind, pl.Struct) and set(dict(kind)) == set(dict(ESTIMATE)):
            parts = {"estimate": name, "low": f"{name}_low", "high": f"{name}_high"}
            columns += [pl.col(name).struct[part].alias(alias) for part, alias in parts.items()]
        else:
            columns.append(pl.col(name))
    return table.select(columns)


def _scan(parts: Sequence[Path]) -> pl.LazyFrame:
    return pl.scan_parquet(list(parts), glob=False, hive_partitioning=False)


class Results:
    """What a study found.

    Attributes:
        document: All that the command prints under `--json`.
        out: The result folder.
        matchups: A row for each matchup, with its variant, bots, options and figures. After a dry
            run, only what would be played.
    """

    def __init__(self, document: Document) -> None:
        self.document = document
        self.out = Path(document["out"]).absolute()
        if "complete" in document:
            self.matchups = pl.read_parquet(self.out / "matchups.parquet", glob=False)
        else:
            self.matchups = frame(document["matchups"])

    def __repr__(self) -> str:
        return f"<Results of {self.matchups.height} matchups in {self.out}>"

    @property
    def games(self) -> pl.LazyFrame:
        """A row for each `matchup` and `game`, with its `end`, `winners`, `turns` and points."""
        return self._table("games")

    @property
    def tallies(self) -> pl.LazyFrame:
        """A row for each `matchup`, `game`, `seat` and `name` whose `amount` is not 0."""
        return self._table("tallies")

    @property
    def places(self) -> pl.DataFrame:
        """The `amount` of each `matchup`'s tally `name` `at` each place, summed over the games."""
        self._parts("tallies")  # For its refusal of a folder that has none.
        return pl.read_parquet(self.out / "places.parquet", glob=False)

    @property
    def items(self) -> pl.DataFrame:
        """A row for each `matchup`, tally `name` and `item`, from the highest `lift` down.

        Its other figures are the `rate` at which seats have it, their `score`, and its lift in
        `points`.
        """
        self._parts("tallies")  # For its refusal of a folder that has none.
        rows = [
            {"matchup": matchup["matchup"], "name": name, "item": item, **figures}
            for matchup in self.document["matchups"]
            for name, table in matchup.get("items", {}).items()
            for item, figures in table["items"].items()
        ]
        keys = {"matchup": pl.Int32(), "name": pl.String(), "item": pl.String()}
        estimates = dict.fromkeys(("rate", "score", "lift", "points"), ESTIMATE)
        table = _flattened(pl.DataFrame(rows, schema={**keys, **estimates}))
        order = ["matchup", "name", -pl.col("lift"), -pl.col("points"), "item"]
        return table.sort(order, nulls_last=True)

    @property
    def moves(self) -> pl.DataFrame:
        """A row for each `matchup` and `move` that `moves` tried, from the most `worth` down."""
        if not any("moves" in matchup for matchup in self.document["matchups"]):
            raise AttributeError("these results have no `moves`, which would come from `moves`")
        return pl.read_parquet(self.out / "moves.parquet", glob=False)

    @property
    def pooled(self) -> pl.DataFrame:
        """A row for each set of rotations, with its scores by bot and by seat."""
        return frame(self._field("pooled", "a study that was played"))

    @property
    def differences(self) -> pl.DataFrame:
        """A row for each metric of each matchup that `compare` held against the first."""
        rows = self._field("differences", "`compare`")
        return frame(rows, games_needed=pl.Int64(), reason=pl.String())

    @property
    def ratings(self) -> pl.DataFrame:
        """A row for each bot of a `ladder`, with its `elo`, or a single side's `win_rate`."""
        estimates = dict.fromkeys(("elo", "accuracy", "win_rate", "points"), ESTIMATE)
        return frame(self._field("ratings", "`ladder`"), against=pl.List(ESTIMATE), **estimates)

    @property
    def settled(self) -> bool | None:
        """Whether a `ladder`'s first-move advantage has settled; `None` if that is not shown."""
        settled: bool | None = self._field("settled", "`ladder`")
        return settled

    @property
    def best(self) -> Document | None:
        """The matchup that `tune` chose, as played on a fresh seed; `None` if none qualifies."""
        best: Document | None = self._field("best", "`tune`")
        return best

    def _table(self, table: str) -> pl.LazyFrame:
        # Old parts lack some columns, and an interrupted upgrade leaves them among new ones.
        widths = {part: len(_scan([part]).collect_schema()) for part in self._parts(table)}
        # It may leave one beside its replacement, whose name differs only in the checksum.
        by_stem = {it.name.rpartition("-")[0]: it for it in sorted(widths, key=widths.__getitem__)}
        formats = groupby(sorted(by_stem.values(), key=widths.__getitem__), widths.__getitem__)
        return pl.concat([_scan(list(parts)) for _, parts in formats], how="diagonal")

    def _parts(self, table: str) -> list[Path]:
        parts = sorted((self.out / table).glob(PARTS))
        if not parts:
            how = "with tallies=True" if table == "tallies" else "to play them"
            raise InputError(f"{self.out} holds no {table}; run its study {how}")
        return parts

    def _field(self, name: str, source: str) -> Any:  # noqa: ANN401
        if name not in self.document:
            raise AttributeError(f"these results have no `{name}`, which would come from {source}")
        return self.document[name]
