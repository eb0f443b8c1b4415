"""Waiting on other processes, but never for ever."""

import time
from contextlib import suppress

import psutil

PATIENCE_SECONDS = 120


def wait_until(holds):
    """Gives the first true value of `holds()`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True
