"""Each command as a function."""

import inspect
import re
import subprocess
from pathlib import Path

import polars as pl
import pytest

import ludometer as lm

QUICK = {"games": 2000, "no_report": True}
NOT_IN_PYTHON = {"help", "json", "quiet"}
COMMANDS = [name for name in lm.__all__ if name.islower() and name not in ("binary", "steps")]
PLAY_NOTHING = {"titles": {"markdown", "threads"}, "new": {"threads"}}


def help_of(*command):
    return subprocess.check_output([lm.binary(), *command, "-h"], text=True)


def test_every_command_has_a_function():
    listed = help_of().partition("Commands:")[2].partition("\n\n")[0]
    assert set(re.findall(r"^  (\w+)", listed, re.MULTILINE)) - {"help", "completions"} == set(
        COMMANDS
    )


@pytest.mark.parametrize("command", COMMANDS)
def test_keywords_are_the_flags(command):
    flags = set(re.findall(r"^ +(?:-\w, )?--([\w-]+)", help_of(command), re.MULTILINE))
    parameters = inspect.signature(getattr(lm, command)).parameters.values()
    keywords = {p.name for p in parameters if p.kind is p.KEYWORD_ONLY} - {"cluster"}
    spelled = {"bot" if name == "bots" else name.replace("_", "-") for name in keywords}
    # `titles` gives a frame, in place of any kind of text.
    assert spelled == flags - NOT_IN_PYTHON - PLAY_NOTHING.get(command, set())


@pytest.mark.parametrize("name", sorted({*COMMANDS, "steps"} - set(PLAY_NOTHING)))
def test_threads_reach_the_program(name):
    few = {"games": 20, "no_report": True}
    lm.run("nim", out="folder", **few)
    lm.run("nim", save_plan="plan.json", **few)
    Path("gate.toml").write_text("variant = 'nim'\ngames = 20")
    arguments, keywords = {
        "check": (["gate.toml"], {"bless": True}),
        "compare": (["nim", "nim:normal"], few),
        "ladder": (["nim"], few | {"bots": ["random", "greedy"]}),
        "merge": (["folder"], {"out": "merged", "no_report": True}),
        "moves": (["nim"], few),
        "perft": (["nim", 2], {}),
        "play": (["plan.json"], {"no_report": True}),
        "report": (["folder"], {"no_report": True}),
        "run": (["nim"], few),
        "sweep": (["nim"], few | {"vary": "piles=3..4"}),
        "tune": (["nim"], few | {"vary": "piles=3..4"}),
    }.get(name, (["nim"], {}))
    function = getattr(lm, name)
    function(*arguments, threads=1, **keywords)
    with pytest.raises(lm.InputError, match="'0' for '--threads"):
        function(*arguments, threads=0, **keywords)


def test_run_gives_matchups_and_games():
    results = lm.run("nim", "tic-tac-toe", games=2e3, seed=-5, out="odd [name]*=1")
    assert results.matchups["title"].to_list() == ["nim", "tic-tac-toe"]
    assert results.document["seed"] == 2**64 - 5
    wins = results.games.group_by("matchup").agg((pl.col("winner") == 1).sum()).sort("matchup")
    assert wins.collect()["winner"].to_list() == results.matchups["wins_1"].to_list()
    assert (results.out / "report.html").exists()
    assert lm.report(results.out, no_report=True).matchups.equals(results.matchups)
    with pytest.raises(AttributeError, match="come from `compare`"):
        _ = results.differences


def test_a_dry_run_gives_the_plan_and_writes_nothing():
    plan = lm.run("nim", precision=0.01, dry_run=True)
    assert plan.matchups["games"].to_list() == [9604]
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    "vary",
    [
        {"matches": range(5, 8), "last": ["wins", "loses"]},
        {"matches": "5..7", "last": "wins,loses"},
        ["matches=5..7", "last=wins,loses"],
    ],
)
def test_a_grid_may_be_a_mapping_or_text(vary):
    cells = lm.sweep("take-away", vary=vary, **QUICK).matchups.select("matches", "last").rows()
    assert cells == [(matches, last) for matches in (5, 6, 7) for last in ("wins", "loses")]


def test_shards_merge_into_the_whole():
    shards = [lm.run("nim", shard=f"{i}/2", **QUICK).out for i in (1, 2)]
    merged = lm.merge(*shards, out="merged", no_report=True)
    assert merged.matchups.equals(lm.run("nim", **QUICK).matchups)


def test_rotations_are_pooled():
    pooled = lm.run("nim", bots=["perfect", "random"], rotate=True, **QUICK).pooled
    assert pooled["games"].to_list() == [4000]
    assert pooled["first_move_advantage_low"].item() < pooled["first_move_advantage"].item()


def test_compare_gives_differences():
    variants = "take-away:matches=20", "take-away:matches=40"
    for tolerance, verdict in [(0.01, "higher"), (50, "equivalent")]:
        results = lm.compare(*variants, tolerance={"mean_turns": tolerance}, **QUICK)
        assert results.differences.filter(metric="mean_turns")["verdict"].item() == verdict


def test_ladder_gives_ratings():
    results = lm.ladder("nim", bots=["random", "perfect"], **QUICK)
    ratings = results.ratings
    assert results.settled is results.document["settled"] is not False
    assert ratings["accuracy_high"][0] < ratings["accuracy"][1] == 1
    assert ratings["bot"].to_list() == ["random", "perfect"]
    assert ratings["elo"][0] == 0 < ratings["elo_low"][1]


def test_tune_gives_the_best_or_none():
    grid = {"vary": {"matches": [1, 30]}, **QUICK}
    assert lm.tune("take-away", **grid).best["options"]["matches"] == 30
    assert lm.tune("take-away", require="mean_turns>=99", out="none", **grid).best is None


def test_check_raises_unless_it_passes():
    def write(variant, tolerance=""):
        top = 'games = 200\nbots = "greedy:noise=0.9"'
        Path("gate.toml").write_text(f'{top}\n[[matchup]]\nvariant = "{variant}"\n{tolerance}')

    write("take-away")
    lm.check("gate.toml", bless=True)
    assert lm.check("gate.toml")["format"] == 1
    write("take-away:matches=101")
    with pytest.raises(lm.CheckFailedError) as failure:
        lm.check("gate.toml")
    assert failure.value.document["format"] == 1
    write("take-away:matches=101", "tolerance = { first_move_advantage = 0.02 }")
    with pytest.raises(lm.CheckInconclusiveError):
        lm.check("gate.toml")


def test_tune_takes_across_and_sweep_a_metric():
    grid = {"vary": {"head_start": [0, 9]}, "games": 100, "no_report": True}
    tuned = lm.tune("snakes", across={"players": range(2, 4)}, require="rounds_p95<=60", **grid)
    assert [candidate["cells"] for candidate in tuned.document["candidates"]] == [[0, 1], [2, 3]]
    assert tuned.matchups["rounds_p95"].max() > 0
    with pytest.raises(lm.InputError, match="score_3"):
        lm.sweep("snakes", metric="score_3", **grid)


def test_solve_and_perft_give_documents():
    assert lm.solve("tic-tac-toe")["perfect"]["value"] == "draw"
    assert lm.perft("tic-tac-toe", 2, after="b2")["nodes"] == [8, 56]


def test_titles_lists_options_of_every_type():
    assert {"nim", "checkers"} < set(lm.titles()["name"])
    options = lm.titles("nim")["options"].item().to_list()
    assert {option["name"]: option["default"] for option in options}["piles"] == "[3, 4, 5]"


def test_a_game_gets_a_name_and_a_page():
    results = lm.run("mill", name="Morris", games=20)
    assert (results.out / "report.md").read_text().startswith("# Morris\n")
    turns = lm.replay(results.out, game=3, html="game.html")["turns"].item()
    assert f"after {turns} turns" in Path("game.html").read_text(encoding="utf-8")


def test_replay_gives_the_rows_of_the_table():
    results = lm.run("ludo:classic", **QUICK)
    games = lm.replay(results.out, game=range(3, 6))
    stored = results.games.filter(pl.col("game").is_between(3, 5)).sort("game").collect()
    columns = ["game", "winner", "end", "turns"]
    assert games.select(columns).rows() == stored.select(columns).rows()
    assert {"roll", "move", "choices"} < set(games["steps"][0][0])
    with pytest.raises(lm.InputError, match="not a run of games"):
        lm.replay("nim", game=range(0, 9, 2))
