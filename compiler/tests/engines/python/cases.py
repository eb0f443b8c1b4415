"""Prints a line of JSON for each rule file of a suite: its export, and games on CPython."""

import ast
import io
import json
import re
import sys
import textwrap
import types
import warnings
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

HERE = Path(__file__).resolve().parent
# The package's own `__init__` needs Polars, and the runtime does not.
sys.modules["ludometer"] = types.ModuleType("ludometer")
sys.modules["ludometer"].__path__ = [str(HERE.parents[3] / "python" / "ludometer")]

import programs  # noqa: E402

from ludometer import rules  # noqa: E402
from ludometer._runtime import streams  # noqa: E402
from ludometer._runtime.chance import standing_in_for_random  # noqa: E402
from ludometer._runtime.export.program import Program  # noqa: E402
from ludometer._runtime.export.sources import noting_compiled  # noqa: E402
from ludometer._runtime.match import Match, Watcher  # noqa: E402
from ludometer._runtime.state import now  # noqa: E402
from ludometer._runtime.title import Title  # noqa: E402

FIXTURES = (HERE / "fixtures.py").read_text(encoding="utf-8")
SNIPPETS_IN_A_FILE = 40
GAMES_OF_A_PROGRAM = 6
SEED = 1


class Inputs(Watcher):
    wants_moves = True

    def begin(self):
        self.inputs = []

    def step(self, step):
        self.inputs.append(step._replace(item=None)._asdict())


def load(source):
    with noting_compiled() as compiled:
        sent = {"path": "/games/case.py", "source": FIXTURES + source, "shown": "case.py"}
        return Title(rules.Game, sent, {}), compiled


def record(title, name, number):
    match, watcher = Match(title, SEED, 1000), Inputs()
    match.watchers, match.keeps_tallies = [watcher], True
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            end = {"Ok": winners_of(match.play(number)[0])}
    except Exception as error:
        end = {"Err": repr(error)}
    tallies = [
        f"{what} |{seat} {amount} {text_of_place(place)} {item or ''}"
        for seat, what, amount, place, item in match.tallies
    ]
    game = {"name": name, "inputs": watcher.inputs, "tallies": tallies, "end": end}
    return game | {"streams": [[streams.branch(it, number) for it in own] for own in match.roots]}


def winners_of(ending):
    return ending & 0xFF


def text_of_place(place):
    return ",".join(map(str, place)) if isinstance(place, tuple) else "" if place is None else place


def emit(source, records, is_careful=True, goes_straight=False, seconds=60):
    """`records` plays the loaded file, once that has been exported."""
    title, compiled = load(source)
    case = {"export": Program(title, compiled).export(), "is_careful": is_careful}
    case |= {"goes_straight": goes_straight, "seconds": seconds, "records": records(title)}
    print(json.dumps(case), flush=True)


class Veil(ast.NodeTransformer):
    """Hides each constant from the compiler, which would otherwise work most snippets out."""

    def visit_Constant(self, node):
        return ast.Call(ast.Name("veiled", ast.Load()), [node], [])

    def visit_BinOp(self, node):
        is_template = isinstance(node.op, ast.Mod) and isinstance(node.left, ast.Constant)
        node.left = node.left if is_template else self.visit(node.left)
        node.right = self.visit(node.right)
        return node

    def visit_Attribute(self, node):
        return node if node.attr == "format" else self.generic_visit(node)

    def visit_Call(self, node):
        is_named = getattr(node.func, "id", "").endswith(("attr", "attrgetter", "methodcaller"))
        return node if is_named else self.generic_visit(node)

    def visit_JoinedStr(self, node):
        node.values = [it if isinstance(it, ast.Constant) else self.visit(it) for it in node.values]
        return node

    def visit_match_case(self, node):
        node.body = list(map(self.visit, node.body))
        return node


def read_snippets(name):
    """One to a line, or between lines of dashes. `# 3.10` marks one that needs that version."""
    parts = (HERE.parent / "snippets" / f"{name}.txt").read_text(encoding="utf-8").split("\n---\n")
    snippets = [line for line in parts[0].splitlines() if line and line[0] != "#"] + parts[1:]
    needs = (re.search(r"# 3\.(\d+)", it) for it in snippets)
    return [
        it for it, need in zip(snippets, needs) if not need or int(need[1]) <= sys.version_info[1]
    ]


def file_of(snippets, is_veiled):
    """Its first roll picks a snippet, and it tallies the value of that one's last line."""
    source = ""
    for number, snippet in enumerate(snippets):
        tree = ast.parse(f"def snippet_{number}(self):\n{textwrap.indent(snippet, ' ')}")
        body = tree.body[0].body
        if isinstance(body[-1], ast.Expr):
            body[-1] = ast.Return(body[-1].value)
        source += ast.unparse(Veil().visit(tree) if is_veiled else tree) + "\n"
    listed = ", ".join(f"snippet_{number}" for number in range(len(snippets)))
    return f"""{source}
SNIPPETS = [{listed}]
class Snippets(Game):
    def turn(self, seat):
        say(SNIPPETS[roll(len(SNIPPETS)) - 1](self))
        roll(2)
        win(seat)
"""


def first_roll(pick, among):
    return {"is_roll": True, "seat": 0, "pick": pick, "among": among}


def game_that_rolls(pick, among):
    """The first whose first roll picks that."""
    now.roots, now.number = streams.roots(SEED, 1), 0
    while True:
        now.dice = [None]
        if streams.below(streams.DICE, 0, among) == pick:
            return now.number
        now.number += 1


def snippets(name):
    every = read_snippets(name)
    for start in range(0, len(every), SNIPPETS_IN_A_FILE):
        some = every[start : start + SNIPPETS_IN_A_FILE]
        for is_veiled in (False, True):

            def records(title, some=some, mark=" (veiled)" * is_veiled):
                games = (game_that_rolls(at, len(some)) for at in range(len(some)))
                return [record(title, it + mark, game) for it, game in zip(some, games)]

            emit(file_of(some, is_veiled), records, not is_veiled, goes_straight=is_veiled)


def runaways():
    """CPython would not come back from these, or only slowly."""
    every = read_snippets("runaways")
    records = [
        {"name": it, "inputs": [first_roll(at, len(every))], "tallies": [], "end": {"Err": "never"}}
        for at, it in enumerate(every)
    ]
    emit(file_of(every, False), lambda title: records, seconds=0.2)


def generated(write, seeds):
    for seed in range(*map(int, seeds.split(".."))):

        def records(title, seed=seed):
            return [record(title, f"seed {seed}", game) for game in range(GAMES_OF_A_PROGRAM)]

        emit(write(seed), records, seed % 4 == 0, goes_straight=True)


def game(start, turn):
    source = (
        f"class It(Game):\n def __init__(self): self.x = {start}\n def turn(self, seat): {turn}"
    )
    emit(source, lambda title: [])


SUITES = {
    "snippets": snippets,
    "runaways": runaways,
    "programs": lambda seeds: generated(programs.program, seeds),
    "tables": lambda seeds: generated(programs.tables, seeds),
    "game": game,
    "show": lambda seed, kind="program": print(FIXTURES + getattr(programs, kind)(int(seed))),
}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with standing_in_for_random():
        SUITES[sys.argv[1]](*sys.argv[2:])
