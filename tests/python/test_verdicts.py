"""What the terminal and the report say is what the games show."""

import csv
import json
import re
from pathlib import Path

from released import observe

HEAD = "from ludometer.rules import Game, choose, roll, tally, win\n\nclass Tried(Game):\n"
# Seat 1 wins one game in ten at once, and the others never end.
STALL = """
    def __init__(self):
        self.is_new = True

    def turn(self, seat):
        if self.is_new and roll(10) == 1:
            win(0)
        self.is_new = False
"""
TEN_TURNS = """
    def __init__(self):
        self.turns = 0

    def turn(self, seat):
        self.turns += 1
        tally("jackpots", int(roll(10**6) == 1))
        if self.turns == 10:
            win(roll(2) - 1)
"""
BOT = "def choose(view):\n    return view.moves[0]\n"


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")
    return str(Path(path).resolve())


def play(line, *more):
    """The terminal's text in one line, the report and the summary."""
    done = observe.program(*line.split(), *more, "--out", "out", "--overwrite")
    assert done.returncode == 0, done.stderr
    report, summary = (Path("out", it).read_text("utf-8") for it in ("report.md", "summary.json"))
    return " ".join(done.stdout.split()), report, json.loads(summary)


def test_the_terminal_prints_the_findings_of_the_report_on_a_grid():
    text, report, _ = play("sweep going-to-boston --vary dice=1..3 --games 300")
    findings = report.split("## Findings")[1].split("\n## ")[0]
    findings = [re.sub("[*`]", "", it) for it in re.findall("^- (.*)", findings, re.MULTILINE)]
    first = "First-move advantage is 0 percentage points in every cell, by exact values."
    assert findings[0] == f"{first} The bots are random."
    assert len(findings) == 2 and all(it in text for it in findings)


def test_the_findings_have_every_grid():
    singles = "[[matchup]]\nvariant = 'nim'\n[[matchup]]\nvariant = 'tic-tac-toe'\n"
    grid = "[[matchup]]\nname = 'G{}'\nvariant = 'snakes'\nvary = ['players=2..3']\n"
    write("study.toml", singles + "".join(map(grid.format, range(6))))
    findings = play("run --study study.toml --games 20")[1].split("\n## ")[1]
    assert all(f"- G{number}: **" in findings for number in range(6))
    assert findings.count("The bots are `random`.") == 7


def test_intervals_hold_however_the_unfinished_games_would_end(monkeypatch):
    monkeypatch.setenv("COLUMNS", "250")
    write("stall.py", HEAD + STALL)
    text, report, summary = play("run stall.py --games 200 --max-turns 50")
    figures = summary["matchups"][0]
    with Path("out/summary.csv").open(encoding="utf-8") as file:
        row = next(csv.DictReader(file))
    advantage = figures["first_move_advantage"]
    assert advantage["estimate"] == 0.5 and -0.48 < advantage["low"] < -0.4
    assert float(row["first_move_advantage_low"]) == advantage["low"]
    assert figures["scores"][1]["high"] > 0.9 and figures["mean_turns"]["high"] > 45
    assert re.search(r"\d% to 100%", text) and "95th percentile at least 50" in text
    assert re.search(r"\| 2 players \| \d+% to 100% \| 0% to 9\d% \| at least 1 ", report)

    rotated = play("run stall.py --games 200 --max-turns 50 --bot random --bot greedy --rotate")[2]
    assert rotated["pooled"][0]["first_move_advantage"]["low"] < -0.4


def test_equal_lengths_leave_room_for_others_and_a_count_stays_above_0():
    write("ten.py", HEAD + TEN_TURNS)
    mean = play("run ten.py --games 20")[2]["matchups"][0]["mean_turns"]
    # The rule of three: 10 * -ln(0.05) / 20.
    assert [round(mean[it], 3) for it in ("low", "estimate", "high")] == [8.502, 10, 11.498]

    write("gate.toml", "[[matchup]]\nvariant = 'ten.py'\nrequire = ['tally.jackpots<=1']\n")
    checked = json.loads(observe.program("check", "gate.toml", "--games", "20", "--json").stdout)
    value = checked["matchups"][0]["targets"][0]["value"]
    assert value["low"] == 0 < value["high"]


def test_a_ladder_starts_at_random_with_the_strategies_and_needs_some_games():
    text, _, summary = play("ladder ludo:classic,players=2 --games 2 --max-turns 4")
    bots = [it["bot"] for it in summary["ratings"]]
    assert bots[0] == "random" and bots.index("aggressive") < bots.index("expert:10")
    assert text.startswith("There are too few games") and summary["settled"] is None


def test_a_comparison_gives_both_advantages_and_doubts_no_rate_of_0():
    text = play("compare snakes snakes:head_start=20 --games 500")[0]
    assert re.search(
        r"moves the first-move advantage from [-+]?[\d.]+ to -[\d.]+ percentage points", text
    )
    assert " rate" not in text.split("The games were played")[0]


def test_labels_keep_only_what_tells_files_apart_and_commands_the_whole_path():
    games = [write(f"deep/{it}/ten.py", f"{HEAD}{TEN_TURNS}# {it}\n") for it in ("old", "new")]
    bot = write("deep/first.py", BOT)
    text, report, summary = play("run --games 20", *games, "--bot", bot)
    assert [it["name"] for it in summary["matchups"]] == ["old/ten.py", "new/ten.py"]
    assert "first.py" in text and "deep" not in text
    assert "deep" not in re.sub("```.*?```", "", report, flags=re.DOTALL)
    assert f"replay {games[0]} --bot {bot}" in report
    assert not any("deep" in it.name + it.read_text("utf-8") for it in Path("out").rglob("*.svg"))


def test_the_terminal_leads_with_the_findings_of_the_report():
    for line in ("run checkers", "run nim tic-tac-toe --bot greedy --bot random --rotate"):
        text, report, _ = play(f"{line} --games 50")
        findings = report.split("## Findings")[1].split("\n## ")[0]
        findings = [re.sub("[*`]", "", it) for it in re.findall("^- (.*)", findings, re.MULTILINE)]
        assert len(findings) > 1 and text.startswith(" ".join(findings))
    assert "tic-tac-toe: Over all seats, greedy scores" in text
