"""The job runner, in each of the places where a job can run."""

import asyncio
import os
import sys
import threading
import time
from functools import partial
from pathlib import Path

import pytest

from coinrush_widget.core import jobs
from tests.browser.driver import STARTUP_SECONDS, wait_until

PROCESS = jobs.Subprocess(preload=__name__)


def count_to(last, job):
    for number in range(last):
        job.report(number)
        yield
    return os.getpid()


def give_up(_job):
    sys.exit("tired")


def work_forever(last_words, job):
    try:
        job.report("working")
        while True:
            yield
    finally:
        Path(last_words).touch()


def watch_the_flag(last_words, job):
    job.report("working")
    while not job.stop[0]:
        time.sleep(0.001)
    Path(last_words).touch()


def wait_to_be_told(last_words, job):
    told = threading.Event()
    job.on_cancel(told.set)
    job.report("working")
    told.wait()
    Path(last_words).touch()


class Widget:
    def __init__(self):
        self.progress, self.results, self.errors, self.changes = [], [], [], []
        self.runner = jobs.JobRunner(lambda: self.changes.append(self.runner.is_running))

    def start(self, function, in_subprocess=False):
        self.runner.start(
            function,
            on_progress=self.progress.append,
            on_result=self.results.append,
            on_error=self.errors.append,
            process=PROCESS if in_subprocess else None,
        )

    def finish(self):
        wait_until(lambda: False in self.changes, "the job to end", STARTUP_SECONDS)


@pytest.fixture(scope="module", autouse=True)
def _one_subprocess_for_all():
    runner = jobs.JobRunner(lambda: None)
    PROCESS.keep_for(runner)
    yield
    runner.close()


@pytest.fixture
def widget():
    yield (widget := Widget())
    widget.runner.close()


everywhere = pytest.mark.parametrize("in_subprocess", [False, True])


@everywhere
def test_progress_comes_in_order_and_then_the_result(widget, in_subprocess):
    widget.start(jobs.named(f"{__name__}:count_to", 3), in_subprocess)
    widget.finish()
    assert (widget.progress, widget.changes) == ([0, 1, 2], [True, True, True, False])
    assert [pid != os.getpid() for pid in widget.results] == [in_subprocess]


@everywhere
@pytest.mark.parametrize(
    ("function", "error"),
    [(give_up, "SystemExit: tired"), (jobs.named("absent:job"), "No module named 'absent'")],
)
def test_an_error_arrives_as_a_line_of_text(widget, in_subprocess, function, error):
    widget.start(function, in_subprocess)
    widget.finish()
    assert (widget.results, [error in it for it in widget.errors]) == ([], [True])


@everywhere
@pytest.mark.parametrize("function", [work_forever, watch_the_flag, wait_to_be_told])
def test_a_replaced_job_stops_and_is_not_heard_again(widget, in_subprocess, function, tmp_path):
    widget.start(partial(function, tmp_path / "stopped"), in_subprocess)
    wait_until(lambda: widget.progress, "the job to begin", STARTUP_SECONDS)
    widget.start(partial(count_to, 1), in_subprocess)
    wait_until((tmp_path / "stopped").exists, "the first job to stop")
    widget.finish()
    assert (widget.progress, len(widget.results), widget.errors) == (["working", 0], 1, [])


def test_a_long_job_and_a_failing_callback_hold_up_no_other_job(widget, tmp_path, caplog):
    other = Widget()
    other.runner.start(
        partial(watch_the_flag, tmp_path / "stopped"),
        on_progress=lambda _: 1 / 0,
        on_result=print,
        on_error=print,
        process=PROCESS,
    )
    wait_until(lambda: "ZeroDivisionError" in caplog.text, "the callback", STARTUP_SECONDS)
    widget.start(partial(count_to, 1), in_subprocess=True)
    widget.finish()
    assert (len(widget.results), other.runner.is_running) == (1, True)
    other.runner.close()
    wait_until((tmp_path / "stopped").exists, "the long job to stop")


def test_with_no_threads_a_job_runs_in_slices_and_can_be_cancelled(widget, monkeypatch, tmp_path):
    def refuse(_thread):
        raise RuntimeError("can't start new thread")

    async def use():
        widget.start(partial(count_to, 3))
        seen = set()
        while widget.runner.is_running:
            seen.add(len(widget.progress))
            await asyncio.sleep(0)
        assert seen == {0, 1, 2, 3}
        widget.start(partial(work_forever, tmp_path / "stopped"))
        await asyncio.sleep(0)
        widget.runner.cancel()
        while not (tmp_path / "stopped").exists():
            await asyncio.sleep(0)

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(jobs, "SLICE_SECONDS", -1)
    asyncio.run(asyncio.wait_for(use(), STARTUP_SECONDS))
    widget.start(give_up)  # Now there is no event loop either.
    assert widget.errors == ["RuntimeError: can't start new thread"]
