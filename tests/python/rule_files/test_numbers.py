"""Options that list numbers, the settings of strategies, and 19.0 in place of 19."""

import json
from pathlib import Path

import pytest

import ludometer as lm
from ludometer.rules import play

from .support import TAKE_AWAY, digests, game, matchup, place, program, refusal, rules, write

KOMI = 'komi = option(1.5, "Komi", [2.0, -1.5, 0, 1, 1.5])'

# Each setting shows in the points.
SETTINGS = """
    from ludometer.rules import *

    players = 1

    def make():
        return lambda move, aim=3: -abs(move - aim)

    class Aim(Game):
        def turn(self, seat):
            far = 9
            search = lambda move, depth=2: move == depth
            first = choose(range(10), near=self.near, made=make(), search=search)
            second = choose(range(10), near=lambda move, far=far, high=False: move == far * high)
            third = choose("ab", near=lambda it, word="a", noise=7: it == word * (noise == 7))
            finish([100 * first + 10 * second + (third == "b")])

        def near(self, move, at=4):
            return -abs(move - at)
"""


def komi():
    return game("roll(2); print(repr(komi)); finish([0, komi])", KOMI)


@pytest.mark.parametrize(
    ("given", "spelled", "value"),
    [
        ("1.50", "", "1.5"),
        ("1.0", ":komi=1", "1"),
        ("2", ":komi=2", "2.0"),
        ("-1.5", ":komi=-1.5", "-1.5"),
    ],
)
def test_a_listed_number_has_one_spelling_and_is_the_lists_own(given, spelled, value):
    variant = f"{komi()}:komi={given}"
    assert lm.replay(variant)["printed"][0].to_list() == [value]
    assert play(variant)["points"] == [0, float(value)]
    figures = matchup(variant)
    assert (figures["variant"], figures["options"]) == (f"game.py{spelled}", {"komi": float(value)})


@pytest.mark.parametrize(
    ("values", "expected"),
    [("-2..1.5", [-1.5, 0, 1, 1.5]), ("-1.5..1.5:1.5", [-1.5, 0, 1.5]), ("2,0", [2, 0])],
)
def test_listed_numbers_are_varied_and_stored(values, expected):
    results = lm.sweep(komi(), vary=f"komi={values}", games=3)
    reopened = lm.report(results.out)
    assert reopened.matchups["komi"].to_list() == expected
    assert [
        it["points"]["by_seat"][1]["estimate"] for it in reopened.document["matchups"]
    ] == expected
    assert lm.replay(results.out, matchup=0, trust=True)["winner"][0] == 1 + (expected[0] > 0)


def test_a_number_that_is_not_listed_is_refused():
    assert "komi    1.5      2, -1.5, 0, 1, 1.5  Komi" in program(f"titles {komi()}").stdout
    refusal("run game.py:komi=1.25", "not listed", "-1.5, 0, 1, 1.5")
    refusal("run game.py:komi=nan", "not a number")
    refusal("sweep game.py --vary komi=3..4", "none of the option's values")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("0.5, 'H', range(3)", "list them"),
        ("0.5, 'H', [1, 2]", "not among its values"),
        ("1, 'H', [1, 'two']", "only ints and floats"),
        ("1, 'H', [1, float('nan')]", "only ints and floats"),
        ("1, 'H', []", "lists 0 numbers"),
    ],
)
def test_a_bad_list_names_its_line(arguments, words):
    refusal("run game.py", place(game("roll(2)", f"x = option({arguments})  # here")), words)


@pytest.mark.parametrize(
    ("bot", "spelled", "points"),
    [
        ("near", "near", 400),
        ("Near: AT=7.0", "near:at=7", 700),
        ("near:word=b,high=yes,at=1.75", "near:at=1.75,high=true,word=b", 291),
        ("near:opening=0,at=-3", "near:at=-3", 0),
    ],
)
def test_each_function_gets_the_settings_that_it_declares(bot, spelled, points):
    name = write("aim.py", SETTINGS)
    results = lm.run(name, bots=bot, games=5)
    (figures,) = lm.report(results.out).document["matchups"]
    assert (figures["bots"], figures["points"]["min"]) == ([spelled], points)
    assert play(name, bots=bot)["points"] == [points]
    assert lm.run(name, bots=bot, games=9, out=results.out).matchups["games"][0] == 9
    assert f"aim.py: {spelled}, seed" in program(f"replay {results.out} --trust").stdout


@pytest.mark.parametrize(("bot", "key"), [("near", "at"), ("made", "aim"), ("search", "depth")])
def test_settings_are_varied(bot, key):
    results = lm.sweep(write("aim.py", SETTINGS), bots=bot, vary=f"bot1.{key}=2..8:3", games=3)
    matchups = lm.report(results.out).document["matchups"]
    assert [it["bots"] for it in matchups] == [[f"{bot}:{key}={n}"] for n in (2, 5, 8)]
    assert [it["points"]["min"] // 100 for it in matchups] == [2, 5, 8]


def test_a_range_of_a_setting_may_be_negative():
    results = lm.sweep(write("aim.py", SETTINGS), bots="near", vary="bot.at=-1..0.5:0.5", games=1)
    assert results.matchups["bot.at"].to_list() == [-1, -0.5, 0, 0.5]


def test_settings_are_shown_and_unknown_ones_refused():
    name = write("aim.py", SETTINGS)
    assert "`near:at=4,high=false,word=a`" in program(f"titles {name}").stdout
    (title,) = json.loads(program(f"titles {name} --json").stdout)["titles"]
    assert title["strategy_settings"]["made"] == {"aim": 3}
    refusal(f"run {name} --bot near:att=3", "did you mean `at`")
    refusal(f"run {name} --bot near:far=3", "at, high, word, noise, opening")
    refusal(f"run {name} --bot near:at=x", "not a number")
    refusal(f"run {name} --bot near:high=3", "true, false")
    refusal(f"run {name} --bot made --vary bot.at=1,2", "such as `near`")
    refusal(f"run {name} --bot near --vary bot.att=1,2", "did you mean `at`")


def test_a_strategy_of_all_seats_has_settings_too():
    turn = "finish(choose_together(lambda _: range(9), up=lambda each, it, by=1: it == each + by))"
    assert play(rules(f" def turn(self, seat): {turn}"), bots="up:by=5")["points"] == [5, 6]


@pytest.mark.parametrize(
    "line",
    [
        "run heap.py:draw_after=8{0},pie=1{0} --bot mcts:9 --games 5{0} --seed -3{0}",
        "run nim:piles=2{0}+3{0} --bot mcts:5{0},opening=1{0} --bot search:depth=2{0} --games 5",
        "run heap.py --vary matches=4{0}..8{0}:2{0} --games 4 --max-turns 50{0} --shard 1{0}/2{0}",
        "run nim --bot expert:9 --vary bot.nodes=5{0}..6{0} --games 5",
        "replay nim --game 1{0}..2{0}",
        "perft nim 2{0} --threads 1{0}",
        "solve heap.py --max-states 900{0}",
    ],
)
def test_flags_take_whole_floats(line):
    write("heap.py", TAKE_AWAY)

    def figures(suffix):
        document = json.loads(program(line.format(suffix) + " --json").stdout)
        return [it["digest"] for it in document["matchups"]] if "run" in line else document

    assert figures(".0") == figures("")


def test_study_files_and_keywords_take_whole_floats():
    name = write("heap.py", TAKE_AWAY.replace("option(10,", "option(10.0,"))
    plain = lm.run(name, games=7, seed=3, max_turns=4, vary={"max_take": [2, 4]})
    floats = {"games": 7.0, "seed": 3.0, "max_turns": 4.0}
    assert digests(lm.run(name, threads=1.0, vary={"max_take": [2.0, 4.0]}, **floats)) == digests(
        plain
    )
    lines = [f"{key} = {value}" for key, value in floats.items()]
    Path("s.toml").write_text(
        "\n".join([f"variant = '{name}'", *lines, "vary = 'max_take=2.0,4.0'"])
    )
    assert digests(lm.run(study="s.toml")) == digests(plain)
    assert lm.replay(plain.out, matchup=1.0, game=2.0, trust=True)["game"][0] == 2
    assert lm.perft(name, 2.0)["nodes"] == lm.perft(name, 2)["nodes"]
    assert play(name, game=2.0, seed=3.0, max_turns=4.0) == play(name, game=2, seed=3, max_turns=4)
