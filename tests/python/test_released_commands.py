"""Every released command, flag, JSON field and exit status remains."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from released import observe, records


@pytest.mark.parametrize(("release", "rows"), records.scenarios("commands"))
def test_commands_give_the_released_answers(release, rows):
    records.assert_answers_as_released(release, rows)


@pytest.mark.parametrize(("command", "flags"), records.offered("flags"))
def test_every_flag_is_known_to_its_command(command, flags):
    def is_known(flag):
        # An unknown flag is refused before `--help` is read; a known one at worst lacks its value.
        return "unexpected argument" not in observe.program(command, flag, "--help").stderr

    assert observe.program(command, "--help").returncode == 0
    assert not is_known("--no-such-flag")
    assert [flag for flag in flags if not is_known(flag)] == []


def test_global_flags_may_come_first_and_quiet_silences_warnings():
    study = ["run", "mill", "--games", "20", "--max-turns", "5", "--no-report", "--overwrite"]
    assert observe.program(*study).stderr
    for quiet in ("--quiet", "-q"):
        done = observe.program(quiet, "--json", "--threads", "1", *study)
        assert (done.returncode, done.stdout[:1], done.stderr) == (0, "{", "")


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_gives_its_status(sent, status):
    study = ["run", "mill", "--games", "1e10", "--threads", "1", "--out", "out"]
    with subprocess.Popen([os.environ["LUDOMETER_BINARY"], *study]) as program:
        try:
            deadline = time.monotonic() + 60
            while not Path("out/manifest.json").exists():
                assert program.poll() is None and time.monotonic() < deadline
                time.sleep(0.01)
            program.send_signal(sent)
            assert program.wait(60) == status
        finally:
            program.kill()
