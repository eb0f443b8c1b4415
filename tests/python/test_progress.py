"""A person at a terminal sees that long work is going on."""

import os
import select
import shlex
import subprocess
from pathlib import Path

import pytest

import ludometer as lm

EXAMPLES = Path(__file__).parents[2] / "examples/games"
pty = pytest.importorskip("pty")


def shows(line, words):
    """Whether a command that runs on and on comes to show `words` on its terminal."""
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(
        [lm.binary(), *shlex.split(line)], stderr=theirs, env=environment
    ) as process:
        os.close(theirs)
        seen = b""
        try:
            while words.encode() not in seen and select.select([ours], [], [], 60)[0]:
                seen += os.read(ours, 4096)
        except OSError:
            pass  # The command has ended.
        process.kill()
    os.close(ours)
    return words.encode() in seen


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("run mill --games 1e9", " games, "),
        ("sweep tic-tac-toe:rows=4,cols=4 --bot perfect --vary bot.noise=0,0.1", "solving "),
        (f"solve '{EXAMPLES}/kalah.py'", " of at most "),
        (f"tune '{EXAMPLES}/heroes.py' --vary *_hp --target spread.hero=0", "searching: "),
        ("perft checkers 30", "% done"),
        ("replay checkers --bot search:32", "s so far"),
        ("run checkers --bot search:32", "has not ended after"),
        ("run checkers --bot search:4 --games 20", "stored games"),
    ],
)
def test_long_work_shows_progress(line, words):
    assert shows(line, words)
