"""Playing a study on Dask, a shard to a task. It needs the extra `ludometer[cluster]`."""

import json
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from ludometer._errors import Document, InputError, LudometerError
from ludometer._program import Call, binary, log, warn
from ludometer._shards import MAX_SHARDS, Files, Job, Store

try:
    import distributed
    from dask.system import CPU_COUNT
except ModuleNotFoundError as cause:
    cause.add_note("to play on a cluster, run: pip install 'ludometer[cluster]'")
    raise

__all__ = ["Cluster"]

MIN_SHARDS = 8
SHARDS_A_THREAD = 4
GAMES_A_SHARD = 50_000_000
"""A shard travels in memory, and this many games are about 100 MB."""
WATCH_SECONDS = 1


@dataclass(frozen=True)
class Cluster:
    """Where to play: give one as `cluster=` to `run`, `compare`, `sweep`, `ladder` or `moves`.

    Attributes:
        scheduler: A scheduler's address, a Dask cluster or a `distributed.Client`, which is left
            running. By default each call starts a local cluster that listens on loopback only.
        shards: The number of tasks. By default there are four for each worker thread, at least
            eight, and enough that none has over 50 million games.
        retries: How often a shard is played again if the program fails on a worker. Dask also
            reruns the shards of a worker that dies.
    """

    scheduler: Any = None
    _: KW_ONLY
    shards: int | None = None
    retries: int = 2

    def __post_init__(self) -> None:
        if self.shards is not None and self.shards not in range(1, MAX_SHARDS + 1):
            raise InputError(f"shards cannot be {self.shards}; give 1 to {MAX_SHARDS}")

    def _play(self, call: Call) -> Document:
        if call.flags["shard"] is not None:
            raise InputError("a cluster plays every shard; give `shard` or `cluster`, not both")
        with TemporaryDirectory() as scratch:
            file = Path(scratch, "plan.json")
            plan, _ = call.with_flags(save_plan=file).capture()
            flags = {name: call.flags[name] for name in ("overwrite", "no_report", "threads")}
            flags["out"] = plan["out"]
            # This refuses now a folder that `merge` would refuse later.
            preview, _ = Call("play", (file,), flags | {"dry_run": True, "trust": True}).capture()
            only = json.dumps(preview["lacking"]) if preview["stored_games"] else ""
            job = Job(file.read_bytes(), only)
        if not preview["lacking"]:
            return call.execute()

        store = Store(Path(plan["out"]).resolve(), job)
        with self._connect(call.flags["threads"]) as client:
            count = int(self.shards or store.count() or _shard_count(client, plan))
            shards = [f"{number}/{count}" for number in range(1, count + 1)]
            while lacking := [shard for shard in shards if not store.path(shard).exists()]:
                self._fetch(client, job, lacking, store)
        document = Call("merge", tuple(map(store.path, shards)), flags).execute()
        store.remove()
        return document

    @contextmanager
    def _connect(self, threads: object) -> Iterator[distributed.Client]:
        with ExitStack() as own:
            scheduler = self.scheduler
            if scheduler is None:
                scheduler = own.enter_context(_local_cluster(threads))
            if not isinstance(scheduler, distributed.Client):
                scheduler = own.enter_context(distributed.Client(scheduler, set_as_default=False))
            yield scheduler

    def _fetch(self, client: distributed.Client, job: Job, shards: list[str], store: Store) -> None:
        """Plays `shards`, or stops early if they would be better given out afresh."""
        name, workers = f"ludometer-{uuid4().hex}", _able_workers(client)
        # Dask cannot stop a task that has begun, so the tasks watch this and stop themselves.
        wanted = distributed.Event(name, client)
        wanted.set()
        tasks: dict[distributed.Future[Files], str] = {}
        done, watcher = threading.Event(), ThreadPoolExecutor()
        try:
            keys = [f"{name}-{shard.partition('/')[0]}" for shard in shards]
            futures = client.map(
                _task,
                shards,
                key=keys,
                workers=workers,
                retries=int(self.retries),
                job=job,
                event=name,
            )
            tasks.update(zip(futures, shards, strict=True))
            outnumbered = watcher.submit(_cancel_if_outnumbered, client, futures, workers, done)
            for task in distributed.as_completed(tasks, loop=client.loop):
                try:
                    store.keep(tasks[task], task.result())
                except CancelledError:
                    done.set()
                    if outnumbered.result():
                        return
                    raise
                log.info("shard %s is in", tasks.pop(task))
                task.release()
        finally:
            done.set()
            watcher.shutdown(wait=False)
            # What went wrong first matters more than a scheduler that has gone since.
            with suppress(Exception):
                wanted.clear()
                client.cancel(list(tasks))


def _able_workers(client: distributed.Client) -> list[str] | None:
    """The workers that have the program, or `None` for any, those that join later included."""
    able, faults = _probe(client)
    if not faults:
        return None
    named = "; ".join(f"on {worker}, {fault}" for worker, fault in faults.items())
    if able:
        warn(f"some workers are left out: {named}")
        return able
    raise LudometerError(f"no worker can play: {named}")


def _cancel_if_outnumbered(
    client: distributed.Client,
    tasks: list[distributed.Future[Files]],
    chosen: list[str] | None,
    done: threading.Event,
) -> bool:
    """Cancels `tasks` once most able workers are not among those `chosen`, and says if it did.

    Dask gives the tasks to no others, and a worker that restarts is another.
    """
    seen: set[str] = set()
    while chosen and not done.wait(WATCH_SECONDS):
        before, seen = seen, set(client.nthreads())
        able = set(_probe(client)[0] if seen != before else ())
        if len(able.difference(chosen)) > len(able.intersection(chosen)):
            client.cancel(tasks)
            return True
    return False


def _probe(client: distributed.Client) -> tuple[list[str], dict[str, Exception]]:
    """The workers that have the program, and what is wrong with each of the rest."""
    # A worker that lacks this package fails too, as it unpickles the function.
    found: dict[str, object] = client.run(_require_program, on_error="return")
    faults = {worker: it for worker, it in found.items() if isinstance(it, Exception)}
    return [worker for worker in found if worker not in faults], faults


def _require_program() -> None:
    """Gives no path, since one of another system's could not be unpickled here."""
    binary()


def _task(shard: str, job: Job, event: str) -> Files:
    worker = distributed.get_worker()
    try:
        return job.play(shard, worker.local_directory, distributed.Event(event).is_set)
    except Exception as fault:
        fault.add_note(f"in shard {shard}, on the worker {worker.address}")
        raise


def _local_cluster(threads: object) -> distributed.LocalCluster:
    """The games are played in child processes, so the threads of one worker are enough."""
    return distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=threads or CPU_COUNT,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


def _shard_count(client: distributed.Client, plan: Document) -> int:
    games: list[int] = [matchup["games"] for matchup in plan["matchups"]]
    threads: int = sum(client.nthreads().values())
    count = max(MIN_SHARDS, SHARDS_A_THREAD * threads, -(-sum(games) // GAMES_A_SHARD))
    return min(count, max(games), MAX_SHARDS)
