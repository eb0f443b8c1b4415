"""Every released Python name, keyword, default and attribute remains."""

import importlib
import os
from pathlib import Path

import pytest

import ludometer as lm
from ludometer.cluster import Cluster
from released import records, signatures

QUICK = {"games": 20, "no_report": True}


@pytest.mark.parametrize(("module", "names"), records.offered("python"))
def test_names_keep_their_signatures(module, names):
    module = importlib.import_module(module)
    assert set(names) <= set(module.__all__)
    now = {name: signatures.describe(getattr(module, name)) for name in names}
    lost = [f"{name}: {it}" for name in names for it in signatures.losses(names[name], now[name])]
    assert lost == []


@pytest.mark.parametrize(("release", "rows"), records.scenarios("calls"))
def test_calls_give_the_released_answers(release, rows):
    records.assert_answers_as_released(release, rows)


def test_keywords_take_python_values():
    vary = {"max_take": range(2, 4), "last": ["wins", "loses"], "matches": "5..5"}
    grid = lm.sweep("take-away", vary=vary, bots="greedy", games=2e1, out=Path("a"), no_report=True)
    cells = [(most, last, 20) for most in (2, 3) for last in ("wins", "loses")]
    assert grid.matchups.select("max_take", "last", "games").rows() == cells
    assert lm.replay(grid.out, matchup=1, game=range(2, 4))["game"].to_list() == [2, 3]
    assert lm.Results(grid.document).matchups.equals(grid.matchups)
    assert lm.tune("nim", vary="piles=3..4", require="turns_max<=0", **QUICK).best is None
    assert not any(hasattr(grid, name) for name in ("best", "differences", "ratings"))
    assert Path(lm.binary()) == Path(os.environ["LUDOMETER_BINARY"])


@pytest.mark.parametrize(
    ("file", "error"), [("failing", lm.CheckFailedError), ("unsure", lm.CheckInconclusiveError)]
)
def test_a_check_that_does_not_pass_raises_with_its_document(file, error):
    records.copy_stored(records.RELEASES[0])
    with pytest.raises(error) as raised:
        lm.check(f"{file}.toml")
    assert raised.value.document["file"] == f"{file}.toml"


def test_other_statuses_and_warnings_keep_their_classes():
    with pytest.raises(lm.InputError) as raised:
        lm.run("no-such-title")
    assert raised.value.document is None
    with pytest.warns(lm.LudometerWarning):
        results = lm.run("mill", max_turns=5, **QUICK)
    next(results.out.glob("games/*.parquet")).write_bytes(b"cut")
    with pytest.raises(lm.StorageError):
        lm.report(results.out)


def test_a_cluster_keeps_its_settings_and_plays_the_same_games():
    cluster = Cluster(None, shards=2, retries=0)
    assert (cluster.scheduler, cluster.shards, cluster.retries) == (None, 2, 0)
    assert {cluster} == {Cluster(shards=2, retries=0)}
    shared = lm.run("nim", cluster=cluster, out="shared", **QUICK)
    assert shared.matchups.equals(lm.run("nim", **QUICK).matchups)
