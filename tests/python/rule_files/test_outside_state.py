"""What a game depends on besides its file: globals that rare games change, and outside data."""

import json
from pathlib import Path

import pytest

import ludometer as lm

from .support import game, matchup, place, program, refusal, write


@pytest.mark.parametrize(
    ("value", "turn"),
    [
        ("[]", "if roll(5000) == 1: KEPT.append(1)\nif KEPT: win(1)"),
        ("cycle([0, 1])", "if roll(2000) == 1: win(next(KEPT))"),
    ],
)
def test_state_that_only_rare_games_keep_is_refused(value, turn):
    game(turn, f"from itertools import cycle\nKEPT = {value}  # here")
    assert matchup("game.py")["games"] == 10
    refusal("run game.py --games 20000", place("game.py"), "`KEPT` keeps state")


def test_a_memo_that_keeps_growing_is_allowed():
    game("n = roll(9999); tally('odd', MEMO.setdefault(n, n % 2)); choose([1, 2])", "MEMO = {}")
    assert matchup("game.py", games=5000)["games"] == 5000


def test_data_from_another_folder_counts_in_the_digest():
    data = Path(write("m.txt", "6")).resolve()
    game("roll(SIDES)", f"SIDES = int(open({str(data)!r}).read())", "rules/game.py")
    line = "run rules/game.py --games 10 --no-report --out out"
    assert [program(line).returncode for _ in range(2)] == [0, 0]
    assert program("replay out --game 1 --trust").returncode == 0
    write("m.txt", "7")
    refusal(line, "out")
    refusal("replay out --game 1 --trust", "outside its folder that has changed")


def test_what_libraries_read_does_not_count():
    game("roll(6)", "import json\nopen(json.__file__).close()")
    lm.run("game.py", games=10, no_report=True, out="out")
    scripts = json.loads(Path("out/manifest.json").read_text())["scripts"]
    assert scripts and '"outside"' not in json.dumps(scripts)
