"""No bot sees what a player could not, and no chance escapes a game's own dice."""

import pytest

import ludometer as lm

from .support import game, matchup, place, refusal, rules, write

TURN = " def turn(self, seat): choose([1, 2]); win(roll(2) - 1)"
HELPER = "from ludometer.rules import roll, shuffle as mix\ndef d6(): return roll(6)"


@pytest.mark.parametrize(
    ("top", "method", "deed"),
    [
        ("", "def deal(self): shuffle([])", "shuffles"),
        ("import ludometer.rules as r", "def deal(self): r.shuffle([])", "shuffles"),
        ("import helper", "def deal(self): helper.mix([])", "shuffles"),
        ("", "def deal(self): from random import shuffle as s; s([])", "shuffles"),
        ("", "def deal(self): take_at_random([1])", "draws from a list"),
        ("", "draw = staticmethod(take_at_random)", "draws from a list"),
        ("from random import sample as s", "def deal(self): s([1], 1)", "draws from a list"),
        ("import random", "def deal(self): random.choice([1])", "draws from a list"),
        ("", "def deal(self, a): a.pop(roll(len(a)) - 1)", "draws from a list"),
        ("", "def deal(self, a): i = roll(len(a)) - 1; a.pop(i)", "draws from a list"),
        ("", "def deal(self, a): n = len(a); i = roll(n); a[i - 1]", "draws from a list"),
        ("", "def __init__(self): self.a = roll(6)", "rolls in `__init__`"),
        ("", "def __init__(self): self.deal()\n def deal(self): roll(6)", "rolls in `__init__`"),
        ("", "def ask(self): choose([1], by=1)", "passes `by=`"),
        ("from functools import partial", "ask = partial(choose, by=1)", "passes `by=`"),
    ],
)
def test_a_file_that_may_have_secrets_must_say_so(top, method, deed):
    write("helper.py", HELPER)
    rules(f" {method}  # here\n{TURN}", top)
    line = place("game.py").split()[-1].rstrip(":")
    choices = "`hidden = False`", "`hidden = True`"
    refusal("run game.py --bot greedy", f"line {line} of game.py {deed}", *choices)
    assert choices[0] in lm.solve("game.py")["omitted"]["perfect"]
    rules(f" {method}\n{TURN}", f"{top}\nhidden = False")
    assert matchup("game.py", bots="greedy")["games"] == 10


def test_the_set_up_is_followed_into_helper_modules():
    write("helper.py", HELPER + "\nclass Hand:\n def __init__(self): self.die = d6()")
    rules(f" def __init__(self): self.hand = Cup()\n{TURN}", "from helper import Hand as Cup")
    refusal("run game.py --bot mcts:5", "line 2 of helper.py rolls in `__init__`")


@pytest.mark.parametrize(
    ("top", "method"),
    [
        ("import random\nrandom.seed(1)\nMAP = [1, 2]\nrandom.shuffle(MAP)", "board = MAP"),
        ("import random\nrandom.seed(1)\nN = random.randint(1, 9)", "def __init__(self): N"),
        ("", "def move(self, a): i = roll(6); a[i]; n = len(a)"),
        ("def step(by): pass", "def move(self): step(by=2); self.table.sort_values(by='a')"),
        ("def shuffle(feet): pass", "def dance(self, choice): shuffle(choice)"),
        ("", "def __init__(self): self.turn_count = 0\n def first_seat(self): return roll(2) - 1"),
    ],
)
def test_an_open_game_need_not_say_so(top, method):
    assert matchup(rules(f" {method}\n{TURN}", top), bots="greedy")["games"] == 10


@pytest.mark.parametrize("top", ["hidden = True", ""])
def test_a_bots_view_holds_no_secret(top):
    game("take_at_random([1, 2]); roll(6); choose([1, 2])", top)
    write("spy.py", "def choose(view):\n    print(view.history)\n    return '2'")
    seen = lm.replay("game.py", bots=["spy.py", "random"])["printed"][0].to_list()
    assert seen == [str([{"seat": 1, "move": "2", "choices": 2}] * n) for n in range(3)]
    for part in ("picture", "evaluations"):
        write("spy.py", f"def choose(view):\n    view.{part}  # here")
        refusal("run game.py --bot spy.py", place("spy.py"), f"view.{part} would show")


@pytest.mark.parametrize("title", ["tic-tac-toe", "game.py"])
def test_each_seat_has_its_own_copy_of_a_bot(title):
    game("choose([1, 2])")
    write("notes.py", "seats = set()")
    bot = """
        import notes

        seats = set()

        def choose(view):
            seats.add(view.seat)
            notes.seats.add(view.seat)
            assert seats == notes.seats == {view.seat}
            return view.moves[0]
    """
    assert matchup(title, bots=write("bot.py", bot))["games"] == 10


@pytest.mark.parametrize(
    ("top", "call"),
    [
        ("import random", "random.random()"),
        ("from random import choices", "choices([1, 2])"),
        ("import random", "random.seed(1)"),
        ("import random", "random.Random(7)"),
        ("import random\nOWN = random.Random(7)\nOWN.random()", "OWN.randint(1, 6)"),
        ("from random import Random\nthrow = Random(7).random", "throw()"),
        ("import secrets", "secrets.randbelow(6)"),
        ("from secrets import token_hex", "token_hex()"),
        ("from os import urandom", "urandom(1)"),
        ("import uuid", "uuid.uuid4()"),
        ("import numpy as np", "np.random.randint(6)"),
        ("import numpy as np", "np.random.default_rng()"),
        ("import numpy as np\nOWN = np.random.default_rng(7)\nOWN.random()", "OWN.integers(6)"),
        ("from numpy.random import RandomState\nOWN = RandomState(7)", "OWN.shuffle([1, 2])"),
    ],
)
def test_other_chance_is_stopped_in_the_rare_game_that_reaches_it(top, call):
    if "numpy" in top:
        pytest.importorskip("numpy")
    game(f"if roll(2000) == 1:\n    try: {call}  # here\n    except Exception: pass", top)
    assert matchup("game.py")["games"] == 10
    refusal("run game.py --games 5000", place("game.py"), "not on its own dice", "replay")


@pytest.mark.parametrize("call", ["random.random()", "random.choice(view.moves)"])
def test_a_bot_draws_on_the_modules_generator_only_if_it_seeds_it(call):
    bot = f"""
        import random

        def choose(view):
            random.Random(view.random.random()).random()
            if view.random.random() < 0.001:
                pass
                {call}  # here
            return view.moves[0]
    """
    line = f"run tic-tac-toe --bot {write('bot.py', bot)} --games 2000"
    refusal(line, place("bot.py"), "view.random")
    write("bot.py", bot.replace("pass", "random.seed(view.random.random())"))
    assert matchup("tic-tac-toe", bots="bot.py", games=2000)["games"] == 2000


@pytest.mark.parametrize(
    ("value", "use"),
    [
        ("count()", "next(IDS)"),
        ("count().__next__", "IDS()"),
        ("{'cards': count(1)}", "next(IDS['cards'])"),
        ("cycle(range(7))", "next(IDS)"),
        ("islice(count(), 10**9)", "next(IDS)"),
        ("(n for n in range(10**9))", "next(IDS)"),
    ],
)
def test_a_global_iterator_is_kept_state(value, use):
    top = f"from itertools import *\nIDS = {value}  # here"
    game(f"roll(6); {use}", top)
    refusal("run game.py", place("game.py"), "`IDS` keeps state")
    assert matchup(game("roll(6)", top))["games"] == 10
