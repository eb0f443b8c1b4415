"""A study's shards in a form that travels: what a worker is sent, and what it sends back."""

import errno
import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from ludometer._program import Call
from ludometer._results import PARTS

MAX_SHARDS = 1_000_000

NO_FSYNC = (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS)
"""What a file system says if it cannot flush. `merge` warns of that."""

Files = dict[str, bytes]


@dataclass(frozen=True)
class Job:
    """The plan that `--save-plan` wrote, which needs no file of the user's."""

    plan: bytes
    only: str = ""
    """If the result folder holds some of the games, those that it lacks, as `--only` reads them."""

    def key(self) -> str:
        """A name that only jobs with the same games share, whatever flags asked for them."""
        games = json.dumps(json.loads(self.plan)["study"]) + self.only
        return sha256(games.encode()).hexdigest()[:12]

    def play(self, shard: str, scratch: str, wanted: Callable[[], bool]) -> Files:
        """Plays `shard` on one thread, and gives the files that `merge` needs."""
        with TemporaryDirectory(dir=scratch) as folder:
            out, plan = Path(folder, "shard"), Path(folder, "plan.json")
            plan.write_bytes(self.plan)
            flags = {"shard": shard, "out": out, "threads": 1, "no_report": True}
            if self.only:
                flags["only"] = only = Path(folder, "only.json")
                only.write_text(self.only)
            # The plan holds only Python files that the caller named.
            Call("play", (plan,), flags | {"trust": True, "until_eof": True}).capture(wanted)
            files = [out / "manifest.json", *out.glob(f"games/{PARTS}")]
            files += out.glob(f"tallies/{PARTS}")
            files += out.glob("inspections.json")
            return {file.relative_to(out).as_posix(): file.read_bytes() for file in files}


class Store:
    """The shards of one job that have come back. They wait beside `out` until they are merged."""

    def __init__(self, out: Path, job: Job) -> None:
        self.folder = out.with_name(f"{out.name}.shards") / job.key()

    def count(self) -> int | None:
        """The number of shards into which an earlier call cut the job, if it kept any."""
        kept = min(self.folder.glob("[0-9]*-of-*"), default=None)
        return int(kept.name.rpartition("-")[2]) if kept else None

    def path(self, shard: str) -> Path:
        return self.folder / shard.replace("/", "-of-")

    def keep(self, shard: str, files: Files) -> None:
        """Stores a shard, which appears only when it is whole and on the disk."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.folder) as partial:
            Path(partial, "shard", "games").mkdir(parents=True)
            Path(partial, "shard", "tallies").mkdir()
            for name, content in files.items():
                with Path(partial, "shard", name).open("wb") as file:
                    file.write(content)
                    file.flush()
                    _flush(file.fileno())
            Path(partial, "shard").rename(self.path(shard))

    def remove(self) -> None:
        shutil.rmtree(self.folder)
        # This fails, as it should, while another job's shards are there.
        with suppress(OSError):
            self.folder.parent.rmdir()


def _flush(descriptor: int) -> None:
    try:
        os.fsync(descriptor)
    except OSError as cause:
        if cause.errno not in NO_FSYNC:
            raise
