"""Small rule files, and the program as a user runs it."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path
from textwrap import dedent, indent

import ludometer as lm

EXAMPLES = Path(__file__).parents[3] / "examples"

TAKE_AWAY = """
    from ludometer.rules import Game, choose, option, win

    matches = option(10, "Matches in the heap", range(1, 101))
    max_take = option(3, "The most taken in a turn", range(1, 11))
    last = option("wins", "What taking the last match does", ["wins", "loses"])

    class TakeAway(Game):
        def __init__(self):
            self.left = matches

        def turn(self, seat):
            self.left -= choose(range(1, min(max_take, self.left) + 1), most=int)
            if not self.left:
                win(seat if last == "wins" else 1 - seat)
"""


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return name


def example(name):
    (source,) = EXAMPLES.glob(f"*/{name}")
    shutil.copy(source, name)
    return name


def game(turn, top="", name="game.py"):
    """Writes a game of six turns, each of which runs `turn`. `self.n` counts those before."""
    return write(
        name,
        f"from ludometer.rules import *\n{dedent(top)}\n"
        "class Mine(Game):\n"
        "    def __init__(self):\n"
        "        self.n = 0\n"
        f"    def turn(self, seat):\n{indent(dedent(turn), ' ' * 8)}\n"
        "        self.n += 1\n"
        "        if self.n == 6:\n"
        "            win(roll(2) - 1)\n",
    )


def rules(body, top=""):
    """Writes a game whose class has this `body`."""
    return write("game.py", f"from ludometer.rules import *\n{top}\nclass Mine(Game):\n{body}")


def matchup(variant, **flags):
    return lm.run(variant, no_report=True, **{"games": 10} | flags).document["matchups"][0]


def place(name, marker="# here"):
    """How a message names the line of a file that holds `marker`."""
    lines = Path(name).read_text(encoding="utf-8").splitlines()
    (number,) = [number for number, line in enumerate(lines, 1) if marker in line]
    return f"{name}, line {number}: "


def program(line, **variables):
    words = [lm.binary(), *shlex.split(line)]
    environment = os.environ | variables
    return subprocess.run(words, env=environment, capture_output=True, text=True, timeout=300)


def refusal(line, *words, **variables):
    """What a command says that must exit with status 2 and say each of `words`."""
    done = program(line, **variables)
    assert done.returncode == 2, done.stdout + done.stderr
    assert [word for word in words if word not in done.stderr] == [], done.stderr
    return done.stderr


def digests(results):
    return results.matchups["digest"].to_list()
