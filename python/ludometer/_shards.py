"""A study's shards in a form that travels: what a worker is sent, and what it sends back."""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from ludometer._errors import Document
from ludometer._program import Call

MAX_SHARDS = 1_000_000
GAME_KEYS = ("variant", "bots", "after", "position", "max_turns")

Files = dict[str, bytes]


def stored_study(folder: Path) -> Document:
    study: Document = json.loads((folder / "manifest.json").read_bytes())["study"]
    return study


def spell_out(call: Call, head: Path) -> Document:
    """Plays the smallest shard of `call` into `head`, and gives the study from its manifest.

    `merge` takes the names, the grids and the command from its first folder. With `head` in that
    place, the result has the user's, which no worker sees.
    """
    call.with_flags(shard=f"1/{MAX_SHARDS}", out=head, no_report=True).capture()
    file = head / "manifest.json"
    manifest = json.loads(file.read_bytes()) | {"command": ["ludometer", *call.words()]}
    file.write_text(json.dumps(manifest), encoding="utf-8")
    return stored_study(head)


def identity(study: Document) -> object:
    """What two studies have in common if one can extend the other."""
    games = [[matchup.get(key) for key in GAME_KEYS] for matchup in study["matchups"]]
    return study["question"]["command"], study["seed"], games


@dataclass(frozen=True)
class Job:
    """A call that needs no file of the user's.

    A manifest lists every matchup with its board spelled inline. Sending that list spares the
    workers every path, encoding and grid, and `merge` verifies that they played the same study.
    """

    call: Call
    study_file: str | None

    @classmethod
    def of(cls, call: Call, study: Document) -> Self:
        """The job for `call`, which the program has spelled out as `study`."""
        if call.command == "ladder":
            flags = {**call.flags, "out": None, "threads": None, "overwrite": False}
            variant = study["matchups"][0]["variant"]
            return cls(Call("ladder", (variant,), flags | {"no_report": True}), None)
        lines: list[str] = []
        for matchup in study["matchups"]:
            table = {key: matchup.get(key) for key in (*GAME_KEYS, "games")}
            if call.command == "sweep" and not lines:
                # A sweep must vary something, if only over one value.
                table["vary"] = f"bot1={matchup['bots'][0]}"
            lines.append("[[matchup]]")
            lines += [f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in table.items() if v]
        flags = {"seed": study["seed"], "no_report": True}
        return cls(Call(call.command, (), flags), "\n".join(lines))

    def key(self) -> str:
        """A name that only jobs with the same games share."""
        return sha256(repr((self.call.words(), self.study_file)).encode()).hexdigest()[:12]

    def play(self, shard: str, scratch: str, wanted: Callable[[], bool]) -> Files:
        """Plays `shard` on one thread, and gives the files that `merge` needs."""
        with TemporaryDirectory(dir=scratch) as folder:
            out, study = Path(folder, "shard"), Path(folder, "study.toml")
            call = self.call.with_flags(shard=shard, out=out, threads=1)
            if self.study_file is not None:
                study.write_text(self.study_file, encoding="utf-8")
                call = call.with_flags(study=study)
            call.capture(wanted)
            files = [out / "manifest.json", *out.glob("games/*.parquet")]
            return {file.relative_to(out).as_posix(): file.read_bytes() for file in files}


class Store:
    """The shards of one job that have come back. They wait beside `out` until they are merged."""

    def __init__(self, out: Path, job: Job) -> None:
        self.folder = out.with_name(f"{out.name}.shards") / job.key()

    def count(self) -> int | None:
        """The number of shards into which an earlier call cut the job, if it kept any."""
        kept = min(self.folder.glob("*-of-*"), default=None)
        return int(kept.name.rpartition("-")[2]) if kept else None

    def path(self, shard: str) -> Path:
        return self.folder / shard.replace("/", "-of-")

    def keep(self, shard: str, files: Files) -> None:
        """Stores a shard, which appears only when it is whole and on the disk."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.folder) as partial:
            Path(partial, "shard", "games").mkdir(parents=True)
            for name, content in files.items():
                with Path(partial, "shard", name).open("wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
            Path(partial, "shard").rename(self.path(shard))

    def remove(self) -> None:
        shutil.rmtree(self.folder)
        # This fails, as it should, while another job's shards are there.
        with suppress(OSError):
            self.folder.parent.rmdir()
