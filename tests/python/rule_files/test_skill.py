"""`expert` picks its method from the game, and no bot stalls on dice."""

import json
from pathlib import Path

import pytest

import ludometer as lm

from .support import example, matchup, program, refusal, rules, write

VILLAGE = """
    from ludometer.rules import *

    players = 1

    class Village(Game):
        def __init__(self):
            self.bells, self.points, self.left = 0, 0, 12

        def turn(self, seat):
            if choose(["bell", "pray"]) == "bell":
                self.bells += roll(3)
            else:
                self.points += 1 + self.bells
            self.left -= 1
            if not self.left:
                finish([self.points])

        def evaluate(self, seat):
            return self.points - 5 * self.bells
"""

RACE = """
    from ludometer.rules import *

    class Race(Game):
        def __init__(self):
            self.square = [0, 0]

        def turn(self, seat):
            self.square[seat] += 3 if choose(["walk", "sprint"]) == "walk" else roll(6)
            if self.square[seat] >= 30:
                win(seat)
"""


def score(variant, bot, rival, games):
    results = lm.run(variant, bots=[bot, rival], rotate=True, games=games, no_report=True)
    return results.document["pooled"][0]["bots"][0]["score"]["estimate"]


def test_a_misleading_evaluation_is_as_good_as_none():
    def points(name, text):
        return matchup(write(name, text), bots="expert:100", games=40)["points"]["mean"]["estimate"]

    # Praying alone, as the evaluation has it, makes 12; the best play about 79.
    assert (
        points("with.py", VILLAGE) == points("none.py", VILLAGE.replace("evaluate", "other")) > 70
    )


def test_an_evaluation_is_put_to_the_test_where_seats_pick_together():
    body = """ def __init__(self): self.gains, self.n = [0, 0], 0
 def turn(self, seat):
  self.gains = [sum(it) for it in zip(self.gains, choose_together(lambda each: [0, 1]))]
  self.n += 1
  if self.n == 20: finish([gain + roll(6) for gain in self.gains])
 def evaluate(self, seat): return -self.gains[seat]"""
    # Following the evaluation makes 3.5 points, chance 13.5, and the best play 23.5.
    assert matchup(rules(body), bots="expert:100")["points"]["mean"]["estimate"] > 20


def test_a_race_needs_no_evaluation():
    # The best play scores 68.5%.
    assert score(write("race.py", RACE), "expert:300", "random", 300) > 0.6


def test_a_small_game_is_solved():
    # Wythoff's game, which the first seat wins only by playing perfectly.
    body = """ def __init__(self): self.a, self.b = 12, 19
 def turn(self, seat):
  def is_lost(a, b): return min(a, b) == int(abs(a - b) * 1.618034)
  moves = [(self.a - n * a, self.b - n * b) for a, b in [(1, 0), (0, 1), (1, 1)] for n in HEAP]
  self.a, self.b = choose([it for it in moves if min(it) >= 0], knowing=lambda it: is_lost(*it))
  if self.a == self.b == 0: win(seat)"""
    name = rules(body, "HEAP = range(1, 20)")
    assert matchup(name, bots=["expert:1500", "knowing"], games=20)["wins"] == [20, 0]


@pytest.mark.parametrize("name", ["frost.py", "crazy_eights.py"])
def test_the_default_ladder_climbs_in_compiled_code(name):
    done = program(f"ladder {example(name)} --dry-run --json")
    assert (done.returncode, done.stderr) == (0, "")
    assert "expert:1000" in {
        bot for it in json.loads(done.stdout)["matchups"] for bot in it["bots"]
    }


def test_moves_that_are_dicts_with_the_same_keys_are_told_apart():
    body = """
    def __init__(self):
        self.secret = roll(2)
    def determinize(self, seat):
        self.secret = roll(2)
    def turn(self, seat):
        picks = [choose([{"door": door} for door in range(5)])["door"] for _ in range(4)]
        win() if picks == [3] * 4 else lose()"""
    assert matchup(rules(body, "players = 1"), bots="expert:3000", games=20)["wins"][0] >= 18


def test_a_ladder_lowers_the_cap_where_good_players_never_end_the_game():
    body = "    def turn(self, seat):\n        if choose(['wait', 'resign']) == 'resign':\n"
    rules(body + "            win(1 - seat)")
    caps = [
        {it["max_turns"] for it in json.loads(program(line).stdout)["matchups"]}
        for line in (
            f"ladder game.py --games 1 --no-report --json {it}" for it in ("", "--max-turns 900")
        )
    ]
    assert caps == [{200}, {900}]


def test_points_guide_it_where_it_cannot_win():
    body = """ n = total = 0
 def turn(self, seat):
  self.total += (choose([0, 5, 1]) + roll(6)) * (seat == 0); self.n += 1
  if self.n == 20: finish([self.total, 200])"""
    points = matchup(rules(body), bots=["expert:100", "random"])["points"]["by_seat"][0]
    assert points["estimate"] > 78


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("throw", ["sum(roll(6) for _ in range(30))", "roll(10**9) / 5e6"])
@pytest.mark.parametrize("bot", ["greedy", "search:3", "mcts:50", "expert:50"])
def test_dice_that_cannot_be_listed_are_sampled(bot, throw, players):
    # The throw is worth about 100 in the mean.
    body = f""" def __init__(self): self.gold, self.n = [0] * players, 0
 def turn(self, seat):
  self.gold[seat] += 20 if choose(["sure", "throw"]) == "sure" else {throw}
  self.n += 1
  if self.n == 3 * players: finish(self.gold)
 def evaluate(self, seat): return self.gold[seat]"""
    points = matchup(rules(body, f"players = {players}"), bots=bot)["points"]["mean"]
    assert points["estimate"] > 200


ODDS = """
    def turn(self, seat):
        if choose(["long shot", "better bet"]) == "long shot":
            win(roll(1000) > 50)
        win(roll(100) > 11)

    def evaluate(self, seat):
        return 0
"""


@pytest.mark.parametrize(("bot", "least"), [("search:3", 0.07), ("expert:1000", 0.095)])
def test_a_sampled_die_is_not_always_misjudged_alike(bot, least):
    rules(ODDS)
    assert matchup("game.py", bots=[bot], games=4000)["wins"][0] > least * 4000


@pytest.mark.parametrize("bot", ["greedy", "search:2", "mcts:10"])
def test_games_from_before_throws_were_sampled_are_not_added_to(bot):
    rules(ODDS)
    name, flags = bot.partition(":")[0], f"--bot {bot} --no-report"
    for out, variants, revision in [("own", "nim game.py", 2), ("built-in", "nim", 1)]:
        assert program(f"run {variants} {flags} --games 4 --out {out}").returncode == 0
        assert program(f"replay {out} --matchup 0").returncode == 0
        manifest = json.loads(Path(out, "manifest.json").read_text())
        assert manifest["revisions"]["bots"] == {name: revision}
    path = Path("own", "manifest.json")
    path.write_text(path.read_text().replace(f'"{name}": 2', f'"{name}": 1'))
    refusal(f"run nim game.py {flags} --games 8 --out own", f"`{name}` was at revision 1")
