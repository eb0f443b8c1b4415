"""Teams, losses and points in frames, and the tables of older folders."""

import shutil
from pathlib import Path

import polars as pl

import ludometer as lm

QUICK = {"games": 200, "no_report": True}
CREW = """
from ludometer.rules import Game, choose, finish, lose, roll

teams = [[0, 1]]

class Crew(Game):
    def turn(self, seat):
        if choose([1, 2], bold=lambda it: it, timid=lambda it: -it) == 1:
            lose()
        finish([2.5, 2.5])
"""


def test_matchups_and_games_carry_teams_losses_and_points():
    Path("crew.py").write_text(CREW)
    results = lm.run("crew.py", "nim", **QUICK)
    crew, nim = results.matchups.select("teams", "losses", "mean_points").rows()
    ends = results.games.filter(matchup=0).group_by("end", "winners", "points_2").len()
    losses = crew[1]
    assert ends.sort("end").collect().rows() == [
        ("loss", 0, None, losses),
        ("win", 0b11, 2.5, 200 - losses),
    ]
    assert (crew, nim) == (("1+2", losses, 2.5), (None, 0, None))


def test_replays_have_the_same_types_whatever_the_ending():
    Path("crew.py").write_text(CREW)
    won, lost = (lm.replay("crew.py", bots=bot).drop("steps") for bot in ("bold", "timid"))
    told = pl.concat([won, lost]).select("end", "winners", "starter", "rounds", "points")
    assert told.rows() == [("win", [1, 2], 1, 1, [2.5, 2.5]), ("loss", [], 1, 1, None)]


def test_a_single_side_has_ratings_of_the_same_types_as_any():
    Path("crew.py").write_text(CREW)
    ratings = lm.ladder("crew.py", bots=["timid", "bold"], **QUICK).ratings
    figures = ratings.select("bot", "elo", "elo_low", "win_rate", "points")
    assert figures.rows() == [("timid", None, None, 0, None), ("bold", None, None, 1, 2.5)]
    assert ratings.schema == lm.ladder("nim", bots=["random", "greedy"], **QUICK).ratings.schema


def test_tables_read_before_during_and_after_an_upgrade(root):
    stored = root / "tests/released/42448af/stored"
    for name in ("old", "new"):
        shutil.copytree(stored / "tallied", name)
    old = lm.report("old", no_report=True)
    before = {table: getattr(old, table).collect() for table in ("games", "tallies")}
    board = "snakes:board=garden.toml"
    shutil.copy(root / "tests/released/inputs/garden.toml", ".")
    new = lm.run("checkers", board, tallies=True, games=50, out="new", no_report=True)
    for table, column in [("games", "winners"), ("tallies", "item")]:
        # An interrupted upgrade leaves a part beside its replacement.
        shutil.copy(min(Path("new", table).glob("part-*")), Path("old", table))
        for results in (old, new):
            rows = getattr(results, table).collect()
            assert column in rows.columns and column not in before[table].columns
            rows = rows.select(before[table].columns)
            assert rows.sort(pl.all()).equals(before[table].sort(pl.all()))
