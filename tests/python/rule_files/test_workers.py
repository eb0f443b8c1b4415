"""Workers under signals, with other Pythons, with long texts, and with files of data."""

import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import polars as pl
import psutil
import pytest

import ludometer as lm
from processes import wait_until

from .support import digests, game, place, program, refusal, write

# The run's games wait for as long as the file `hold` exists.
HELD = """
while os.path.exists("hold"):
    open("held", "w").close()
    time.sleep(0.01)
choose([1, 2])
"""


def suspend(job):
    for process in job:
        process.suspend()
    # Longer than the limit and its grace.
    time.sleep(4.5)
    Path("hold").unlink()
    for process in job:
        process.resume()


def interrupt_workers(job):
    for process in job[1:]:
        process.send_signal(signal.SIGINT)
    Path("hold").unlink()


@pytest.mark.parametrize("disturb", [suspend, interrupt_workers])
def test_signals_leave_the_games_as_they_are(disturb):
    game(HELD, "import os, time")
    calm = lm.run("game.py", games=50, out="calm", no_report=True)
    Path("hold").touch()
    words = [lm.binary(), "run", "game.py", "--games=50", "--no-report", "--json"]
    environment = os.environ | {"LUDOMETER_PYTHON_SECONDS": "3"}
    with subprocess.Popen(words, env=environment, stdout=subprocess.PIPE) as process:
        wait_until(lambda: Path("held").exists() or process.poll() is not None)
        host = psutil.Process(process.pid)
        disturb([host, *host.children(recursive=True)])
        printed, _ = process.communicate(timeout=120)
    assert process.returncode == 0
    assert [json.loads(printed)["matchups"][0]["digest"]] == digests(calm)


def stand_in(code):
    Path(write("python", f"#!{sys.executable}\nimport gc, os, sys\n{code}")).chmod(0o755)
    return {"LUDOMETER_PYTHON": "./python"}


def test_a_python_starts_through_one_line_and_without_cpythons_collector():
    game("roll(6)")
    other = "del gc.freeze, gc.set_threshold; sys.implementation.name = 'pypy'"
    python = stand_in(f"{other}; (line,) = sys.argv[2].splitlines(); exec(line)")
    assert program("run game.py --games 5", **python).returncode == 0


def test_a_python_that_cannot_start_gives_the_cause():
    game("roll(6)")
    lacking = stand_in("del gc.freeze; exec(sys.argv[2])")
    refusal("run game.py", "AttributeError: module 'gc' has no attribute 'freeze'", **lacking)
    refusal("run game.py", "exit status: 7", **stand_in("os._exit(7)"))


def test_texts_have_limits():
    game("choose(['x' * 1000, 'y'])")
    assert program("replay game.py").returncode == 0
    game("choose(['x' * 1001, 'y'])  # here")
    refusal("replay game.py", place("game.py"), "1,001 characters", "limit is 1,000")
    game("roll(6)", "mode = option('a', 'Mode', ['a', 'b' * 1001])")
    refusal("run game.py", "option `mode`", "at most 1,000 characters")
    game("self.log = 'x' * 10**6; roll(6)")
    shown = program("replay game.py --board --max-turns 1").stdout
    assert "cut at 100,000 characters" in shown
    assert len(shown) < 300_000


def store(name, sides):
    Path(name).unlink(missing_ok=True)
    if name.endswith(".db"):
        with closing(sqlite3.connect(name)) as database, database:
            database.execute(f"create table die as select {sides} as sides")
    elif name.endswith(".parquet"):
        pl.DataFrame({"sides": [sides]}).write_parquet(name)
    else:
        write(name, f"sides\n{sides}\n")


@pytest.mark.parametrize(
    ("name", "top"),
    [
        ("die.csv", "import numpy\nsides = int(numpy.loadtxt('die.csv', skiprows=1))"),
        ("die.csv", "import polars\nsides = polars.read_csv('die' + '.csv').item()"),
        ("die.parquet", "import polars\nsides = polars.scan_parquet('*.parquet').collect().item()"),
        ("die.csv", "from pyarrow import csv\nsides = csv.read_csv('die.csv')[0][0].as_py()"),
        ("die.csv", "import duckdb\n[(sides,)] = duckdb.sql(\"from 'die.csv'\").fetchall()"),
        (
            "die.db",
            "from sqlite3 import connect\n"
            "(sides,) = connect('die.db').execute('select * from die').fetchone()",
        ),
    ],
)
def test_a_file_is_recorded_whatever_reads_it(name, top):
    store(name, 6)
    write("private.csv", "not,read")
    game("roll(sides + more)", f"{top}\nmore = option(0, 'More sides', range(3))")
    line = "sweep game.py --vary more=0..2 --games 10 --threads 1 --no-report --out out"
    done = program(line)
    assert done.returncode == 0, done.stderr
    (script,) = json.loads(Path("out/manifest.json").read_text())["scripts"].values()
    assert list(script["files"]) == [name]
    store(name, 8)
    refusal(line.replace("10", "20"), "out")


def test_a_fault_names_the_first_failing_game_on_any_number_of_threads():
    game("if roll(600) == 1:\n    sum(range(roll(3) ** 14))\n    raise KeyError")
    faults = set()
    for threads in (1, 4, 8, 8):
        done = program(
            f"run game.py --games 5000 --threads {threads} --no-report --out out --overwrite"
        )
        faults.add(re.search(r"game (\d+): ", done.stderr)[1])
    assert len(faults) == 1


def test_a_later_fault_does_not_hide_one_in_the_games_that_set_the_pace():
    # With a second title, games 0 to 15 are a job of their own. Game 17 fails sooner than game 6.
    game("if roll(50) == 1:\n    raise KeyError\ntime.sleep(0.01)", "import time")
    for threads in (1, 4):
        line = f"run game.py nim --games 2000 --seed 2 --threads {threads} --no-report"
        assert "game 6: " in program(f"{line} --out out --overwrite").stderr
