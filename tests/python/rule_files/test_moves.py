"""`moves`: what each move is worth, against games whose answers are known."""

import json
from pathlib import Path

import polars as pl
import pytest

import ludometer as lm

from .support import TAKE_AWAY, example, game, program, rules, write

# The rich buy the charm and win more often, but it does nothing.
CHARM = """
    from ludometer.rules import *

    POWER = {"stick": 2, "sword": 4, "bow": 6}

    class Charm(Game):
        def turn(self, seat):
            gold = 3 * (roll(2) - 1)
            weapon = choose(list(POWER))
            if gold:
                print(
                    choose(["charm", "nothing", "nothing"])
                )
            win(0 if roll(10) <= POWER[weapon] + gold else 1)
"""

EQUAL_CARDS = """
    from ludometer.rules import *

    class Equal(Game):
        def turn(self, seat):
            first = roll(40)
            card = choose([(first + step) % 40 for step in (0, 7, 11)])
            win((roll(1000) * (card + 1) // 8 + roll(2)) % 2)
"""


def worths(variant, **flags):
    moves = lm.moves(variant, **{"no_report": True, "overwrite": True} | flags).moves
    return {row["move"]: row for row in moves.iter_rows(named=True)}


def holds(row, figure, value):
    return row[f"{figure}_low"] <= value <= row[f"{figure}_high"]


def test_worth_is_cause_and_copies_are_one_move():
    moves = worths(write("charm.py", CHARM), games=4000)
    first, *_, last = moves
    assert (first, last, len(moves)) == ("bow", "stick", 5)
    for name, worth in {"bow": 0.3, "sword": 0, "stick": -0.3}.items():
        assert holds(moves[name], "worth", worth) and holds(moves[name], "picked", 1 / 3)
    assert moves["charm"]["worth"] == 0 and holds(moves["nothing"], "picked", 2 / 3)
    assert [moves[name]["line"] for name in ("bow", "charm")] == [8, 10]
    assert [moves[name]["best"] for name in ("bow", "stick", "charm")] == [1, 0, None]


def test_the_findings_name_the_best_and_the_useless():
    said = " ".join(program(f"moves {write('charm.py', CHARM)} --games 4000").stdout.split())
    assert "bow is nearly always best; stick is hardly ever worth taking." in said
    assert "random" in said.partition("worth taking.")[2].partition("every move")[0]
    assert "allows for the 5 moves examined, and is cause" in said


def test_a_move_that_is_often_right_is_only_worse_on_average():
    turn = "    def turn(self, seat):\n"
    turn += "        wet = roll(3) == 1\n"
    turn += "        win(0 if (choose(['coat', 'hat']) == 'coat') == wet else 1)\n"
    said = " ".join(program(f"moves {rules(turn)} --games 2000").stdout.split())
    assert "hat is better on average; coat is worse on average." in said


def test_equal_moves_are_covered_and_seldom_accused():
    write("equal.py", EQUAL_CARDS)
    runs = [lm.moves("equal.py", games=800, seed=seed, out=f"s{seed}") for seed in range(12)]
    moves = pl.concat(results.moves for results in runs)
    assert moves["worth"].abs().max() > 0.1
    assert ((moves["worth_low"] <= 0) & (moves["worth_high"] >= 0)).mean() >= 0.93
    reports = [(results.out / "report.md").read_text() for results in runs]
    assert sum("No move is clearly better or worse" in report for report in reports) >= 10


def test_every_decision_weighs_the_same_in_a_built_in_title():
    moves = worths("tic-tac-toe", games=20_000, confidence=0.999)
    assert holds(moves["b2"], "worth", 0.1331) and holds(moves["a2"], "worth", -0.0645)
    assert moves["b2"]["line"] is None


def test_later_moves_draw_fresh_numbers():
    """Were the bot to draw the numbers of its first move again, it would always repeat that."""
    turn = "    def turn(self, seat):\n"
    turn += "        first, bet = choose('ab'), choose(['same', 'other'])\n"
    turn += "        win(0 if (choose('ab') == first) == (bet == 'same') else 1)\n"
    assert holds(worths(rules(turn), games=3000)["same"], "worth", 0)


@pytest.mark.parametrize(
    ("file", "bot"),
    [("charm.py", "random"), ("crazy_eights.py", "random"), ("take.py:pie=true", "mcts:5")],
)
def test_threads_and_engines_give_the_same_figures(file, bot):
    write("charm.py", CHARM), write("take.py", TAKE_AWAY), example("crazy_eights.py")
    line = f"moves {file} --bot {bot} --games 40 --no-report --json --overwrite"
    runs = [program(f"{line} --threads 1"), program(f"{line} --threads 3", LUDOMETER_COMPILE="0")]
    compiled, interpreted = (json.loads(it.stdout)["matchups"][0]["moves"] for it in runs)
    assert compiled == interpreted != []


def test_the_score_is_the_teams_and_a_single_side_goes_by_points():
    turn = "    def turn(self, seat):\n"
    turn += "        win(2 if choose(['help', 'harm']) == 'help' else 1)\n"
    moves = worths(rules(turn, "players = 4\nteams = [[0, 2], [1, 3]]"), games=50)
    assert [moves[name]["worth"] for name in ("help", "harm")] == [1, -1]

    turn = "    def turn(self, seat):\n        finish([choose([1, 2, 6]) + roll(6)])\n"
    moves = worths(rules(turn, "players = 1"), games=50)
    points = [(name, row["points"]) for name, row in moves.items()]
    assert points == [("6", 4.5), ("2", -1.5), ("1", -3)]
    assert "6 is nearly always best" in program("moves game.py --games 200").stdout


def test_unfinished_games_allow_any_result():
    turn = "    stalls = False\n    def turn(self, seat):\n"
    turn += "        if not self.stalls:\n"
    turn += "            self.stalls = choose(['win', 'stall']) == 'stall' or win(0)\n"
    stall = worths(rules(turn), games=200, max_turns=5)["stall"]
    assert stall["worth_low"] == -1 and stall["worth_high"] >= 0


def test_thousands_of_moves_are_said_to_be_many():
    file = game("first = roll(10**6); choose([first, -1])")
    results = lm.moves(file, games=3000)
    assert results.moves.height == 1000 and "-1" in results.moves["move"]
    assert "so only the commonest 1,000 are kept" in (results.out / "report.md").read_text()


def test_a_report_needs_no_code_and_another_command_keeps_a_users_file():
    results = lm.moves(write("charm.py", CHARM), games=100, out="tried")
    Path("charm.py").unlink()
    assert lm.report("tried").moves.equals(results.moves)

    lm.run("nim", games=10, out="tried", overwrite=True)
    assert not Path("tried/moves.parquet").exists()
    Path("tried/moves.parquet").write_text("mine")
    lm.run("nim", games=20, out="tried", overwrite=True)
    assert Path("tried/moves.parquet").read_text() == "mine"


def test_a_game_without_choices_is_refused_before_any_work():
    with pytest.raises(lm.InputError, match="no moves to compare; use `run`"):
        lm.moves("snakes-and-ladders", out="none")
    assert not Path("none").exists()
