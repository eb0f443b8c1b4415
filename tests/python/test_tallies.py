"""Tallies and steps: their tables, their figures, and their way through a folder's life."""

import json
import re
import shutil
from pathlib import Path

import duckdb
import polars as pl
import pyarrow.parquet as pq
import pytest
from polars.testing import assert_frame_equal

import ludometer as lm

QUICK = {"no_report": True}
COUNTER = """
from ludometer.rules import Game, option, roll, tally, win

bonus = option(0, "Added to each roll", range(4))

class Counter(Game):
    def __init__(self):
        self.totals = [0, 0]

    def turn(self, seat):
        tally("turns begun")
        face = roll(6)
        {line}
        self.totals[seat] += face + bonus
        if self.totals[seat] >= 12:
            win(seat)

    def evaluate(self, seat):
        return self.totals[seat] - self.totals[1 - seat]
"""


def counter(line='tally("pips", face, at=(seat, face))'):
    Path("counter.py").write_text(COUNTER.format(line=line), encoding="utf-8")
    return "counter.py"


def tables(results):
    rows = results.tallies.collect().sort("matchup", "game", "seat", "name")
    figures = [matchup["tallies"] for matchup in results.document["matchups"]]
    return rows.rows(), results.places.rows(), figures


@pytest.mark.parametrize("bots", ["random", "greedy"])
@pytest.mark.parametrize("title", lm.titles()["name"])
def test_tallies_change_no_game_and_equal_the_counts_in_the_steps(title, bots):
    flags = {"bots": bots, "max_turns": 200}
    plain = lm.run(title, games=40, out="plain", **flags, **QUICK)
    results = lm.run(title, games=40, tallies=True, out="counted", **flags, **QUICK)
    assert results.matchups["digest"][0] == plain.matchups["digest"][0]
    assert "tallies" not in plain.document["matchups"][0]

    names = sorted(results.document["matchups"][0]["tallies"])
    steps = lm.steps(title, game=range(40), **flags)
    assert names
    assert names == sorted(steps.columns[8:])
    from_steps = steps.unpivot(names, index="game", variable_name="name", value_name="amount")
    sums = [
        frame.group_by("game", "name").agg(pl.sum("amount")).filter(pl.col("amount") != 0)
        for frame in (from_steps, results.tallies.collect())
    ]
    assert_frame_equal(*sums, check_row_order=False)


def test_one_player_meets_the_known_ladders_and_snakes():
    results = lm.run("snakes:players=1", games=200_000, tallies=True, confidence=0.999, **QUICK)
    for name, exact in {"ladders": 3.3215, "snakes": 4.2203}.items():
        mean = results.document["matchups"][0]["tallies"][name]["mean"]
        assert mean["low"] < exact < mean["high"] < mean["low"] + 0.1


def test_every_figure_follows_from_the_rows():
    results = lm.run("checkers", "snakes:players=3", games=70_000, tallies=True, **QUICK)
    for figures in results.document["matchups"]:
        own = {"matchup": figures["matchup"]}
        games, seats = results.games.filter(**own).collect(), len(figures["bots"])
        rows = results.tallies.filter(**own).collect().join(games, on="game")
        won = (games["winner"] > 0).sum()
        assert (rows["amount"] != 0).all()
        for name, tally in figures["tallies"].items():
            named = rows.filter(name=name)
            totals = games.join(named.group_by("game").agg(pl.sum("amount")), on="game", how="left")
            totals = totals["amount"].fill_null(0)
            assert tally["mean"]["estimate"] == pytest.approx(totals.mean())
            width = tally["mean"]["high"] - tally["mean"]["low"]
            assert width == pytest.approx(2 * 1.96 * totals.std() / games.height**0.5, rel=0.02)
            by_seat = [
                named.filter(seat=s + 1)["amount"].sum() / games.height for s in range(seats)
            ]
            assert [it["estimate"] for it in tally["by_seat"]] == pytest.approx(by_seat)
            decided = named.filter(pl.col("winner") > 0)
            winner = decided.filter(pl.col("seat") == pl.col("winner"))["amount"].sum()
            losers = (decided["amount"].sum() - winner) / (seats - 1)
            means = [tally[part]["estimate"] for part in ("winner", "losers", "winner_less_losers")]
            assert means == pytest.approx([winner / won, losers / won, (winner - losers) / won])
    placed = results.places.filter(matchup=1, name="ladders")
    assert placed["amount"].sum() == rows.filter(name="ladders")["amount"].sum()


def test_other_tools_read_the_tables():
    results = lm.run(counter('tally("swing", (face - 4) * 10**7)'), games=999, **QUICK)
    lm.replay("ludo:classic", game=range(400), steps="steps.parquet")
    for pattern in (f"{results.out}/tallies/*.parquet", "steps.parquet"):
        expected = pl.read_parquet(pattern)
        files = sorted(Path(pattern).parent.glob(Path(pattern).name))
        assert pl.concat(pl.from_arrow(pq.read_table(file)) for file in files).equals(expected)
        assert duckdb.read_parquet(pattern).fetchall() == expected.rows()
    columns = ["matchup", "game", "seat", "name", "amount", "item"]
    assert results.tallies.collect_schema().names() == columns
    assert results.places.columns == ["matchup", "name", "at", "amount"]


@pytest.mark.parametrize("is_rule_file", [False, True])
def test_they_survive_more_games_shards_and_damage(is_rule_file):
    variant = counter() if is_rule_file else "snakes"

    def run(games=900, **flags):
        return lm.run(variant, games=games, **flags, **QUICK)

    whole = tables(run(out="whole", tallies=True, threads=1))
    run(300, out="grown", tallies=True)
    assert tables(run(out="grown")) == whole

    shards = [run(shard=f"{n}/3", tallies=True, out=f"s{n}").out for n in (1, 2, 3)]
    assert tables(lm.merge(*shards, out="merged", **QUICK)) == whole

    part = next(Path("grown/tallies").glob("*.parquet"))
    part.write_bytes(part.read_bytes()[:-20])
    with pytest.raises(lm.StorageError, match="tallies/part"):
        lm.report("grown")
    with pytest.warns(lm.LudometerWarning, match="played again"):
        assert tables(run(out="grown")) == whole

    shutil.rmtree("grown/tallies")
    with pytest.raises(lm.StorageError, match="is missing"):
        lm.report("grown", **QUICK)
    assert tables(run(out="grown")) == whole


def test_a_folder_gains_them_and_keeps_its_games():
    def run(**flags):
        return lm.run("mill:quiet_limit=50", games=500, **flags, **QUICK)

    whole = tables(run(out="whole", tallies=True))
    with pytest.raises(lm.InputError, match="holds no tallies"):
        _ = run(out="out").places
    parts = sorted(Path("out/games").iterdir())
    assert tables(run(out="out", tallies=True)) == whole
    assert sorted(Path("out/games").iterdir()) == parts
    assert not list(run(out="out", overwrite=True).out.glob("tallies/*"))

    # These overlap, and one has no tallies.
    shards = [run(shard="1/2", tallies=True), run(shard="2/3", tallies=True), run(shard="3/3")]
    assert tables(lm.merge(*(shard.out for shard in shards), **QUICK)) == whole


def test_they_are_metrics():
    variants, more = [counter(), "counter.py:bonus=3"], {"tally.turns begun": 0.1}
    rows = lm.compare(*variants, tolerance=more, games=400, **QUICK).differences
    assert rows.filter(metric="tally.turns begun")["verdict"].to_list() == ["lower"]

    grid = {"vary": {"head_start": [0, 60]}, "games": 2000}
    swept = lm.sweep("snakes", metric="tally.ladders", **grid)
    few = swept.matchups["tally.ladders"].mean()
    assert (swept.out / "charts" / "tally-of-ladders-snakes.svg").exists()
    assert lm.tune("snakes", **grid, **QUICK).document["chosen"] == 0
    assert (
        lm.tune("snakes", require=f"tally.ladders<={few}", **grid, **QUICK).document["chosen"] == 1
    )
    with pytest.raises(lm.InputError, match="did you mean `ladders`"):
        lm.sweep("snakes", metric="tally.ladder", **grid)
    with pytest.raises(lm.InputError, match="counts no tally `pip`"):
        lm.compare(*variants, tolerance={"tally.pip": 1}, games=400, **QUICK)
    counter('tally(f"rolled {face}")')
    assert lm.compare(*variants, tolerance={"tally.rolled 6": 1}, games=400, **QUICK)
    with pytest.warns(lm.LudometerWarning, match="no game counted `pip`"):
        lm.compare(*variants, tolerance={"tally.pip": 1}, games=400, **QUICK)


@pytest.mark.parametrize("is_rule_file", [False, True])
def test_check_gates_them(is_rule_file):
    was, now, name = ("snakes", "snakes:head_start=60", "ladders")
    if is_rule_file:
        was, now, name = (counter(), "counter.py:bonus=3", "pips")

    def check(variant, gate, **flags):
        Path("gate.toml").write_text(f"variant = '{variant}'\ngames = 1000\n{gate}")
        return lm.check("gate.toml", **flags)["verdict"]

    check(was, "tolerance.mean_turns = 99", bless=True)
    with pytest.raises(lm.InputError, match=f"lacks tally.{name}"):
        check(was, f"tolerance.tally.{name} = 0.5")
    check(was, f"tolerance.tally.{name} = 0.5", bless=True)
    assert check(now, f"tolerance = {{ 'tally.{name}' = 30 }}", out="out", **QUICK) == "pass"
    assert check(now, f"require = 'tally.{name}>=1'") == "pass"
    for gate in (f"tolerance.tally.{name} = 0.5", f"require = 'tally.{name}<=1'"):
        with pytest.raises(lm.CheckFailedError):
            check(now, gate)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('[tally(f"n{n}") for n in range(64)]', "limit of 64 names"),
        ('[tally("a", at=n) for n in range(16_385)]', "limit of 16,384 places"),
        ('tally("a", 10**30)', "limit of ±1,000,000,000"),
        ('tally("a" * 101)', "limit of 100 characters"),
    ],
)
def test_a_limit_is_refused_clearly(line, words):
    with pytest.raises(lm.InputError, match=words):
        lm.run(counter(line), games=2, **QUICK)


def test_names_and_places_stay_text():
    name = "=<b>x</b>|[a](b)"
    results = lm.run(counter(f"tally({name!r}, at={name!r})"), games=50)
    assert results.places.select("name", "at").rows() == [(name, name)]
    assert name in json.loads((results.out / "summary.json").read_text())["matchups"][0]["tallies"]
    page = (results.out / "report.html").read_text()
    assert "<b>x" not in page
    assert "&lt;b&gt;x" in page
    assert "association, not cause" in page
    outside_code = re.sub("`[^`]*`", "", (results.out / "report.md").read_text())
    assert "x</b>" not in outside_code
    assert f"tally.{name}" in pl.read_csv(results.out / "summary.csv").columns


@pytest.mark.parametrize("variant", ["checkers", "ludo:classic", "counter.py"])
def test_steps_are_those_of_the_replay(variant):
    counter()
    steps, games = lm.steps(variant, game=range(3, 9)), lm.replay(variant, game=range(3, 9))
    for game in games.iter_rows(named=True):
        own = steps.filter(game=game["game"])
        told = [tuple(map(step.get, ("seat", "move", "roll", "choices"))) for step in game["steps"]]
        assert own.select("seat", "move", "roll", "choices").rows() == told
        assert own["step"].to_list() == list(range(1, len(told) + 1))
        assert (own["turn"][0], own["turn"][-1]) == (1, game["turns"])
    assert steps["evaluation"].null_count() == 0


def test_a_rule_files_tallies_and_evaluation_fall_on_their_steps():
    steps = lm.steps(counter('tally("roll", face)'), game=range(20))
    assert steps["tally_roll"].to_list() == steps["roll"].to_list()
    assert set(steps["turns begun"]) == {1}
    lead = (pl.col("roll") * (3 - 2 * pl.col("seat").cast(int))).cum_sum().over("game")
    assert steps.select((lead.sign() == pl.col("evaluation").sign()).all()).item()


def test_steps_replace_no_other_file():
    Path("notes.txt").write_text("mine")
    with pytest.raises(lm.InputError, match="not a Parquet file"):
        lm.replay("nim", steps="notes.txt")
    with pytest.raises(lm.StorageError, match="nowhere"):
        lm.replay("nim", steps="nowhere/steps.parquet")
    assert [path.name for path in Path().iterdir()] == ["notes.txt"]
