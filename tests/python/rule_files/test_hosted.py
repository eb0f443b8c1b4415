"""A game that waits for each input is the game that is played straight through."""

from pathlib import Path

import pytest

import ludometer as lm
from ludometer.rules import play

from .support import TAKE_AWAY, game, matchup, refusal, rules, write

# Chance picks who starts and who follows, and some turns have no input of their own.
RESTLESS = """
 def __init__(self): self.left, self.points = 3 + roll(4), [0, 0, 0]; tally("set up")
 def first_seat(self): return roll(3) - 1
 def next_seat(self, seat): return (seat + roll(3)) % 3 if self.left % 2 else seat
 def turn(self, seat):
  tally("turns", item=self.left)
  print("turn of", seat)
  if self.left <= 0: finish(self.points)
  if self.left % 3: self.points[seat] += choose([1, 2], by=0, most=int)
  self.left -= 1
"""


@pytest.mark.parametrize("max_turns", [3, 50])
def test_a_limit_that_no_game_reaches_changes_nothing(max_turns):
    own = rules(RESTLESS, "players = 3")
    flags = {"bots": ["most", "random", "random"], "max_turns": max_turns}
    variants = own, f"{own}:draw_after=99"
    straight, hosted = (lm.replay(it, game=range(30), board=True, **flags) for it in variants)
    assert straight.to_dicts() == hosted.to_dicts()
    assert straight["starter"].n_unique() == 3
    straight, hosted = (matchup(it, games=30, **flags) for it in variants)
    assert (straight["digest"], straight["tallies"]) == (hosted["digest"], hosted["tallies"])
    straight, hosted = (lm.replay(it, game=range(9), steps="s.parquet", **flags) for it in variants)
    assert straight.equals(hosted)


def test_a_game_that_cannot_be_copied_takes_every_amendment_and_setting():
    game("self.deck = (card for card in 'abc')\nchoose([1, 2], most=int)")
    write("last.py", "def choose(view): return view.moves[-1]")
    bots = ["most:noise=0.5,opening=1", "last.py"]
    games = lm.replay("game.py:pie=true,draw_after=5", bots=bots, game=range(5))
    assert set(games.select("end", "turns").rows()) == {("draw", 5)}
    assert {steps[1]["move"] for steps in games["steps"]} == {"swap"}


def test_the_debugger_asks_a_noisy_bot_as_the_run_did():
    write("heap.py", TAKE_AWAY)
    bot = """
        def choose(view):
            with open("asked", "a") as file:
                print(view.seat, view.history, view.random.random(), file=file)
            return view.moves[-1]
    """
    flags = {"bots": write("spy.py", bot) + ":noise=0.4", "after": "1. 2"}
    for number in range(4):
        variant = "heap.py:matches=30,pie=true"
        (recorded,) = lm.replay(variant, game=number, **flags).to_dicts()
        assert play(variant, game=number, **flags)["winner"] == recorded["winner"]
        with Path("asked").open("r+") as file:
            lines = file.readlines()
            file.truncate(0)
        # The debugger has the game replayed before it plays.
        assert lines == 3 * lines[: len(recorded["bot_seeds"])] != []


def test_a_written_move_may_be_a_fraction():
    rules(" def turn(self, seat): choose([1.5, 5]) == 5 or seat == 0 or win(0)")
    assert lm.perft("game.py", 1, after="1. 1.5")["nodes"] == [2]
    refusal("run game.py --after '1.5 1.5'", "over at its start")


def test_only_calls_count_as_tallies_and_points():
    game("tally('coins'); roll(6)  # tally('gems'), finish([1, 2])")
    line = "sweep game.py --vary draw_after=8,9 --games 20 --metric"
    refusal(f"{line} tally.gems", "counts no tally `gems`")
    refusal(f"{line} mean_points", "never calls finish()")
