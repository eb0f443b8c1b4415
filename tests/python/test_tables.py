"""Other tools read the games, and other libraries find the summary's figures in them."""

import re
from collections import Counter

import duckdb
import numpy as np
import polars as pl
import pyarrow.parquet as pq
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint
from statsmodels.stats.weightstats import DescrStatsW

import ludometer as lm

CONFIDENCE = 0.9
ALPHA = 1 - CONFIDENCE
Z = stats.norm.isf(ALPHA / 2)
STUDY = """
matchup = [
    { variant = "tic-tac-toe" },
    { variant = "ludo:players=3" },
    { variant = "checkers", max_turns = 70 },
    { variant = "snakes-and-ladders:players=1" },
    { variant = "mill", max_turns = 5 },
    { variant = "nim", bots = "perfect" },
    { variant = "tic-tac-toe", bots = ["greedy", "random"], rotate = true, max_turns = 8 },
]
"""
MATCHUPS = range(8)
KEYS = ["matchup", "winner", "end"]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """A study that was extended twice, so that it has several parts."""
    study = tmp_path_factory.mktemp("tables") / "study.toml"
    study.write_text(STUDY)
    flags = {"study": study, "out": study.with_name("out"), "confidence": CONFIDENCE}
    for games in (700, 1500, 4000):
        results = lm.run(games=games, no_report=True, **flags)
    assert len(list((results.out / "games").iterdir())) >= 3
    assert results.matchups["matchup"].to_list() == list(MATCHUPS)
    return results


def with_duckdb(folder):
    table = duckdb.sql(f"from '{folder}/*.parquet'")
    return pl.DataFrame(table.fetchall(), table.columns, orient="row", infer_schema_length=None)


def with_pyarrow(folder):
    return pl.from_arrow(pq.read_table(folder))


def test_pyarrow_filters_the_matchups_and_joins_them_to_the_games(results):
    ludo = pq.read_table(results.out / "matchups.parquet", filters=[("title", "=", "ludo")])
    games = pq.read_table(results.out / "games")
    joined = games.join(ludo.select(["matchup", "variant"]), "matchup", join_type="inner")
    assert joined.sort_by("game")["variant"].to_pylist() == ["ludo:players=3"] * 4000


@pytest.mark.parametrize("read", [with_duckdb, with_pyarrow, pl.read_parquet])
def test_a_reader_finds_the_summarys_counts(results, read):
    games = read(results.out / "games")
    details = ["winners", "starter", "rounds", *(f"points_{seat}" for seat in range(1, 9))]
    assert games.columns == ["matchup", "game", "winner", "end", "turns", "opening", *details]
    expected = Counter()
    for figures in results.document["matchups"]:
        number = figures["matchup"]
        expected.update({(number, seat, "win"): n for seat, n in enumerate(figures["wins"], 1)})
        expected[number, 0, "draw"] = figures["draws"]
        expected[number, 0, "unfinished"] = figures["unfinished"]

        rows = games.filter(matchup=number)
        assert sorted(rows["game"]) == list(range(figures["games"]))
        assert rows.filter(pl.col("end") != "unfinished")["turns"].max() == figures["turns"]["max"]
        has_dice = figures["title"] in ("ludo", "snakes-and-ladders")
        assert rows["opening"].null_count() == (rows.height if has_dice else 0)
    assert Counter(games.select(KEYS).rows()) == expected
    assert set(games["end"]) == {"win", "draw", "unfinished"}
    assert set(games.filter(matchup=0)["opening"]) == {c + r for c in "abc" for r in "123"}


def test_the_files_that_macos_adds_break_no_frame_nor_the_manuals_query(root):
    manual = (root / "docs" / "results.md").read_text(encoding="utf-8")
    [query] = re.findall(r'duckdb -c "(.*)"', manual)
    results = lm.run("snakes", games=50, tallies=True, no_report=True, out="DIR")

    def read(it):
        frames = it.matchups, it.games.collect(), it.tallies.collect(), it.places
        return [frame.rows() for frame in frames], duckdb.sql(query).fetchall()

    clean = read(results)
    for path in list(results.out.rglob("*")):
        path.with_name(f"._{path.name}").write_bytes(b"\0\5\26\7 not a table")
    assert read(results) == clean
    assert read(lm.report("DIR", no_report=True)) == clean


def scores(rows, seat, seats):
    """The score of `seat` in each game, and NaN in an unfinished one."""
    end, won = rows["end"].to_numpy(), rows["winner"].to_numpy() == seat
    return np.select([end == "unfinished", end == "draw"], [np.nan, 1 / seats], won)


def estimate(value, low, high, shift=0.0):
    return pytest.approx({"estimate": value + shift, "low": low + shift, "high": high + shift})


def enclosing(intervals):
    lows, highs = zip(*intervals, strict=True)
    return min(lows), max(highs)


def countings(values):
    """Without the unfinished games, with them all lost, and with them all won."""
    return [np.nan_to_num(values, nan=score) for score in (np.nan, 0, 1)]


def score_interval(values):
    values = values[~np.isnan(values)]
    padded = DescrStatsW([*values, 0, 1], weights=[*np.ones_like(values), Z**2 / 2, Z**2 / 2])
    margin, mean = Z * padded.std / np.sqrt(padded.sum_weights), values.mean()
    return np.clip(padded.mean - margin, 0, mean), np.clip(padded.mean + margin, mean, 1)


def score_estimate(values, shift=0.0):
    if np.isnan(values).all():
        return None
    return estimate(np.nanmean(values), *enclosing(map(score_interval, countings(values))), shift)


def rate_estimate(hits):
    return estimate(hits.mean(), *proportion_confint(hits.sum(), len(hits), ALPHA, "wilson"))


def length_margins(lengths):
    mean, sd, count = lengths.mean(), stats.tstd(lengths), len(lengths)
    t, skew = stats.t.isf(ALPHA / 2, count - 1), stats.skew(lengths) if sd else 0
    skews = np.array([max(-skew, 0), max(skew, 3 * sd / mean)])
    return t * stats.sem(lengths) * np.exp(skews * (2 * t**2 + 1) / (6 * t * np.sqrt(count)))


def length_estimate(lengths, unfinished, cap):
    mean, (down, up) = lengths.mean(), length_margins(lengths)
    finished = max(mean - down, lengths.min()), min(mean + up, cap)
    capped = np.array([*lengths, *[cap] * unfinished])
    down, up = np.maximum(length_margins(capped), -np.log(ALPHA) * capped.mean() / len(capped))
    return estimate(
        mean, *enclosing([finished, (capped.mean() - down, min(capped.mean() + up, cap))])
    )


@pytest.mark.parametrize("matchup", MATCHUPS)
def test_every_figure_follows_from_the_rows(results, matchup):
    figures = results.document["matchups"][matchup]
    rows = results.games.filter(matchup=matchup).collect()
    seats = len(figures["bots"])
    by_seat = [scores(rows, seat, seats) for seat in range(1, seats + 1)]
    first, unfinished = by_seat[0], rows["end"] == "unfinished"

    assert figures["scores"] == [score_estimate(values) for values in by_seat]
    advantage = score_estimate(first, -1 / seats) if seats > 1 else None
    assert figures["first_move_advantage"] == advantage
    low, high = (np.nan_to_num(first, nan=score).mean() - 1 / seats for score in (0, 1))
    bounds = pytest.approx({"low": low, "high": high}) if unfinished.any() else None
    assert figures["first_move_advantage_bounds"] == bounds
    assert figures["draw_rate"] == rate_estimate(rows["end"] == "draw")
    assert figures["unfinished_rate"] == rate_estimate(unfinished)

    turns = rows.filter(~unfinished)["turns"].to_numpy()
    if not turns.size:
        assert figures["mean_turns"] is None
        assert set(figures["turns"].values()) == {None}
        return
    for unit, size in {"turns": 1, "rounds": seats}.items():
        lengths, cap = np.ceil(turns / size), np.ceil(figures["max_turns"] / size)
        assert figures[f"mean_{unit}"] == length_estimate(lengths, unfinished.sum(), cap)
        shares = {"min": 0, "median": 0.5, "p90": 0.9, "p95": 0.95, "p99": 0.99, "max": 1}
        ranks = {name: np.quantile(lengths, q, method="inverted_cdf") for name, q in shares.items()}
        assert figures[unit] == pytest.approx(ranks | {"sd": stats.tstd(lengths)})


def test_pooled_scores_follow_from_the_rows(results):
    [pooled] = results.document["pooled"]
    tables = [results.games.filter(matchup=m).sort("game").collect() for m in pooled["matchups"]]

    def interval(values):
        # A game's number is the unit. The padding is units of the usual size, won or lost whole.
        points, games = np.nansum(values, axis=0), np.isfinite(values).sum(axis=0)
        size = np.average(games, weights=games)
        weights = np.array([*np.ones_like(games), Z**2 / 2, Z**2 / 2])
        points, games = np.array([*points, 0, size]), np.array([*games, size, size])
        centre = weights @ points / (weights @ games)
        margin = Z * np.sqrt(weights @ (points - centre * games) ** 2) / (weights @ games)
        return np.clip([centre - margin, centre + margin], 0, 1)

    def assert_pools(figure, seats, shift=0.0):
        values = np.array([scores(rows, seat, 2) for rows, seat in zip(tables, seats, strict=True)])
        low, high = enclosing(map(interval, countings(values)))
        assert figure == estimate(np.nanmean(values), low, high, shift)

    assert [bot["bot"] for bot in pooled["bots"]] == ["greedy", "random"]
    assert_pools(pooled["bots"][0]["score"], [1, 2])
    assert_pools(pooled["bots"][1]["score"], [2, 1])
    assert_pools(pooled["scores"][0], [1, 1])
    assert_pools(pooled["scores"][1], [2, 2])
    assert_pools(pooled["first_move_advantage"], [1, 1], -0.5)


def test_the_csv_holds_the_table_of_matchups(results):
    csv = pl.read_csv(results.out / "summary.csv", schema=results.matchups.schema)
    assert csv.equals(results.matchups)
    assert csv["mean_turns_low"][0] == results.document["matchups"][0]["mean_turns"]["low"]
