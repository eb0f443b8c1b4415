"""Plays millions of seeded bot-against-bot games, and reports how fair and how long they are.

Each function runs the command of the same name, and its keywords are that command's flags.
"""

from ludometer._commands import (
    check,
    compare,
    ladder,
    merge,
    moves,
    new,
    perft,
    play,
    replay,
    report,
    run,
    solve,
    steps,
    sweep,
    titles,
    tune,
)
from ludometer._errors import (
    CheckFailedError,
    CheckInconclusiveError,
    InputError,
    LudometerError,
    LudometerWarning,
    StoppedError,
    StorageError,
)
from ludometer._program import binary
from ludometer._results import Results

__all__ = [
    "CheckFailedError",
    "CheckInconclusiveError",
    "InputError",
    "LudometerError",
    "LudometerWarning",
    "Results",
    "StoppedError",
    "StorageError",
    "binary",
    "check",
    "compare",
    "ladder",
    "merge",
    "moves",
    "new",
    "perft",
    "play",
    "replay",
    "report",
    "run",
    "solve",
    "steps",
    "sweep",
    "titles",
    "tune",
]
