"""Against a real Dask scheduler and real workers, all on loopback."""

import asyncio
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Timer

import dask
import psutil
import pytest
from distributed import Scheduler, SpecCluster

import kfdsl
from kfdsl.bots.greedy.weights import learned_weights
from kfdsl.lab.executors import open_executor
from kfdsl.lab.executors.base import WorkersFailed
from kfdsl.lab.executors.cluster import BadCluster
from kfdsl.lab.executors.work import finish
from kfdsl.lab.judge.experiment import Experiment, Method
from kfdsl.lab.run.running import run_study
from kfdsl.support.shipped import GRAMMARS, PACKS
from kfdsl.training.learner import TrainingSchedule, train
from kfdsl.training.packs import Setting
from tests.lab.run.test_running import figures, with_bot
from tests.lab.studies import Here, played_here, study_of

pytestmark = pytest.mark.slow

LOOPBACK = {"host": "127.0.0.1", "port": 0, "dashboard": False, "dashboard_address": "127.0.0.1:0"}
WORKER = f"""
import asyncio, sys
from distributed import Worker

async def work():
    async with Worker(sys.argv[1], name=sys.argv[2], nthreads=1, **{LOOPBACK}) as worker:
        print("ready", flush=True)
        await worker.finished()

asyncio.run(work())
"""


@pytest.fixture
def cluster():
    with SpecCluster({}, {"cls": Scheduler, "options": LOOPBACK}) as cluster:
        yield cluster


@pytest.fixture
def stop():
    """So that a test fails instead of hanging."""
    event = Event()
    timer = Timer(90, event.set)
    timer.start()
    yield event
    timer.cancel()


@contextmanager
def worker(cluster, name, folder=None):
    """A worker that imports from the folder before anywhere else."""
    command = [sys.executable, "-c", WORKER, cluster.scheduler_address, name]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline() == b"ready\n"
            yield process
        finally:
            process.kill()


def copy_of_kfdsl(folder):
    shutil.copytree(Path(kfdsl.__file__).parent, folder / "kfdsl", ignore=shutil.ignore_patterns("*.so"))
    for shipped in (GRAMMARS, PACKS):
        shutil.copytree(shipped, folder / "kfdsl" / shipped.name, dirs_exist_ok=True)
    return folder / "kfdsl"


async def delaying_proxy(port, seconds):
    async def forward(reader, writer):
        with suppress(OSError):
            while data := await reader.read(1 << 20):
                await asyncio.sleep(seconds)
                writer.write(data)
        writer.close()

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(forward(reader, far_writer), forward(far_reader, writer))

    return await asyncio.start_server(connect, "127.0.0.1", 0)


def test_a_cluster_without_dask_says_what_to_install(monkeypatch, silent_address):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadCluster, match=r"kfdsl\[cluster\]"):
        run_study(study_of(), cluster=silent_address)


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch, silent_address):
    monkeypatch.setattr("kfdsl.lab.executors.cluster._SECONDS_TO_CONNECT", 0.3)
    with pytest.raises(BadCluster, match=f"no Dask scheduler answers at {silent_address}"):
        run_study(study_of(), cluster=silent_address)


def test_behind_a_slow_link_a_study_outlives_a_worker_and_finds_the_same(cluster, witness, stop, tmp_path):
    for source in copy_of_kfdsl(tmp_path).glob("engine/*.py"):
        source.write_bytes(source.read_bytes().replace(b"\n", b"\r\n"))
    proxy = cluster.sync(delaying_proxy, cluster.scheduler.port, 0.2)
    address = f"tcp://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
    with worker(cluster, "unix"), worker(cluster, "windows", tmp_path):
        family = [psutil.Process(), *psutil.Process().children(recursive=True)]
        ports = [each for process in family for each in process.net_connections() if each.status == "LISTEN"]
        findings = run_study(with_bot("KilledOnce", games=6), cluster=address, stop=stop)
    cluster.loop.add_callback(proxy.close)
    assert {port.laddr.ip for port in ports} == {"127.0.0.1"}
    assert (witness.exists(), findings.cut_short) == (True, None)
    assert figures(findings) == figures(played_here(with_bot("Steady", games=6)))


@pytest.mark.parametrize("change", ["an edited rule", "an older version"])
def test_a_worker_with_other_code_is_refused_by_name_whenever_it_joins(change, cluster, stop, tmp_path):
    package, address, heard = copy_of_kfdsl(tmp_path), cluster.scheduler_address, []
    if change == "an older version":
        shutil.rmtree(package / "lab")
        (package / "lab.py").touch()
    else:
        with (package / "engine/game.py").open("a") as source:
            source.write("BONUS = 1\n")
    refusal = r'the worker "attic" at tcp://127.0.0.1:\d+ does not have the same kfdsl'
    with open_executor(cluster=address, notice=heard.append) as executor, worker(cluster, "attic", tmp_path):
        with pytest.raises(WorkersFailed, match=refusal):
            list(executor.map(abs, [-1], stop))
        with pytest.raises(BadCluster, match=refusal):
            run_study(study_of(), cluster=address, stop=stop)
    assert heard == [f"The cluster at {address} has no workers yet. Waiting for one."]


def test_any_job_runs_but_not_another_bot_and_the_last_worker_is_missed(cluster, stop, tmp_path, monkeypatch):
    address, heard = cluster.scheduler_address, []
    for folder in ("here", "there"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "own.py").write_text(f"class Bot:\n    choose = {folder!r}.format\n")
    with worker(cluster, "attic", tmp_path / "there") as process:
        monkeypatch.chdir(tmp_path / "here")
        with pytest.raises(BadCluster, match=r'"attic" .* the same own.py'):
            run_study(study_of(seats=["own.py:Bot", "search:2"]), cluster=address, stop=stop)
        with open_executor(cluster=address, notice=lambda line: (heard.append(line), stop.set())) as executor:
            assert list(executor.map(lambda number: number**2, range(9), stop)) == [n**2 for n in range(9)]
            process.kill()
            process.wait()
            assert list(executor.map(abs, [-1], stop)) == []
    assert heard == [f"The cluster at {address} has lost its last worker. Waiting for another."]


def test_a_judge_and_the_trainer_find_the_same_on_a_cluster(cluster, stop):
    rules, schedule = kfdsl.load("quick"), TrainingSchedule(1, 2, [Setting("quick", 2)])
    trial = Experiment(rules, Method.OWNING, (rules.tile_ids["key_mine"],), 2, "greedy")

    def findings(executor):
        learned = list(train(executor, schedule, learned_weights()))
        return finish(trial.rounds(range(2)), executor, stop), learned

    with worker(cluster, "attic"), open_executor(cluster=cluster.scheduler_address) as executor:
        assert findings(executor) == findings(Here())


def test_a_scheduler_that_goes_away_is_named(stop):
    with (
        dask.config.set({"distributed.comm.timeouts.connect": 0.5}),
        SpecCluster({}, {"cls": Scheduler, "options": LOOPBACK}) as cluster,
        open_executor(cluster=(address := cluster.scheduler_address)) as executor,
    ):
        closing = Timer(0.2, cluster.sync, [cluster.scheduler.close])
        closing.start()
        with pytest.raises(WorkersFailed, match=f"scheduler at {address} was lost"):
            list(executor.map(abs, [-1], stop))
        closing.join()
