"""With teams, shared wins, a single side and points, the figures are what Polars finds."""

import json
import shutil

import polars as pl
import pytest

import ludometer as lm

VARIANTS = [
    "players=3,first=6,bonus=1",
    "sides=2,first=6,bonus=2,again=true,quarters=1",
    "sides=3,bonus=1",
    "players=5,joint=true",
    "players=2,sides=1",
]
# Unlike a die, these points are seldom the same twice, and their sums depend on their order.
SPREAD = """
from ludometer.rules import Game, finish, roll

class Spread(Game):
    def turn(self, seat):
        finish([1e9 + roll(10**6) / 7, 1e9 - roll(10**6) / 3])
"""


@pytest.fixture(scope="module")
def folder(root, tmp_path_factory):
    place = tmp_path_factory.mktemp("sides")
    contest = shutil.copy(root / "tests" / "data" / "contest.py", place)
    variants = [f"{contest}:{options}" for options in VARIANTS]
    for games in (300, 1000):
        lm.run(*variants, games=games, out=place / "out", no_report=True)
    return place / "out"


def summary(folder):
    return json.loads((folder / "summary.json").read_text(encoding="utf-8"))


def by_seat(folder, figures):
    """A row for each seat of each game, with its side and its score."""
    seats = range(1, len(figures["bots"]) + 1)
    teams = figures["teams"] or [[seat] for seat in seats]
    games = pl.read_parquet(folder / "games" / "*.parquet").filter(matchup=figures["matchup"])
    rows = pl.concat(
        games.select(
            "game",
            "end",
            "starter",
            seat=pl.lit(seat),
            side=pl.lit(team[0]),
            shares=pl.col("winners") & 1 << seat - 1 > 0,
            points=f"points_{seat}",
        )
        for team in teams
        for seat in team
    )
    sharing = pl.col("side").filter("shares").n_unique().over("game")
    return rows.with_columns(score=pl.when("shares").then(1 / sharing).otherwise(0))


def estimates(figures):
    return [figure["estimate"] for figure in figures]


def seat_means(rows, column):
    return rows.group_by("seat").agg(pl.col(column).mean()).sort("seat")[column].to_list()


@pytest.mark.parametrize("matchup", range(len(VARIANTS)))
def test_scores_go_by_side(folder, matchup):
    figures = summary(folder)["matchups"][matchup]
    rows = by_seat(folder, figures)
    scores, sides = seat_means(rows, "score"), rows["side"].n_unique()
    assert estimates(figures["scores"]) == pytest.approx(scores)
    won = rows.with_columns(won=pl.col("shares") & (pl.col("end") == "win"))
    assert figures["wins"] == pytest.approx([1000 * share for share in seat_means(won, "won")])
    assert figures["losses"] == rows.filter(end="loss", seat=1).height
    if sides == 1:
        assert (figures["first_move_advantage"], figures["imbalance"]) == (None, None)
        return
    started = rows.filter(seat=pl.col("starter"))["score"].mean()
    expected = [started - 1 / sides, max(abs(score - 1 / sides) for score in scores)]
    found = estimates([figures["first_move_advantage"], figures["imbalance"]])
    assert found == pytest.approx(expected)


@pytest.mark.parametrize("matchup", [0, 1, 2, 4])
def test_points_are_over_the_seats_of_the_games_that_gave_some(folder, matchup):
    figures = summary(folder)["matchups"][matchup]
    rows, found = by_seat(folder, figures).drop_nulls("points"), figures["points"]
    points = rows["points"].sort()
    assert estimates(found["by_seat"]) == pytest.approx(seat_means(rows, "points"))
    assert [found["mean"]["estimate"], found["sd"]] == pytest.approx([points.mean(), points.std()])
    ranked = [points[0], points[(len(points) - 1) // 2], points[-1]]
    assert [found["min"], found["median"], found["max"]] == ranked
    best = rows.group_by("game", "side").agg(pl.col("points").max())
    top = best.group_by("game").agg(pl.col("points").sort(descending=True))["points"]
    margin = (top.list.get(0) - top.list.get(1, null_on_oob=True)).mean()
    assert (found["margin"] or {}).get("estimate") == pytest.approx(margin)
    assert ("score" in figures["tallies"]) == (points == points.round()).all()

    row = pl.read_csv(folder / "summary.csv").row(matchup, named=True)
    assert [row["mean_points"], row["points_max"]] == [found["mean"]["estimate"], found["max"]]
    assert row["teams"] == [None, "1+3 vs 2+4", "1+4 vs 2 vs 3", None, "1+2"][matchup]


@pytest.mark.parametrize("matchup", range(4))
def test_tallies_add_up_items_and_set_winning_seats_against_the_rest(folder, matchup):
    figures = summary(folder)["matchups"][matchup]
    counted = pl.read_parquet(folder / "tallies" / "*.parquet").filter(matchup=matchup, name="pips")
    pips = counted.group_by("game", pl.col("seat").cast(pl.Int32)).agg(pl.col("amount").sum())
    rows, found = by_seat(folder, figures).join(pips, ["game", "seat"]), figures["tallies"]["pips"]
    assert estimates(found["by_seat"]) == pytest.approx(seat_means(rows, "amount"))
    games = rows.filter(end="win").group_by("game")
    games = games.agg(
        winner=pl.col("amount").filter("shares").mean(),
        losers=pl.col("amount").filter(~pl.col("shares")).mean(),
    ).with_columns(winner_less_losers=pl.col("winner") - pl.col("losers"))
    for name in ("winner", "losers", "winner_less_losers"):
        means, (mean, low, high) = games[name].drop_nulls(), found[name].values()
        assert mean == pytest.approx(means.mean())
        assert (high - low) / 2 == pytest.approx(1.96 * means.std() / len(means) ** 0.5, rel=0.03)


def test_a_bot_scores_once_for_each_side_that_it_holds(root):
    contest = f"{root}/tests/data/contest.py:players=3,sides=2,first=6,bonus=2"
    results = lm.run(contest, bots=["random", "greedy"], rotate=True, games=200, no_report=True)
    found = summary(results.out)
    (pooled,), rotations = found["pooled"], found["matchups"]
    held = [it["scores"][it["bots"].index("random")]["estimate"] for it in rotations]
    assert pooled["bots"][0]["score"]["estimate"] == pytest.approx(sum(held) / 2)
    advantages = estimates(it["first_move_advantage"] for it in rotations)
    assert pooled["first_move_advantage"]["estimate"] == pytest.approx(sum(advantages) / 2)


def test_points_that_all_differ_do_not_depend_on_threads_or_parts(tmp_path):
    (tmp_path / "spread.py").write_text(SPREAD, encoding="utf-8")
    whole = lm.run("spread.py", games=12_000, threads=1, out="whole", no_report=True)
    for games in (777, 12_000):
        cut = lm.run("spread.py", games=games, threads=3, out="cut", no_report=True)
    found = summary(whole.out)["matchups"][0]["points"]
    assert summary(cut.out)["matchups"][0]["points"] == found
    games = pl.read_parquet("whole/games/*.parquet")
    points = pl.concat([games["points_1"], games["points_2"]]).sort()
    assert found["sd"] == pytest.approx((points - 1e9).std(), rel=1e-12)
    assert points[11_990] <= found["median"] <= points[11_999]
