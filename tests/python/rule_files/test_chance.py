"""`shuffle`, the functions of `random`, simultaneous picks, and what bots may not see."""

import random
import sys

import pytest

import ludometer as lm
from ludometer.rules import play

from .support import digests, game, matchup, place, program, refusal, rules, write

DILEMMA = """
    from ludometer.rules import *

    PAY = {"hh": (3, 3), "hc": (0, 5), "ch": (5, 0), "cc": (1, 1)}

    class Dilemma(Game):
        def __init__(self):
            self.paid = []

        def turn(self, seat):
            picks = choose_together(lambda each: "hc", cheat=lambda each, move: move == "c")
            self.paid.append(PAY["".join(picks)])
            if len(self.paid) == 6:
                finish(map(sum, zip(*self.paid)))
"""
ECHO = """
    def choose(view):
        theirs = [step["move"] for step in view.history if step["seat"] != view.seat]
        return theirs[-1] if theirs else "h"
"""


def drawn(expression, top=""):
    """What some games print of an expression, and then of a roll that shows the stream's state."""
    name = game(f"print({expression}, roll(1000))", top)
    return lm.replay(name, game=range(3))["printed"].to_list()


@pytest.mark.parametrize(
    ("top", "own", "plain"),
    [
        ("import random", "random.randint(3, 8.0)", "roll(6) + 2"),
        ("import random as dice", "dice.randrange(6)", "roll(6) - 1"),
        ("from random import randrange", "randrange(10, 0, -2)", "12 - 2 * roll(5)"),
        ("from random import choice as pick", "pick('abc')", "'abc'[roll(3) - 1]"),
        (
            "from random import *",
            "sample(range(9), k=2)",
            "[take_at_random(bag) for bag in [list(range(9))] * 2]",
        ),
        (
            "import random",
            "random.shuffle(bag := list('abcd')) or bag",
            "[take_at_random(bag) for bag in [list('abcd')] * 4]",
        ),
        (
            "",
            "shuffle(a := [1], [], b := [2, 3, 4]) or a + b",
            "[take_at_random(bag) for bag in [[1, 2, 3, 4]] * 4]",
        ),
    ],
)
def test_each_call_is_made_of_rolls(top, own, plain):
    assert drawn(own, top) == drawn(plain)


def test_a_shuffle_is_the_same_watched_or_not_and_is_solved():
    name = rules(
        " def turn(self, seat):\n"
        "  cards = [0] * 7 + [1] * 3\n"
        "  shuffle(cards)\n"
        "  win(cards[0] & cards[-1])"
    )
    stored = lm.run(name, games=60).games.sort("game").collect()["winner"].to_list()
    assert lm.replay(name, game=range(60))["winner"].to_list() == stored
    assert lm.solve(name)["random_play"]["wins"][1] == pytest.approx(3 / 10 * 2 / 9)
    assert "seat 1: shuffles " in program(f"replay {name}").stdout


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("shuffle(*[[1, 2]] * 2)", "same list twice"),
        ("shuffle((1, 2))", "keep the items in a list"),
        ("shuffle([0] * 10**6)", "1,000,000 items"),
        ("random.choice([])", "nothing to pick from"),
        ("random.choice({1, 2})", "give a list"),
        ("random.randint(1, 10**30)", "give fewer"),
        ("random.randint(1, 2.5)", "whole number"),
        ("random.sample([1, 2], 3)", "cannot take 3 of 2"),
        ("choose([1, 2], wild=lambda it: random.randint(1, 6))", "inside a strategy"),
        ("choose_together([1, 2])", "lists a seat's moves"),
        ("choose_together(lambda each: 5)", "list of the legal ones"),
    ],
)
def test_a_bad_call_names_its_line(call, words):
    line = f"run game.py --bot {'wild' if 'wild' in call else 'random'}"
    refusal(line, place(game(f"{call}  # here", "import random")), words)


def test_other_uses_of_random_are_blamed_and_a_seeded_one_may_load():
    game("random.randint(1, 6)\nrandom.random()  # here", "import random")
    refusal("run game.py", place("game.py"), "would not repeat")
    top = "import random\nrandom.seed(5)\nMAP = random.sample(range(99), 3)"
    assert drawn("MAP", top)[0][0].startswith(str(random.Random(5).sample(range(99), 3)))
    game("roll(SIDES)", "import random\nSIDES = random.randint(2, 10**9)  # here")
    refusal("run game.py", place("game.py"), "gives other values")


def test_the_debugger_lends_its_dice_to_random_and_takes_them_back(monkeypatch, tmp_path):
    write("throws.py", "from random import randint\ndef throw(): return randint(1, 6)")
    name = game("random.shuffle([throw(), 2, 3])", "import random\nfrom throws import throw")
    monkeypatch.syspath_prepend(tmp_path)
    throws, real = __import__("throws"), random.randint
    try:
        assert play(name, game=4)["steps"] == lm.replay(name, game=4)["steps"][0].to_list()
    finally:
        sys.modules.pop("throws", None)
    assert random.randint is throws.randint is real


@pytest.mark.parametrize("seat", [0, 1])
def test_a_bot_sees_the_picks_only_once_all_are_made(seat):
    bots = [write("echo.py", ECHO), "cheat"][:: 1 - 2 * seat]
    name, points = write("dilemma.py", DILEMMA), [5, 10][:: 1 - 2 * seat]
    figures = matchup(name, bots=bots)
    assert [it["estimate"] for it in figures["points"]["by_seat"]] == points
    assert figures["rounds"]["max"] == figures["turns"]["max"] == 6
    assert play(name, bots=bots)["points"] == points


def test_picks_are_by_seat_and_a_seat_without_moves_has_none():
    turn = "print(choose_together(lambda each: range(each * 2), own=lambda each, it: it == each))"
    printed = lm.replay(game(turn, "players = 3"), bots="own")["printed"][0]
    assert set(printed) == {"[None, 1, 2]"}


def test_a_random_opening_counts_a_seats_own_turns_and_those_of_all():
    def last_random_turn(turn):
        steps = lm.replay(game(turn), bots="top:opening=2", game=range(20))["steps"]
        moves = [[step["move"] for step in own if step["seat"] == 2][:6] for own in steps]
        return max(at for own in moves for at, move in enumerate(own, 1) if move != "8")

    assert last_random_turn("choose(range(9), by=1, top=int)") == 4
    assert last_random_turn("choose_together(lambda each: range(9), top=lambda _, it: it)") == 2


@pytest.mark.parametrize(
    ("turn", "top", "words"),
    [
        ("choose([1, 2])", "hidden = True", "what this game hides"),
        ("choose_together(lambda each: [1, 2])", "hidden = True", "what this game hides"),
        ("shuffle([1, 2]); choose([1, 2])", "", "`hidden = False`"),
        ("shuffle([1, 2]); choose_together(lambda each: [1, 2])", "", "`hidden = False`"),
    ],
)
def test_nothing_looks_ahead_at_a_secret(turn, top, words):
    name = rules(f" def turn(self, seat): {turn}; win(roll(2) - 1)", top)
    for bot in ("greedy", "search:2", "mcts:5", "expert:5", "perfect"):
        refusal(f"run {name} --bot {bot}", words)
    assert words in " ".join(program(f"solve {name}").stdout.split())
    write("peek.py", "def choose(view):\n    view.evaluations  # here")
    refusal(f"run {name} --bot peek.py", place("peek.py"), "view.evaluations would show")


def test_a_shuffle_is_seen_only_if_the_file_says_so():
    turn = "deck = [0, 1]; shuffle(deck); win(seat ^ deck[choose([0, 1])])"
    write("count.py", "def choose(view):\n    print(len(view.history))\n    return '0'")
    assert lm.replay(game(turn), bots="count.py")["printed"][0].to_list() == ["0"]
    name = game(turn, "hidden = False")
    assert lm.replay(name, bots="count.py")["printed"][0].to_list() == ["2"]
    assert matchup(name, bots="greedy")["wins"] == [10, 0]


def test_determinize_contradicts_an_open_game():
    rules(
        " def turn(self, seat): roll(2)\n def determinize(self, seat): pass",
        "hidden = False  # here",
    )
    refusal("run game.py", place("game.py"), "determinize()")


def test_items_are_stored_by_their_text_and_never_by_an_address():
    top = "class Card:\n    def __init__(self, name): self.name = name"
    turn = "for item in ['axe', 7, (1, 'b'), Card('ace')]: tally('had', 2.0, seat=0, item=item)"
    results = lm.run(game(turn, top), games=1, tallies=True)
    rows = results.tallies.collect().select("item", "amount").rows()
    assert sorted(rows) == [("(1, 'b')", 12), ("7", 12), ("Card(ace)", 12), ("axe", 12)]


def test_the_calls_take_whole_floats():
    turn = "tally('t', N, seat=N - 1, at=(N, N)); choose([1, 2], by=N - 1); roll(3 * N)"
    games = [lm.run(game(turn, f"N = {n}\nplayers = N"), games=9) for n in (2, 2.0)]
    assert digests(games[0]) == digests(games[1])
    assert len({str(it.document["matchups"][0]["tallies"]) for it in games}) == 1
