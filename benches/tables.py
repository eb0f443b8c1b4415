"""Times ludometer beside OpenSpiel, and prints Markdown tables. Use a quiet machine."""

import argparse
import os
import platform
import re
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from timing import forced, ludometer, offered, open_spiel, run, run_alone, run_for

Row = list[str]


@dataclass(frozen=True)
class Effort:
    seconds: float
    """The CPU time of one measurement."""
    repeats: int
    playouts: int


FULL, QUICK = Effort(1.0, 2, 200), Effort(0.05, 1, 20)

RACES = {
    "tic-tac-toe": ("tic_tac_toe", "Same rules."),
    "nim:marienbad": ("nim", "Same rules."),
    "checkers": (
        "checkers",
        "OpenSpiel picks hop by hop, and draws after 40 actions with no capture.",
    ),
    "mill:tournament": (
        "nine_mens_morris",
        "OpenSpiel draws a game that reaches its cap on turns.",
    ),
    "ludo:classic": ("maedn(players=4)", "Same rules."),
    "chinese-checkers --bot=random --max-turns=1000": (
        "chinese_checkers",
        "Games run to the cap. OpenSpiel lists one hop at a time, and ludometer every chain.",
    ),
}
"""Arguments of `run`, with OpenSpiel's game and how the two differ."""

SEARCHED = {
    "checkers": "checkers",
    "mill:tournament": "nine_mens_morris",
    "tic-tac-toe": "tic_tac_toe",
}
PEERS_OF_FILES = {"connect_four.py": "connect_four", "kalah.py": "mancala"}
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
SCALED = ("checkers", "tic-tac-toe")
TALLIED = ("tic-tac-toe", "nim", "snakes-and-ladders", "ludo:classic", "mill", "checkers")


def figure(number: float) -> str:
    """Three significant digits, which is more than a timing deserves."""
    rounded = float(f"{number:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def table(heading: str, note: str, columns: Row, rows: Iterable[Row]) -> None:
    print(f"\n## {heading}\n\n{note}\n\n| {' | '.join(columns)} |")
    rules = ("---" if name in ("variant", "bot", "note") else "--:" for name in columns)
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
    for arguments, (game, note) in RACES.items():
        variant, *flags = arguments.split()
        costs, peers = [run_for(effort.seconds, variant, *flags)], []
        for repeat in range(effort.repeats):
            if repeat:
                costs.append(run_alone(variant, costs[0].games, *flags))
            peers.append(open_spiel("random", game, effort.seconds / 2))
        ours = min(costs, key=lambda cost: cost.cpu)
        peer = max(peers, key=lambda rates: rates["games"])
        row = [f"`{arguments}`"]
        for unit, rate in (("games", ours.games / ours.cpu), ("turns", ours.turns / ours.cpu)):
            row += map(figure, (rate, peer[unit], rate / peer[unit]))
        yield [*row, note]


def every_title(effort: Effort) -> Iterator[Row]:
    for title in ludometer("titles").document["titles"]:
        name = title["name"]
        # `english` is the default, and `czech` is another name of `long-jump`.
        presets = [
            p for p in title["presets"] if name == "checkers" and p not in ("english", "czech")
        ]
        for variant in (name, *(f"{name}:{preset}" for preset in presets)):
            cost = run_for(effort.seconds, variant)
            rates = (cost.games, cost.games / cost.cpu, cost.turns / cost.cpu)
            yield [f"`{variant}`", title["default_bot"], *map(figure, rates)]


def lanes(effort: Effort, sets: list[str]) -> Iterator[Row]:
    for variant, bot in IN_LANES:
        with forced("scalar"):
            games = run_for(effort.seconds / 2, variant, f"--bot={bot}").games
        seconds: dict[str, list[float]] = {instructions: [] for instructions in sets}
        for instructions in sets * effort.repeats:
            with forced(instructions):
                seconds[instructions].append(run_alone(variant, 2 * games, f"--bot={bot}").cpu)
        scalar, *others = map(min, seconds.values())
        figures = (2 * games / scalar, *(scalar / other for other in others))
        yield [f"`{variant}`", f"`{bot}`", *map(figure, figures)]


def experts(effort: Effort) -> Iterator[Row]:
    for variant in BY_EXPERT:
        costs = [run_for(effort.seconds, variant, f"--bot=expert:{nodes}") for nodes in BUDGETS]
        rates = (rate / cost.cpu for cost in costs for rate in (cost.games, cost.turns))
        yield [f"`{variant}`", *map(figure, rates)]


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
        base = run_for(effort.seconds, variant)
        runs = [(1, base)]
        runs += [
            (n, run(variant, 10 * base.games, f"--threads={n}", "--no-report")) for n in counts
        ]
        for threads, cost in runs:
            speed = (cost.games / cost.wall) / (runs[1][1].games / runs[1][1].wall)
            figures = (cost.games, threads, cost.wall, speed, cost.megabytes)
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
    for file in sorted(Path(__file__).parents[1].glob("examples/games/*.py")):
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


def small_runs(effort: Effort) -> Iterator[Row]:
    for variant in ("tic-tac-toe", "checkers", "ludo", "snakes-and-ladders", "nim"):
        walls = [run(variant, 1000).wall for _ in range(2 * effort.repeats - 1)]
        yield [f"`{variant}`", figure(median(walls))]


def main() -> None:
    parser = argparse.ArgumentParser(prog="benches/run", description=__doc__)
    parser.add_argument(
        "--quick", action="store_true", help="try every table, too briefly to quote"
    )
    effort = QUICK if parser.parse_args().quick else FULL
    best_of = f"Each figure is the best of {effort.repeats} runs, taken alternately."
    print(hardware())
    table(
        "Random play beside OpenSpiel",
        "Rates are per CPU second on one thread. Ludometer's time is the whole `run --no-report` "
        "command, which plays, writes Parquet and computes the summary. OpenSpiel only plays, in "
        f"C++. {best_of}",
        ["variant", "games", "OpenSpiel", "ratio", "turns", "OpenSpiel", "ratio", "note"],
        races(effort),
    )
    sets = offered()
    table(
        "Lanes beside the scalar loop",
        "The same command under each value of `LUDOMETER_CPU`: the games per CPU second of "
        f"`scalar`, and the others as multiples of it. {best_of}",
        ["variant", "bot", *(f"`{instructions}`" for instructions in sets)],
        lanes(effort, sets),
    )
    table(
        "Every title",
        "One whole `run --no-report` command on one thread, with the title's default bot.",
        ["variant", "bot", "games played", "games per CPU second", "turns per CPU second"],
        every_title(effort),
    )
    table(
        "More games and more threads",
        "Speed is games per second of wall time, relative to the larger run on one thread.",
        ["variant", "games", "threads", "seconds", "speed", "peak MB"],
        scaling(effort),
    )
    table(
        "Tallies and steps",
        "The CPU time of a game on one thread, as a multiple of that in `run --no-report` with the "
        "scalar loop.",
        ["variant", "`run --tallies`", "`replay --steps`"],
        tallies(effort),
    )
    # This comes later since its replays swell this process, and a child's peak starts from that.
    table(
        "Monte Carlo tree search",
        f"Playouts per CPU second, over whole games of self-play with {effort.playouts} playouts "
        "for each move that is not forced, beside OpenSpiel's C++ `MCTSBot`. A playout ends by "
        "each program's own rules, as noted in the first table.",
        ["variant", "playouts", "OpenSpiel", "ratio"],
        searches(effort),
    )
    table(
        "`expert`",
        "Self-play, per CPU second on one thread.",
        ["variant", *(f"{unit} at {n:,} nodes" for n in BUDGETS for unit in ("games", "turns"))],
        experts(effort),
    )
    table(
        "Rule files",
        "The examples on one thread, in games per second of wall time with `--no-report`. The "
        "rates leave out the start, which is the time in seconds of a run of one game.",
        ["file", "start", "`random`", "times CPython", "times OpenSpiel", "`expert:100`"],
        rule_files(effort),
    )
    table(
        "A thousand games with their report",
        "The median wall time of the whole `run` command, on all cores.",
        ["variant", "seconds"],
        small_runs(effort),
    )


if __name__ == "__main__":
    main()
