"""Records what a release stores, offers and answers, in a new folder named for its commit.

Run it at the released commit, with the tests' Python and LUDOMETER_BINARY naming the release.
"""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parents[1] / "python"), str(HERE.parent / "python")]

import scenarios  # noqa: E402

from released import observe, records, signatures  # noqa: E402

GLOBAL_FLAGS = {"--json", "--quiet", "-q", "--threads", "threads", "--help", "-h"}
# Their answer is a race with the end of the input. The tests of clusters use them.
RACING = {"--until-eof", "until_eof"}


def play(line, status=0):
    done = observe.program(*shlex.split(line))
    assert done.returncode == status, f"{line}: {done.stderr}"


def interrupt(line, out):
    """Leaves a folder with some of its games, after waiting longer each time if need be."""
    words = [os.environ["LUDOMETER_BINARY"], *shlex.split(line), "--threads", "1", "--out", out]
    for tenths in range(1, 10):
        shutil.rmtree(out, ignore_errors=True)
        with subprocess.Popen(words, stderr=subprocess.DEVNULL) as program:
            time.sleep(tenths / 10)
            program.send_signal(signal.SIGINT)
        if program.returncode == 130 and any(Path(out).glob("games/*.parquet")):
            return
    sys.exit(f"`{line}` could not be stopped halfway; change its number of games")


def store():
    """Folders get no report, whose pictures are large."""
    for name in scenarios.STORED:
        play(scenarios.playing(name))
    for name, line in scenarios.SHARDS.items():
        play(f"{line} --no-report --out {name}")
    interrupt(scenarios.INTERRUPTED, "interrupted")
    play("check passing.toml --bless")
    baseline = Path("passing.baseline").read_bytes()
    for name, status in scenarios.CHECKS.items():
        Path(f"{name}.baseline").write_bytes(baseline)
        play(f"check {name}.toml --no-report --out {name}", status)
    play("check files.toml --bless")
    # The answers hold these figures too, so the files need only stay in one folder.
    for file in [*Path().glob("*/matchups.parquet"), *Path().glob("*/summary.csv")]:
        if file.parent.name != "run":
            file.unlink()


def flags():
    commands = re.findall(r"^  ([a-z]+)  ", observe.program("--help").stdout, re.M)
    for command in (command for command in commands if command != "help"):
        text = observe.program(command, "-h").stdout
        found = re.findall(r"^ +(?:(-\w), )?(--[\w-]+)", text, re.M)
        yield command, sorted(set(filter(None, sum(found, ()))))


def assert_all_used(offered, groups):
    """A flag or keyword that no scenario uses could lose its meaning unnoticed."""
    used = set()
    for step in (step for group in groups.values() for steps in group.values() for step in steps):
        command, *words = shlex.split(step.get("line") or step["function"])
        used |= {(command, word) for word in [*words, *step.get("keywords", [])]}
    wanted = {(command, flag) for command, own in offered["flags"].items() for flag in own}
    for name, item in offered["python"]["ludometer"].items():
        if name in offered["flags"]:
            wanted |= {(name, keyword) for keyword in item["keywords"] if keyword != "cluster"}
    unused = sorted(pair for pair in wanted - used if pair[1] not in GLOBAL_FLAGS | RACING)
    assert not unused, f"no scenario uses {unused}"


def answered(release, steps):
    with TemporaryDirectory() as scratch, chdir(scratch):
        records.copy_stored(release)
        for step in steps:
            answer = observe.step(step)
            assert answer.get("status") == step.get("status"), f"{step}: {answer}"
            yield {key: value for key, value in step.items() if key != "status"}, answer


def main():
    os.environ["LUDOMETER_BINARY"] = str(Path(os.environ["LUDOMETER_BINARY"]).resolve())
    release = HERE / subprocess.getoutput("git rev-parse --short=7 HEAD")
    if release.exists():
        sys.exit(f"{release.name} is recorded already, and a record is never made again")
    groups = scenarios.scenarios()
    offered = {"flags": dict(flags()), "python": signatures.of_package()}
    assert_all_used(offered, groups)

    stored = shutil.copytree(HERE / "inputs", release / "stored")
    with chdir(stored):
        store()
    for file in (HERE / "inputs").iterdir():
        (stored / file.name).unlink()
    (release / "offered.json").write_text(json.dumps(offered, indent=1) + "\n", "utf-8")
    for name, group in groups.items():
        with (release / f"{name}.jsonl").open("w", encoding="utf-8") as file:
            for scenario, steps in group.items():
                for step, answer in answered(release, steps):
                    row = {"scenario": scenario, "step": step, "answer": answer}
                    print(json.dumps(row, separators=(",", ":")), file=file)


if __name__ == "__main__":
    main()
