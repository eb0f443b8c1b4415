"""What the runtime does beyond what commands show."""

import re
from pathlib import Path

import pytest

from ludometer import rules
from ludometer._runtime.match import Match
from ludometer._runtime.scripts import Script
from ludometer._runtime.title import Title

from .support import game


def test_the_program_carries_every_module_that_a_worker_may_import(root):
    listed = (root / "python" / "lib.rs").read_text().partition("= modules![")[2]
    files = {file.stem for file in root.glob("python/ludometer/_runtime/*.py")}
    assert set(re.findall(r"\w+", listed)) == files - {"__init__", "boot", "debugging"}


@pytest.mark.parametrize("package", ["export", "prelude"])
def test_the_program_carries_every_module_of_the_exporter(root, package):
    listed = (root / "python" / "lib.rs").read_text().partition(f" {package}: [")[2]
    files = {file.stem for file in root.glob(f"python/ludometer/_runtime/{package}/*.py")}
    assert set(re.findall(r"\w+", listed.partition("]")[0])) == files - {"__init__"}


def test_a_game_keeps_its_tallies_when_asked():
    turn = "tally('steps', at=(self.n, 0))\nif self.n: tally('gifts', 3, seat=0); finish([4, 7])"
    path = Path(game(turn)).resolve()
    sent = {"path": str(path), "shown": path.name, "source": path.read_text()}
    try:
        match = Match(Title(rules.Game, sent, {}), seed=1, max_turns=10)
        match.keeps_tallies = True
        assert match.play(0)[0] == 2
    finally:
        Script.leave()
    assert match.tallies == [
        (0, "steps", 1, (0, 0), None),
        (1, "steps", 1, (1, 0), None),
        (0, "gifts", 3, None, None),
    ]
    assert match.points == [4, 7]
