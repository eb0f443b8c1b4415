"""Maturin as a build backend, but with the tag that says which C library a Linux wheel needs.

Maturin's own backend leaves that tag out, and pip then installs the wheel where it cannot start.
"""

import sys
from collections.abc import Mapping
from typing import Any

import maturin


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    arguments = maturin.get_maturin_pep517_args(config_settings)
    if sys.platform == "linux" and not {"--compatibility", "--manylinux"} & set(arguments):
        # With no value, it picks the oldest manylinux that the program runs on.
        arguments = [*arguments, "--compatibility"]
    settings = {**(config_settings or {}), "maturin.build-args": arguments}
    name: str = maturin.build_wheel(wheel_directory, settings, metadata_directory)
    return name


def __getattr__(hook: str) -> object:
    return getattr(maturin, hook)
