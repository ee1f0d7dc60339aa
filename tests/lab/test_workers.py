"""Threads, executors, interrupts, progress, memory and the compile cache."""

import _thread
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numba
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import coinrush_widget
from coinrush_widget import bots, lab
from coinrush_widget.lab.compiled import jit, roll
from coinrush_widget.lab.running import workers


def assert_same(runs, other):
    pd.testing.assert_frame_equal(runs.games, other.games)
    pd.testing.assert_frame_equal(runs.curves, other.curves)


@pytest.mark.parametrize("bot", ["random", "tidy", "planner"])
def test_results_do_not_depend_on_the_threads(bot):
    one, *others = (lab.simulate(bot=bot, games=61, threads=count) for count in (1, 2, 7))
    for other in others:
        assert_same(one, other)


def test_results_are_the_same_in_other_processes():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert_same(lab.simulate(games=100, executor=pool), lab.simulate(games=100))


def test_results_are_the_same_on_a_dask_cluster(tmp_path):
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    expected = lab.simulate(games=500)
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster) as it:
        assert_same(lab.simulate(games=500, executor=it.get_executor()), expected)
        own = lab.simulate(bot=lambda game: bots.tidy(game), games=8, executor=it.get_executor())
    assert_same(own, lab.simulate(games=8))


def test_a_given_executor_stays_usable_after_a_bots_error():
    with ThreadPoolExecutor(2) as pool:
        with pytest.raises(ZeroDivisionError):
            lab.simulate(bot=lambda game: 1 / 0, executor=pool)
        assert_same(lab.simulate(games=10, executor=pool), lab.simulate(games=10))


@pytest.fixture
def interruptible():
    """A shell's background job starts with SIGINT ignored, and then no interrupt arrives."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.usefixtures("interruptible")
@pytest.mark.parametrize("bot", ["tidy", "planner", bots.tidy])
def test_an_interrupt_ends_the_call_and_its_threads(bot, monkeypatch):
    """Left alone, this would run for days: with so many moves, no game ends."""
    begun, play_batch = threading.Event(), workers.play_batch

    def announce(*job):
        begun.set()
        return play_batch(*job)

    monkeypatch.setattr(workers, "play_batch", announce)
    threading.Thread(target=lambda: begun.wait() and _thread.interrupt_main()).start()
    with pytest.raises(KeyboardInterrupt):
        lab.simulate(bot=bot, games=10**6, moves_per_deal=50, max_deals=10**6, curves=False)
    for thread in threading.enumerate():
        if thread.name.startswith("coinrush-lab"):
            thread.join(60)
            assert not thread.is_alive()


@pytest.mark.parametrize(
    ("listed", "folder", "limit", "use", "cache"),
    [
        ("0::/", "", "memory.max", "memory.current", "inactive_file"),
        ("0::/job/step", "job", "memory.max", "memory.current", "inactive_file"),
        (
            "5:cpu:/\n4:memory:/docker/1f\n0::/",
            "memory",
            "memory.limit_in_bytes",
            "memory.usage_in_bytes",
            "total_inactive_file",
        ),
    ],
)
def test_a_containers_memory_limit_counts(tmp_path, monkeypatch, listed, folder, limit, use, cache):
    per_game = workers.BYTES_PER_GAME
    files = {
        "listed": listed,
        "job/step/memory.max": "max",
        Path(folder, limit): 1000 * per_game,
        Path(folder, use): 700 * per_game,
        Path(folder, "memory.stat"): f"anon 1\n{cache} {200 * per_game}",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    monkeypatch.setattr(workers, "OWN_CGROUPS", tmp_path / "listed")
    monkeypatch.setattr(workers, "CGROUPS", tmp_path)
    with pytest.raises(MemoryError, match="at most 500 games"):
        lab.simulate(games=501, curves=False)
    (tmp_path / "listed").unlink()  # As on macOS and Windows.
    assert len(lab.simulate(games=501, curves=False).games) == 501


@pytest.mark.slow
def test_no_writable_cache_and_numbas_settings_for_debugging_change_no_game(tmp_path):
    """Both are tried at once, since each means compiling anew."""
    package = tmp_path / "coinrush_widget"
    skipped = shutil.ignore_patterns("__pycache__", "static")
    shutil.copytree(Path(coinrush_widget.__file__).parent, package, ignore=skipped)
    # Permissions don't stop root, but a file where a folder should be stops everyone.
    obstacle = package / "lab" / "compiled" / "__pycache__"
    obstacle.touch()
    blocked = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(obstacle))
    debugging = {"NUMBA_DISABLE_JIT": "1", "NUMBA_BOUNDSCHECK": "1", "NUMBA_CPU_NAME": "generic"}
    code = "from coinrush_widget import lab\n"
    code += "print(lab.simulate(games=20).games.score.sum(), lab.__file__)"
    printed = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path, env=os.environ | blocked | debugging, text=True
    )
    total = lab.simulate(games=20).games["score"].sum()
    assert printed == f"{total} {package / 'lab/__init__.py'}\n"
    assert list(tmp_path.rglob("*.nbi")) == []


IN_A_CELL = """
import multiprocessing, pickle, threading
from concurrent.futures import ProcessPoolExecutor
from coinrush_widget import bots, lab

def advice(game): return bots.tidy(game)
def mine(game): return advice(game)
lock = threading.Lock()
def locked(game): return lock and None

with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
    try:
        lab.simulate(bot=locked, games=2, executor=pool)
    except pickle.UnpicklingError as error:
        print(error)
    print(lab.simulate(bot=mine, games=2, executor=pool).games["score"].tolist())
"""


def test_a_bot_from_a_cell_reaches_spawned_workers():
    problem, scores = subprocess.check_output(
        [sys.executable, "-c", IN_A_CELL], text=True
    ).splitlines()
    assert "can't be sent to another process (TypeError: cannot pickle '_thread.lock'" in problem
    assert scores == str(lab.simulate(games=2).games["score"].tolist())


def doubled_length(coins):
    return 2 * roll.length(coins)


def compile_anew():
    doubled_length.__qualname__ = "doubled_length"
    function = jit.entry_point(doubled_length)
    assert function(0x311) == 6
    return function._ready.stats


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc", "*.sha256"])
@pytest.mark.parametrize("damage", ["emptied", "cut", "zeroed", "gone"])
def test_a_damaged_cache_is_mended(tmp_path, monkeypatch, files, damage):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    compile_anew()
    [path] = tmp_path.rglob(files)
    content = path.read_bytes()
    third = len(content) // 3
    zeroed = content[:third] + bytes(third) + content[2 * third :]
    path.write_bytes({"cut": content[:third], "zeroed": zeroed}.get(damage, b""))
    if damage == "gone":
        path.unlink()
    assert not compile_anew().cache_hits
    assert compile_anew().cache_hits
