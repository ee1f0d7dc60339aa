"""The kernel's end of the one process in which forecasts and reviews run the compiled bots.

Importing Numba and compiling hold the GIL for seconds. In a process of their own they can't stall
the board, and they happen once, even if no cache can be written.

The two talk over a `multiprocessing` pipe, and the process gets no standard streams, so whatever
an installation prints or reads on starting does no harm. It is not a `multiprocessing.Process`,
which would run the user's main script again, and would get the interrupts meant for a cell.
"""

import atexit
import contextlib
import itertools
import multiprocessing
import os
import subprocess
import sys
import threading

from ..core.scheduler import Task, Work
from .questions import Cancel, Interim, OnAnswer, Question

_SERVE = (
    "import sys; _, handle, *sys.path = sys.argv; "
    f"from {__package__}.server import serve; serve(int(handle))"
)


def _start_server(handle: int) -> "subprocess.Popen[bytes]":
    """It inherits `handle` and the import path, but has a process group of its own."""
    command = [sys.executable, "-c", _SERVE, str(handle), *map(str, sys.path)]
    nowhere = subprocess.DEVNULL
    if sys.platform == "win32":
        os.set_handle_inheritable(handle, True)
        return subprocess.Popen(
            command,
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": [handle]}),
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW,
        )
    return subprocess.Popen(
        command,
        stdin=nowhere,
        stdout=nowhere,
        stderr=nowhere,
        pass_fds=[handle],
        start_new_session=True,
    )


class _Process:
    def __init__(self) -> None:
        self.has_ended = False
        self._numbers = itertools.count()
        self._waiting: dict[int, OnAnswer] = {}
        self._lock = threading.RLock()
        self._pipe, far_end = multiprocessing.Pipe()
        with far_end:  # Once only the process holds it, the pipe ends when the process does.
            self._popen = _start_server(far_end.fileno())
        try:
            Task("simulator", self._listen())
        except RuntimeError:
            self.kill()
            raise

    def ask(self, question: Question, on_answer: OnAnswer) -> Cancel:
        with self._lock:
            if self.has_ended:
                raise ChildProcessError(self._how_it_ended())
            number = next(self._numbers)
            self._waiting[number] = on_answer
            self._send(number, question)

        def cancel() -> None:
            with self._lock:
                if self._waiting.pop(number, None):
                    self._send(number, None)

        return cancel

    def kill(self) -> None:
        self._popen.kill()
        self._popen.wait()

    def _listen(self) -> Work:
        while True:
            try:
                number, answer = self._pipe.recv()
            except (EOFError, OSError):
                break
            take = self._waiting.get if isinstance(answer, Interim) else self._waiting.pop
            if on_answer := take(number, None):
                on_answer(answer)
            del on_answer  # It refers to a widget, which may be closed before the next answer.
            yield 0
        problem = self._how_it_ended()
        with self._lock:
            self.has_ended = True
            self._pipe.close()
            unanswered, self._waiting = self._waiting, {}
        for on_answer in unanswered.values():
            on_answer(problem)

    def _send(self, number: int, question: Question | None) -> None:
        # If the process has ended, `_listen` is about to say so.
        with contextlib.suppress(OSError):
            self._pipe.send((number, question))

    def _how_it_ended(self) -> str:
        return f"the simulator's process ended with code {self._popen.wait()}"


class Simulator:
    """Its process starts with the first question, and ends when the last user leaves."""

    def __init__(self) -> None:
        self._process: _Process | None = None
        self._users: set[object] = set()
        self._lock = threading.RLock()

    def join(self, user: object) -> None:
        with self._lock:
            self._users.add(user)

    def ask(self, question: Question, on_answer: OnAnswer) -> Cancel:
        with self._lock:
            if self._process is None or self._process.has_ended:
                self._process = _Process()
            return self._process.ask(question, on_answer)

    def leave(self, user: object) -> None:
        with self._lock:
            self._users.discard(user)
            if not self._users:
                self.stop()

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()


SIMULATOR = Simulator()
atexit.register(SIMULATOR.stop)
