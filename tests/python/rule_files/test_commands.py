"""A rule file works wherever a variant does."""

import json
import runpy
from pathlib import Path

import pytest

import ludometer as lm

from .support import EXAMPLES, TAKE_AWAY, digests, example, game, program, refusal, write


@pytest.mark.parametrize("options", ["matches=12,max_take=3", "matches=17,max_take=4,last=loses"])
def test_take_away_is_the_built_in_title(options):
    own, built_in = f"{write('take_away.py', TAKE_AWAY)}:{options}", f"take-away:{options}"
    unnamed = {"variant": ""}
    assert lm.solve(own) | unnamed == lm.solve(built_in) | unnamed
    assert lm.perft(own, 6, after="1 2") | unnamed == lm.perft(built_in, 6, after="1 2") | unnamed
    bots = "bot=random,perfect,perfect:noise=0.3"
    assert digests(lm.run(own, vary=bots, games=40)) == digests(
        lm.run(built_in, vary=bots, games=40)
    )


@pytest.mark.parametrize("name", sorted(path.name for path in EXAMPLES.glob("games/*.py")))
def test_each_example_is_described_played_and_drawn(name):
    assert lm.titles(example(name))["rules"][0].len() > 1
    results = lm.run(name, games=50, no_report=True)
    replayed = lm.replay(name, game=range(50), board=True)
    assert replayed["turns"].to_list() == results.games.sort("game").collect()["turns"].to_list()
    assert set(replayed["end"]) <= {"win", "draw", "loss"}
    assert replayed["boards"].list.len().to_list() == replayed["turns"].to_list()


def test_no_throw_leaves_the_gooses_board():
    destination = runpy.run_path(example("goose.py"))["destination"]
    reached = {destination(square, throw) for square in range(63) for throw in range(2, 13)}
    assert reached <= set(range(64))


def test_a_new_game_runs_for_a_default_that_suits_it():
    assert lm.new("my game") == Path("my game.py")
    refusal("new 'my game.py'", "already exists")
    refusal("new a:b", "cannot name a game")

    def games(**flags):
        return lm.run("my game.py", dry_run=True, **flags).document["games"]

    assert 1_000_000 >= games() > games(bots="greedy") > games(bots="mcts:100") >= 10
    told = " ".join(program("run 'my game.py' --games 400").stdout.split())
    assert "known to within 4.9 percentage points" in told


def test_a_file_is_never_taken_for_the_built_in_title():
    write("ludo.py", TAKE_AWAY)
    results = lm.run("ludo.py", "ludo", games=20)
    assert results.matchups["title"].to_list() == ["ludo.py", "ludo"]
    assert results.document["matchups"][0]["turns"]["max"] <= 10


def test_two_versions_of_a_file_are_compared():
    old, new = (
        write("v1/heap.py", TAKE_AWAY),
        write("v2/heap.py", TAKE_AWAY.replace("(10,", "(30,")),
    )
    results = lm.compare(old, new, games=300)
    assert results.matchups["name"].to_list() == ["v1/heap.py", "v2/heap.py"]
    assert results.differences.filter(metric="mean_turns")["low"][0] > 9


def test_options_may_be_negative_stepped_or_refused_by_the_file():
    top = """
        komi = option(0, "Komi", range(-4, 5, 2))
        SIGN = option("1", "Sign", ["-1", "1"])
        if komi == 4:
            raise ValueError("too much komi")
    """
    game("finish([0, komi * int(SIGN) + choose([0])])", top)
    results = lm.sweep("game.py:sign=-1", vary="komi=-4..4", games=5)
    assert results.matchups["komi"].to_list() == [-4, -2, 0, 2]
    wins = [matchup["wins"] for matchup in results.document["matchups"]]
    assert wins == [[0, 5], [0, 5], [0, 0], [5, 0]]
    assert "too much komi" in results.document["skipped"][0]["reason"]
    refusal("run game.py:komi=1", "-4 to 4 in steps of 2")


def test_tune_finds_the_fair_start():
    heap = write("heap.py", TAKE_AWAY)
    best = lm.tune(f"{heap}:max_take=2", vary="matches=1,2,3", games=400).best
    assert best["options"]["matches"] == 2


def test_a_ladder_ranks_strategies_files_and_built_in_bots():
    bots = ["most", write("least.py", "def choose(view):\n    return view.moves[0]"), "perfect"]
    results = lm.ladder(write("heap.py", TAKE_AWAY), bots=bots, games=20)
    assert results.ratings.sort("elo")["bot"][-1] == "perfect"
    assert lm.report(results.out).ratings.equals(results.ratings)


def test_a_study_file_finds_its_files_and_a_check_notices_an_edit():
    write("games/heap.py", TAKE_AWAY)
    write("bots/least.py", "def choose(view):\n    return view.moves[0]")
    study = """
        variant = '../games/heap.py'
        bots = ['../bots/least.py:noise=0.5', 'most']
        vary = 'bot2=most,../bots/least.py'
        games = 30
    """
    lm.check(write("checks/heap.toml", study), bless=True)
    write("games/heap.py", TAKE_AWAY + "    # A comment changes no game.")
    assert lm.check("checks/heap.toml")["verdict"] == "pass"
    write("games/heap.py", TAKE_AWAY.replace("(10,", "(11,"))
    with pytest.raises(lm.CheckFailedError) as failure:
        lm.check("checks/heap.toml")
    replay = failure.value.document["matchups"][0]["change"]["replay"]
    assert program(replay.removeprefix("ludometer ")).returncode == 0


def test_printing_breaks_nothing_and_shows_in_a_replay():
    game("print('turn', self.n); os.write(1, b'junk'); take_at_random(['ace'])", "import os")
    done = program("run game.py --games 30 --json", LUDOMETER_COMPILE="0")
    assert (json.loads(done.stdout)["matchups"][0]["games"], done.stderr) == (30, "")
    assert "     | turn 1\n    2. seat 2: draws ace\n" in program("replay game.py").stdout
    assert lm.replay("game.py")["printed"][0].to_list() == [f"turn {n}" for n in range(6)]


def test_moves_get_unique_words_without_addresses():
    game("choose([(1, 2), 'a b', 'a b', Card(), lambda: 0, None])", "class Card: pass")
    moves = lm.replay("game.py", game=range(9))["steps"].explode().struct["move"].drop_nulls()
    assert set(moves) == {"1-2", "a_b", "a_b#2", "Card", "lambda", "None"}


def test_a_replay_is_readable_with_no_str():
    top = """
        ORC = {"name": "Orc", "cost": 3, "then": print}
        class Dealer:
            def __init__(self, game):
                self.game, self.chips, self.deck = game, 5, [ORC] * 4
    """
    turn = """
        self.dealer = Dealer(self)
        choose([{"do": "buy", "card": take_at_random([ORC]), "count": 2, "free": False}])
    """
    text = program(f"replay {game(turn, top)} --board").stdout
    assert "1. seat 1: draws Orc, buy-Orc-count=2\n" in text
    assert "dealer: Dealer(game: Mine, chips: 5, deck: [4 x Orc])\n" in text
    # Digests and `--after` go by the notation, which has every field.
    assert "(cost-3)" in lm.replay("game.py")["steps"][0][1]["move"]


def test_a_picture_changes_nothing_and_hides_no_state():
    top = """
        from collections import defaultdict, namedtuple
        from fractions import Fraction
        Player = namedtuple("Player", "name hand")
    """
    turn = """
        self.bank, self.share, self.ann = defaultdict(int), Fraction(1, 2), Player("Ann", [7])
        self.ring = [0]
        self.ring.append(self.ring)
    """
    lines = program(f"replay {game(turn, top)} --board").stdout.splitlines()
    shown = ["bank: {}", "share: 1/2", "ann: Ann(hand: [7])", "ring: [0, …]"]
    assert set(shown) <= {line.strip() for line in lines}


def test_the_users_text_stays_text():
    text = "<script>x</script> | [a](b)"
    write("text.py", f'"""{text}"""\n' + Path(game(f"choose([{text!r}, 1])")).read_text())
    out = lm.run("text.py", games=20).out
    pages = [(out / "report.html").read_text(), (out / "report.md").read_text()]
    for page in [*pages, program("titles text.py --markdown").stdout]:
        assert "&lt;script" in page
    assert "<script>x" not in pages[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_windows_saves_it(encoding):
    text = '"""Café."""\n' + Path(game("roll(6)")).read_text()
    Path("saved.py").write_text(text, encoding=encoding, newline="\r\n")
    assert lm.titles("saved.py")["summary"][0] == "Café"
