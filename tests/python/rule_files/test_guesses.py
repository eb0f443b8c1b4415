"""Bots that look ahead in a game with secrets see only guesses."""

import math
import random
from collections import Counter

import pytest

import ludometer as lm
from ludometer import rules as runtime

from .support import digests, example, matchup, place, program, refusal, rules, write

SEARCHERS = ["greedy", "search:2", "mcts:30", "expert:30"]

# Seat 1 holds card 4, and bets on who has the higher. The options say where the rest lie.
BET = """
    from ludometer.rules import *

    theirs = option(1, "The rival's card", [1, 2, 3, 5, 6])
    order = option(0, "Which card is on top of the deck", range(4))

    class Bet(Game):
        def __init__(self):
            deck = [card for card in [1, 2, 3, 5, 6] if card != theirs]
            self.hands, self.deck = [[4], [theirs]], deck[order:] + deck[:order]
            self.gains = [0, 0]

        def turn(self, seat):
            if seat == 1:
                win(int(self.gains[0] < 0))
            bet = choose(["higher", "lower", "deck"])
            mine, rival = self.hands[0][0], self.deck[0] if bet == "deck" else self.hands[1][0]
            self.gains[0] = 1 if (mine > rival) == (bet != "lower") else -1

        def evaluate(self, seat):
            return self.gains[seat]

        def determinize(self, seat):
            shuffle(self.hands[1 - seat], self.deck)
"""

# Seat 2 wins by matching a pick that it cannot see.
MATCH = """
    from ludometer.rules import *

    secret = option(0, "The pick of the strategy", range(3))

    class Match(Game):
        def turn(self, seat):
            picks = choose_together(lambda each: range(3), fixed=lambda each, it: it == secret)
            win(int(picks[0] == picks[1]))
"""


def moves_of(variant, bots, seat, games=240):
    steps = lm.replay(variant, bots=bots, game=range(games))["steps"]
    return [next(it["move"] for it in own if it["seat"] == seat) for own in steps]


@pytest.mark.parametrize("bot", [*SEARCHERS, "peek.py"])
def test_a_secret_has_no_say_in_the_chance_of_a_move(bot):
    write("bet.py", BET)
    write("peek.py", "def choose(v):\n    return v.moves[v.evaluations.index(max(v.evaluations))]")
    chance = random.Random(1)
    deals = [f"bet.py:theirs={it},order={chance.randrange(4)}" for it in (1, 3, 5, 6)]
    counts = [Counter(moves_of(deal, bot, 1)) for deal in deals]
    for move, total in sum(counts, Counter()).items():
        mean = total / len(deals)
        error = math.sqrt(mean * (1 - mean / 240))
        assert all(abs(count[move] - mean) <= 4 * error for count in counts), counts
    # The same deals tell a bot that sees them apart.
    write("bet.py", BET.replace("def determinize", "def unused") + "    hidden = False")
    assert "lower" not in moves_of(deals[0], bot, 1, 20)
    assert "higher" not in moves_of(deals[-1], bot, 1, 20)


@pytest.mark.parametrize("bot", SEARCHERS)
def test_an_earlier_pick_has_no_say_in_a_later_one(bot):
    write("match.py", MATCH)
    picks = [moves_of(f"match.py:secret={it}", ["fixed", bot], 2, 40) for it in range(3)]
    assert picks[0] == picks[1] == picks[2]
    assert set(picks[0]) == {"0", "1", "2"}


@pytest.mark.parametrize("bot", SEARCHERS)
def test_a_rivals_moves_are_asked_of_the_guess(bot):
    body = """
        from ludometer.rules import *

        held = option(0, "The rival's card", range(2))

        class Match(Game):
            def __init__(self):
                self.hands, self.deck = [[held], [0, 1]], [1 - held]

            def turn(self, seat):
                first, second = choose_together(lambda each: self.hands[each])
                win(int(first == second))

            def determinize(self, seat):
                shuffle(self.hands[0], self.deck)
    """
    write("match.py", body)
    for held in range(2):
        assert 0.35 < matchup(f"match.py:held={held}", bots=bot, games=200)["wins"][1] / 200 < 0.65


@pytest.mark.parametrize("bot", ["mcts:200", "expert:200"])
def test_a_rival_is_not_taken_to_see_the_bots_own_pick(bot):
    # A bold pick wins unless it is matched, and a safe one draws.
    turn = "a, b = choose_together(lambda each: [*range(5), 'safe'][: 6 - each])"
    name = rules(f" def turn(self, seat): {turn}; tie() if a == 'safe' else win(int(a == b))")
    assert moves_of(name, [bot, "random"], 1, 40).count("safe") <= 4


@pytest.mark.parametrize("bot", ["greedy", "search:2", "mcts:100", "expert:100"])
def test_guesses_weigh_the_odds(bot):
    body = """ def __init__(self): self.cards = [0, 0, 0, 1]; shuffle(self.cards)
 def turn(self, seat): win(int(choose([0, 1]) != self.cards[0]))
 def determinize(self, seat): shuffle(self.cards)"""
    assert 0.68 < matchup(rules(body), bots=bot, games=400)["wins"][0] / 400 < 0.82


def test_expert_plays_crazy_eights_well_on_any_threads():
    name, flags = example("crazy_eights.py"), {"games": 300, "no_report": True}
    bots = ["expert:100", "random", "random"]
    one = lm.run(name, bots=bots, threads=1, out="one", **flags)
    assert digests(one) == digests(lm.run(name, bots=bots, threads=2, out="two", **flags))
    assert one.document["matchups"][0]["scores"][0]["estimate"] > 0.39


def test_a_hand_that_a_guess_sorts_keeps_its_moves():
    body = """ def __init__(self): self.hand, self.deck = [3, 1, 2], [1, 2]
 def turn(self, seat): win(int(choose(self.hand) != 3))
 def determinize(self, seat): shuffle(self.deck); self.hand.sort()"""
    for bot in SEARCHERS:
        assert matchup(rules(body), bots=bot)["wins"] == [10, 0]


@pytest.mark.parametrize(
    ("guess", "words"),
    [
        ("pass", ["`determinize` changed nothing"]),
        ("shuffle(self.deck[:])", ["`determinize` changed nothing"]),
        ("shuffle(self.hand, self.deck)", ["changes the moves of the seat"]),
        ("choose([1, 2])", ["call nothing but chance"]),
        ("win(0)", ["call nothing but chance"]),
        ("self.deck[9]  # here", ["game.py, line 6", "in a bot's guess"]),
        ("self.deck.clear()", ["game.py, line 5", "in a bot's guess"]),
    ],
)
def test_a_faulty_determinize_is_named(guess, words):
    rules(
        " def __init__(self): self.hand, self.deck = [1, 2], [3, 4]\n"
        " def turn(self, seat): win((choose(self.hand) + self.deck[0]) % 2)\n"
        f" def determinize(self, seat): {guess}"
    )
    refusal("run game.py --bot expert:10", *words)
    assert matchup("game.py")["games"] == 10


def cards(turn):
    """A game in which each seat holds two of six cards, and only its `turn` varies."""
    return rules(
        " def __init__(self):\n"
        "  self.hands, self.deck = [[1, 2], [3, 4]], [5, 6]; shuffle(*self.hands, self.deck)\n"
        " def determinize(self, seat): shuffle(self.hands[1 - seat], self.deck)\n"
        " def turn(self, seat):\n  " + "\n  ".join(turn)
    )


ANSWER = "win(int(choose(range(1, 7), by=1) == secret))  # here"


@pytest.mark.parametrize(
    ("turn", "remedy"),
    [
        (["secret = choose(range(1, 7))", ANSWER], "choose_together()"),
        (["secret = self.hands[0].pop(choose([0, 1]))", ANSWER], "choose_together()"),
        (["secret = self.hands[0][0]", ANSWER], "keep secrets on `self`"),
        (["secret = self.hands[0][0] + roll(2) // 2", ANSWER], "keep secrets on `self`"),
        (
            [
                "self.deck = [5, 6]; self.hands = [[1, 2], [3, 4]]",
                "shuffle(self.hands[0], self.deck); secret = self.hands[0][0]",
                ANSWER,
            ],
            "keep secrets on `self`",
        ),
    ],
)
def test_a_secret_in_a_local_variable_is_refused(turn, remedy):
    cards(turn)
    for bot in SEARCHERS:
        refusal(f"run game.py --bot {bot}", place("game.py"), "local variable", remedy)
    assert matchup("game.py")["games"] == 10


@pytest.mark.parametrize(
    ("turn", "wins"),
    [
        # A hand is redealt in place, and seat 2 knows only its own cards.
        (["hand = self.hands[0]", "win(int(choose(range(1, 7), by=1) == hand[0]))"], 0.25),
        # Its own card, one that is turned up, a die, and a move that is on the table.
        (["secret = self.hands[1][0]", ANSWER], 1),
        (["secret = self.deck.pop()", ANSWER], 1),
        (["secret = roll(6)", ANSWER], 1),
        (["secret = self.bid = choose(range(1, 7))", ANSWER], 1),
        # Its moves show that it sees the first.
        (["bid = choose(range(1, 7))", "win(int(choose(range(bid // 3, 7), by=1) == bid))"], 1),
    ],
)
def test_a_local_variable_may_hold_what_is_shown(turn, wins):
    won = matchup(cards(turn), bots="expert:100", games=400)["wins"][1]
    assert won / 400 == pytest.approx(wins, abs=0.07 * (wins < 1))


@pytest.mark.parametrize("bot", ["mcts:200", "expert:200"])
def test_a_move_may_hold_a_secret(bot):
    top = """class Chest:
 def __init__(self, odds): self.odds = odds; self.fill()
 def __str__(self): return str(self.odds)
 def fill(self): self.lock = roll(10**6)"""
    body = """ def __init__(self): self.chests = [Chest(odds) for odds in (1, 9, 2)]
 def turn(self, seat): chest = choose(self.chests); win(int(chest.lock % 10 >= chest.odds))
 def determinize(self, seat):
  for chest in self.chests: chest.fill()"""
    assert 0.85 < matchup(rules(body, top), bots=bot, games=400)["wins"][0] / 400 < 0.95
    rules(body, top.replace("__str__", "label"))
    refusal(f"run game.py --bot {bot}", "`Chest`", "give its class a __str__")


def test_a_secret_of_the_start_has_no_say_in_the_method():
    # The evaluation is right for one card and wrong for the other.
    body = """ def __init__(self): self.card, self.gains, self.n = card, [0, 0], 0
 def turn(self, seat):
  self.gains[seat] += choose([0, 1]); self.n += 1
  if self.n == 8: finish([gain * self.card + roll(6) for gain in self.gains])
 def evaluate(self, seat): return self.gains[seat]
 def determinize(self, seat): self.card = 1 if roll(2) == 1 else -1"""
    rules(body, 'card = option(1, "The card that lies face down", [-1, 1])')
    first, second = (moves_of(f"game.py:card={card}", "expert:20", 1, 60) for card in (-1, 1))
    assert first == second


@pytest.mark.parametrize("bot", SEARCHERS)
def test_chance_may_have_a_say_in_the_moves_of_a_pick(bot):
    turn = "a, b = choose_together(lambda each: [0, roll(6)]); win(int(b > a))"
    name = rules(f" def turn(self, seat): {turn}")
    wins = matchup(name, bots=["random", bot], games=3000)["wins"]
    # Its face beats a 0, and five in twelve of the rival's. A search expects the rival to see its
    # pick, so a low face ties with 0 in most of its 25 guesses, and it wins 0.066 less.
    expected = 17 / 24 - (0.066 if bot in ("greedy", "search:2") else 0)
    assert wins[1] / 3000 == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize("draw", ["take_at_random(self.deck)", "self.deck.pop()"])
def test_a_pick_whose_moves_deal_cards_is_refused(draw):
    picks = f"choose_together(lambda each: [*self.hands[each], {draw}][: 2 + each])"
    cards(["self.deck += [7, 8]", f"a, b = {picks}  # here", "win(int(b > a))"])
    refusal("run game.py --bot expert:10", place("game.py"), "deal before the call")


def test_a_fault_of_the_game_itself_is_worded_by_python():
    rules(
        " def __init__(self): self.deck = [0, 1]; self.n = 1 // (roll(300) - 1)  # here\n"
        " def turn(self, seat): win(int(choose([0, 1]) == self.deck[0]))\n"
        " def determinize(self, seat): shuffle(self.deck)"
    )
    refusal("run game.py --bot mcts:2 --games 5000", place("game.py"), "ZeroDivisionError")


def test_a_choice_before_there_is_a_game_is_not_searched():
    rules(
        " def __init__(self): self.deck = [0, 1]; shuffle(self.deck); self.bet = choose([0, 1])\n"
        " def turn(self, seat): choose([0, 1]); win(int(self.bet == self.deck[0]))\n"
        " def determinize(self, seat): shuffle(self.deck)"
    )
    refusal("run game.py --bot greedy", "chooses in `__init__`")


@pytest.mark.parametrize("text", [BET, MATCH])
def test_what_cannot_guess_is_refused(text):
    write("game.py", text)
    write("own.py", "def choose(view):\n    return view.moves[0]")
    refusal("run game.py --bot perfect", "would see", "hides")
    refusal("run game.py --bot greedy", "only compiled code", LUDOMETER_COMPILE="0")
    refusal("run game.py --bot greedy --bot own.py", "only compiled code")
    assert "hides" in " ".join(program("solve game.py").stdout.split())


def test_solve_says_what_is_hidden_in_a_large_game():
    refusal(f"solve {example('crazy_eights.py')}", "what this game hides", "100,000")


def test_a_view_shows_one_guess(capsys):
    write("bet.py", BET)
    write("look.py", "def choose(v):\n    print((v.picture, v.evaluations))\n    return 'deck'")
    shown = [own[0] for own in lm.replay("bet.py", bots="look.py", game=range(30))["printed"]]
    rivals = set()
    for picture, evaluations in map(eval, shown):
        rival = eval(picture.splitlines()[0].removeprefix("hands: "))[1][0]
        assert evaluations[:2] == ([1, -1] if rival < 4 else [-1, 1])
        rivals.add(rival)
    assert rivals == {1, 2, 3, 5, 6}
    runtime.play("bet.py", bots="look.py", game=3)
    assert shown[3] in capsys.readouterr().out


@pytest.mark.parametrize("bot", ["greedy", "expert:20"])
def test_guesses_are_made_under_amendments(bot):
    name = example("crazy_eights.py") + ":players=2,pie=true,draw_after=30"
    assert matchup(name, bots=bot, games=4)["games"] == 4
