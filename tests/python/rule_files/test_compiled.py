"""Compiled rule files play CPython's games, and leave to it whatever they cannot play."""

import json
from pathlib import Path
from textwrap import dedent, indent

import polars as pl
import pytest

from .support import EXAMPLES, TAKE_AWAY, example, game, place, program, refusal, rules, write

NOTE = "not compiled, so slower: "
NAMES = sorted(file.name for file in EXAMPLES.glob("games/*.py"))
RARE = """
    tally("steps", 1 + self.n, at=self.n, item=f"no. {self.n}")
    if roll(%d) == 1:
        tally("odd", len(re.findall("a", "banana")))  # here
"""


def answer(line, **variables):
    done = program(f"{line} --json", **variables)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout), [it for it in done.stderr.splitlines() if NOTE in it]


def played(line, compile):
    """What a run has stored, and what it has said of the compiler."""
    document, notes = answer(f"run {line} --no-report --overwrite", LUDOMETER_COMPILE=compile)
    tables = [sorted(Path(document["out"], it).glob("*.parquet")) for it in ("games", "tallies")]
    rows = [sorted(map(str, pl.read_parquet(it).rows())) if it else [] for it in tables]
    assert rows[0]
    matchups = [(it["digest"], it.get("tallies")) for it in document["matchups"]]
    return (document["out"], matchups, rows), notes


def alike(line):
    """The notes of a run that stores the same with the compiler on and off."""
    (compiled, notes), (plain, none) = played(line, "1"), played(line, "0")
    assert (compiled, none) == (plain, [])
    return notes


def about(name, **variables):
    return answer(f"titles {name}", **variables)[0]["titles"][0]


@pytest.mark.parametrize("name", NAMES)
def test_an_example_plays_the_same_games(name):
    title = about(example(name))
    assert title["compiled"] and "not_compiled" not in title
    for bot in ["random", *title["strategies"]]:
        assert alike(f"{name} --games 60 --bot {bot}") == []


@pytest.mark.parametrize(
    "line",
    [
        "pig.py:goal=12 --bot search:2 --bot hold_at_20:noise=0.3",
        "pig.py:goal=8 --bot perfect --bot hold_at_20",
        "pig.py:goal=10,draw_after=5 --bot mcts:8",
        "kalah.py:pie=true --bot greedy:opening=1 --bot mcts:5",
        "kalah.py --bot greedy --after '3 1'",
        "connect_four.py:pie=true --bot mcts:4 --after '4 swap 3'",
        "connect_four.py --bot search:2 --bot greedy",
    ],
)
def test_bots_that_look_ahead_play_the_same_games(line):
    example(line.partition(".")[0] + ".py")
    assert alike(f"{line} --games 4") == []


@pytest.mark.parametrize(
    "line",
    [
        "deck_builder.py --bot shrewd",
        "auction.py",
        "kalah.py --after '3 1'",
        "pig.py:goal=30,draw_after=9",
        "game.py",
    ],
)
def test_the_table_of_steps_is_the_same_on_any_engine_and_threads(line):
    if line == "game.py":
        game(f"tally('early', 2)\nif self.n % 3:\n    roll(2)\n{dedent(RARE % 60)}", "import re")
    else:
        example(line.partition(".")[0] + ".py")
    tables = []
    for compile, threads in (("0", 1), ("1", 3)):
        flags = f"--game 0..39 --steps steps.parquet --threads {threads}"
        answer(f"replay {line} {flags}", LUDOMETER_COMPILE=compile)
        tables.append(pl.read_parquet("steps.parquet"))
    assert tables[0]["game"].is_sorted() and tables[0].equals(tables[1])


def test_the_graph_of_a_small_game_plays_the_same_games():
    assert alike(f"{write('take.py', TAKE_AWAY)} --bot most:noise=0.5 --games 5000") == []


def test_a_turn_that_was_rolled_for_has_the_same_steps():
    body = """
    n = 0
    def next_seat(self, seat):
        return roll(2) - 1
    def turn(self, seat):
        self.n += 1 if self.n % 2 else choose([1, 3])
        if self.n > 9:
            win(seat)
    """
    assert alike(f"{rules(body, 'hidden = False')} --bot mcts:3 --games 20") == []


def test_what_a_turn_counts_before_the_swap_is_for_whoever_plays_it():
    game("tally(f'before_{seat}')\nchoose([1, 2])\ntally(f'after_{seat}')")
    assert alike("game.py:pie=true --bot mcts:2 --games 20") == []


def test_a_function_of_constants_still_rolls_and_tallies_each_time():
    top = """
        KNOWN = {0: 0}
        def worth(card, bonus):
            rank, suit = card.split()
            if (rank, bonus) == ("7", 3):
                tally("sevens", at=suit)
            return int(rank) * bonus + (roll(6) if (rank, bonus) == ("9", 2) else len(suit))
        def square(n):
            if n not in KNOWN:
                KNOWN[n] = n * n
            return KNOWN[n]
        def seen(n):
            return KNOWN.get(n, 0) + KNOWN.get(n, 0) % 7 + KNOWN.get(n, 0) // 3
    """
    turn = """
        n = worth(f"{roll(9)} cups", roll(3)) + roll(2000)
        tally("n", (seen(n) or square(n)) and seen(n))
    """
    game(turn, top)
    assert alike("game.py --games 40000") == []


def test_a_cached_strategy_takes_its_settings():
    top = """
        import functools
        @functools.cache
        def near(move, to=2):
            return -abs(move - to)
    """
    game("tally('n', choose([1, 2, 3, 4], near=near))", top)
    assert alike("game.py --bot near:to=4 --bot near --games 3000") == []


def test_a_refusal_after_a_call_and_a_roll_has_its_line():
    top = "def one():\n    return roll(1)\n"
    title = about(game("tally('n', len(format(one() + roll(2), 'c')))  # here", top))
    assert title["not_compiled"].startswith(place("game.py"))


def test_a_rare_refusal_leaves_that_game_to_cpython():
    assert about(game(RARE % 300, "import re"))["compiled"]
    assert alike("game.py --games 1000") == []
    assert played("game.py --games 1000", "1")[0][1][0][1]["odd"]["mean"]["estimate"] > 0


def test_a_file_that_is_often_refused_says_why_once():
    title = about(game(RARE % 2, "import re"))
    assert not title["compiled"]
    assert title["not_compiled"].startswith(place("game.py"))
    assert alike("game.py --games 500") == [NOTE + title["not_compiled"]]
    assert program("run game.py --games 500 --overwrite --quiet").stderr == ""


def test_a_strategy_that_is_refused_leaves_its_matchup_to_cpython():
    game("choose(['a', 'aa'], odd=lambda it: len(re.findall('a', it)))  # here", "import re")
    (note,) = alike("game.py --bot odd --games 100")
    assert place("game.py") in note


def test_an_iterator_of_the_top_level_is_refused_with_its_line():
    game(
        "tally('n', roll(3) + bool(DIGITS))  # here", "import itertools\nDIGITS = itertools.count()"
    )
    (note,) = alike("game.py --games 100")
    assert place("game.py") in note


def test_a_game_that_differs_from_cpythons_is_not_stored():
    # Only the load that is exported finds `compile` replaced.
    game("tally('n', roll(3) + EXTRA)", "EXTRA = int(type(compile) is not type(len))")
    (note,) = alike("game.py --games 100")
    assert "differently from CPython" in note


def test_looking_ahead_with_a_lasting_set_is_left_to_cpython():
    body = """
    def __init__(self):
        self.free = {40, 8, 16, 0, 24, 32}
    def turn(self, seat):
        self.free.remove(choose(list(self.free)))
        if len(self.free) == 1:
            win(min(self.free) // 8 % 2)
    """
    assert alike(f"{rules(body)} --games 20") == []
    for bot in ("mcts:4", "perfect"):
        (note,) = alike(f"game.py --bot {bot} --games 20")
        assert "keeps a set" in note


@pytest.mark.parametrize("odds", [200, 25, 4])
def test_a_fault_is_worded_by_cpython(odds):
    game(f"if roll({odds}) == 1:\n    [][self.n]")
    on, off = (refusal("run game.py --overwrite --threads 1", LUDOMETER_COMPILE=it) for it in "10")
    assert on == off
    assert "IndexError" in on


def test_the_solver_and_perft_fall_back():
    source = TAKE_AWAY.replace("if not self.left:", "if re.fullmatch('0', str(self.left)):")
    write("plain/take.py", TAKE_AWAY)
    write("odd/take.py", "\n    import re" + source)
    for line in ("solve %s/take.py", "perft %s/take.py 4"):
        (plain, none), (odd, notes) = answer(line % "plain"), answer(line % "odd")
        assert plain == odd
        assert (none, len(notes)) == ([], 1)


def test_the_solver_goes_beyond_cpythons_limit():
    turn = "self.n = 2 * self.n + choose([0, 1])\n        if self.n >= 2**17: win(seat)"
    rules(f"    n = 1\n    def turn(self, seat):\n        {turn}")
    solution, notes = answer("solve game.py")
    assert (solution["perfect"]["value"], notes) == ("win", [])


def test_expert_keeps_to_its_engine():
    line = f"run {example('kalah.py')} --bot expert:20 --games 3 --no-report --out out"
    answer(line)
    refusal(line, "`expert` played compiled code", LUDOMETER_COMPILE="0")
    refusal("replay out --game 2 --trust", "LUDOMETER_COMPILE", LUDOMETER_COMPILE="0")
    (shown,) = answer("replay out --game 2 --trust")[0]["games"]
    stored = pl.read_parquet("out/games/*.parquet").filter(game=2).row(0, named=True)
    assert (shown["turns"], shown["winner"]) == (stored["turns"], stored["winner"])


def test_expert_stops_at_a_refusal():
    turn = "if roll(20) == 1 and roll(50) == 1:\n    re.findall('a', 'a')  # here\n"
    game(f"if self.n == 0:\n{indent(turn, '    ')}choose([1, 2])", "import re")
    refusal("run game.py --bot expert:1 --games 9000", place("game.py"), "LUDOMETER_COMPILE=0")


def test_the_variable_turns_the_compiler_off():
    title = about(example("pig.py"), LUDOMETER_COMPILE="0")
    assert (title["compiled"], "LUDOMETER_COMPILE" in title["not_compiled"]) == (False, True)
    refusal("run pig.py", "LUDOMETER_COMPILE is `no`", LUDOMETER_COMPILE="no")


def test_the_default_games_follow_the_engine():
    line = f"run {example('kalah.py')} --dry-run"
    on, off = (answer(line, LUDOMETER_COMPILE=it)[0]["games"] for it in "10")
    assert on >= 10 * off
