"""A folder records the code that played it, and runs none of it unless it is trusted."""

import json
import shutil
from pathlib import Path

import pytest

import ludometer as lm

from .support import TAKE_AWAY, digests, example, game, program, refusal, write

NO_PYTHON = {"LUDOMETER_PYTHON": "./no-such-python"}


def test_threads_shards_and_resuming_give_the_same_games():
    pig, bots = example("pig.py") + ":goal=20", [example("softmax.py"), "mcts:4"]
    whole = digests(lm.run(pig, bots=bots, games=30, threads=1, out="one"))
    lm.run(pig, bots=bots, games=7, out="grown")
    assert digests(lm.run(pig, bots=bots, games=30, threads=3, out="grown")) == whole
    shards = [lm.run(pig, bots=bots, games=30, shard=f"{n}/2").out for n in (1, 2)]
    assert digests(lm.merge(*shards)) == whole


def test_report_and_merge_give_all_that_the_run_did_without_python():
    heap, bot = write("heap.py", TAKE_AWAY), example("softmax.py")
    study = f"run {heap} nim --vary bot=random,{bot} --games 60"
    single = f"run {heap} --games 60"
    for line, out in [(study, "a"), (single, "b")]:
        program(f"{line} --out {out}").check_returncode()
        summary, page = Path(out, "summary.json").read_text(), Path(out, "report.md").read_text()
        for shard in (1, 2):
            program(f"{line} --shard {shard}/2 --out {out}{shard} --no-report").check_returncode()
        shutil.rmtree(out)
        program(f"merge {out}2 {out}1 --out {out}", **NO_PYTHON).check_returncode()
        program(f"report {out}", **NO_PYTHON).check_returncode()
        assert Path(out, "summary.json").read_text() == summary
        assert Path(out, "report.md").read_text() == page.replace(f"--out {out}", "--no-report")
    assert json.loads(summary)["matchups"][0]["exact"] is not None
    assert "Choices per turn" in page


@pytest.mark.parametrize("kind", ["rules", "bot"])
def test_stored_code_runs_only_with_trust(kind, tmp_path):
    mark = tmp_path / "ran"
    top = f"open({str(mark)!r}, 'w').close()\n"
    write("bot.py", top + "def choose(view):\n    return view.moves[-1]")
    line = f"run {game('roll(6)', top)}" if kind == "rules" else "run nim --bot bot.py"
    program(f"{line} --games 9 --out out").check_returncode()
    program(f"{line} --games 9 --save-plan plan.json").check_returncode()
    for file in (mark, Path("game.py"), Path("bot.py")):
        file.unlink(missing_ok=True)

    refusal("replay out --game 3", "--trust")
    refusal("play plan.json", "--trust")
    lm.report("out")
    lm.merge("out", out="copy")
    assert not mark.exists()
    assert lm.replay("out", game=3, trust=True)["game"][0] == 3
    assert digests(lm.play("plan.json", trust=True)) == digests(lm.report("out"))
    assert mark.exists()


def test_a_manifest_cannot_point_at_a_file_to_run(tmp_path):
    mark = tmp_path / "ran"
    lm.run(game("roll(6)", f"open({str(mark)!r}, 'w').close()"), games=5, out="out")
    mark.unlink()
    manifest = json.loads(Path("out/manifest.json").read_text())
    del manifest["scripts"], manifest["study"]["matchups"][0]["rule_file"]
    manifest["parts"] = []
    shutil.rmtree("out/games")
    Path("out/manifest.json").write_text(json.dumps(manifest))
    for line in ["report out", "replay out", "merge out --out copy", "play out/manifest.json"]:
        assert program(line).returncode in (0, 2)
        assert not mark.exists(), line


def test_editing_a_file_that_it_reads_makes_another_study():
    write("dice/sides.txt", "6")
    write("dice/helper.py", "SIDES = int(open('sides.txt').read())")
    name = game("if roll(SIDES) == 1: tie()", "from helper import SIDES", "dice/game.py")
    first = lm.run(name, games=20)
    manifest = json.loads((first.out / "manifest.json").read_text())
    (script,) = manifest["scripts"].values()
    assert (manifest["format"], script["source"]) == (3, Path(name).read_text())
    assert (list(script["files"]), list(script["interpreter"])) == (
        ["helper.py", "sides.txt"],
        ["name", "version"],
    )

    write("dice/sides.txt", "2")
    assert lm.run(name, games=20).out != first.out
    refusal(f"run {name} --games 20 --out {first.out}", "another version of dice/game.py")
    stored = lm.replay(first.out, game=range(20), trust=True)
    assert stored["turns"].to_list() == first.games.sort("game").collect()["turns"].to_list()


def test_an_altered_copy_of_the_code_is_damage():
    lm.run(game("roll(6)"), games=5, out="out")
    manifest = Path("out/manifest.json")
    manifest.write_text(manifest.read_text().replace("roll(6)", "roll(7)"))
    with pytest.raises(lm.StorageError, match=r"game\.py was altered"):
        lm.replay("out", trust=True)


def test_a_folder_without_python_has_no_scripts():
    manifest = json.loads((lm.run("nim", games=5).out / "manifest.json").read_text())
    assert "scripts" not in manifest


def test_a_stored_folder_of_format_2_reports_and_replays(root):
    shutil.copytree(root / "tests" / "released" / "42448af" / "stored" / "rule-files", "out")
    stored = json.loads(Path("out/summary.json").read_text())
    reported = json.loads(program("report out --json", **NO_PYTHON).stdout)
    for old, new in zip(stored["matchups"], reported["matchups"], strict=True):
        assert all(new[key] == old[key] for key in ("bots", "wins", "digest"))
        assert new["mean_turns"]["estimate"] == old["mean_turns"]["estimate"]
    # Each replay first checks the stored digest, so this pins the games of every kind of bot.
    for matchup in stored["matchups"]:
        numbers = range(matchup["games"])
        games = lm.replay("out", matchup=matchup["matchup"], game=numbers, trust=True)
        assert games["winner"].to_list().count(1) == matchup["wins"][0]
