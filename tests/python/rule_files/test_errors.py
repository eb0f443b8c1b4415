"""Every mistake gets status 2, the user's file and line, and a remedy."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import ludometer as lm
from processes import is_gone, wait_until

from .support import TAKE_AWAY, game, place, program, refusal, write

HEAD = "from ludometer.rules import *\n"
TURN = "    def turn(self, seat): tie()\n"
# It first holds in a game that comes well after those of the trial.
RARELY = "roll(400) == 1"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("class A(Game)  # here\n" + TURN, "syntax error"),
        ("import no_such_library  # here", "install it"),
        ("1 / 0  # here", "ZeroDivisionError"),
        ("class A:  # here\n" + TURN, "class A(Game)"),
        (f"class A(Game):\n{TURN}class B(Game):  # here\n{TURN}", "2 games, A, B"),
        ("class A(Game):  # here\n    pass", "has no turn"),
        ("class A(Game):\n    def turn(self): pass  # here", "def turn(self, seat)"),
        (f"players = 9  # here\nclass A(Game):\n{TURN}", "from 1 to 8"),
        (f"N_PLAYERS = 3  # here\nclass A(Game):\n{TURN}", "players = N_PLAYERS"),
        (f"seats = option(2, 'S', range(2, 5))  # here\nclass A(Game):\n{TURN}", "players = seats"),
        (f"class A(Game):\n    players = 3  # here\n{TURN}", "players = 3"),
        ("goal = option(5, 'Goal')  # here", "give a range"),
        ("roll(6)  # here", "while the file loads"),
    ],
)
def test_a_file_that_does_not_load(text, words):
    refusal("run game.py", place(write("game.py", HEAD + text)), words)
    assert not Path("results").exists()


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("[][0]", "IndexError"),
        ("choose([])", "no moves"),
        ("win(7)", "give a seat from 0 to 1"),
        ("roll(0)", "roll(0)"),
        ("finish([1])", "a score for each seat"),
        ("tally('coins', 0.5)", "whole number"),
        ("list(iter(lambda: roll(2), 0))", "100,000 rolls and choices"),
        ("[0 for _ in iter(int, 1) if False]", "LUDOMETER_PYTHON_SECONDS"),
        ("sum(iter(int, 1))", "LUDOMETER_PYTHON_SECONDS"),
        ("[b'x' * 10**6 for _ in iter(int, 1)]", "LUDOMETER_PYTHON_MEMORY"),
        ("os.abort()", "died"),
    ],
)
def test_a_fault_in_play_names_its_game_and_keeps_those_before(statement, words):
    game(f"if {RARELY}: {statement}  # here", "import os")
    limits = {"LUDOMETER_PYTHON_MEMORY": "100"}
    if "SECONDS" in words:
        limits["LUDOMETER_PYTHON_SECONDS"] = "2"
    line = "run game.py --games 1000 --threads 1 --out out"
    said = refusal(line, place("game.py"), words, **limits)
    replay = said.splitlines()[-1].strip().removeprefix("ludometer ")
    number = int(replay.split()[-1])
    assert f"game {number}: " in said
    assert 0 < lm.report("out").matchups["games"][0] <= number
    refusal(replay, f"game {number}: {place('game.py')}", words, **limits)


def test_a_worker_that_vanishes_names_its_game():
    game(f"if {RARELY}: os._exit(3)", "import os")
    said = refusal("run game.py --threads 1", "game.py: game ", "exit status: 3")
    refusal(said.splitlines()[-1].strip().removeprefix("ludometer "), "exit status: 3")


def test_a_fault_is_not_lost_to_the_files_own_except():
    game("try:\n    win(7)  # here\nexcept BaseException:\n    pass")
    refusal("run game.py", place("game.py"), "win(7)")


def test_a_keyword_that_is_no_strategy_is_refused_whatever_the_bots():
    refusal("run game.py", place(game("choose([1, 2], seat=1)  # here")), "but `by`")


def test_a_turn_that_returns_the_winner_is_told_how_to_end():
    done = program(f"run {game('roll(6); return seat')} --games 5 --max-turns 9 --no-report")
    assert "calls win(), tie() or finish()" in done.stderr
    assert "known to within" not in done.stdout


def test_misspelt_names_get_the_nearest():
    write("heap.py", TAKE_AWAY)
    refusal("run heap.py --bot mots", "heap.py", "did you mean `most`")
    refusal("run heap.py:matchs=3", "heap.py", "did you mean `matches`")
    refusal("run heap:matches=3", "write heap.py")
    write("timid.py", "def choose(view): return view.moves[0]")
    refusal("run nim --bot timid", "write timid.py")
    refusal("run heap.py --players 3", "an option of the game follows its name")
    refusal("run haep.py", "haep.py", "no such file")
    write("study.toml", "variant = 'heap.py'\nbots = 'mots'  # here")
    refusal("run --study study.toml", place("study.toml"), "did you mean `most`")


@pytest.mark.parametrize(
    ("top", "turn", "words"),
    [
        ("import random", "roll(2 + int(5 * random.random()))  # here", "use roll()"),
        ("import time", "roll(2 + int(time.time()) % 2)  # here", "reads the clock"),
        (
            "class Card:\n    def __init__(self, n): self.n = n",
            "choose(list({Card(n) for n in range(40)}))  # here",
            "set of objects",
        ),
        ("SEEN = []  # here", "SEEN.append(roll(6))", "`SEEN` keeps state"),
        (
            "class Bank:\n    coins = 0  # here",
            "Bank.coins += 1; roll(Bank.coins)",
            "`Bank.coins` keeps state",
        ),
    ],
)
def test_a_game_that_does_not_repeat_is_caught_before_the_run(top, turn, words):
    refusal("run game.py", place(game(turn, top)), words)
    assert not Path("results").exists()


def test_a_cache_is_not_taken_for_state():
    top = "import functools\nKNOWN = {}\n@functools.cache\ndef twice(n): return 2 * n"
    game("face = roll(6)\nKNOWN.setdefault(face, twice(face))", top)
    assert lm.run("game.py", games=5).matchups["games"][0] == 5


@pytest.mark.parametrize("title", ["tic-tac-toe", "heap.py"])
@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("def choose(view):  # here\n    return 'z9'", ["'z9'", "not a legal move", "--game 0"]),
        ("def choose(view):\n    return view.move  # here", ["moves (as texts)", "--bot bot.py"]),
        ("def pick(view): pass  # here", ["def choose(view)"]),
        (
            "import random\ndef choose(view):\n    return random.choice(view.moves)  # here",
            ["view.random"],
        ),
    ],
)
def test_a_faulty_bot(title, bot, words):
    write("heap.py", TAKE_AWAY)
    refusal(f"run {title} --bot bot.py", place(write("bot.py", bot)), *words)


@pytest.mark.parametrize(
    ("method", "part"), [("evaluate(self, seat)", "evaluations"), ("__str__(self)", "picture")]
)
def test_a_fault_behind_a_bots_view_is_the_rule_files(method, part):
    write("heap.py", f"{TAKE_AWAY}\n        def {method}: return self.size  # here")
    write("bot.py", f"def choose(view):\n    view.{part}\n    return view.moves[0]")
    refusal("run heap.py --bot bot.py --games 9", place("heap.py"), "no attribute 'size'")


def test_no_python_or_an_old_one():
    game("roll(6)")
    refusal(
        "run game.py", "game.py", "Python 3.9 or later", "not found", LUDOMETER_PYTHON="", PATH=""
    )
    # The real interpreter, made to give an older version.
    old = "import sys; sys.version_info = (3, 8, 10); exec(sys.argv[2])"
    Path(write("old", f"#!{sys.executable}\n{old}")).chmod(0o755)
    refusal("run game.py", "is Python 3.8.10", "LUDOMETER_PYTHON", LUDOMETER_PYTHON="./old")
    refusal("run game.py", "LUDOMETER_PYTHON_SECONDS", LUDOMETER_PYTHON_SECONDS="soon")
    assert program("run nim --games 5", LUDOMETER_PYTHON="./old").returncode == 0


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_program(stop):
    hang = "subprocess.Popen(['sleep', '999']); open('hung', 'w').close(); sum(iter(int, 1))"
    game(f"if {RARELY}: {hang}", "import subprocess")
    words = [lm.binary(), "run", "game.py", "--threads=2"]
    environment = os.environ | {"LUDOMETER_PYTHON_SECONDS": "999"}
    with subprocess.Popen(words, env=environment, stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: Path("hung").exists() or process.poll() is not None)
        children = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(stop)
    assert len(children) >= 3
    wait_until(lambda: all(map(is_gone, children)))
