"""The kernel's end of the one process in which all forecasts run the compiled bots.

Importing Numba and compiling hold the GIL for seconds. In a process of their own they can't stall
the board, and they happen once, even if no cache can be written.
"""

import atexit
import contextlib
import itertools
import json
import subprocess
import sys
import threading

from .question import Cancel, OnAnswer, Question

_SERVE = f"import sys; sys.path[:] = sys.argv[1:]; from {__package__}.server import serve; serve()"


class _Process:
    def __init__(self) -> None:
        self.popen = subprocess.Popen(
            [sys.executable, "-c", _SERVE, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            # Interrupting a cell signals the kernel's whole group.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.has_ended = False
        self._numbers = itertools.count()
        self._waiting: dict[int, OnAnswer] = {}
        self._lock = threading.RLock()

    def ask(self, question: Question, on_answer: OnAnswer) -> Cancel:
        with self._lock:
            if self.has_ended:
                raise ChildProcessError(self._how_it_ended())
            number = next(self._numbers)
            self._waiting[number] = on_answer
            self._send(number, vars(question) | {"config": question.config.to_dict()})

        def cancel() -> None:
            with self._lock:
                if self._waiting.pop(number, None):
                    self._send(number, None)

        return cancel

    def listen(self) -> None:
        assert self.popen.stdout
        with contextlib.suppress(OSError, ValueError), self.popen:
            for line in self.popen.stdout:
                number, answer = json.loads(line)
                if on_answer := self._waiting.pop(number, None):
                    on_answer(answer)
        with self._lock:
            self.has_ended = True
            unanswered, self._waiting = self._waiting, {}
        for on_answer in unanswered.values():
            on_answer(self._how_it_ended())

    def _send(self, number: int, fields: object) -> None:
        # If the process has ended, `listen` is about to say so.
        with contextlib.suppress(OSError, ValueError):
            print(json.dumps([number, fields]), file=self.popen.stdin, flush=True)

    def _how_it_ended(self) -> str:
        return f"the simulator's process ended with code {self.popen.wait()}"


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
                listen = self._process.listen
                threading.Thread(target=listen, name="coinrush-forecast", daemon=True).start()
            return self._process.ask(question, on_answer)

    def leave(self, user: object) -> None:
        with self._lock:
            self._users.discard(user)
            if not self._users:
                self.stop()

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.popen.kill()
            process.popen.wait()


SIMULATOR = Simulator()
atexit.register(SIMULATOR.stop)
