"""Every bot plays a rule file, and a user's bot plays every title."""

import json
from pathlib import Path

import pytest

import ludometer as lm
from ludometer import rules

from .support import TAKE_AWAY, digests, example, game, place, program, refusal, write

# A roll, then a choice that depends on a local, in a game with sets, closures and shared objects.
BETS = """
    from ludometer.rules import Game, choose, roll, win

    class Side:
        def __init__(self, name):
            self.name = name

    HIGH, LOW = Side("high"), Side("low")

    class Bets(Game):
        def __init__(self):
            self.score = [0, 0]
            self.words = {"one", "two", "three"}
            self.sides = [HIGH, LOW]
            self.lead = lambda seat: self.score[seat] - self.score[1 - seat]

        def turn(self, seat):
            face = roll(2)
            side = choose(self.sides)
            self.score[seat] += (side is HIGH) == (face == 2)
            self.score[seat] += choose(self.words) == "two"
            if self.score[seat] >= 5:
                win(seat)

        def evaluate(self, seat):
            return self.lead(seat) / 7
"""


@pytest.mark.parametrize("bot", ["greedy", "search:2", "mcts:40", "expert:20"])
def test_bots_look_ahead_in_mid_turn(bot):
    results = lm.run(write("bets.py", BETS), bots=["random", bot], games=20, no_report=True)
    assert results.document["matchups"][0]["wins"][1] >= 15


def test_expert_carries_nothing_from_game_to_game():
    flags = {"bots": "expert:12", "games": 6, "no_report": True}
    one = lm.run(write("bets.py", BETS), threads=1, out="one", **flags)
    assert digests(one) == digests(lm.run("bets.py", threads=2, out="two", **flags))


def test_expert_wins_a_won_game_that_has_no_evaluation():
    write("heap.py", TAKE_AWAY)
    seat = lm.run("heap.py", bots="perfect", games=1, no_report=True, out="value")
    seat = seat.document["matchups"][0]["wins"].index(1)
    bots = ["expert:1000" if it == seat else "perfect" for it in range(2)]
    results = lm.run("heap.py", bots=bots, games=5, no_report=True)
    assert results.document["matchups"][0]["wins"][seat] == 5


def test_an_opening_is_so_many_random_turns_of_the_bots_own():
    def games(bot, turns):
        flags = {"bots": [bot, "random"], "max_turns": turns}
        return [rules.play("bets.py", game=it, **flags)["steps"] for it in range(4)]

    write("bets.py", BETS)
    assert games("greedy:opening=2", 4) == games("random", 4)
    assert games("greedy:opening=2", 5) != games("random", 5)


def test_perfect_keeps_a_sure_win_through_rolls_and_choices():
    assert lm.solve(write("bets.py", BETS))["perfect"]["score"] == pytest.approx(1)
    results = lm.run("bets.py", bots=["perfect", "random"], games=40, no_report=True)
    assert results.document["matchups"][0]["wins"] == [40, 0]


def test_looking_ahead_leaves_the_game_as_it_is_played_straight_through():
    write("bets.py", BETS)
    noisy = lm.replay("bets.py", bots="greedy:noise=0.5", game=4)["steps"][0].to_list()
    played = rules.play("bets.py", bots="greedy:noise=0.5", game=4)["steps"]
    assert [{key: it for key, it in step.items() if it is not None} for step in noisy] == played


def test_only_a_game_that_goes_on_must_have_an_evaluation():
    write("heap.py", TAKE_AWAY + "\n        def evaluate(self, seat): return 1 / self.left  # here")
    assert lm.run("heap.py", bots="greedy", games=9).matchups["games"][0] == 9
    write("heap.py", Path("heap.py").read_text().replace("self.left  #", "self.size  #"))
    refusal("run heap.py --games 9", place("heap.py"), "AttributeError")


def test_a_strategy_outranks_the_built_in_bot_even_in_a_stored_folder():
    write("heap.py", TAKE_AWAY.replace("most=int", "perfect=lambda take: -take"))
    results = lm.run("heap.py", bots="perfect", games=5)
    (figures,) = results.document["matchups"]
    assert (figures["turns"]["min"], figures["perfect_value"]) == (10, None)
    assert figures["one_game"]
    assert lm.replay(results.out, trust=True)["turns"][0] == 10


def test_a_hidden_game_refuses_whatever_would_cheat():
    cards = game("shuffle([1, 2]); choose([1, 2])", "hidden = True", "cards.py")
    refusal(f"run {cards} --bot mcts:5", "would see what this game hides")
    write("peek.py", "def choose(view):\n    view.picture  # here")
    refusal(f"run {cards} --bot peek.py", place("peek.py"), "hidden game")
    own = "assert {step['seat'] for step in view.history} <= {view.seat}"
    write("fair.py", f"def choose(view):\n    {own}\n    return view.moves[0]")
    assert lm.run(cards, bots="fair.py", games=5).matchups["games"][0] == 5
    game("choose([1, 2])", "hidden = True")
    assert "hides" in lm.solve("game.py")["omitted"]["perfect"]


def test_what_cannot_be_copied_is_named():
    game("self.deck = (card for card in 'abc')  # here\nchoose([1, 2])")
    refusal("run game.py --bot greedy", place("game.py"), "self.deck holds a generator")
    assert lm.run("game.py", games=5).matchups["games"][0] == 5


@pytest.mark.parametrize("title", ["ludo:classic", "pig.py"])
def test_a_bot_sees_the_game_as_a_replay_gives_it(title):
    example("pig.py")
    bot = """
        import json

        def choose(view):
            assert len(view.evaluations) == len(view.moves) > 1 and view.picture
            print(json.dumps([view.seat, view.options["players"], view.history, view.moves]))
            return view.moves[-1]
    """
    write("spy.py", bot)
    line = f"replay {title},players=2 --bot random --bot spy.py --max-turns 60 --game 1 --json"
    (replay,) = json.loads(program(line).stdout)["games"]
    assert len(replay["printed"]) > 2
    for seat, players, history, moves in map(json.loads, replay["printed"]):
        assert (seat, players, history) == (2, 2, replay["steps"][: len(history)])
        step = {"seat": 2, "move": moves[-1], "choices": len(moves)}
        assert replay["steps"][len(history)] == step


def test_a_seeded_bot_gives_the_same_games_on_any_threads():
    flags = {"bots": [example("softmax.py") + ":noise=0.1", "random"], "games": 200}
    one, three = (lm.run("tic-tac-toe", threads=n, out=f"{n}", **flags) for n in (1, 3))
    assert digests(one) == digests(three)
    assert one.document["matchups"][0]["wins"][0] > 160
    assert digests(lm.run("tic-tac-toe", seed=2, **flags)) != digests(one)


def test_play_stops_in_the_very_game_of_the_table():
    pig, bots = example("pig.py") + ":goal=30", ["hold_at_20", example("softmax.py")]
    row = lm.run(pig, bots=bots, games=9, seed=3).games.filter(game=7).collect().row(0, named=True)
    played = rules.play(pig, game=7, seed=3, bots=bots)
    assert (played["winner"], played["turns"]) == (row["winner"], row["turns"])

    game("luck = roll(6)\nif self.n == 3: raise KeyError(luck)")
    face = lm.replay("game.py", game=2, max_turns=3)["steps"][0][0]["roll"]
    assert rules.play("game.py", game=2, max_turns=3)["steps"][0]["roll"] == face
    with pytest.raises(KeyError) as failure:
        rules.play("game.py", game=2)
    assert failure.traceback[-1].locals["self"].n == 3
