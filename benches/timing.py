"""Running the two programs, and taking what they cost."""

import json
import math
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any
from unittest.mock import patch

Document = dict[str, Any]

MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Cost:
    """One whole command, from the start of its process to the end."""

    document: Document
    cpu: float
    wall: float
    megabytes: float

    @property
    def games(self) -> int:
        return sum(matchup["games"] for matchup in self.document["matchups"])

    @property
    def turns(self) -> float:
        return sum(map(_turns, self.document["matchups"]))


def _turns(matchup: Document) -> float:
    mean = matchup["mean_turns"]["estimate"] if matchup["mean_turns"] else 0.0
    unfinished = matchup["unfinished"]
    return float(mean * (matchup["games"] - unfinished) + matchup["max_turns"] * unfinished)


def ludometer(*words: object) -> Cost:
    command = [os.environ["LUDOMETER_BINARY"], *map(str, words), "--json", "--quiet"]
    start = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        printed = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    wall = perf_counter() - start
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    cpu, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * MAXRSS_BYTES
    return Cost(json.loads(printed), cpu, wall, peak / 1e6)


def run(variant: str, games: int, *flags: str) -> Cost:
    """Plays into a fresh folder, so that nothing is resumed."""
    with TemporaryDirectory() as folder:
        return ludometer("run", variant, f"--games={games}", f"--out={folder}", *flags)


def run_alone(variant: str, games: int, *flags: str) -> Cost:
    return run(variant, games, "--threads=1", "--no-report", *flags)


def run_for(seconds: float, variant: str, *flags: str) -> Cost:
    """A run on one thread whose games take about `seconds`, on top of the command's fixed costs."""
    least = cost = run_alone(variant, 1, *flags)
    while (spent := cost.cpu - least.cpu) < 0.7 * seconds:
        factor = seconds / max(spent, seconds / 100)
        cost = run_alone(variant, math.ceil(cost.games * factor), *flags)
    return cost


@contextmanager
def forced(value: str, variable: str = "LUDOMETER_CPU") -> Iterator[None]:
    with patch.dict(os.environ, {variable: value}):
        yield


def offered() -> list[str]:
    """The values of `LUDOMETER_CPU` that this processor allows, from the plainest up."""
    allowed = []
    for instructions in ("scalar", "portable", "avx2", "avx512"):
        with forced(instructions):
            command = [os.environ["LUDOMETER_BINARY"], "titles"]
            if subprocess.run(command, capture_output=True, check=False).returncode == 0:
                allowed.append(instructions)
    return allowed


def open_spiel(*words: object) -> dict[str, float]:
    """Rates per CPU second. `peer.py` explains the words."""
    command = [sys.executable, str(Path(__file__).with_name("peer.py")), *map(str, words)]
    rates: dict[str, float] = json.loads(subprocess.check_output(command))
    return rates
