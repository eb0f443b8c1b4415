"""Times ludometer beside OpenSpiel, and prints Markdown tables. Use a quiet machine."""

import argparse
import os
import platform
import re
import subprocess
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from commands import BUILT_IN, RULE_FILE, timings
from timing import forced, ludometer, offered, open_spiel, run, run_alone, run_for

Row = list[str]


@dataclass(frozen=True)
class Effort:
    seconds: float
    """The CPU time of one measurement."""
    repeats: int
    playouts: int
    share: float
    """Of the games in the table of commands."""


FULL, QUICK = Effort(1.0, 2, 200, 1.0), Effort(0.05, 1, 20, 0.01)

RACES = {
    "tic-tac-toe": "tic_tac_toe",
    "nim:marienbad": "nim",
    "checkers": "checkers",
    "mill:tournament": "nine_mens_morris",
    "ludo:classic": "maedn(players=4)",
    "chinese-checkers --bot=random --max-turns=1000": "chinese_checkers",
}
"""Arguments of `run`, with OpenSpiel's game."""
UNMATCHED = (
    "going-to-boston",
    "pong-hau-ki",
    "madelinette",
    "mu-torere",
    "corridor-race",
    "snakes-and-ladders",
    "take-away",
    "tac-tix",
)

SEARCHED = {
    "checkers": "checkers",
    "mill:tournament": "nine_mens_morris",
    "tic-tac-toe": "tic_tac_toe",
}
RULE_FILES = ("auction", "connect_four", "crazy_eights", "deck_builder", "dominoes", "flood")
PEERS_OF_FILES = {"connect_four.py": "connect_four"}
IN_LANES = (
    ("tic-tac-toe", "random"),
    ("nim:marienbad", "random"),
    ("nim:marienbad", "perfect:noise=0.1"),
    ("snakes-and-ladders", "random"),
    ("checkers", "random"),
    ("mill", "random"),
    ("ludo:classic", "random"),
    ("ludo:modern", "random"),
)
BY_EXPERT = ("checkers", "mill", "tac-tix", "ludo:classic,players=2")
BUDGETS = (100, 10_000)
EXAMPLES = Path(__file__).parents[1] / "examples/games"
SCALED = ("tic-tac-toe", "kalah.py")
TALLIED = ("tic-tac-toe", "nim", "snakes-and-ladders", "ludo:classic", "mill", "checkers")


def figure(number: float) -> str:
    """Three significant digits, which is more than a timing deserves."""
    rounded = float(f"{number:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def table(heading: str, note: str, columns: Row, rows: Iterable[Row]) -> None:
    print(f"\n## {heading}\n\n{note}\n\n| {' | '.join(columns)} |")
    rules = ("---" if name in ("variant", "bot", "file", "command") else "--:" for name in columns)
    print(f"|{'|'.join(rules)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def hardware() -> str:
    processor = platform.processor() or platform.machine()
    with suppress(OSError):
        if model := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            processor = model[1]
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    ours = subprocess.check_output([os.environ["LUDOMETER_BINARY"], "--version"], text=True).strip()
    return (
        f"{ours} and OpenSpiel {version('open_spiel')}, on {processor} ({cores()} cores, "
        f"{memory:.0f} GiB), {platform.system()} {platform.machine()}. "
        f"The load average was {os.getloadavg()[0]:.1f} at the start."
    )


def races(effort: Effort) -> Iterator[Row]:
    for arguments, game in RACES.items():
        variant, *flags = arguments.split()
        costs, peers = [run_for(effort.seconds, variant, *flags)], []
        for repeat in range(effort.repeats):
            if repeat:
                costs.append(run_alone(variant, costs[0].games, *flags))
            peers.append(open_spiel("random", game, effort.seconds / 2))
        ours = min(costs, key=lambda cost: cost.cpu)
        peer = max(peers, key=lambda rates: rates["games"])
        games, turns = ours.games / ours.cpu, ours.turns / ours.cpu
        figures = (games, turns, games / peer["games"], turns / peer["turns"])
        yield [f"`{arguments}`", *map(figure, figures)]
    for variant in UNMATCHED:
        cost = run_for(effort.seconds, variant)
        yield [f"`{variant}`", figure(cost.games / cost.cpu), figure(cost.turns / cost.cpu), "", ""]


def lanes(effort: Effort, sets: list[str]) -> Iterator[Row]:
    for variant, bot in IN_LANES:
        with forced("scalar"):
            games = run_for(effort.seconds / 2, variant, f"--bot={bot}").games
        seconds: dict[str, list[float]] = {instructions: [] for instructions in sets}
        for instructions in sets * effort.repeats:
            with forced(instructions):
                seconds[instructions].append(run_alone(variant, 2 * games, f"--bot={bot}").cpu)
        scalar, *others = map(min, seconds.values())
        yield [f"`{variant}`", f"`{bot}`", *(figure(scalar / other) for other in others)]


def experts(effort: Effort) -> Iterator[Row]:
    for variant in BY_EXPERT:
        costs = [run_for(effort.seconds, variant, f"--bot=expert:{nodes}") for nodes in BUDGETS]
        yield [f"`{variant}`", *(figure(cost.games / cost.cpu) for cost in costs)]


def searches(effort: Effort) -> Iterator[Row]:
    bot = f"--bot=mcts:{effort.playouts}"
    for variant, game in SEARCHED.items():
        cost = run_for(effort.seconds, variant, bot)
        games = ludometer("replay", variant, bot, f"--game=0..{cost.games - 1}").document["games"]
        searched = sum(step["choices"] > 1 for played in games for step in played["steps"])
        ours = searched * effort.playouts / cost.cpu
        peer = open_spiel("mcts", game, effort.seconds, effort.playouts)["playouts"]
        yield [f"`{variant}`", *map(figure, (ours, peer, ours / peer))]


def scaling(effort: Effort) -> Iterator[Row]:
    counts = sorted({cores(), *(2**power for power in range(cores().bit_length()))})
    for variant in SCALED:
        path = str(EXAMPLES / variant) if variant.endswith(".py") else variant
        base = run_for(effort.seconds, path)
        runs = [(1, base)]
        runs += [(n, run(path, 10 * base.games, f"--threads={n}", "--no-report")) for n in counts]
        for threads, cost in runs:
            speed = (cost.games / cost.wall) / (runs[1][1].games / runs[1][1].wall)
            figures = (cost.games, threads, speed, cost.megabytes)
            yield [f"`{variant}`", *map(figure, figures)]


def tallies(effort: Effort) -> Iterator[Row]:
    for variant in TALLIED:
        with forced("scalar"):
            plain = run_for(effort.seconds, variant)
        tallied = run_alone(variant, plain.games, "--tallies")
        with TemporaryDirectory() as folder:
            games, file = plain.games // 10 + 1, Path(folder, "steps.parquet")
            steps = ludometer("replay", variant, f"--game=0..{games - 1}", f"--steps={file}")
        ratios = (tallied.cpu / plain.cpu, (steps.cpu / games) / (plain.cpu / plain.games))
        yield [f"`{variant}`", *map(figure, ratios)]


def rule_files(effort: Effort) -> Iterator[Row]:
    for file in (EXAMPLES / f"{name}.py" for name in RULE_FILES):
        start = min(run_alone(str(file), 1).wall for _ in range(effort.repeats))
        rate = file_rate(effort, file, "random")
        with forced("0", "LUDOMETER_COMPILE"):
            figures = [start, rate, rate / file_rate(effort, file, "random")]
        row = [f"`{file.name}`", *map(figure, figures), "", ""]
        if game := PEERS_OF_FILES.get(file.name):
            row[4] = figure(rate / open_spiel("random", game, effort.seconds)["games"])
        row[5] = figure(file_rate(effort, file, "expert:100"))
        yield row


def file_rate(effort: Effort, file: Path, bot: str) -> float:
    """Games per second of wall time, since the workers' CPU time is not the program's."""
    games, start = 1, run_alone(str(file), 1, f"--bot={bot}").wall
    while (cost := run_alone(str(file), games, f"--bot={bot}")).wall < start + 2 * effort.seconds:
        games *= 4
    return games / (cost.wall - start)


def commands(effort: Effort) -> Iterator[Row]:
    for name, seconds in timings(effort.share):
        yield [f"`{name}`", *(f"{it:.2f}" for it in seconds)]


def tables(effort: Effort) -> dict[str, tuple[str, Row, Callable[[Effort], Iterable[Row]]]]:
    """By their names: what each holds, its columns and its rows."""
    sets, best_of = offered(), f"the best of {effort.repeats} runs, taken alternately"
    built_in, file = BUILT_IN.variant, Path(RULE_FILE.variant).name
    return {
        "random": (
            f"Random play per CPU second on one thread; beside OpenSpiel, {best_of}.",
            ["variant", "games", "turns", "times OpenSpiel's games", "times its turns"],
            races,
        ),
        "lanes": (
            f"The speed under each `LUDOMETER_CPU`, as a multiple of `scalar`'s; {best_of}.",
            ["variant", "bot", *(f"`{instructions}`" for instructions in sets[1:])],
            lambda effort: lanes(effort, sets),
        ),
        "threads": (
            "Speed is games per second of wall time, relative to the larger run on one thread.",
            ["variant", "games", "threads", "speed", "peak MB"],
            scaling,
        ),
        "tallies": (
            "The CPU time of a game, as a multiple of that in the scalar loop.",
            ["variant", "`run --tallies`", "`replay --steps`"],
            tallies,
        ),
        # This comes later since its replays swell this process, and a child's peak starts there.
        "mcts": (
            f"Playouts per CPU second, in self-play with {effort.playouts} for each decision.",
            ["variant", "playouts", "OpenSpiel", "ratio"],
            searches,
        ),
        "expert": (
            "Games of self-play per CPU second.",
            ["variant", *(f"{nodes:,} nodes" for nodes in BUDGETS)],
            experts,
        ),
        "files": (
            "Games per second on one thread, after the start, which is the time of one game's run.",
            ["file", "start", "`random`", "times CPython", "times OpenSpiel", "`expert:100`"],
            rule_files,
        ),
        "commands": (
            f"Seconds of wall time on all cores, for `{built_in}` and `{file}`.",
            ["command", "built-in", "ten times", "rule file", "ten times", "Python adds at most"],
            commands,
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="benches/run", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"only these of: {', '.join(tables(FULL))}")
    parser.add_argument("--quick", action="store_true", help="too briefly to quote")
    asked = parser.parse_args()
    effort = QUICK if asked.quick else FULL
    known = tables(effort)
    if unknown := [name for name in asked.names if name not in known]:
        parser.error(f"no table is called {unknown[0]}; give some of {', '.join(known)}")
    print(hardware())
    for name, (note, columns, rows) in known.items():
        if name in asked.names or not asked.names:
            table(name, note, columns, rows(effort))


if __name__ == "__main__":
    main()
