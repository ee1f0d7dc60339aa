"""Running batches on threads or an executor, with a memory check first and prompt cancelling."""

import itertools
import os
import pickle
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np
import psutil

from ...core.checks import short_repr, true_or_false, whole_number
from ...core.errors import describe_error
from ...rush.bots.table import CompiledBot
from ..compiled.playouts import CURVE_POINT, RESULT, StopFlag
from .batches import Played, play_batch, split
from .experiment import Experiment
from .progress import progress_bar

MAX_THREADS = 1024
# An executor doesn't tell how many workers it has. This many batches keep a large one busy.
EXECUTOR_WINDOW = 256
# On Windows, only a wait with a timeout can be interrupted.
POLL_SECONDS = 0.1

BatchId = tuple[int, range]
"""The index of an experiment, and the numbers of some of its games."""

Finished = list[tuple[BatchId, Played]]
"""The batches that ended during one short wait, which may be none."""


class Stopped(Exception):
    """Raised when the work was cancelled through its stop flag."""


def new_stop_flag() -> StopFlag:
    return np.zeros(1, np.bool_)


@dataclass(frozen=True)
class Workers:
    """Plays experiments on threads or an executor. Any thread can cancel with `stop[0] = True`."""

    threads: int
    executor: Executor | None = None
    progress: bool = False
    stop: StopFlag = field(default_factory=new_stop_flag)
    on_wait: Callable[[], object] = lambda: None
    """Called after each short wait, so that the caller's own bar keeps running."""

    def play(self, experiments: Sequence[Experiment], bar: Any = None) -> list[list[Played]]:
        """Play the experiments, and return each one's batches in the order of its games.

        Progress goes to `bar` if one is given, and otherwise to a new bar.
        """
        check_fits(experiments)
        batch_ids = (
            (index, games)
            for index, experiment in enumerate(experiments)
            for games in split(experiment, self.threads / len(experiments))
        )
        found: list[dict[int, Played]] = [{} for _ in experiments]
        total = sum(experiment.games for experiment in experiments)
        shown = progress_bar(total, is_wanted=self.progress) if bar is None else nullcontext(bar)
        with shown as bar, closing(self._run(experiments, batch_ids)) as waits:
            for finished in waits:
                if self.stop[0]:
                    raise Stopped
                for (index, games), played in finished:
                    found[index][games.start] = played
                bar.update(sum(len(played.results) for _, played in finished))
                self.on_wait()
        return [[batches[first] for first in sorted(batches)] for batches in found]

    def _run(
        self, experiments: Sequence[Experiment], batch_ids: Iterator[BatchId]
    ) -> Generator[Finished, None, None]:
        if self.executor:
            yield from self._run_on(self.executor, EXECUTOR_WINDOW, experiments, batch_ids)
        elif all(isinstance(experiment.bot, CompiledBot) for experiment in experiments):
            pool = ThreadPoolExecutor(self.threads, thread_name_prefix="coinrush-lab")
            try:
                yield from self._run_on(pool, 4 * self.threads, experiments, batch_ids)
            finally:
                pool.shutdown(wait=False)  # A thread may be compiling, which can't be stopped.
        else:  # Threads don't speed Python up, and a user's bot may not be ready for them.
            for index, games in batch_ids:
                yield [((index, games), play_batch(experiments[index], games, self.stop))]

    def _run_on(
        self,
        executor: Executor,
        window: int,
        experiments: Sequence[Experiment],
        batch_ids: Iterable[BatchId],
    ) -> Iterator[Finished]:
        """Keep up to `window` batches submitted, and after each short wait yield those done."""
        pending: dict[Future[Played], BatchId] = {}
        calls = [PickledCall(partial(play_batch, experiment)) for experiment in experiments]
        try:
            while True:
                for index, games in itertools.islice(batch_ids, window - len(pending)):
                    future = executor.submit(calls[index], games, self.stop)
                    pending[future] = index, games
                if not pending:
                    return
                done = wait(pending, POLL_SECONDS, FIRST_COMPLETED).done
                yield [(pending.pop(future), future.result()) for future in done]
        except BaseException:
            # Even with nothing pending: an interrupt may come while the first batch is handed over.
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


@dataclass
class PickledCall:
    """A function that can be sent to another process, even if it uses a bot from a notebook cell.

    It pickles with cloudpickle, which sends the code along, because a worker has not run the cell.
    """

    work: Callable[..., Any]

    def __call__(self, *arguments: Any) -> Any:
        return self.work(*arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return _ReceivedCall, self._pickled

    @cached_property
    def _pickled(self) -> tuple[bytes, str]:
        try:
            return cloudpickle.dumps(self.work), ""
        except (TypeError, pickle.PicklingError) as error:
            # The bot may refer to a lock or a widget. A forked worker can still find it by name.
            return pickle.dumps(self.work), f"{describe_error(error)}, and "


@dataclass
class _ReceivedCall:
    """A `PickledCall` in the worker.

    It is unpickled only when called, because an error on arrival would break the whole pool.
    """

    content: bytes
    earlier_problem: str

    def __call__(self, *arguments: Any) -> Any:
        try:
            work = pickle.loads(self.content)
        except Exception as error:
            raise pickle.UnpicklingError(
                f"the bot can't be sent to another process ({self.earlier_problem}"
                f"{describe_error(error)}); define it in a module that the workers can import, "
                "or leave the executor out"
            ) from None
        return work(*arguments)


# The batches and the table that is made of them exist side by side for a moment.
BYTES_PER_GAME = 2 * RESULT.itemsize + 8
BYTES_PER_POINT = 2 * CURVE_POINT.itemsize + 16

OWN_CGROUPS = Path("/proc/self/cgroup")
CGROUPS = Path("/sys/fs/cgroup")
# The names of the limit, the usage and its reclaimable cache, for cgroups v2 ("") and v1.
_CGROUP_NAMES = {
    "": ("memory.max", "memory.current", "inactive_file"),
    "memory": ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
}


def check_fits(experiments: Sequence[Experiment]) -> None:
    """Raise `MemoryError` if the results would not fit, were every game to last until the cap."""
    games = sum(it.games for it in experiments)
    points = sum(it.games * it.max_deals for it in experiments if it.curves)
    needed = games * BYTES_PER_GAME + points * BYTES_PER_POINT
    free = min([psutil.virtual_memory().available, *_room_in_cgroups()])
    if needed <= free:
        return
    if games * BYTES_PER_GAME <= free:
        advice = "pass curves=False to keep only a row per game, or lower games or max_deals"
    else:
        advice = f"even with curves=False, play at most {free // BYTES_PER_GAME:,} games at a time"
    raise MemoryError(
        f"{games:,} games may need {needed / 1e9:,.1f} GB, and {free / 1e9:,.1f} GB is free; "
        + advice
    )


def _room_in_cgroups() -> Iterator[int]:
    """Yield the free bytes under each cgroup limit, such as a container's or cluster job's."""
    with suppress(OSError, ValueError):
        for line in OWN_CGROUPS.read_text().splitlines():
            _, controller, place = line.split(":", 2)
            if controller not in _CGROUP_NAMES:
                continue
            own = Path(place.lstrip("/"))
            for group in own, *own.parents:
                # A group may be hidden from this process, or have "max" for its limit.
                with suppress(OSError, ValueError):
                    yield _room(CGROUPS / controller / group, *_CGROUP_NAMES[controller])


def _room(group: Path, limit: str, use: str, cache: str) -> int:
    room = int((group / limit).read_text()) - int((group / use).read_text())
    counts = dict(line.split() for line in (group / "memory.stat").read_text().splitlines())
    return max(0, room + int(counts.get(cache, 0)))
