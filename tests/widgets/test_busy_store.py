"""Play goes on while another program has the database locked, and the score is stored later."""

import multiprocessing
import os
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager

import pytest

from coinrush_widget import Challenge, CityTour, CoinRush, best_score
from coinrush_widget.core import store
from coinrush_widget.core.store import set_flag
from tests.browser.driver import wait_until
from tests.rush.playing import play_to_the_end, play_until_it_scores
from tests.tour.playing import play
from tests.widgets.view import View, shown


@pytest.fixture
def file(home):
    set_flag("made")
    return home / "coinrush.sqlite3"


@contextmanager
def locked(file, how="IMMEDIATE"):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(f"BEGIN {how}")
        yield


def stored(file):
    with closing(sqlite3.connect(file)) as connection:
        return [score for (score,) in connection.execute("SELECT score FROM scores")]


@pytest.fixture
def waits(monkeypatch):
    """How long each connection that this thread makes is prepared to wait."""
    waits, connect = [], sqlite3.connect

    def noting(path, timeout=5, **options):
        if threading.current_thread() is threading.main_thread() and not options:
            waits.append(timeout)
        return connect(path, timeout=timeout, **options)

    monkeypatch.setattr(sqlite3, "connect", noting)
    return waits


@pytest.mark.parametrize("how", ["IMMEDIATE", "EXCLUSIVE"])
def test_scores_are_stored_once_the_lock_is_gone(file, waits, how):
    with locked(file, how):
        board = CoinRush(seed=7)
        assert max(waits) <= store.BRIEF_TIMEOUT
        waits.clear()
        first = play_until_it_scores(board.game).score
        board.new_game(seed=7)
        assert (shown(board)["play"]["best"], shown(board)["play"]["problems"]) == (first, {})
        second = play_until_it_scores(play_until_it_scores(board.game)).score
        assert waits == []
    wait_until(lambda: stored(file) == [first, second], "both scores")
    wait_until(lambda: shown(board)["play"]["offerTutorial"], "the tutorial's offer")


def test_the_best_score_is_right_before_it_can_be_stored(file):
    board = CoinRush(seed=7)
    first = play_until_it_scores(board.game).score
    assert best_score() == first
    with locked(file):
        assert play_until_it_scores(board.game).score == best_score() > first
        board.hint()
        assert (best_score(), stored(file)) == (0, [first])


def test_closing_waits_to_store_the_score(file):
    board = CoinRush(seed=7)
    closer = threading.Thread(target=board.close)
    with locked(file):
        play_until_it_scores(board.game)
        closer.start()
        wait_until(lambda: board.comm is None, "the board to close")
    closer.join()
    assert stored(file) == [board.score]


LEAVE_AT_ONCE = """
from coinrush_widget import CoinRush
board = CoinRush(seed=7, merge_threshold=5)
while not board.score:
    board.deal()
print(board.score)
"""


def test_leaving_python_stores_the_score(file):
    score = int(subprocess.check_output([sys.executable, "-c", LEAVE_AT_ONCE]))
    assert stored(file) == [score]


def test_a_tours_win_is_stored_once_the_lock_is_gone(file, waits):
    widget = CityTour()
    View(widget).send("start_stage", city="beijing", stage=0)
    with locked(file):
        waits.clear()
        play(widget.run)
        assert (shown(widget)["run"]["rewards"], max(waits)) == (None, store.BRIEF_TIMEOUT)
    assert wait_until(lambda: shown(widget)["run"]["rewards"], "the rewards")["stars"] == 3


def test_a_file_is_checked_again_only_after_somebody_else_has_written_it(file, monkeypatch):
    checks = []
    monkeypatch.setattr(store, "_check", checks.append)
    set_flag("ours")
    best_score()
    assert checks == []
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("INSERT INTO flags VALUES (?)", ["theirs" * 1000])
    best_score()
    assert len(checks) == 1


def test_skipping_the_tutorial_does_not_wait_and_is_remembered(file, waits):
    view = View(CoinRush())
    with locked(file):
        waits.clear()
        assert not view.send("end_tutorial")["play"]["offerTutorial"]
        assert waits == [0]
    assert not shown(CoinRush())["play"]["offerTutorial"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="only POSIX forks")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_process_that_is_forked_while_a_score_is_being_stored_can_read_the_scores(file):
    has_begun = threading.Event()

    def slow_job():
        has_begun.set()
        time.sleep(0.2)

    store.enqueue("slow", slow_job)
    assert has_begun.wait(30)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(best_score).get(10) == 0


def test_a_lock_that_lasts_is_reported_until_it_is_gone(file, monkeypatch, recwarn):
    """To SQLite, a file system that refuses every lock looks like this."""
    with locked(file, "EXCLUSIVE"):
        board = CoinRush(Challenge.daily())
        play_to_the_end(board.game)
        monkeypatch.setattr(store, "LASTING_LOCK_SECONDS", 0)
        store.flush(wait=True)
        assert "locked" in shown(board)["play"]["problems"]["statistics"]
    store.flush()
    assert (shown(board)["play"]["problems"], shown(board)["play"]["today"]["streak"]) == ({}, 1)
    assert len(recwarn) == 1
