"""What a release is asked. Each scenario is some steps in a fresh copy of the stored files."""

import shlex

from released.records import SAME_PYTHON

# The command that writes each stored folder, and its games.
STUDIES = {
    "run": ("run tic-tac-toe checkers:russian ludo:classic,players=3,pawns=1", 100),
    "rotated": ("run tic-tac-toe --bot search:2 --bot mcts:10,noise=0.1 --rotate", 20),
    "sweep": ("sweep nim:normal --bot perfect:noise=0.1 --vary piles=0..2+1..2", 100),
    "compare": ("compare nim nim:piles=5+6+7 --tolerance mean_turns=0.5", 100),
    "ladder": ("ladder tic-tac-toe --bot random --bot greedy --bot perfect", 40),
    # One candidate is plainly the fairest, so that a better race would choose it too.
    "tune": ("tune snakes:board=garden.toml --vary head_start=0,28 --require turns_p95<=600", 100),
    "study": ("run --study study.toml", None),
    "tallied": ("run checkers snakes:board=garden.toml --tallies", 50),
}
# These run Python files, so only the kind of Python that stored them can add to them.
WITH_FILES = {
    "rule-files": ("run pig.py:goal=30 crazy_eights.py connect_four.py", 50),
    "strategy": ("sweep pig.py --bot hold_at_20 --vary goal=20..21", 50),
    "own-bot": ("run tic-tac-toe --bot softmax.py --bot random", 20),
}
# Their shared draws and their rounds are misjudged in format 2, so no answer is kept.
MISJUDGED = {
    "ties": ("run auction.py:paintings=3,players=4,coins=3", 100),
    "knockout": ("run knockout.py", 100),
}
STORED = STUDIES | WITH_FILES | MISJUDGED
SHARDED = "run checkers --after 11-15"
SHARDS = {f"shard-{i}": f"{SHARDED} --games 101 --shard {i}/2" for i in (1, 2)}
SHARDS |= {f"file-shard-{i}": f"run pig.py:goal=30 --games 41 --shard {i}/2" for i in (1, 2)}
# Slow enough to be interrupted, with few enough games to be small.
INTERRUPTED = "run checkers --bot mcts:30 --games 150"
# All three are held against the baseline of the first.
CHECKS = {"passing": 0, "failing": 1, "unsure": 4}

TITLES = (
    "tic-tac-toe checkers chinese-checkers corridor-race going-to-boston ludo madelinette mill "
    "mu-torere nim pong-hau-ki snakes-and-ladders tac-tix take-away"
)
FEN = "W:W21,22,K30:B1,2,K9"
BOTS = ["random", "greedy"]
PLAYING = {"seed": 9, "max_turns": 30, "position": FEN, "after": "21-17", "bots": BOTS}
SAMPLE = PLAYING | {"confidence": 0.9, "threads": 1, "no_report": True}
# Both fill a folder that holds another study.
REPLACING = {"out": "run", "overwrite": True}


def line(text, status=0, **more):
    return {"line": text, "status": status, **more}


def call(function, *arguments, **keywords):
    return {"function": function, "arguments": arguments, "keywords": keywords}


def as_line(function, arguments, keywords):
    """The command line that means the same as a call in Python."""
    words = [function, *map(str, arguments)]
    for name, value in keywords.items():
        flag = "--bot" if name == "bots" else "--" + name.replace("_", "-")
        if isinstance(value, dict):
            value = [f"{key}={item}" for key, item in value.items()]
        for item in value if isinstance(value, list) else [value]:
            words += [flag] if item is True else [flag, str(item)]
    return line(shlex.join(words))


def playing(name, extended=False):
    command, games = STORED[name]
    games = 2 * (games or 100) if extended else games
    return f"{command} --no-report --out {name}" + (f" --games {games}" if games else "")


def of_folders():
    def opened(name, game=3, flags=""):
        return [
            line(f"report {name}", folder=name),
            line(f"replay {name} --matchup 0 --game {game} {flags}".strip()),
        ]

    for name in STUDIES:
        yield f"{name} is reported and replayed", opened(name)
        yield f"{name} is resumed", [line(playing(name), keeps=name)]
        # A longer race plays its confirmation afresh.
        kept = {} if name == "tune" else {"keeps": name}
        yield f"{name} is extended", [line(playing(name, extended=True), **kept)]
    for name in WITH_FILES:
        yield f"{name} is reported and replayed", opened(name, flags="--trust")
        yield f"{name} is extended {SAME_PYTHON}", [line(playing(name, extended=True), keeps=name)]
    for name in MISJUDGED:
        yield f"{name} is reported", [line(f"report {name}", is_text=True)]
    yield (
        "shards of a rule file are merged",
        [line("merge file-shard-1 file-shard-2 --out merged", folder="merged")],
    )
    yield f"rule files are checked {SAME_PYTHON}", [line("check files.toml")]
    for name in CHECKS:
        yield f"{name} check is reported and replayed", opened(name)
    yield "shard is reported and replayed", opened("shard-2", game=70)
    yield "shard is resumed", [line(f"{SHARDS['shard-1']} --no-report --out shard-1")]
    yield (
        "shards are merged and extended",
        [
            line("merge shard-1 shard-2 --out merged", folder="merged"),
            line(f"{SHARDED} --games 150 --no-report --out merged"),
        ],
    )
    yield (
        "shard is merged with a new one",
        [
            line(f"{SHARDS['shard-2']} --no-report --out new"),
            line("merge shard-1 new --no-report"),
        ],
    )
    yield (
        "interrupted run is reported and finished",
        [
            *opened("interrupted", game=0),
            line(f"{INTERRUPTED} --no-report --out interrupted", keeps="interrupted"),
        ],
    )
    yield "boards are replayed", [line(f"replay study --matchup {m}") for m in range(1, 6)]
    for name, status in CHECKS.items():
        files = ["check.md", "check.xml"]
        command = f"check {name}.toml --markdown check.md --junit check.xml"
        yield (
            f"{name} check against the baseline",
            [
                line(command, status, writes=files),
                line(f"check {name}.toml --no-report --out {name}", status),
            ],
        )


def of_commands():
    quick = "--no-report --out new"
    lines = {
        "every title": f"run {TITLES} --games 20 --max-turns 500 {quick}",
        "searching bots": f"run mill ludo:classic --bot search:2 --max-turns 60 --games 2 {quick}",
        "one game": f"run take-away:matches=1 --bot perfect --games 2 {quick}",
        "default folder": "run nim --games 20 --no-report",
        "default games": "run nim --dry-run",
        "default games of a search": "run nim --bot search:2 --dry-run",
        "default games of a grid": "sweep nim --vary piles=0..2 --dry-run",
        "grid of bots": "sweep nim --bot search:1 --vary bot2.depth=1..2 "
        "--vary bot.noise=0..0.1:0.1 --vary preset=normal,misere --games 1.5M --dry-run",
        "titles": "titles",
        "solve with dice": "solve going-to-boston",
        "solve with dice and choices": "solve ludo:classic,players=2,pawns=1 --max-states 1M",
        "solve without dice": "solve tic-tac-toe",
        "replay with dice": "replay snakes:board=garden.toml --game 3",
        "new rule file": "new my-game",
        "title of a rule file": "titles pig.py",
        "searching a rule file": f"run connect_four.py --bot search:2 --games 2 {quick}",
        "playouts in a rule file": f"run pig.py:goal=10 --bot mcts:10 --games 2 {quick}",
        "solve a rule file": "solve pig.py:goal=6",
        "perft of a rule file": "perft connect_four.py 3",
        "replay of a rule file": "replay crazy_eights.py --bot careful --game 2",
    }
    yield from ((name, [line(text)]) for name, text in lines.items())
    texts = ["--version", "-V", "help run", "run --dry-run", "titles --markdown"]
    texts += [f"completions {shell}" for shell in ("bash", "zsh", "fish", "elvish", "powershell")]
    yield "text", [line(text, is_text=True) for text in texts]
    yield (
        "refusals",
        [
            line("run no-such-title", 2),
            line("run nim --no-such-flag", 2),
            line("run nim --games 20 --out run", 2, keeps="run"),
            line("check bare.toml", 2),
            line("run nim --games 20 --out bare.toml/out", 3),
        ],
    )


def with_every_keyword():
    """Calls that use every flag and keyword between them."""
    rotated, tolerance = {"rotate": True}, {"tolerance": {"mean_turns": 2}}
    limited = {"vary": ["quiet_limit=1,40"], "require": ["unfinished_rate<=1"]}
    charted = {"vary": ["quiet_limit=20"], "metric": "mean_turns"}
    for command, variants, own, study in [
        ("run", ["checkers"], rotated | {"vary": ["quiet_limit=20"]}, "pair.toml"),
        ("sweep", ["checkers"], rotated | charted, "grid.toml"),
        ("compare", ["checkers", "checkers:quiet_limit=5"], rotated | tolerance, "pair.toml"),
        ("ladder", ["checkers"], {}, None),
        ("tune", ["checkers"], limited, "grid.toml"),
    ]:
        shard = {} if command == "tune" else {"shard": "2/3"}
        calls = [
            call(command, *variants, games=20, **SAMPLE, **REPLACING, **own),
            call(command, *variants, precision=0.1, dry_run=True, **SAMPLE, **own, **shard),
        ]
        further = {"tallies": True, "games": 20}
        across = {"across": ["draw_after=0,50"], "dry_run": True}
        further |= across if command == "tune" else {"save_plan": "plan.json"}
        further |= {"bots": BOTS} if command == "ladder" else {"name": "Named"}
        calls.append(call(command, *variants, **own, **further))
        yield command, calls + ([call(command, study=study, dry_run=True)] if study else [])
    sample = SAMPLE | rotated | {"games": 20}
    del sample["no_report"]
    files = {"markdown": "check.md", "junit": "check.xml", "no_report": True}
    yield (
        "check",
        [
            call("check", "bare.toml", precision=0.1, bless=True, dry_run=True),
            call("check", "bare.toml", name="Named", tallies=True, bless=True, dry_run=True),
            call("check", "bare.toml", bless=True, **sample),
            call("check", "bare.toml", **sample, **files, **REPLACING),
        ],
    )
    yield (
        "play",
        [
            call("run", "pig.py:goal=10", games=20, save_plan="plan.json"),
            call("play", "plan.json", shard="1/2", trust=True, dry_run=True),
            call("play", "plan.json", only="lacking.json", trust=True, threads=1, out="some"),
            call("play", "plan.json", trust=True, no_report=True, **REPLACING),
        ],
    )
    again = {"confidence": 0.99, "no_report": True, "threads": 1}
    yield "report", [call("report", "rotated", **again)]
    yield "merge", [call("merge", "shard-1", "shard-2", **again, **REPLACING)]
    start = {"position": "W:W21:B9", "after": "21-17", "threads": 1}
    yield "solve", [call("solve", "checkers:quiet_limit=4", max_states="1M", **start)]
    yield "perft", [call("perft", "checkers", 4, **start)]
    yield "titles", [call("titles", "nim")]
    yield (
        "replay",
        [
            call("replay", "checkers", game=2, board=True, **PLAYING | {"max_turns": 4}),
            call("replay", "rotated", matchup=1, game="0..1"),
            call("replay", "rule-files", matchup=0, trust=True, steps="steps.parquet", threads=1),
            call("replay", "tic-tac-toe", html="game.html"),
        ],
    )


def scenarios():
    """The scenarios of each file of answers."""
    calls = dict(with_every_keyword())
    flags = {f"flags of {name}": [as_line(**it) for it in steps] for name, steps in calls.items()}
    return {"folders": dict(of_folders()), "commands": dict(of_commands()) | flags, "calls": calls}
