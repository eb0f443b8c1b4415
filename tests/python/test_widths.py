"""Every command's text fits the terminal, and loses no word or number by it."""

import os
import re
import shlex
import shutil
import subprocess
import unicodedata
from pathlib import Path

import pytest

LONG = "ludo:classic,players=3,six_again=false,draw_after=900000000,pawns=2"
JUMPS = "+".join(f"{square}-{square + 41}" for square in range(2, 30))
STUDY = """
[[matchup]]
name = "Крестики-нолики по правилам нашего двора, в которых первый ход всегда решает всё"
variant = "tic-tac-toe"
[[matchup]]
name = "三目並べの先手がどれほど有利なのかを確かめるための、とても長い名前を持つ対戦です"
variant = "nim:players=8,piles=9+9+9"
"""
GATE = """
games = 300
[[matchup]]
name = "Змеи и лестницы по правилам нашего двора, в которые мы играем каждое лето на даче"
variant = "snakes:finish={}"
tolerance = {{ first_move_advantage = 0.001, mean_turns = 0.01, unfinished_rate = 0.01 }}
require = ["imbalance<=0.001", "turns_p95<=50"]
"""
BOTS = " ".join(f"--bot perfect:noise=0.{tenths}25" for tenths in range(1, 9))
PLAYED = [
    "run tic-tac-toe ludo checkers:russian",
    "run --study study.toml",
    "run nim:players=8,piles=9+9+9 --bot greedy " + "--bot random " * 7 + "--rotate",
    f"run {LONG} snakes:jumps={JUMPS} --max-turns 150 --tallies",
    "run contest.py:sides=2 contest.py:sides=1 contest.py:players=6,joint=true",
    "sweep snakes --vary players=2,4 --vary finish=any,exact --metric rounds_p95",
    f"compare ludo:classic,players=3 {LONG} ludo:modern,players=3 --max-turns 300",
    "run nim tic-tac-toe --bot greedy --bot random --rotate",
    "compare contest.py:sides=1 contest.py:sides=1,players=2,quarters=3",
    "tune snakes --vary head_start=0..2 --across players=2,4 --require 'turns_p95<=900' "
    "--require 'mean_turns<=900' --require 'rounds_p95<=400' --require 'turns_median<=900'",
    f"ladder tic-tac-toe {BOTS}",
]
OTHERS = [
    "titles",
    "titles ludo",
    "solve contest.py:players=3",
    "solve tic-tac-toe",
    "run --study study.toml --games 9 --dry-run",
    f"run {LONG} snakes:jumps={JUMPS} --games 9 --dry-run",
]


@pytest.fixture(autouse=True)
def _inputs(_in_scratch_folder, root):
    shutil.copy(root / "tests" / "data" / "contest.py", ".")
    Path("study.toml").write_text(STUDY, encoding="utf-8")


def text(line, columns, status=0):
    done = subprocess.run(
        [os.environ["LUDOMETER_BINARY"], *shlex.split(line)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"COLUMNS": str(columns)},
        check=False,
    )
    assert done.returncode == status, done.stderr
    return done.stdout


def width(line):
    return sum(2 if unicodedata.east_asian_width(it) in "WF" else 1 for it in line)


def words(printed):
    """Its words and numbers, but for a trial's time and for scripts that have no spaces."""
    printed = re.sub(r"Playing would.*?\n\n", "", printed, flags=re.DOTALL).lower()
    return set(re.findall(r"[a-z\u0430-\u044f_]+|\d+(?:[.,]\d+)*%?", printed))


def assert_fits(line, status=0):
    """Gives the text at 80 columns."""
    whole = words(text(line, 1000, status))
    notes = words("In every row, A wider terminal, or --json, adds")
    for columns in (120, 80):
        printed = text(line, columns, status)
        lines = [it for it in printed.splitlines() if not it.startswith("    ludometer ")]
        assert max(map(width, lines)) <= columns, printed
        assert words(printed) <= whole | notes, printed
        assert whole <= words(printed) or "A wider terminal" in printed, printed
    return printed


@pytest.mark.parametrize("line", PLAYED)
def test_results_fit(line):
    printed = text(f"{line} --games 60 --no-report --out out", 80)
    assert printed == assert_fits("report out --no-report")
    assert not printed.startswith("#") and not re.search("Holm|Bonferroni", printed)


@pytest.mark.parametrize("line", OTHERS)
def test_answers_without_games_fit(line):
    assert_fits(line)


def test_a_merged_shard_fits():
    text("run --study study.toml --games 2000 --shard 1/2 --no-report --out one", 80)
    assert_fits("report one --no-report")
    text("run --study study.toml --games 2000 --shard 2/2 --no-report --out two", 80)
    assert text("merge one two --no-report --out all", 80) == assert_fits("report all --no-report")


def test_a_check_fits_and_keeps_its_command_whole():
    Path("gate.toml").write_text(GATE.format("exact"), encoding="utf-8")
    subprocess.run([os.environ["LUDOMETER_BINARY"], "check", "gate.toml", "--bless"], check=False)
    Path("gate.toml").write_text(GATE.format(f"any,jumps={JUMPS}"), encoding="utf-8")
    assert "Tolerance" in assert_fits("check gate.toml", status=1)

    Path("strict.toml").write_text("variant = 'snakes'\ngames = 20")
    text("check strict.toml --bless", 80)
    Path("strict.toml").write_text(f"variant = 'snakes:jumps={JUMPS}'\ngames = 20")
    command = assert_fits("check strict.toml", status=1).split("    ludometer ")[1].split("\n")[0]
    assert JUMPS in command and text(command, 80)


@pytest.mark.parametrize("line", [PLAYED[0], PLAYED[4], PLAYED[9]])
def test_no_two_columns_share_a_heading(line):
    printed = text(f"{line} --games 60 --no-report", 1000)
    rows = [re.split("  +", it) for it in printed.splitlines() if re.match("#|Candidate  ", it)]
    assert rows and all(len(set(row)) == len(row) for row in rows), printed


def test_a_piped_warning_is_wrapped_only_if_a_width_is_given():
    line = "run snakes --max-turns 20 --games 200 --no-report --out out --overwrite"

    def longest(columns):
        command, env = [os.environ["LUDOMETER_BINARY"], *line.split()], {"COLUMNS": columns}
        done = subprocess.run(command, capture_output=True, text=True, env=env, check=True)
        return max(map(width, done.stderr.splitlines()))

    assert longest("60") <= 60 < longest("")
