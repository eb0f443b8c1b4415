"""The tests drive the program that LUDOMETER_BINARY names, or else the release build."""

import os
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def pytest_configure():
    """Sets up the environment that kernels and Dask workers inherit."""
    binary = os.environ.get("LUDOMETER_BINARY", ROOT / "target" / "release" / "ludometer")
    os.environ["LUDOMETER_BINARY"] = str(Path(binary).resolve())
    os.environ.setdefault("LUDOMETER_PYTHON", sys.executable)
    os.environ.pop("COLUMNS", None)
    os.environ["PYTHONPATH"] = str(ROOT / "python")


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def root():
    return ROOT
