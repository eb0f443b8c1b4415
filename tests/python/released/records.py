"""Finds the records of every release, and plays their scenarios again."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from released import observe
from released.losses import losses

RECORDS = Path(__file__).resolve().parents[2] / "released"
RELEASES = sorted(file.parent for file in RECORDS.glob("*/stored"))
assert RELEASES, "without a record, pytest would skip every guard"
# A scenario whose name ends so adds to games of Python files, which another Python may not.
SAME_PYTHON = "by CPython 3.11"


def offered(part):
    """A case for each command or module of each release."""
    return [
        pytest.param(name, items, id=f"{file.parent.name} {name}")
        for file in sorted(RECORDS.glob("*/offered.json"))
        for name, items in json.loads(file.read_bytes())[part].items()
    ]


def scenarios(group):
    """A case for each scenario of each release."""
    found = {}
    for file in sorted(RECORDS.glob(f"*/{group}.jsonl")):
        for row in map(json.loads, file.read_bytes().splitlines()):
            found.setdefault((file.parent, row["scenario"]), []).append(row)
    assert found, f"no release has a record of {group}"
    return [pytest.param(it, rows, id=f"{it.name} {name}") for (it, name), rows in found.items()]


def copy_stored(release):
    for folder in (RECORDS / "inputs", release / "stored"):
        shutil.copytree(folder, ".", dirs_exist_ok=True)


def assert_answers_as_released(release, rows):
    if rows[0]["scenario"].endswith(SAME_PYTHON) and sys.version_info[:2] != (3, 11):
        pytest.skip(f"these games were stored {SAME_PYTHON}")
    copy_stored(release)
    for row in rows:
        answer = observe.step(row["step"])
        lost = list(losses(row["answer"], answer))
        assert not lost, "\n".join([str(row["step"]), answer.get("error", ""), *lost[:20]])
