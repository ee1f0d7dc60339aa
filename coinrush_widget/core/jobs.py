"""The one runner for a widget's slow work, with progress, cancelling and errors.

A job is a function that takes a `Job` and returns a result. If it is a generator, each bare `yield`
is a point at which it may be paused or cancelled:

    def count_wins(games, job):
        wins = 0
        for seed in range(games):
            wins += play(seed)
            job.report(wins)
            yield
        return wins

    runner.start(partial(count_wins, 100), on_progress=show, on_result=show, on_error=explain)

It runs in one of three places:

- On a thread of the kernel, by default.
- In slices on the event loop, where Python has no threads, as in a browser. There the board waits
  while the job runs, so plain Python should yield every few milliseconds.
- On a thread of a `Subprocess`, on request, for work that would hold the GIL for seconds. The
  function, progress and result are pickled.
"""

import atexit
import contextlib
import importlib
import itertools
import logging
import multiprocessing
import os
import pkgutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator
from functools import partial
from typing import Any, Literal, TypeVar

from . import IN_BROWSER
from .acting import atomic, then_notify
from .errors import describe_error
from .scheduler import Task, Work

SLICE_SECONDS = 0.01
# A browser lets a message wait up to a second behind slices that follow each other at once.
REST_SECONDS = 0.004 if IN_BROWSER else 0
# For one job. More would gain little, and crowd a server that a class shares.
THREADS = min(4, os.cpu_count() or 1)

Result = TypeVar("Result")
Steps = Generator[None, None, Result]
"""What a job that yields is declared to return."""

JobFunction = Callable[["Job"], object]
MessageKind = Literal["progress", "result", "error"]
Send = Callable[[MessageKind, Any], None]
"""Receives any amount of a job's progress, and then its result or the text of its error."""
Cancel = Callable[[], None]

_log = logging.getLogger(__name__)


class Cancelled(BaseException):
    """Ends a cancelled job. A user's `except Exception` doesn't catch it."""


class Job:
    """What a running job uses to report progress, and to learn that it has been cancelled."""

    def __init__(self, send: Send) -> None:
        self.stop = bytearray(1)
        """Set when cancelled. Compiled code can watch it as `np.frombuffer(job.stop, np.bool_)`."""
        self._send = send
        self._on_cancel: list[Cancel] = []

    def report(self, progress: object) -> None:
        """Send progress or an interim result to the widget's `on_progress`."""
        self.raise_if_cancelled()
        self._send("progress", progress)

    def raise_if_cancelled(self) -> None:
        if self.stop[0]:
            raise Cancelled

    def on_cancel(self, stop_work: Cancel) -> None:
        """Have `stop_work` called on cancelling, for work that doesn't watch `stop`."""
        self._on_cancel.append(stop_work)
        self.raise_if_cancelled()

    def cancel(self) -> None:
        self.stop[0] = True
        for stop_work in self._on_cancel:
            stop_work()


def named(name: str, *arguments: object) -> JobFunction:
    """The job `function(*arguments, job)`, whose "module:function" is imported where it runs."""
    return partial(_call_named, name, *arguments)


def _call_named(name: str, *arguments: object) -> object:
    return pkgutil.resolve_name(name)(*arguments)


class JobRunner:
    """Runs one job at a time for a widget, which must `close` the runner when it closes.

    Callbacks run under the lock of `core.acting`, each followed by `on_change`. None runs once its
    job has been cancelled. A widget that needs two jobs at once has two runners.
    """

    def __init__(self, on_change: Callable[[], object]) -> None:
        self._on_change = on_change
        self._current: object | None = None
        self._cancel: Cancel | None = None
        self._processes: set[Subprocess] = set()

    @property
    def is_running(self) -> bool:
        return self._current is not None

    @atomic
    def start(
        self,
        function: JobFunction,
        *,
        on_result: Callable[[Any], object],
        on_error: Callable[[str], object],
        on_progress: Callable[[Any], object] = lambda _progress: None,
        process: "Subprocess | None" = None,
    ) -> None:
        """Cancel any running job, and start `function`. `on_error` gets one line to show."""
        self.cancel()
        self._current = this_job = object()
        callbacks = {"progress": on_progress, "result": on_result, "error": on_error}

        @atomic
        def deliver(kind: MessageKind, value: Any) -> None:
            if self._current is this_job:
                if kind != "progress":
                    self._current = self._cancel = None
                callbacks[kind](value)
                self._on_change()

        try:
            if process:
                self._processes.add(process)
                process.keep_for(self)
                self._cancel = process.start(function, deliver)
            else:
                self._cancel = start_here(function, deliver)
        except (OSError, RuntimeError) as error:  # No process or thread could be started.
            deliver("error", describe_error(error))

    @atomic
    def cancel(self) -> None:
        """Tell the running job, if any, to stop. This doesn't wait for it."""
        if self._cancel:
            self._cancel()
        self._current = self._cancel = None

    @atomic
    def close(self) -> None:
        self.cancel()
        # Ending a subprocess means waiting for it, which must not be done under the lock.
        for process in self._processes:
            then_notify(partial(process.release, self))


# On a thread, or in slices


def start_here(function: JobFunction, send: Send) -> Cancel:
    """Start a job in this process."""
    job = Job(send)
    Task("job", _run(function, job, send))
    return job.cancel


def _run(function: JobFunction, job: Job, send: Send) -> Work:
    try:
        job.raise_if_cancelled()
        result = function(job)
        if isinstance(result, Generator):
            result = yield from _in_slices(result, job)
    except GeneratorExit:
        raise
    except BaseException as error:  # Even the `sys.exit()` of a user's bot is shown.
        send("error", describe_error(error))  # The runner ignores this if it cancelled the job.
    else:
        send("result", result)


def _in_slices(steps: Steps[object], job: Job) -> Generator[float, None, object]:
    """Run `steps` to their result, and let the event loop have a turn after each slice."""
    with contextlib.closing(steps):
        began = time.monotonic()
        while True:
            job.raise_if_cancelled()
            try:
                next(steps)
            except StopIteration as end:
                return end.value
            offer_gil()
            if time.monotonic() - began > SLICE_SECONDS:
                yield REST_SECONDS
                began = time.monotonic()


def offer_gil() -> None:
    """Let the board's thread run now. Otherwise it waits 5 ms, many times in each action."""
    if not IN_BROWSER:
        time.sleep(0)


# In a subprocess


class Subprocess:
    """A process for jobs. It starts with the first job, and again if it has died.

    It imports the module `preload` before any job, or several jobs' threads would do so at once.
    """

    def __init__(self, preload: str) -> None:
        self._preload = preload
        self._process: _Process | None = None
        self._runners: set[JobRunner] = set()
        self._lock = threading.RLock()
        atexit.register(self.kill)

    def start(self, function: JobFunction, send: Send) -> Cancel:
        with self._lock:
            if self._process is None or self._process.has_ended:
                self._process = _Process(self._preload)
            return self._process.start(function, send)

    def keep_for(self, runner: JobRunner) -> None:
        """Keep the process, with all that it has compiled, until `runner` releases it."""
        with self._lock:
            self._runners.add(runner)

    def release(self, runner: JobRunner) -> None:
        with self._lock:
            self._runners.discard(runner)
            if not self._runners:
                self.kill()

    def kill(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()


class _Process:
    """The kernel's end of the pipe to one process, over which numbered jobs are sent."""

    def __init__(self, preload: str) -> None:
        self.has_ended = False
        self._numbers = itertools.count()
        self._running: dict[int, Send] = {}
        self._lock = threading.RLock()
        self._pipe, far_end = multiprocessing.Pipe()
        with far_end:  # Once only the process holds this end, the pipe closes when it dies.
            self._popen = _launch(far_end.fileno(), preload)
        try:
            Task("subprocess", self._listen())
        except RuntimeError:
            self.kill()
            raise

    def start(self, function: JobFunction, send: Send) -> Cancel:
        with self._lock:
            if self.has_ended:
                raise ChildProcessError(self._how_it_ended())
            number = next(self._numbers)
            self._running[number] = send
            self._write(number, function)
        return partial(self._cancel, number)

    def kill(self) -> None:
        self._popen.kill()
        self._popen.wait()

    def _cancel(self, number: int) -> None:
        with self._lock:
            if self._running.pop(number, None):
                self._write(number, None)

    def _write(self, number: int, function: JobFunction | None) -> None:
        with contextlib.suppress(OSError):  # The process has died, which `_listen` will report.
            self._pipe.send((number, function))

    def _listen(self) -> Work:
        with contextlib.suppress(EOFError, OSError):
            while True:
                self._pass_on(*self._pipe.recv())
                yield 0
        error = self._how_it_ended()
        with self._lock:
            self.has_ended = True
            self._pipe.close()
        for number in list(self._running):
            self._pass_on(number, "error", error)

    def _pass_on(self, number: int, kind: MessageKind, value: object) -> None:
        take = self._running.get if kind == "progress" else self._running.pop
        if send := take(number, None):
            try:
                send(kind, value)
            except Exception:  # Other widgets' jobs still need this thread.
                _log.exception("a job's callback failed")

    def _how_it_ended(self) -> str:
        return f"the background process ended with code {self._popen.wait()}"


def _launch(pipe_handle: int, preload: str) -> "subprocess.Popen[bytes]":
    """Start a process that runs `serve`, with the kernel's import path.

    A `multiprocessing.Process` would run the user's main script again, and get the interrupts meant
    for a cell. This one has its own process group. It has no standard streams, so whatever an
    installation prints or reads on starting does no harm.
    """
    script = (
        "import sys; _, handle, preload, *sys.path = sys.argv; "
        f"from {__name__} import serve; serve(int(handle), preload)"
    )
    command = [sys.executable, "-c", script, str(pipe_handle), preload, *map(str, sys.path)]
    options: dict[str, Any] = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    if sys.platform == "win32":
        os.set_handle_inheritable(pipe_handle, True)
        return subprocess.Popen(
            command,
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": [pipe_handle]}),
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW,
            **options,
        )
    return subprocess.Popen(command, pass_fds=[pipe_handle], start_new_session=True, **options)


def serve(pipe_handle: int, preload: str) -> None:
    """The subprocess's main loop. It reads `(number, function)`, or `(number, None)` to cancel."""
    # Python in a browser can't import these.
    if sys.platform == "win32":
        from multiprocessing.connection import PipeConnection as Connection
    else:
        from multiprocessing.connection import Connection

    kernel = Connection(pipe_handle)
    # Two locks, so that jobs are still read while a result waits for the kernel to take it.
    running_lock, sending_lock = threading.Lock(), threading.Lock()
    running: dict[int, Cancel] = {}

    def send(number: int, kind: MessageKind, value: object) -> None:
        if kind != "progress":
            with running_lock:
                running.pop(number, None)
        with sending_lock:
            kernel.send((number, kind, value))

    with contextlib.suppress(Exception):  # If it fails, each job says why.
        importlib.import_module(preload)

    try:
        while True:
            number, function = kernel.recv()
            with running_lock:
                if function is not None:
                    running[number] = start_here(function, partial(send, number))
                elif cancel := running.pop(number, None):
                    cancel()
    except (EOFError, OSError):
        os._exit(0)  # The kernel has gone. A normal exit would wait for the compiler to finish.
