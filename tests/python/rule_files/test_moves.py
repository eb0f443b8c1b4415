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
    assert stall["worth"] == 0 and stall["worth_low"] == -1 and stall["worth_high"] >= 0
    said = program("moves game.py --games 200 --max-turns 5").stdout
    assert "Too many games went unfinished to judge the moves" in said


def test_a_few_unfinished_games_leave_the_points():
    turn = "    def turn(self, seat):\n        pick = choose([1, 2, 6])\n"
    turn += "        if roll(500) > 1:\n            finish([pick])\n"
    said = program(f"moves {rules(turn, 'players = 1')} --games 3000 --max-turns 1").stdout
    assert "6 is nearly always best" in said


def test_a_joint_win_is_a_whole_one():
    turn = "    def turn(self, seat):\n        win(0, choose([0, 2]))\n"
    assert {row["worth"] for row in worths(rules(turn, "players = 3"), games=50).values()} == {0}


def test_ties_and_a_wide_choice_make_no_strong_verdict():
    turn = "    def turn(self, seat):\n"
    turn += "        win(1 if choose(['a', 'b', 'resign']) == 'resign' else roll(2) - 1)\n"
    said = " ".join(program(f"moves {rules(turn)} --games 2000").stdout.split())
    assert "resign is hardly ever worth taking; a and b are better on average." in said

    turn = "    def turn(self, seat):\n        prize, door = roll(15), choose(range(1, 16))\n"
    turn += "        win(0 if door == prize or (door != 1 and roll(20) == 1) else 1)\n"
    said = program(f"moves {rules(turn)} --games 5000").stdout
    assert "1 is worse on average" in said


def test_a_bot_that_remembers_is_asked_every_move():
    bot = "plan = None\ndef choose(view):\n    global plan\n"
    bot += "    if not view.history:\n        plan = view.random.randrange(2)\n"
    bot += "    return view.moves[plan]\n"
    turn = "    def turn(self, seat):\n"
    turn += "        first, _, last = choose('ab'), choose('cd'), choose('ef')\n"
    turn += "        win(0 if (first == 'a') == (last == 'e') else 1)\n"
    moves = worths(rules(turn), bots=[write("planner.py", bot), "random"], games=90, threads=2)
    assert (moves["c"]["worth"], moves["c"]["best"]) == (0, None)


def test_a_fault_after_a_tried_move_names_it_and_the_report_says_what_is_missing():
    turn = "    def turn(self, seat):\n        win(1 // choose([1, 0], safe=lambda it: it))\n"
    with pytest.raises(lm.LudometerError, match="`0` tried at decision 1"):
        lm.moves(rules(turn), bots="safe", games=20, out="failed")
    assert "the moves have not been tried" in program("report failed").stderr


def test_a_common_item_is_not_strong_for_going_to_winners():
    turn = "    def turn(self, seat):\n        winner = roll(2) - 1\n"
    turn += "        for holder in (0, 1, winner, winner):\n"
    turn += "            tally('card', seat=holder, item=min(roll(12), 9))\n"
    turn += "        win(winner)\n"
    assert "No item stands out" in program(f"run {rules(turn)} --games 20000").stdout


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
