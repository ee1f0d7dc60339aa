"""Sharing batches among threads or an executor's workers, and stopping them at once."""

import itertools
import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from ...core.checks import short_repr, true_or_false, whole_number
from ...rush.bots.table import CompiledBot
from ..compiled.playouts import StopFlag
from ..experiment import Experiment
from .batches import Played, play_batch, split
from .memory import check_fits
from .parcels import Parcel
from .progress import progress_bar

MAX_THREADS = 1024
# An executor doesn't tell how many workers it has. This many batches keep a large one busy.
EXECUTOR_WINDOW = 256
# On Windows, only a wait with a timeout can be interrupted.
POLL_SECONDS = 0.1

Job = tuple[int, range]
"""The index of an experiment, and the numbers of some of its games."""

Finished = list[tuple[Job, Played]]
"""The batches that ended during one short wait, which may be none."""


class Stopped(Exception):
    """The work was abandoned through its stop flag."""


def new_stop_flag() -> StopFlag:
    return np.zeros(1, np.bool_)


@dataclass(frozen=True)
class Workers:
    """They serve until work is abandoned, which another thread can ask with `stop[0] = True`."""

    threads: int
    executor: Executor | None = None
    progress: bool = False
    stop: StopFlag = field(default_factory=new_stop_flag)

    def play(self, experiments: Sequence[Experiment], bar: Any = None) -> list[list[Played]]:
        """Each experiment's batches, in the order of its games. `bar` is that of a larger work."""
        check_fits(experiments)
        jobs = (
            (index, games)
            for index, experiment in enumerate(experiments)
            for games in split(experiment, self.threads / len(experiments))
        )
        found: list[dict[int, Played]] = [{} for _ in experiments]
        total = sum(experiment.games for experiment in experiments)
        shown = progress_bar(total, is_wanted=self.progress) if bar is None else nullcontext(bar)
        with shown as bar, closing(self._run(experiments, jobs)) as waits:
            for finished in waits:
                if self.stop[0]:
                    raise Stopped
                for (index, games), played in finished:
                    found[index][games.start] = played
                bar.update(sum(len(played.results) for _, played in finished))
        return [[batches[first] for first in sorted(batches)] for batches in found]

    def _run(
        self, experiments: Sequence[Experiment], jobs: Iterator[Job]
    ) -> Generator[Finished, None, None]:
        if self.executor:
            yield from self._run_on(self.executor, EXECUTOR_WINDOW, experiments, jobs)
        elif all(isinstance(experiment.bot, CompiledBot) for experiment in experiments):
            pool = ThreadPoolExecutor(self.threads, thread_name_prefix="coinrush-lab")
            try:
                yield from self._run_on(pool, 4 * self.threads, experiments, jobs)
            finally:
                pool.shutdown(wait=False)  # One may be compiling, which can't be cut short.
        else:  # Threads don't speed Python up, and a user's bot may not be ready for them.
            for index, games in jobs:
                yield [((index, games), play_batch(experiments[index], games, self.stop))]

    def _run_on(
        self,
        executor: Executor,
        window: int,
        experiments: Sequence[Experiment],
        jobs: Iterable[Job],
    ) -> Iterator[Finished]:
        pending: dict[Future[Played], Job] = {}
        parcels = [Parcel(partial(play_batch, experiment)) for experiment in experiments]
        try:
            while True:
                for index, games in itertools.islice(jobs, window - len(pending)):
                    future = executor.submit(parcels[index], games, self.stop)
                    pending[future] = index, games
                if not pending:
                    return
                done = wait(pending, POLL_SECONDS, FIRST_COMPLETED).done
                yield [(pending.pop(future), future.result()) for future in done]
        except BaseException:
            # Even with nothing pending: an interrupt may come while the first job is handed over.
            self.stop[0] = True
            for future in pending:
                future.cancel()
            raise


def parse_workers(threads: object, executor: object, progress: object) -> Workers:
    if not isinstance(executor, Executor | None):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {short_repr(executor)}; "
            "for Dask, pass client.get_executor()"
        )
    if threads is not None and executor is not None:
        raise ValueError("give threads or an executor, not both: an executor has its own workers")
    if threads is None:
        threads = min(MAX_THREADS, os.cpu_count() or 1)
    count = whole_number("threads", threads, 1, MAX_THREADS, ValueError)
    return Workers(count, executor, true_or_false("progress", progress))
