"""Plays `expert` against the other bots on equal CPU time, and prints a Markdown table.

Each cell is its score, with `+` or `-` if the 95% interval is above or below a fair share. For a
single side it is the difference in points, or else in the win rate. A pairing that is lopsided
after a fifth of its games stops there, and its cell says so. Use a quiet machine.
"""

import argparse
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Cost, Document, ludometer, run_alone

EXAMPLES = sorted((Path(__file__).parents[1] / "examples" / "games").glob("*.py"))
TITLES = ["checkers", "mill", "tac-tix", "ludo:classic", "chinese-checkers:side=3"]
COLUMNS = ["random", "mcts", "search", "strategies", "tenfold"]
MAX_TURNS = "--max-turns=1000"
ALONE = ["--threads=1", "--no-report"]
# The least CPU time from which a bot's pace is taken.
TIMED_SECONDS = 0.6
# A run plays up to so many of its first games again.
CHECKED_GAMES = 8
# A score is lopsided if it is above a fair share by so many times its margin.
LOPSIDED = 1.5


@dataclass
class Contest:
    variant: str
    games: int
    seconds: float
    """Of one decision."""

    def play(self, bots: list[str], games: int, *flags: str) -> Cost:
        return run_alone(self.variant, games, *(f"--bot={bot}" for bot in bots), *flags)

    @cached_property
    def sample(self) -> list[Document]:
        games: list[Document] = ludometer(
            "replay", self.variant, "--bot=expert:30", "--game=0..5", MAX_TURNS
        ).document["games"]
        return games

    @cached_property
    def decisions_a_turn(self) -> float:
        steps = [step for game in self.sample for step in game["steps"]]
        turns: int = sum(game["turns"] for game in self.sample)
        return sum(step.get("choices", 0) > 1 for step in steps) / turns

    @cached_property
    def sides(self) -> int:
        [matchup] = self.play(["random"], 1, "--max-turns=1").document["matchups"]
        return len(matchup["teams"] or matchup["bots"])

    def pace(self, bot: str, games: int) -> float:
        """Its CPU seconds for a decision, from how much longer more than so many `games` take."""
        cost = fewest = self.timed(bot, games)
        while (spent := cost.cpu - fewest.cpu) < TIMED_SECONDS:
            games = math.ceil(games * min(max(1.5 * TIMED_SECONDS / max(spent, 0.01), 2), 6))
            cost = self.timed(bot, games)
        return spent / ((cost.turns - fewest.turns) * self.decisions_a_turn)

    def timed(self, bot: str, games: int) -> Cost:
        """Self-play as a sweep of two like cells, since a run would play its games twice."""
        flags = [f"--games={games}", "--vary=bot1.noise=0,0.000001", MAX_TURNS, *ALONE]
        with TemporaryDirectory() as folder:
            return ludometer("sweep", self.variant, f"--bot={bot}", *flags, f"--out={folder}")

    def budget(self, name: str, trial: int) -> int:
        pace = self.pace(f"{name}:{trial}", CHECKED_GAMES)
        return max(1, int(float(f"{trial * self.seconds / pace:.2g}")))

    def depth(self) -> tuple[int, float]:
        """The one whose pace is nearest, by ratio, and that pace."""
        last = 0.0
        for depth in range(1, 13):
            if (pace := self.pace(f"search:{depth}", 1)) > self.seconds:
                return (depth - 1, last) if pace * last > self.seconds**2 else (depth, pace)
            # One more turn would take far too long.
            if last and pace**3 / last > 4 * self.seconds**2:
                break
            last = pace
        return depth, pace

    @cached_property
    def nodes(self) -> int:
        return self.budget("expert", 150)

    def cell(self, rival: str, times: float = 1) -> str:
        bot = f"expert:{math.ceil(times * self.nodes)}"
        if self.sides == 1:
            own, other = (self.alone(it) for it in (bot, rival))
            lead = own["estimate"] - other["estimate"]
            margin = math.hypot(*((it["high"] - it["low"]) / 2 for it in (own, other)))
            return f"{lead:+.2f}{mark(lead - margin, lead + margin, 0)}"
        fair, seats = 1 / self.sides, [bot, *[rival] * (self.sides - 1)]
        flags = [*(f"--bot={it}" for it in seats), "--rotate", MAX_TURNS, *ALONE]
        with TemporaryDirectory() as folder:
            for games in (self.games // 5, self.games):
                size = f"--games={math.ceil(games / self.sides)}"
                run = ludometer("run", self.variant, size, *flags, f"--out={folder}")
                [pooled] = run.document["pooled"]
                score = next(it["score"] for it in pooled["bots"] if it["bot"] == bot)
                if score is None:
                    return "no game ends"
                if score["estimate"] - fair > LOPSIDED * (score["estimate"] - score["low"]):
                    break
        early = f" in {games}" * (games < self.games)
        return f"{score['estimate']:.0%}{early}{mark(score['low'], score['high'], fair)}"

    def alone(self, bot: str) -> dict[str, float]:
        [matchup] = self.play([bot], self.games, MAX_TURNS).document["matchups"]
        points = matchup["points"]
        estimate: dict[str, float] = points["mean"] if points else matchup["scores"][0]
        return estimate

    def cells(self, column: str, strategies: list[str]) -> Iterator[str]:
        if column == "random":
            yield self.cell("random")
        elif column == "tenfold":
            yield self.cell(f"expert:{self.nodes}", times=10)
        elif column == "strategies":
            yield from (f"`{name}` {self.cell(name)}" for name in strategies)
        elif column == "search":
            # Depths are far apart in time, so `expert` is given that of the depth.
            depth, pace = self.depth()
            yield f"{depth}: {self.cell(f'search:{depth}', times=pace / self.seconds)}"
        else:
            playouts = self.budget("mcts", 30)
            yield f"{playouts}: {self.cell(f'mcts:{playouts}')}"


def mark(low: float, high: float, fair: float) -> str:
    return " +" if low > fair else " -" if high < fair else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", help="default: the examples and five titles")
    parser.add_argument("--games", type=int, default=200, help="of each pairing")
    parser.add_argument("--milliseconds", type=float, default=3, help="of each decision")
    parser.add_argument("--against", choices=COLUMNS, action="append", help="default: all")
    arguments = parser.parse_args()
    columns = arguments.against or COLUMNS
    print(f"| variant | sides | nodes | {' | '.join(columns)} |")
    print("|---|--:|--:|" + "---|" * len(columns))
    for variant in arguments.variants or [*map(str, EXAMPLES), *TITLES]:
        contest = Contest(variant, arguments.games, arguments.milliseconds / 1000)
        title = ludometer("titles", variant.partition(":")[0]).document["titles"][0]
        if title.get("compiled") is False or not contest.decisions_a_turn:
            continue
        cells = [", ".join(contest.cells(it, title["strategies"])) for it in columns]
        row = [f"`{Path(variant).name}`", contest.sides, contest.nodes, *cells]
        print(f"| {' | '.join(map(str, row))} |", flush=True)


if __name__ == "__main__":
    main()
