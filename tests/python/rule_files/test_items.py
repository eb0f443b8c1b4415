"""Items: their figures against a Polars query, their findings, and their metrics."""

import json
import re
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import ludometer as lm

from .support import example, game, matchup, program, refusal, write

MIXED = """
    from ludometer.rules import *

    players = 4
    teams = [[0, 2], [1], [3]]

    class Mixed(Game):
        def __init__(self):
            self.cards = [0] * players

        def turn(self, seat):
            card = roll(7)
            self.cards[seat] += card
            tally("cards", roll(4) - 2, item=f"the card with the number {card}")
            tally("cards")
            tally("suits", seat=roll(4) - 1, item=card % 3)
            if (end := roll(20)) == 1:
                win(0, 1)
            elif end == 2:
                tie()
            elif end < 6:
                finish([own // 3 / 4 - 1000 for own in self.cards])
"""

DUEL = """
    from ludometer.rules import *

    ogre = option(3, "The ogre's strength", range(7))
    STRENGTH = {"ogre": ogre, "Black Knight": 0, "elf": 0}

    class Duel(Game):
        def turn(self, seat):
            heroes = [list(STRENGTH)[roll(3) - 1] for _ in range(2)]
            for seat, hero in enumerate(heroes):
                tally("hero", seat=seat, item=hero)
            finish([STRENGTH[hero] + roll(6) for hero in heroes])
"""


def queried(results):
    """Each item's figures, from the two tables."""
    games = results.games.filter(pl.col("end") != "unfinished")
    seats = games.join(pl.LazyFrame({"seat": range(1, 5)}), how="cross")
    winners = pl.col("winners").cast(pl.Int64)
    sides = (winners & 0b1011).bitwise_count_ones()
    has_share = winners // 2 ** (pl.col("seat") - 1) % 2
    seats = seats.select(
        "game",
        "seat",
        score=has_share / pl.when(end="win").then(1).otherwise(sides),
        points=pl.concat_list("^points_.$").list.get(pl.col("seat") - 1),
    )
    held = results.tallies.filter(pl.col("amount") > 0).drop_nulls("item")
    held = held.cast({"seat": pl.Int64})
    rows = seats.join(held.select("name", "item").unique(), how="cross")
    rows = rows.join(held, on=["game", "seat", "name", "item"], how="left")
    has = pl.col("amount").is_not_null()

    def lift(name):
        return pl.col(name).filter(has).mean() - pl.col(name).filter(~has).mean()

    figures = rows.group_by("name", "item").agg(
        rate=has.mean(),
        score=pl.col("score").filter(has).mean(),
        lift=lift("score"),
        points=lift("points"),
    )
    return figures.sort("name", "item").collect()


def test_the_figures_are_those_of_a_query_with_every_kind_of_ending():
    results = lm.run(write("mixed.py", MIXED), games=20_000, max_turns=12, no_report=True)
    assert results.games.collect()["end"].n_unique() == 3
    expected = queried(results)
    assert expected.height == 10
    found = results.items.select(expected.columns).sort("name", "item")
    assert_frame_equal(found, expected, abs_tol=1e-9, rel_tol=0)
    assert results.document["matchups"][0]["items"]["cards"]["pairs"] == []


def test_no_engine_thread_resumption_or_merge_changes_a_figure(monkeypatch):
    file = write("thirds.py", MIXED.replace("// 3 / 4", "/ 3"))

    def items(results):
        return json.dumps(results.document["matchups"][0]["items"])

    def run(out, games=3000, **flags):
        return lm.run(file, games=games, out=out, no_report=True, **flags)

    expected = items(run("whole", threads=1))
    run("resumed", games=700)
    assert items(run("resumed", threads=2)) == expected
    shards = [run(f"shard{n}", shard=f"{n}/3").out for n in (3, 1, 2)]
    assert items(lm.merge(*shards, out="merged", no_report=True)) == expected
    monkeypatch.setenv("LUDOMETER_COMPILE", "0")
    assert items(run("plain")) == expected


def test_a_lift_allows_for_the_unfinished_games():
    # Most holders' games never end, so the finished ones say little.
    turn = """
        if self.n == 0:
            self.has = roll(2) == 1
            tally("relic", int(self.has), item="curse")
            if not self.has or roll(4) == 1:
                win(0 if self.has else roll(2) - 1)
    """
    results = lm.run(game(turn), games=2000, max_turns=3)
    curse = results.items.row(0, named=True)
    assert curse["score"] == 1 and curse["score_low"] < 0.26
    assert curse["lift"] > 0.5 and curse["lift_low"] < 0
    assert "to judge the items of" in (results.out / "report.md").read_text()


def test_heroes_are_set_each_against_each():
    results = lm.run(write("duel.py", DUEL), games=9000)
    pairs = results.document["matchups"][0]["items"]["hero"]["pairs"]
    scores = {(pair["item"], pair["against"]): pair["score"] for pair in pairs}
    assert len(scores) == 9
    assert scores["elf", "elf"]["estimate"] == 0.5
    # A lead of 3 loses 3 of the 36 throws, and draws 3.
    assert scores["ogre", "elf"]["estimate"] == pytest.approx(31.5 / 36, abs=0.02)
    assert scores["elf", "ogre"]["estimate"] == pytest.approx(1 - scores["ogre", "elf"]["estimate"])
    [chart] = (results.out / "charts").glob("each-hero-against-each*.csv")
    averages = pl.read_csv(chart).filter(Against="Average")
    assert averages["hero"][0] == "ogre"
    assert averages["estimate"].to_list() == results.items["score"].to_list()


def test_the_first_report_of_the_deck_builder_finds_both_faults():
    done = program(f"run {example('deck_builder.py')} --out out")
    finding = "Items of bought: Galleon looks too strong, and Figurehead looks too weak."
    for text in (done.stdout, Path("out/report.md").read_text()):
        text = " ".join(text.split())
        assert finding in text
        assert re.search(r"With `?random`? bots, seats that have", text)
        assert "allows for the 12 items examined, and is association, not cause" in text
    mended = program("run deck_builder.py:galleon_cargo=3,figurehead_cargo=5 --no-report")
    assert "No item stands out." in mended.stdout


def test_a_finding_says_so_where_skill_may_explain_it():
    done = program(f"run {example('deck_builder.py')} --bot shrewd --bot random --games 2000")
    assert "too weak, by skill or by item." in " ".join(done.stdout.split())


def test_users_text_stays_text():
    texts = ["<script>alert(1)</script>", "=cmd|`x`*_[a](b)", "two\nlines\x1b[2J"]
    top = f"TEXTS = {texts!r}"
    turn = """
        picks = [roll(3) - 1, roll(3) - 1]
        for own, pick in enumerate(picks):
            tally("<i>&|", seat=own, item=TEXTS[pick])
        finish([pick + roll(3) for pick in picks])
    """
    done = program(f"run {game(turn, top)} --games 2000 --out out")
    assert "looks too strong" in " ".join(done.stdout.split()) and "\x1b" not in done.stdout
    for file in [Path("out/report.html"), *Path("out/charts").glob("*.svg")]:
        assert not re.search("<script|<i>|\x1b", file.read_text()), file
    outside_code = re.sub(r"(`+).*?\1", "", Path("out/report.md").read_text().replace("\\`", ""))
    assert not re.search(r"(?<!\\)<(script|i>)|(?<!\\)\[a\]", outside_code)
    for file in [Path("out/summary.csv"), *Path("out/charts").glob("*.csv")]:
        assert not re.search(r'(^|,)"?=', file.read_text(), re.MULTILINE), file
    assert sorted(lm.report("out", no_report=True).items["item"]) == sorted(texts)


def test_a_name_may_have_4096_items():
    results = lm.run(game('for _ in range(40): tally("x", item=roll(4096))'), games=1000)
    assert results.items.height == 4096
    assert "No item stands out." in (results.out / "report.md").read_text()


def test_items_that_everyone_or_nobody_has_give_no_lift():
    figures = matchup(game('tally("x", item="all"); tally("y", -1, item="none")'))["items"]
    assert list(figures) == ["x"]
    everyone = figures["x"]["items"]["all"]
    assert [everyone["rate"]["estimate"], everyone["lift"], everyone["points"]] == [1, None, None]
    assert figures["x"]["spread"] == {"estimate": 0, "low": 0, "high": 0}
    assert lm.run(game("pass"), games=10, no_report=True).items.is_empty()


def test_compare_tells_of_items_unasked():
    file = write("duel.py", DUEL)
    results = lm.compare(file, f"{file}:ogre=0", games=4000, no_report=True)
    verdicts = dict(results.differences.select("metric", "verdict").rows())
    metrics = ["spread.hero", "item.hero.ogre", "item.hero.Black_Knight"]
    assert [verdicts[metric] for metric in metrics] == ["lower", "lower", "higher"]
    assert "lowers the score of hero ogre by" in results.document["answer"][0]


def test_sweep_and_tune_follow_items():
    file = write("duel.py", DUEL)
    sweep = lm.sweep(file, vary="ogre=0..2", metric="item.hero.ogre", games=4000).matchups
    assert sweep["item.hero.ogre"].is_sorted() and sweep["spread.hero"].is_sorted()
    for limits, qualifying in [
        ("spread.hero>=0.1,spread.hero<=0.2", 1),
        ("item.hero.*<=0.55,item.hero.*>=0.45", 0),
        ("item.hero.Black Knight<0.39", 3),
    ]:
        tuned = lm.tune(file, vary="ogre=0..3", require=limits, games=20_000, no_report=True)
        assert tuned.best["options"]["ogre"] == qualifying


def test_check_gates_every_hero_in_one_line():
    write("duel.py", DUEL)

    def check(ogre, line, flags=""):
        write("gate.toml", f'variant = "duel.py:ogre={ogre}"\ngames = 20000\n{line}')
        return program(f"check gate.toml {flags}")

    every = 'require = ["item.hero.*>=0.45", "item.hero.*<=0.55"]'
    assert [check(ogre, every).returncode for ogre in (0, 1)] == [0, 1]
    assert "item.hero.*<=0.55 is `ogre`" in " ".join(check(1, every).stdout.split())

    for metric in ("spread.hero", "item.hero.Black_Knight"):
        gate = f'tolerance = {{ "{metric}" = 0.06 }}'
        assert check(0, gate, "--bless").returncode == 0
        assert [check(ogre, gate).returncode for ogre in (0, 3)] == [0, 1]
    baseline = Path("gate.baseline")
    baseline.write_text(baseline.read_text().replace("elf = [", "elf = [1"))
    assert "was altered" in check(0, gate).stderr

    misspelt = check(0, 'require = "item.hero.ogres<=0.9"')
    assert misspelt.returncode != 0
    assert "the nearest is `ogre`" in " ".join((misspelt.stdout + misspelt.stderr).split())


def test_a_metric_that_cannot_be_is_refused():
    file = write("duel.py", DUEL)
    refusal(f"sweep {file} --vary ogre=0..1 --metric spread.heroes", "counts no tally `heroes`")
    refusal(f"sweep {file} --vary ogre=0..1 --metric item.hero", "item.hero.knight")
    refusal(f"sweep {file} --vary ogre=0..1 --metric item.hero.*", "only in a limit")
    refusal(f"tune {file} --vary ogre=0..1 --require item.hero.elf<=55", "a share from 0 to 1")
