"""No limit, merge or lost file leaves a folder with wrong tallies, or beyond reporting."""

from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import ludometer as lm

QUICK = {"no_report": True}


def game(count, turns=1):
    Path("game.py").write_text(
        "from ludometer.rules import *\n"
        "class Counting(Game):\n"
        "    def turn(self, seat):\n"
        f"        for _ in range({turns}):\n"
        f"            {count}\n"
        "        win(roll(2) - 1)\n"
    )
    return "game.py"


def rows(results):
    frame = results.tallies.collect()
    return frame.sort(frame.columns)


BEYOND = [
    ('tally("x", at=roll(10**9))', 1000, "16,384 places"),
    ('tally("x", item=roll(10**9))', 250, "4,096 items"),
    ('tally(f"x{roll(10**9)}")', 4, "64 names"),
]


@pytest.mark.parametrize(("count", "turns", "limit"), BEYOND)
def test_a_limit_holds_across_runs_and_merges(count, turns, limit):
    file = game(count, turns)
    first = lm.run(file, games=10, out="out", **QUICK)
    expected = rows(first)
    with pytest.raises(lm.InputError, match=limit):
        lm.run(file, games=20, out="out", **QUICK)
    assert_frame_equal(rows(lm.report("out", **QUICK)), expected)

    shards = [lm.run(file, games=20, shard=f"{i}/2", out=f"s{i}", **QUICK).out for i in (1, 2)]
    with pytest.raises(lm.InputError, match=limit):
        lm.merge(*shards, out="merged")
    assert not Path("merged").exists()


@pytest.mark.parametrize("has_places", [False, True])
def test_overlapping_shards_keep_every_tally(has_places):
    file = game(f'tally("x", roll(3), item=roll(2), at={"roll(4)" if has_places else None})', 3)
    whole = lm.run(file, games=60, out="whole", **QUICK)
    shares = ["1/2", "2/3", "3/3"]
    shards = [lm.run(file, games=60, shard=it, out=it.replace("/", "-"), **QUICK) for it in shares]
    shards = [shard.out for shard in shards]
    if has_places:
        with pytest.raises(lm.InputError, match="--trust"):
            lm.merge(*shards, out="merged")
        assert not Path("merged").exists()
    merged = lm.merge(*shards, out="merged", trust=has_places, **QUICK)
    assert_frame_equal(rows(merged), rows(whole))
    assert_frame_equal(merged.places, whole.places)


def test_a_missing_part_of_tallies_is_damage_that_a_run_mends():
    asked = {"games": 50, "tallies": True, "out": "out", **QUICK}
    expected = rows(lm.run("nim", **asked))
    next(Path("out/tallies").glob("*.parquet")).unlink()
    with pytest.raises(lm.StorageError, match=r"tallies/part-\S+ is missing"):
        lm.report("out")
    assert_frame_equal(rows(lm.run("nim", **asked)), expected)


def test_steps_hold_the_largest_rolls():
    file = game("roll(2**32 - 1)", 40)
    faces = [step["roll"] for step in lm.replay(file)["steps"][0]]
    assert max(faces) >= 2**31
    assert lm.replay(file, steps="steps.parquet").select(pl.col("roll"))["roll"].to_list() == faces
