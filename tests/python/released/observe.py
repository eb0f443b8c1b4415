"""Takes a step in the working folder, and gives what a user would see as plain data."""

import csv
import hashlib
import json
import os
import shlex
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import polars as pl

import ludometer as lm

GAME_COLUMNS = ["matchup", "game", "winner", "end", "turns", "opening"]
FOLDER_FILES = ["manifest.json", "report.html", "report.md", "charts/*.svg", "charts/*.png"]


def program(*words):
    command = [os.environ["LUDOMETER_BINARY"], *words]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)


def step(asked):
    return _line(**asked) if "line" in asked else _call(**asked)


def _line(line, status=None, is_text=False, folder=None, keeps=None, writes=()):
    parts = _parts(keeps) if keeps else {}
    done = program(*shlex.split(line), *([] if is_text else ["--json"]))
    answer = {"status": done.returncode}
    if done.returncode not in (0, 1, 4):
        return answer | {"error": done.stderr.replace(str(Path.cwd()), ".")} | _kept(parts)
    if is_text:
        return answer | {"prints": bool(done.stdout.strip())}
    answer["document"] = json.loads(done.stdout)
    if folder:
        answer |= _folder(Path(folder), answer["document"])
    return answer | _kept(parts) | {name: _written(Path(name)) for name in writes}


def _kept(parts):
    """A part of an older format may be written again, with the very same rows in their order."""
    if not parts:
        return {}
    now = _parts(next(iter(parts)).parents[1])
    is_kept = (part in now or _is_upgraded(rows, now) for part, rows in parts.items())
    return {"keeps_its_parts": all(is_kept)}


def _parts(folder):
    return {part: pl.read_parquet(part) for part in Path(folder).glob("games/*.parquet")}


def _is_upgraded(rows, now):
    return any(
        new.width > rows.width and new.select(rows.columns).equals(rows) for new in now.values()
    )


def _written(file):
    if file.suffix != ".xml":
        return bool(file.read_text("utf-8").strip())
    cases = ElementTree.parse(file).iter("testcase")
    return [[child.tag for child in case if child.tag in ("failure", "error")] for case in cases]


def _folder(folder, printed):
    with (folder / "summary.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return {
        "has": {name: any(folder.glob(name)) for name in [*FOLDER_FILES, "charts/*.csv"]},
        "stores_what_it_prints": json.loads((folder / "summary.json").read_bytes()) == printed,
        "summary.csv": {name: [_cell(name, row[name]) for row in rows] for name in rows[0]},
        "matchups.parquet": _frame(pl.read_parquet(folder / "matchups.parquet")),
        "games/": _games(pl.read_parquet(folder / "games" / "*.parquet")),
    }


def _cell(column, text):
    try:
        return text if column == "digest" else float(text)
    except ValueError:
        return text or None


def _frame(frame):
    # The fields of a nested column may grow, and its values show that they remain.
    types = {name: str(kind.base_type()) for name, kind in frame.schema.items()}
    return {"types": types, "rows": frame.to_dicts()}


def _games(frame):
    rows = frame.select(GAME_COLUMNS).sort("matchup", "game").rows()
    return _frame(frame.clear()) | {"hash": hashlib.sha256(json.dumps(rows).encode()).hexdigest()}


def _call(function, arguments, keywords):
    value = getattr(lm, function)(*arguments, **keywords)
    if isinstance(value, pl.DataFrame):
        return {"frame": _frame(value)}
    if not isinstance(value, lm.Results):
        return {"document": value}
    answer = {"document": value.document, "out": value.out.relative_to(Path.cwd()).as_posix()}
    frames = ["matchups", *(n for n in ("pooled", "differences", "ratings") if n in value.document)]
    answer |= {f"{name} frame": _frame(getattr(value, name)) for name in frames}
    if "complete" in value.document:
        answer["games/"] = _games(value.games.collect())
    return answer | ({"best": value.best} if "best" in value.document else {})
