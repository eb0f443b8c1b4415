"""Look-ahead plays the very game that is recorded, or is refused."""

import json
import sys
from pathlib import Path

import pytest

import ludometer as lm

from .support import program, refusal, write

# Take 1 or 2 of 7 sticks. At random, the first seat takes the last in 33 games of 64.
STICKS = """
from ludometer.rules import *
hidden = False
{top}
class Player:
    def __init__(self):
        self.took_last = 0

class Sticks(Game):
    def __init__(self):
        self.people, self.left = [Player(), Player()], 7
        {setup}

    def turn(self, seat):
        take = choose([n for n in (1, 2) if n <= self.left])
        self.left -= take
        {turn}
        if not self.left:
            {end}
"""
TOOK_LAST = "me.took_last = 1; finish([it.took_last for it in self.people])"
BY_KIND = "win(seat if self.kind is KINDS['plain'] else 1 - seat)"


def sticks(top="", setup="", turn="", end="win(seat)"):
    return write("game.py", STICKS.format(top=top, setup=setup, turn=turn, end=end))


SOUND = {
    "cycle": (
        "import itertools",
        "self.order = itertools.cycle(self.people)",
        "me = next(self.order)",
        TOOK_LAST,
    ),
    "slices": (
        "import numpy",
        "self.grid = numpy.zeros(6).reshape(2, 3); self.column = self.grid[::-1, 1]",
        "self.grid[seat, 1] = not self.left",
        "finish([self.column[1], self.column[0]])",
    ),
    "mapping": (
        "import builtins, types\n"
        "KINDS = getattr(builtins, 'frozendict', types.MappingProxyType)({'plain': ['wins']})",
        "self.kind = KINDS['plain']",
        "",
        BY_KIND,
    ),
}


@pytest.mark.parametrize("kind", SOUND)
def test_what_shares_its_parts_is_copied_whole(kind):
    sticks(*SOUND[kind])
    if kind == "cycle" and sys.version_info >= (3, 14):
        refusal("solve game.py", "self.order holds a cycle")
        return
    assert lm.solve("game.py")["random_play"]["wins"][0] == pytest.approx(33 / 64)
    results = lm.run("game.py", bots=["perfect", "random"], games=20, no_report=True)
    assert results.document["matchups"][0]["wins"] == [20, 0]


# Pickling it gives the object itself, so all copies of a game share it.
SHARED = """
class Count(bytearray):
    def __reduce_ex__(self, protocol): return "count"
"""
# Its copies are whole, but what tells them apart is hidden from any comparison.
VEILED = """
class Count(bytearray):
    def __reduce_ex__(self, protocol):
        kept = bytes(self)
        return type("Make", (), {"__new__": lambda _: Count(kept)}), ()
"""
UNSOUND = {
    "hidden identity": (
        (
            "import functools\nKINDS = functools.partial(dict, plain=['wins'])",
            "self.kind = KINDS()['plain']",
            "",
            BY_KIND.replace("KINDS", "KINDS()"),
        ),
        "plays differently",
    ),
    "shared buffer": (
        (
            "import numpy",
            "self.raw = bytearray(2); self.seen = numpy.frombuffer(self.raw, 'u1')",
            "self.raw[seat] = not self.left",
            "finish(self.seen.tolist())",
        ),
        "self.seen (ndarray)",
    ),
    "address": (
        (
            "",
            "self.seats = {id(it): n for n, it in enumerate(self.people)}",
            "",
            "win(self.seats[id(self.people[seat])])",
        ),
        "id()",
    ),
    "global that ends alike": (
        (
            "TAKEN = [0]",
            "TAKEN[0] = 0",
            "TAKEN[0] += take",
            "win(seat if TAKEN[0] == 7 else 1 - seat)",
        ),
        "keep all that changes on self",
    ),
    "shared part that only other copies touch": (
        (
            SHARED,
            "roll(2); self.met = Count(1)",
            "self.met[0] |= self.left == 3",
            "self.met[0] and roll(2); win(seat)",
        ),
        "self.met (Count)",
    ),
    "shared part": (
        (
            SHARED,
            "self.taken = Count(1)",
            "self.taken[0] += take",
            "win(seat if self.taken[0] == 7 else 1 - seat)",
        ),
        "self.taken (Count)",
    ),
}


@pytest.mark.parametrize("kind", UNSOUND)
def test_a_game_whose_copies_go_astray_is_only_played_straight_through(kind, monkeypatch):
    monkeypatch.setenv("LUDOMETER_COMPILE", "0")
    parts, words = UNSOUND[kind]
    sticks(*parts)
    for line in ["solve game.py", "run game.py --bot greedy", "run game.py --bot perfect"]:
        refusal(line, "game.py, line", "nothing can look ahead", words)
    (figures,) = lm.run("game.py", games=2000, no_report=True).document["matchups"]
    assert figures["exact"] is None
    assert figures["wins"][0] == pytest.approx(2000 * 33 / 64, abs=100)


def test_positions_that_only_look_equal_are_not_merged():
    sticks(
        VEILED, "self.last = Count(2)", "self.last[:] = self.last[1], take", "win(self.last[0] - 1)"
    )
    refusal("solve game.py", "look equal play differently", "self.last (Count)")
    assert lm.run("game.py", bots="greedy", games=5).matchups["games"][0] == 5


def test_perfect_explains_a_position_that_it_never_met():
    # What is veiled differs too rarely for any trial, and comes to light a turn later.
    turn = "self.seen, self.luck[0] = self.luck[0], self.left == 6 and roll(300) == 300"
    sticks(VEILED, "self.luck = Count(1)", turn)
    refusal("run game.py --bot perfect --games 20000", "did not meet in solving it")


def test_a_run_whose_games_refute_the_exact_answer_is_an_error(monkeypatch):
    monkeypatch.setenv("LUDOMETER_COMPILE", "0")
    # Copies know themselves, but go astray only after a roll that is too rare for any trial.
    write(
        "game.py",
        """
        import functools
        from ludometer.rules import *

        KINDS = functools.partial(dict, plain=["wins"])

        class Rare(Game):
            def __init__(self):
                self.kind = KINDS()["plain"]

            def turn(self, seat):
                is_rare = all(roll(2) == 1 for _ in range(10))
                win(1 if is_rare and self.kind is KINDS()["plain"] else 0)
        """,
    )
    refusal("run game.py --games 30000 --out out", "refute the exact answer", "won by seat 1")
    (figures,) = lm.report("out").document["matchups"]
    assert (figures["games"], figures["exact"]) == (30000, None)
    write("gate.toml", 'variant = "game.py"\ngames = 30000')
    refusal("check gate.toml --bless", "refute the exact answer")
    assert not Path("gate.baseline").exists()


@pytest.mark.parametrize("wrong", ["wins", "lengths"])
def test_a_stored_exact_answer_is_shown_only_if_the_games_bear_it_out(wrong):
    (figures,) = lm.run(sticks(), games=2000, out="out").document["matchups"]
    assert figures["exact"]["wins"][0] == pytest.approx(33 / 64)
    file = Path("out/inspections.json")
    stored = json.loads(file.read_text())
    play = stored["0"]["random_play"]
    if wrong == "wins":
        play["wins"] = [1, 0]
    else:
        play["lengths"] = [it | {"turns": it["turns"] + 2} for it in play["lengths"]]
    file.write_text(json.dumps(stored))
    for line in ["report out --json", "run game.py --games 2000 --out out --json"]:
        assert json.loads(program(line).stdout)["matchups"][0]["exact"] is None
