"""Teams, shared wins, points, the starter and rounds, in straight play and in look-ahead."""

from functools import cache

import pytest

import ludometer as lm
from ludometer.rules import play

from .support import example, game, matchup, place, refusal, rules

PARTNERS = "players = 4\nteams = [[0, 2], [1, 3]]"
TOGETHER = "players = 3\nteams = [range(players)]"


@pytest.mark.parametrize(
    ("top", "call", "end", "winners", "points"),
    [
        (PARTNERS, "win(3)", "win", [2, 4], None),
        (PARTNERS, "tie()", "draw", [1, 2, 3, 4], None),
        (PARTNERS, "finish([9, 8, 0, 8])", "win", [1, 3], [9, 8, 0, 8]),
        (PARTNERS, "finish([9, 8, 9, 8])", "win", [1, 3], [9, 8, 9, 8]),
        ("players = 3", "win(0, 2.0)", "win", [1, 3], None),
        ("players = 3", "finish([1, 2.5, 2.5])", "draw", [2, 3], [1, 2.5, 2.5]),
        ("players = 3", "finish([(4, 1), (4, 2), (3, 9)])", "win", [2], [4, 4, 3]),
        ("", "finish([(1, 'ab', 2), (1, 'b')])", "win", [2], [1, 1]),
        ("", "finish([2**60, 2**60 + 1])", "win", [2], [2**60, 2**60]),
        (TOGETHER, "win()", "win", [1, 2, 3], None),
        (TOGETHER, "lose()", "loss", [], None),
        (TOGETHER, "tie()", "draw", [], None),
        (TOGETHER, "finish([-1, 0, -2])", "win", [1, 2, 3], [-1, 0, -2]),
        ("players = 1", "lose()", "loss", [], None),
    ],
)
def test_who_shares_the_point(top, call, end, winners, points):
    name = game(f"choose([1, 2]); {call}", top)
    played = play(name)
    assert (played["end"], played["winners"], played["points"]) == (end, winners, points)
    stored = lm.run(name, games=2, bots="mcts:4", no_report=True).games.collect()
    bits = sum(1 << seat - 1 for seat in winners)
    assert set(stored.select("end", "winners").rows()) == {(end, bits)}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("win()", "names no winner"),
        ("win([0, 1])", "win(*seats)"),
        ("win(0.5)", "names no seat"),
        ("lose()", "teams = [range(players)]"),
        ("finish([1, float('nan')])", "finite number"),
        ("finish([1, float('inf')])", "finite number"),
        ("finish([1, 10**400])", "finite number"),
        ("finish([1, '2'])", "finite number"),
        ("finish([(), ()])", "finite number"),
        ("finish([(1, float('nan')), (1, 2)])", "finite number"),
        ("finish([1, (1, 2)])", "both numbers and tuples"),
        ("finish([(1, 'a'), (1, 2)])", "cannot rank"),
    ],
)
def test_a_bad_ending_names_its_line(call, words):
    refusal("run game.py", place(game(f"roll(2); {call}  # here")), words)


@pytest.mark.parametrize(
    ("teams", "words"),
    [
        ("[[0, 1], [2]]", "do not fit `players`, which is 2"),
        ("[[0], [0, 1]]", "exactly one team"),
        ("[[0, 1], []]", "no team empty"),
        ("[0, 1]", "each a list of seats"),
        ("['red', 'blue']", "or rename it"),
    ],
)
def test_bad_teams_name_their_line(teams, words):
    refusal("run game.py", place(game("roll(2)", f"teams = {teams}  # here")), words)


def test_teams_may_depend_on_an_option_of_the_same_name():
    top = "players = 4\nteams = option(True, 'Play in pairs')"
    assert matchup(game("roll(2)", top))["teams"] is None
    name = game("roll(2)", top + "\nteams = [[0, 2], [1, 3]] if teams else None")
    assert matchup(name)["teams"] == [[1, 3], [2, 4]]
    assert matchup(f"{name}:teams=false")["teams"] is None


def test_pie_is_refused_with_teams_or_a_first_seat():
    game("roll(2)", "teams = [[0, 1]]  # here")
    refusal("run game.py:pie=true", place("game.py"), "cannot be played with `teams`")
    rules(" def first_seat(self): return 1  # here\n def turn(self, seat): win(roll(2) - 1)")
    refusal("run game.py:pie=true", place("game.py"), "cannot be played with `first_seat`")


@pytest.mark.parametrize("first", ["1", "roll(2) - 1"])
def test_the_advantage_is_that_of_the_seat_that_started(first):
    name = rules(
        f" def first_seat(self): return {first}\n def turn(self, seat): roll(2); win(seat)"
    )
    figures = matchup(name, games=200)
    assert figures["first_move_advantage"]["estimate"] == 0.5
    assert (figures["wins"][0] == 0) == (first == "1")
    assert lm.solve(name)["random_play"]["wins"] == ([0, 1] if first == "1" else [0.5, 0.5])


def test_a_bad_first_seat_names_its_line():
    rules(" def first_seat(self): return 2  # here\n def turn(self, seat): roll(2)")
    refusal("run game.py", place("game.py"), "first_seat() gives 2")


def test_rounds_are_the_most_turns_of_one_seat():
    # Seat 3 is out after its first turn, so that seat 1 has four of the eight.
    name = rules(
        " def __init__(self): self.n = 0\n"
        " def turn(self, seat):\n"
        "  choose([1, 2], by=2); self.n += 1\n"
        "  if self.n == 8: win(seat)\n"
        " def next_seat(self, seat): return (seat + 1) % (3 if self.n < 3 else 2)",
        "players = 3",
    )
    assert matchup(name)["rounds"]["max"] == 4
    together = game("choose_together(lambda each: [1, 2]) if self.n < 3 else roll(2)")
    assert matchup(together)["rounds"]["max"] == 3 + 2


@pytest.mark.parametrize(
    ("set_up", "first_turn", "turns"),
    [
        ("pass", "pass", 3),
        ("roll(6)", "pass", 3),
        ("pass", "shuffle([1, 2])", 3),
        ("pass", "roll(6)", 2),
        ("roll(6)", "choose([1])", 2),
    ],
)
def test_the_last_turn_counts_only_in_a_game_that_plays_itself(set_up, first_turn, turns):
    name = rules(
        f" def __init__(self): self.n = 0; {set_up}\n"
        " def turn(self, seat):\n"
        "  self.n += 1\n"
        f"  if self.n == 1: {first_turn}\n"
        "  if self.n == 3: win(seat)"
    )
    assert matchup(name)["turns"]["max"] == play(name)["turns"] == turns
    assert lm.solve(name)["random_play"]["mean_turns"] == turns
    limited = f"{name}:draw_after=2"
    assert matchup(limited)["draws"] == 10 * (turns == 3)
    assert lm.solve(limited)["random_play"]["wins"][0] == pytest.approx(int(turns == 2))


def test_equal_positions_differ_by_whether_the_game_still_plays_itself():
    name = rules(
        " def __init__(self): self.n, self.rolls = 0, roll(2) == 1\n"
        " def turn(self, seat):\n"
        "  self.n += 1\n"
        "  if self.rolls: self.rolls = False; roll(2)\n"
        "  if self.n == 3: win(seat)"
    )
    assert lm.solve(name)["random_play"]["mean_turns"] == 2.5


@pytest.mark.parametrize(
    ("scores", "tallied"),
    [
        ("[3, 4.0]", [3, 4]),
        ("[(3, 0.5), (4, 0)]", [3, 4]),
        ("[3, 4.5]", None),
        ("[3, 10**10]", None),
    ],
)
def test_the_score_tally_needs_whole_points_within_its_limit(scores, tallied):
    tallies = matchup(game(f"roll(2); tally('turns'); finish({scores})"))["tallies"]
    by_seat = tallies.get("score") and [seat["estimate"] for seat in tallies["score"]["by_seat"]]
    assert by_seat == tallied


def test_the_table_of_steps_has_the_score_on_the_last_step():
    steps = lm.steps(game("roll(2); roll(2); finish([3, 4])"), game=range(2))
    assert steps.lazy().collect()["score"].to_list() == [0, 7, 0, 7]


def test_an_evaluation_is_the_lead_over_the_other_side():
    # Measured against its partner too, seat 1 would take the gift away from it.
    name = rules(
        " def __init__(self): self.gold = [0, 0, 0, 0]\n"
        " def turn(self, seat):\n"
        "  if seat: roll(2); finish(self.gold)\n"
        "  self.gold = choose([[2, 0, 9, 0], [1, 0, 0, 0]])\n"
        " def evaluate(self, seat): return self.gold[seat]",
        PARTNERS,
    )
    assert matchup(name, bots="greedy")["points"]["by_seat"][0]["estimate"] == 2


def test_playouts_give_the_points_at_their_end():
    name = rules(
        " def __init__(self): self.n = 0\n"
        " def turn(self, seat):\n"
        "  self.n += 1\n"
        "  if self.n == 1: self.kept = choose([1, 50, 2])\n"
        "  elif roll(2) and self.n == 30: finish([self.kept])",
        "players = 1",
    )
    assert matchup(name, bots="mcts:30")["points"]["min"] == 50


def test_frost_has_the_chances_that_its_rules_give():
    @cache
    def chance(left, nights, is_wise):
        if not nights or not any(left):
            return float(nights > 0)
        picked = [
            chance((*left[:crop], count - 1, *left[crop + 1 :]), nights, is_wise)
            for crop, count in enumerate(left)
            if count
        ]
        basket = max(picked) if is_wise else sum(picked) / len(picked)
        return (sum(picked) + basket + chance(left, nights - 1, is_wise)) / (len(picked) + 2)

    variant, start = example("frost.py") + ":plants=2,nights=3", (2, 2, 2, 2)
    solved = lm.solve(variant)
    assert solved["random_play"]["wins"][0] == pytest.approx(chance(start, 3, False))
    assert solved["perfect"]["score"] == pytest.approx(chance(start, 3, True))
    figures = matchup(variant, bots="fullest", games=4000, confidence=0.999)
    assert figures["scores"][0]["low"] < chance(start, 3, True) < figures["scores"][0]["high"]
    assert figures["losses"] + figures["wins"][0] == 4000


def test_dominoes_is_won_by_teams():
    figures = matchup(example("dominoes.py"), bots=["heavy", "random"], games=1000)
    assert (figures["teams"], figures["bots"]) == ([[1, 3], [2, 4]], ["heavy", "random"] * 2)
    assert figures["wins"][:2] == figures["wins"][2:]
    assert figures["scores"][0]["low"] > 0.5


@pytest.mark.parametrize("toss", ["roll(2) - 1", "choose([0, 1])"])
@pytest.mark.parametrize(("length", "advantage"), [(1, 0.5), (2, -0.5)])
def test_a_starter_is_known_though_its_turn_has_no_input(toss, length, advantage):
    body = f"""
    turns = 0
    def first_seat(self):
        return {toss}
    def turn(self, seat):
        self.turns += 1
        if self.turns == {length}:
            win(seat)
    """
    name = rules(body, top="hidden = False")
    figures = matchup(name)
    assert figures["first_move_advantage"]["estimate"] == advantage
    assert figures["exact"]["first_move_advantage"] == advantage
    assert figures["exact"]["mean_turns"] == figures["mean_turns"]["estimate"]
    if "choose" in toss:
        assert lm.solve(name)["perfect"]["starter_score"] == 0.5 + advantage


def test_a_declaration_in_the_wrong_place_is_refused():
    turn = "    def turn(self, seat):\n        win(roll(2) - 1)\n"
    name = rules("    teams = [[0, 2], [1, 3]]\n" + turn, top="players = 4")
    refusal(f"run {name}", "`teams` does nothing inside", "top level")
    name = rules(turn, top="def first_seat():\n    return 1")
    refusal(f"run {name}", "`first_seat` does nothing at the top level")


def test_partners_who_share_a_total_are_told_of_teams():
    name = game("finish([roll(6), roll(6)] * 2)", top="players = 4")
    with pytest.warns(lm.LudometerWarning, match="draw between several seats.*`teams`"):
        lm.run(name, games=100, no_report=True)


def test_the_largest_points_can_be_compared():
    huge = game("finish([8e307 * roll(2), -8e307 * roll(2)])", name="huge.py")
    differences = lm.compare(huge, game("finish([roll(2), 0])"), games=50).differences
    assert "mean_points" in differences["metric"]
