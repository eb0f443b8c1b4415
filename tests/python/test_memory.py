"""What a command holds in memory does not grow with what it plays."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import ludometer as lm

pytestmark = pytest.mark.skipif(not hasattr(os, "wait4"), reason="needs a Unix")


def peak(line):
    """The most memory that a command held, in the system's own unit."""
    # A child's peak starts at its parent's size, so the program is started by a small process.
    measure = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    words = [sys.executable, "-c", measure, lm.binary(), *line.split(), "--quiet"]
    return int(subprocess.check_output(words))


def test_memory_does_not_grow_with_the_length_of_a_game():
    def peaks(turns):
        endless = f"pong-hau-ki --bot perfect --max-turns {turns}"
        Path("check.toml").write_text(
            f"variant = 'pong-hau-ki'\nbots = 'perfect'\ngames = 2\nmax_turns = {turns}"
        )
        return {
            "run": peak(f"run {endless} --games 2 --out {turns}"),
            "report": peak(f"report {turns}"),
            "check": peak("check check.toml --bless"),
            "replay": peak(f"replay {endless}"),
            "replay as JSON": peak(f"replay {turns} --json"),
        }

    short, long = peaks(50_000), peaks(500_000)
    assert all(long[command] < 1.2 * short[command] for command in short), (short, long)


def test_a_grid_of_bots_holds_one_table():
    line = "sweep tic-tac-toe:rows=3,cols=4 --bot perfect --games 100 --no-report --vary bot.noise="
    assert peak(f"{line}0..0.9:0.05") < 1.3 * peak(f"{line}0,0.1")
