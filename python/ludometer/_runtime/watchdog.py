"""Ends a worker whose user's code hangs or eats memory, and says where it was."""

from __future__ import annotations

import _thread
import faulthandler
import mmap
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from ludometer._runtime.channel import Channel
from ludometer._runtime.faults import fault, place_of_frame
from ludometer._runtime.state import now

if sys.platform != "win32":
    import resource
    import signal

TICK_SECONDS = 0.1
MEBIBYTE = 2**20


class CrashLog:
    """The file that the host gave as standard error, and reads if the worker dies.

    Its first eight bytes hold the number of the game in play, plus one. A traceback may follow.
    """

    def __init__(self) -> None:
        self.file = os.dup(2)
        try:
            memory = memoryview(mmap.mmap(self.file, 8))
        except (OSError, ValueError):
            # A wrapper around Python has put a pipe in its place.
            memory = memoryview(bytearray(8))
        self.game = memory.cast("Q")
        faulthandler.enable(self.file)


class Watchdog:
    def __init__(self, channel: Channel, log: CrashLog, seconds: float, mebibytes: int) -> None:
        self.channel, self.log = channel, log
        self.seconds = self.patience = seconds
        self.mebibytes = mebibytes
        self.main_thread = _thread.get_ident()
        if sys.platform == "linux":
            # One huge allocation is over before a tick. Libraries reserve more than they use.
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_DATA, (2 * mebibytes * MEBIBYTE,) * 2)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGPROF, log.file, chain=True)
        _thread.start_new_thread(self._watch, ())

    @contextmanager
    def impatient(self, is_hurried: bool = True) -> Iterator[None]:
        """For a trial, after which the run would wait for the same hang again."""
        self.patience = self.seconds / 5 if is_hurried else self.seconds
        try:
            yield
        finally:
            self.patience = self.seconds

    def out_of_memory(self) -> str:
        return (
            f"Python has used over {self.mebibytes:,} MiB of memory; keep less, or raise "
            "LUDOMETER_PYTHON_MEMORY"
        )

    def _reset_timer(self) -> None:
        """Code that keeps the interpreter's lock stops the watching thread too, but not this."""
        if sys.platform == "win32":
            faulthandler.dump_traceback_later(self.seconds + 1, exit=True, file=self.log.file)
        else:
            # It counts the processor's time, which stands still while a job is suspended.
            signal.setitimer(signal.ITIMER_PROF, self.seconds + 1)

    def _watch(self) -> NoReturn:
        """Counts ticks and reads no clock, so that a suspension of any length is one tick."""
        last, stalled = None, 0.0
        while True:
            self._reset_timer()
            time.sleep(TICK_SECONDS)
            progress = self.channel.received, now.number, now.turns, now.calls
            is_stalled = progress == last and not self.channel.is_waiting
            last, stalled = progress, stalled + TICK_SECONDS if is_stalled else 0.0
            if stalled >= self.patience:
                self._stop(
                    f"the code has run for {self.seconds:g} seconds without a roll, a choice or "
                    "the end of a turn; give the loop an end, or raise LUDOMETER_PYTHON_SECONDS"
                )
            if not self.channel.is_waiting and _resident_bytes() > self.mebibytes * MEBIBYTE:
                self._stop(self.out_of_memory())

    def _stop(self, message: str) -> NoReturn:
        try:
            place = place_of_frame(sys._current_frames()[self.main_thread])
            if place is None:
                # A MemoryError may have just unwound the user's code. Its fault has the line.
                time.sleep(2 * TICK_SECONDS)
            self.channel.flush()
            self.channel.send("fault", fault(message, place, "fatal"))
        finally:
            os._exit(1)


def _resident_bytes() -> int:
    if sys.platform == "win32":
        return 0
    if sys.platform != "linux":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    try:
        file = os.open("/proc/self/statm", os.O_RDONLY)
    except OSError:
        return 0
    pages = int(os.read(file, 200).split()[1])
    os.close(file)
    return pages * mmap.PAGESIZE
