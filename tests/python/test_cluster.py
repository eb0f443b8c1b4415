"""Studies on Dask, with a scheduler and worker processes on 127.0.0.1."""

import json
import logging
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import polars as pl
import psutil
import pytest
from distributed import Client, LocalCluster

import ludometer as lm
from ludometer._shards import Store
from ludometer.cluster import Cluster
from processes import is_gone, wait_until

LOOPBACK = {
    "host": "127.0.0.1",
    "protocol": "tcp://",
    "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
}
QUICK = {"games": 999, "seed": 7, "no_report": True}


@contextmanager
def two_workers(folder, environments=({}, {})):
    """A client of a scheduler whose workers run in `folder`, away from the user's files."""
    with LocalCluster(n_workers=0, **LOOPBACK) as cluster, Client(cluster) as client:
        workers = [start_worker(client, folder, own) for own in environments]
        try:
            client.wait_for_workers(2, timeout=300)
            yield client, workers
        finally:
            for worker in workers:
                kill(worker)


def start_worker(client, folder, environment):
    command = [sys.executable, "-m", "distributed.cli.dask_worker", client.scheduler.address]
    command += ["--host=127.0.0.1", "--nthreads=1", "--no-nanny", "--no-dashboard"]
    command += ["--dashboard-address=127.0.0.1:0", f"--local-directory={folder}"]
    environment = os.environ | environment
    return psutil.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)


def kill(worker):
    """Ends a worker and the program under it, as the loss of its machine would."""
    with suppress(psutil.NoSuchProcess):
        for process in [worker, *worker.children()]:
            process.kill()
    worker.wait()


@contextmanager
def on_each_shard(action):
    """Calls `action` with the message that each shard's arrival logs."""

    def notice(record):
        if record.getMessage().startswith("shard"):
            action(record.getMessage())

    log = logging.getLogger("ludometer")
    log.setLevel(logging.INFO)
    log.addFilter(notice)
    try:
        yield
    finally:
        log.removeFilter(notice)
        log.setLevel(logging.NOTSET)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with two_workers(tmp_path_factory.mktemp("workers")) as (client, _):
        yield client


def assert_same(shared, single):
    assert shared.document | {"out": ""} == single.document | {"out": ""}
    assert shared.matchups.equals(single.matchups)
    assert not list(Path().rglob("*.shards"))


@pytest.mark.parametrize(
    ("command", "variants", "flags"),
    [
        ("run", ["nim", "ludo"], {"confidence": 0.8, "max_turns": 150}),
        ("run", ["tic-tac-toe"], {"bots": ["greedy", "random"], "rotate": True, "after": "b2"}),
        ("run", ["checkers"], {"position": "W:W18,K27:B5,14"}),
        ("sweep", ["nim"], {"bots": "mcts:3,noise=0.5", "vary": {"piles": "0..2+2"}}),
        ("compare", ["nim", "nim:normal", "nim"], {"tolerance": {"mean_turns": 3}}),
        ("compare", ["nim", "nim:normal"], {"bots": ["perfect", "random"], "rotate": True}),
        ("moves", ["tic-tac-toe"], {}),
        ("ladder", ["mu-torere:board=wheel.toml"], {"bots": ["random", "greedy"], "max_turns": 50}),
    ],
)
def test_a_cluster_gives_the_single_machines_results(client, root, command, variants, flags):
    shutil.copy(root / "examples" / "boards" / "wheel.toml", ".")
    play, flags = getattr(lm, command), QUICK | flags
    shared = play(*variants, cluster=Cluster(client, shards=3), **flags)
    assert_same(shared, play(*variants, out="single", **flags))
    assert shared.out == play(*variants, dry_run=True, **flags).out


def test_tallies_come_back_from_the_workers(client):
    flags = QUICK | {"tallies": True}
    shared = lm.run("snakes", cluster=Cluster(client, shards=3), **flags)
    single = lm.run("snakes", out="single", **flags)
    assert_same(shared, single)
    assert shared.document["matchups"][0]["tallies"]["ladders"]["mean"]["estimate"] > 0
    assert shared.places.equals(single.places)


def test_workers_play_a_rule_file_and_a_bot_that_they_lack(client, root):
    shutil.copy(root / "examples" / "bots" / "softmax.py", ".")
    Path("heap.txt").write_text("11")
    Path("heap.py").write_text(
        "from ludometer.rules import Game, choose, win\n"
        "SIZE = int(open('heap.txt').read())\n"
        "class Heap(Game):\n"
        "    def __init__(self):\n"
        "        self.left = SIZE\n"
        "    def turn(self, seat):\n"
        "        self.left -= choose([1, 2])\n"
        "        if self.left <= 0:\n"
        "            win(seat)\n"
    )
    flags = {"vary": "bot1=random,softmax.py", "games": 300}
    shared = lm.run("heap.py", cluster=Cluster(client, shards=3), **flags)
    assert_same(shared, lm.run("heap.py", out="single", **flags))
    assert shared.document["matchups"][0]["exact"] is not None


def test_workers_need_none_of_the_users_files(client, root, tmp_path):
    shutil.copytree(root / "examples" / "boards", "доски")
    Path("studies").mkdir()
    study = rf"""
        [[matchup]]
        name = "Сад"
        variant = 'snakes-and-ladders'
        vary = 'board=..\доски\garden.toml,{tmp_path}/доски/garden.csv'
    """
    Path("studies/mine.toml").write_text(study, encoding="utf-16")
    flags = QUICK | {"study": "studies/mine.toml"}
    single = lm.run(out="single", **flags)

    with on_each_shard(lambda _: shutil.rmtree("доски", ignore_errors=True)):
        shared = lm.run(cluster=Cluster(client.scheduler.address), **flags)
    assert not Path("доски").exists()
    assert_same(shared, single)
    command = json.loads((shared.out / "manifest.json").read_bytes())["command"]
    assert "--study=studies/mine.toml" in command
    assert not any("--shard" in word for word in command)


def test_a_killed_workers_shard_is_played_again(tmp_path_factory):
    flags = QUICK | {"games": 300_000}
    workshop = tmp_path_factory.mktemp("workers")
    with ThreadPoolExecutor() as pool, two_workers(workshop) as (client, workers):
        call = pool.submit(lm.run, "mill", cluster=Cluster(client, shards=4), **flags)
        # The worker is frozen while it is looked at, so its shard cannot come back before the kill.
        while True:
            workers[0].suspend()
            if workers[0].children():
                break
            workers[0].resume()
            assert not call.done()
            time.sleep(0.01)
        kill(workers[0])
        shared = call.result()
        assert len(client.nthreads()) == 1
    assert_same(shared, lm.run("mill", out="single", **flags))


def test_no_program_outlives_its_worker(tmp_path):
    with ThreadPoolExecutor() as pool, two_workers(tmp_path) as (client, workers):
        cluster = Cluster(client, shards=2)
        pool.submit(lm.run, "mill", bots="mcts:1000", games=900_000, cluster=cluster)
        # Once a shard has its folder, its program is past starting.
        wait_until(lambda: len(list(tmp_path.rglob("shard/manifest.json"))) == 2)
        [program] = workers[0].children()
        workers[0].kill()
        try:
            wait_until(lambda: is_gone(program))
        finally:
            with suppress(psutil.NoSuchProcess):
                program.kill()


@pytest.mark.parametrize(
    ("variable", "words"),
    [("LUDOMETER_BINARY", "LUDOMETER_BINARY is"), ("PYTHONPATH", ".*No module named")],
    ids=["program", "package"],
)
def test_a_worker_that_cannot_play_is_named_and_left_out(tmp_path, variable, words):
    # This folder is no program, and on Python's path it hides any installed package.
    lacking = tmp_path / "lacking"
    lacking.mkdir()
    (lacking / "ludometer.py").write_text("raise ImportError(\"No module named 'ludometer'\")")
    with two_workers(tmp_path, [{}, {variable: str(lacking)}]) as (client, workers):
        by_pid = {pid: address for address, pid in client.run(os.getpid).items()}
        named, cluster = f"on {by_pid[workers[1].pid]}, {words}", Cluster(client, retries=0)
        with pytest.warns(lm.LudometerWarning, match=f"left out: {named}"):
            shared = lm.run("nim", cluster=cluster, **QUICK)
        assert_same(shared, lm.run("nim", out="single", **QUICK))

        kill(workers[0])
        wait_until(lambda: len(client.nthreads()) == 1)
        with pytest.raises(lm.LudometerError, match=f"no worker can play: {named}"):
            lm.run("ludo", cluster=cluster, **QUICK)


def test_an_able_worker_that_restarts_takes_over_beside_one_left_out(tmp_path_factory):
    workshop = tmp_path_factory.mktemp("workers")
    environments = [{}, {"LUDOMETER_BINARY": str(workshop)}]
    with ThreadPoolExecutor() as pool, two_workers(workshop, environments) as (client, workers):

        def restart_after_the_first(_):
            if len(workers) == 2:
                kill(workers[0])
                workers.append(start_worker(client, workshop, {}))

        with on_each_shard(restart_after_the_first):
            call = pool.submit(lm.run, "nim", cluster=Cluster(client, shards=40), **QUICK)
            shared = call.result(timeout=120)
    assert_same(shared, lm.run("nim", out="single", **QUICK))


def test_only_the_games_that_a_folder_lacks_are_played(client, monkeypatch):
    lm.run("nim", out="out", **QUICK | {"games": 700})
    played, remove = [], Store.remove

    def count_and_remove(store):
        played.extend(pl.read_parquet(store.folder / "*/games/*.parquet")["game"])
        remove(store)

    monkeypatch.setattr(Store, "remove", count_and_remove)
    extended = lm.run("nim", cluster=Cluster(client, shards=4), out="out", **QUICK)
    assert sorted(played) == list(range(700, 999))
    assert_same(extended, lm.run("nim", **QUICK))


def test_a_folder_that_has_every_game_gains_its_tallies(client):
    lm.run("snakes", out="out", **QUICK)
    flags = QUICK | {"tallies": True}
    shared = lm.run("snakes", cluster=Cluster(client, shards=2), out="out", **flags)
    assert_same(shared, lm.run("snakes", **flags))


def test_an_interrupted_call_keeps_its_shards(client):
    arrived = []

    def interrupt_the_second(message):
        arrived.append(message)
        if len(arrived) == 2:
            raise KeyboardInterrupt

    with on_each_shard(interrupt_the_second):
        with pytest.raises(KeyboardInterrupt):
            lm.run("nim", cluster=Cluster(client, shards=5), **QUICK)
        shared = lm.run("nim", cluster=Cluster(client), **QUICK)
        assert sorted(arrived) == [f"shard {number}/5 is in" for number in range(1, 6)]
        assert_same(lm.run("nim", cluster=Cluster(client), **QUICK), shared)
        assert len(arrived) == 5
    assert_same(shared, lm.run("nim", out="single", **QUICK))


def test_an_interrupt_stops_the_shards_that_are_being_played(client, monkeypatch):
    workers = [psutil.Process(pid) for pid in client.run(lambda: psutil.Process().pid).values()]
    programs = []

    def interrupt_once_playing(*_, **__):
        programs.extend(wait_until(lambda: [it for worker in workers for it in worker.children()]))
        raise KeyboardInterrupt

    monkeypatch.setattr("distributed.as_completed", interrupt_once_playing)
    with pytest.raises(KeyboardInterrupt):
        lm.run("mill", bots="mcts:1000", games=900_000, cluster=Cluster(client, shards=2))
    assert not psutil.wait_procs(programs, timeout=120)[1]


def test_a_folder_is_extended_or_refused_before_any_work(client):
    cluster, flags = Cluster(client, shards=2), QUICK | {"out": "out"}
    lm.run("nim", **flags | {"games": 100})
    extended = lm.run("nim", cluster=cluster, **flags)
    assert_same(extended, lm.run("nim", **QUICK))

    with on_each_shard(pytest.fail):
        for variant, change, words in [
            ("ludo", {}, "another study"),
            ("nim", {"games": 5}, "--games 999 or more"),
            ("nim", {"out": "."}, "not a result folder"),
            ("nim", {"shard": "1/2"}, "not both"),
            ("nimm", {}, "nimm"),
        ]:
            with pytest.raises(lm.InputError, match=words):
                lm.run(variant, cluster=cluster, **flags | change)
    replaced = lm.run("ludo", cluster=cluster, overwrite=True, **flags)
    assert replaced.matchups["title"].item() == "ludo"


def test_the_default_cluster_is_local_and_listens_on_loopback_only():
    def listening():
        return {c.laddr for c in psutil.Process().net_connections() if c.status == "LISTEN"}

    before, during = listening(), set()
    with on_each_shard(lambda _: during.update(listening())):
        shared = lm.run("nim", cluster=Cluster(), threads=2, **QUICK)
    assert {address.ip for address in during - before} == {"127.0.0.1"}
    assert_same(shared, lm.run("nim", out="single", **QUICK))
