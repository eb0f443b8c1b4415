"""`pie` and `draw_after` mean for a rule file what they mean for a built-in title."""

import json
from pathlib import Path

import pytest

import ludometer as lm
from ludometer.rules import play

from .support import TAKE_AWAY, digests, example, matchup, program, refusal, write

AMENDMENTS = ["pie=true", "draw_after=4", "pie=true,draw_after=5"]

# Side 0 always wins, and each call that names a side is used.
SIDES = """
    from ludometer.rules import *

    hidden = False

    class Sides(Game):
        def __init__(self):
            self.n = 0

        def turn(self, seat):
            tally(f"turns_of_{seat}")
            if self.n == 2:
                tally("given_to_0", seat=0)
                choose(["x", "y"], by=1)
                finish([5, 3])
            self.n += 1

        def evaluate(self, seat):
            return 1 - seat
"""


@pytest.mark.parametrize("amendments", AMENDMENTS)
def test_take_away_is_the_built_in_title(amendments):
    options = f"matches=9,max_take=3,{amendments}"
    own, built_in = f"{write('take_away.py', TAKE_AWAY)}:{options}", f"take-away:{options}"
    unnamed = {"variant": ""}
    for after in (None, "1", "1 swap" if "pie" in amendments else "1 2"):
        assert lm.solve(own, after=after) | unnamed == lm.solve(built_in, after=after) | unnamed
        assert lm.perft(own, 6, after=after)["nodes"] == lm.perft(built_in, 6, after=after)["nodes"]
        bots = {"bots": ["random", "perfect:noise=0.9"], "vary": "bot1=random,perfect,search:9"}
        flags = {**bots, "games": 20, "after": after}
        assert digests(lm.run(own, **flags)) == digests(lm.run(built_in, **flags))


LATE_POINTS = """
from ludometer.rules import Game, choose, finish

class Gather(Game):
    def __init__(self):
        self.turns, self.wood = 0, [4, 0]

    def turn(self, seat):
        self.wood[seat] += choose([1, 2])
        self.turns += 1
        if self.turns == 8:
            finish(self.wood)

    def evaluate(self, seat):
        return self.wood[seat] if self.turns > 6 else 0
"""


@pytest.mark.parametrize(
    ("title", "bots", "cause"),
    [
        ("heap.py", "random", "`random` in seat 2"),
        ("heap.py", "most", "`most` in seat 2"),
        ("heap.py", "greedy", "give the game an `evaluate`"),
        ("heap.py", "search:3", "give the game an `evaluate`"),
        ("level.py", "search:2", "stand level"),
        ("take-away", "greedy", "stand level"),
        ("nim", "perfect --bot random", "`random` in seat 2"),
        ("nim", "random --bot perfect --rotate", "`random` in seat 2"),
        ("nim", "perfect:noise=1", "in seat 2"),
        ("nim", "perfect:opening=1", "leave `opening` out"),
        ("ludo:classic,players=2", "leader", "`leader` in seat 2"),
    ],
)
def test_no_bot_tosses_a_coin_for_the_swap(title, bots, cause):
    write("heap.py", TAKE_AWAY)
    write("level.py", LATE_POINTS)
    variant = f"{title}{',' if ':' in title else ':'}pie=true"
    refusal(f"run {variant} --bot {bots}", "blindly", cause, "--bot mcts:1000")


@pytest.mark.parametrize("title", ["heap.py", "take-away"])
def test_a_coin_for_the_swap_makes_no_game_look_fair(title):
    write("heap.py", TAKE_AWAY)
    grid = lm.sweep(title, vary="pie=false,true", games=20).document
    assert [cell["variant"] for cell in grid["matchups"]] == [title]
    tuned = program(f"tune {title} --vary pie=false,true --vary matches=2,3 --games 200 --json")
    assert not json.loads(tuned.stdout)["best"]["options"].get("pie")
    solved = lm.solve(f"{title}:pie=true")
    assert solved["random_play"] is None and "`pie`" in solved["omitted"]["random_play"]
    assert solved["perfect"]["value"] == "loss"
    assert matchup(f"{title}:pie=true", after="1 keep")["games"] == 10


def test_the_random_play_that_a_folder_has_stored_is_not_shown_under_pie():
    flags = {"games": 10, "after": "1 keep", "out": "out"}
    results = lm.run(f"{write('heap.py', TAKE_AWAY)}:pie=true", **flags)
    assert json.loads(Path("out/inspections.json").read_text())["0"]["random_play"]
    assert results.document["matchups"][0]["exact"] is None


def test_the_default_ladder_has_only_bots_that_weigh_the_swap():
    done = program(f"ladder {write('heap.py', TAKE_AWAY)}:matches=5,pie=true --games 4 --json")
    assert done.returncode == 0, done.stderr
    assert "expert:10" in done.stdout and '"random"' not in done.stdout


def test_results_and_tallies_count_for_seats():
    variant = f"{write('sides.py', SIDES)}:pie=true"
    for bot in ("greedy", "mcts:20", "expert:50", "perfect"):
        (game,) = lm.replay(variant, bots=bot, game=0).to_dicts()
        steps = [(step["seat"], step["move"]) for step in game["steps"]]
        assert steps[:3] == [(1, "pass"), (2, "swap"), (1, "pass")]
        assert (steps[3][0], game["winner"], game["turns"]) == (1, 2, 4)
    for after in (None, "pass swap"):
        (figures,) = lm.run(variant, bots="perfect", games=5, after=after).document["matchups"]
        means = {
            name: [seat["estimate"] for seat in tally["by_seat"]]
            for name, tally in figures["tallies"].items()
        }
        # The first turn of side 0 was made by seat 1, before the swap.
        assert means == {
            "turns_of_0": [1, 1],
            "turns_of_1": [1, 0],
            "given_to_0": [0, 1],
            "score": [3, 5],
        }


def test_a_side_that_is_beaten_before_its_first_input_gets_no_choice():
    blocked = SIDES.replace("self.n == 2", "seat == 1").replace('choose(["x", "y"], by=1)', "")
    # With a choice in its first turn, the game does not play itself.
    blocked = blocked.replace("self.n += 1", "choose([1, 2])")
    for amendments in ("pie=true", "draw_after=1"):
        games = lm.replay(
            f"{write('blocked.py', blocked)}:{amendments}", bots="greedy", game=range(8)
        )
        assert set(games.select("winner", "turns").rows()) == {(1, 1)}


@pytest.mark.parametrize("name", ["pig.py", "goose.py", "kalah.py"])
def test_bots_that_look_ahead_play_the_examples(name):
    players = ",players=2" if name == "goose.py" else ""
    variant = f"{example(name)}:pie=true,draw_after=6{players}"
    for bots in (
        ["random", "mcts:1"],
        ["greedy", "mcts:1"],
        ["mcts:10", "expert:20"],
        [example("softmax.py")],
    ):
        games = lm.replay(variant, bots=bots, game=range(4), board=True)
        assert games["turns"].max() <= 6
        assert set(games["end"]) <= {"win", "draw"}
        assert games["boards"].list.len().to_list() == games["turns"].to_list()
        run = lm.run(variant, bots=bots, games=4, no_report=True).games.sort("game").collect()
        assert run["winner"].to_list() == games["winner"].to_list()


def test_the_debugger_plays_the_same_games():
    variant = f"{write('take_away.py', TAKE_AWAY)}:pie=true,draw_after=5"
    bots = ["random", "perfect:noise=0.9"]
    games = lm.replay(variant, bots=bots, game=range(6)).select("winner", "end", "turns").to_dicts()
    for number, game in enumerate(games):
        assert play(variant, bots=bots, game=number).items() >= game.items()


def test_an_option_of_the_file_outranks_them():
    own = TAKE_AWAY.replace("max_take", "draw_after").replace("matches", "pie")
    solved = lm.solve(f"{write('own.py', own)}:pie=8,draw_after=2")
    assert solved["random_play"] == lm.solve("take-away:matches=8,max_take=2")["random_play"]
    refusal(f"run {example('pig.py')}:players=3,pie=true", "two players, not 3")
