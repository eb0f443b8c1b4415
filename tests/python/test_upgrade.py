"""A folder of an older format gives the right figures, and becomes one table once it grows."""

import json
import shutil
import sys
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import ludometer as lm
from released import records

TIES = "auction.py:paintings=3,players=4,coins=3"
FIGURES = ["digest", "wins", "draws", "scores", "mean_rounds", "rounds", "points", "tallies"]

same_python = pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason=records.SAME_PYTHON)


@pytest.fixture(autouse=True)
def _stored(_in_scratch_folder):
    records.copy_stored(records.RECORDS / "42448af")


def table(folder, name="games"):
    frame = pl.read_parquet(f"{folder}/{name}/part-*.parquet")
    return frame.sort(frame.columns)


def figures(results, names=FIGURES):
    return [{name: it[name] for name in names} for it in results.document["matchups"]]


def files(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_who_shared_a_draw_is_recovered_without_running_the_file():
    parts = files("ties/games")
    reported, fresh = lm.report("ties"), lm.run(TIES, games=100, no_report=True)
    assert figures(reported) == figures(fresh)
    assert table(fresh.out).filter(pl.col("end") == "draw", pl.col("winners") != 15).height > 0
    assert files("ties/games") == parts


@same_python
@pytest.mark.parametrize(
    ("folder", "variants", "tallies"),
    [
        ("ties", [TIES], False),
        ("knockout", ["knockout.py"], False),
        ("rule-files", ["pig.py:goal=30", "crazy_eights.py", "connect_four.py"], False),
        ("tallied", ["checkers", "snakes:board=garden.toml"], True),
    ],
)
def test_an_extended_folder_equals_a_fresh_one(folder, variants, tallies):
    asked = {"games": 150, "tallies": tallies, "no_report": True}
    extended, fresh = (lm.run(*variants, out=out, **asked) for out in (folder, "fresh"))
    assert figures(extended) == figures(fresh)
    assert json.loads(Path(folder, "manifest.json").read_bytes())["format"] == 3
    assert_frame_equal(table(folder), table("fresh"))
    if folder != "knockout":
        assert_frame_equal(table(folder, "tallies"), table("fresh", "tallies"))


@same_python
def test_rounds_that_a_merge_could_not_know_are_found_once_the_file_may_run():
    merged = lm.merge("knockout", out="merged", no_report=True)
    assert table("merged").width == 17
    resumed, fresh = (lm.run("knockout.py", games=100, out=out) for out in ("merged", "fresh"))
    assert figures(merged, ["rounds"]) != figures(fresh, ["rounds"])
    assert figures(resumed) == figures(fresh)


@same_python
@pytest.mark.parametrize("keeps_old_part", [True, False])
def test_an_upgrade_that_was_cut_short_loses_nothing(keeps_old_part):
    whole = shutil.copytree("ties", "whole")
    expected = figures(lm.run(TIES, games=100, out=whole, no_report=True))
    # The manifest still lists the old parts, and their successors are in place.
    for name in ("games", "tallies"):
        if not keeps_old_part:
            shutil.rmtree(f"ties/{name}")
        shutil.copytree(f"whole/{name}", f"ties/{name}", dirs_exist_ok=True)
    assert figures(lm.report("ties", no_report=True)) == expected
    assert figures(lm.run(TIES, games=100, out="ties", no_report=True)) == expected
    for name in ("games", "tallies"):
        assert_frame_equal(table("ties", name), table("whole", name))


def test_points_are_recovered_whole_or_not_at_all(root):
    shutil.copytree(root / "tests/formats/2/folder", "old")
    with pytest.warns(lm.LudometerWarning, match="without their points"):
        own_score, zeros = figures(lm.report("old"), ["points"])
    assert own_score == {"points": None}
    assert [zeros] == figures(lm.run("old/zeros.py", games=40), ["points"])
    assert zeros["points"]["min"] == 0
