"""--scheduler, on a real Dask scheduler with worker processes on this machine."""

import os
import socket
import sys
from concurrent.futures import CancelledError
from dataclasses import replace

import pandas as pd
import psutil
import pytest
from analysed import noisy_posts, result, rows, write_posts
from planted_teams import Town, named

from flockline.analysis.core import pool as pools
from flockline.analysis.emotions import pull as emotion_pull
from flockline.analysis.emotions.scoring import Scoring
from flockline.analysis.lineage.job.write import LineageWriter
from flockline.api import FlocklineError

distributed = pytest.importorskip("distributed")


def local_cluster(folder, workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=str(folder),
    )


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    with local_cluster(tmp_path_factory.mktemp("dask"), 2) as running:
        yield running.scheduler_address


@pytest.fixture
def loaded(workspace, tmp_path):
    workspace.load(write_posts(tmp_path, noisy_posts(range(1, 11))))
    return workspace


def after_the_first_slot(monkeypatch, act):
    add = LineageWriter.add

    def add_then_act(writer, found):
        add(writer, found)
        if found.slot.index == 0:
            act()

    monkeypatch.setattr(LineageWriter, "add", add_then_act)


@pytest.mark.slow
def test_results_equal_local_ones_though_a_worker_is_killed(loaded, scheduler, monkeypatch):
    default, paper = {"confidence": 2}, {"preset": "paper", "detector": "leiden"}
    loaded.analyze("1d", "local", **paper)
    loaded.analyze("1d", "dask", scheduler=scheduler, **paper)
    assert result(loaded, "dask") == result(loaded, "local")

    loaded.analyze("1d", "local", **default)
    with distributed.Client(scheduler, set_as_default=False) as client:
        victim = psutil.Process(min(client.run(os.getpid).values()))
    after_the_first_slot(monkeypatch, victim.kill)
    loaded.analyze("1d", "dask", scheduler=scheduler, **default)
    assert not victim.is_running() or victim.status() == psutil.STATUS_ZOMBIE
    assert result(loaded, "dask") == result(loaded, "local")


def test_emotions_scored_on_the_cluster_equal_local_ones(workspace, tmp_path, scheduler, monkeypatch):
    texts = ["I am so happy and grateful today", "This is disgusting and vile", "I am terrified of the storm"]
    posts = [
        {"id": n + 1, "handle": f"u{n % 7}", "time": "2020-10-01 12:00", "text": f"{texts[n % 3]} @u{n % 5}"}
        for n in range(60)
    ]
    workspace.load(pd.DataFrame(posts))
    scores = "MATCH (tweet:Tweet) RETURN tweet.id, tweet.emotions ORDER BY tweet.id"
    monkeypatch.setattr(emotion_pull, "BATCH_ROWS", 10)
    with monkeypatch.context() as patch:
        # Only in this process, so the scores below can have come from nowhere but the workers.
        patch.setattr(Scoring, "score_in", None)
        remote = workspace.analyze_emotions(scheduler=scheduler)
    remote_scores = rows(workspace, scores)
    assert remote.emotional > 30
    assert workspace.analyze_emotions() == remote
    assert rows(workspace, scores) == remote_scores


def test_workers_that_cannot_do_the_work_are_named(loaded, scheduler, run_cli, monkeypatch):
    address = replace(loaded.session.store.graph.address, password="wrong")
    with pytest.raises(FlocklineError, match=r"On the Dask worker .* refused the login"):
        pools.dask_pool(scheduler, address).__enter__()
    with monkeypatch.context() as patch:
        patch.setattr(pools, "_this_host", lambda: "a-laptop")
        done = run_cli(loaded, "analyze", "--scheduler", scheduler)
    assert "which only this machine can reach" in done.stderr
    assert (
        "Leave out --workers" in run_cli(loaded, "analyze", "--scheduler", scheduler, "--workers", 2).stderr
    )
    assert loaded.analyses().empty


def test_a_missing_scheduler_gets_a_plain_error(loaded, run_cli, monkeypatch, tmp_path):
    def error(scheduler):
        done = run_cli(loaded, "analyze", "--scheduler", scheduler)
        assert done.returncode == 1
        return done.stderr

    monkeypatch.setattr(pools, "CONNECT_SECONDS", 0.5)
    monkeypatch.setattr(pools, "FIRST_WORKER_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "No Dask scheduler answers" in error(f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    with local_cluster(tmp_path, 0) as idle:
        assert "has no workers" in error(idle.scheduler_address)
    assert "takes the address" in error("")
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert ".[dask]" in error("anywhere")


def test_a_lost_scheduler_leaves_the_old_result(loaded, tmp_path, monkeypatch):
    loaded.analyze("2d")
    before = result(loaded, "default")
    with local_cluster(tmp_path, 1) as doomed, pytest.raises(FlocklineError, match="went away"):
        after_the_first_slot(monkeypatch, doomed.close)
        loaded.analyze("1d", scheduler=doomed.scheduler_address)
    assert result(loaded, "default") == before


def test_a_task_submitted_after_the_scheduler_went_is_cancelled(tmp_path):
    with local_cluster(tmp_path, 0) as doomed:
        client = distributed.Client(doomed.scheduler_address, set_as_default=False)
    with client, pools._DaskPool(client) as pool, pytest.raises(CancelledError):
        pool.submit(int).result(timeout=60)


def test_coordination_gives_the_same_result_on_a_cluster(workspace, scheduler):
    workspace.load(Town(days=3, daily=40).team(named("team", 4), range(3)).frame())

    assert workspace.analyze_coordination("here").ties == 6
    workspace.analyze_coordination("there", scheduler=scheduler)

    assert result(workspace, "there") == result(workspace, "here")
