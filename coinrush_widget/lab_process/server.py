"""The simulator's process. It gets numbered questions from the kernel, and sends back answers."""

import contextlib
import importlib
import os
import pkgutil
import sys
import threading
from functools import partial

from ..core.errors import describe_error
from .questions import Cancel, Interim, OnAnswer, Question

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection


def _begin(question: Question, on_answer: OnAnswer) -> Cancel:
    try:
        answer_on_thread = pkgutil.resolve_name(question.answered_by)
    except Exception as error:  # The lab can't be imported.
        threading.Thread(target=on_answer, args=[describe_error(error)]).start()
        return lambda: None
    cancel: Cancel = answer_on_thread(question, on_answer)
    return cancel


def serve(handle: int) -> None:
    """Read `(number, question)` from the inherited pipe; `None` cancels the question."""
    kernel = Connection(handle)
    # Two locks, so that questions are still read while an answer waits for the kernel to take it.
    running_lock, sending_lock = threading.Lock(), threading.Lock()
    running: dict[int, Cancel] = {}

    def reply(number: int, answer: object) -> None:
        if not isinstance(answer, Interim):
            with running_lock:
                running.pop(number, None)
        with sending_lock:
            kernel.send((number, answer))

    # Imported here, or several threads would do it at once. If it fails, each answer says why.
    with contextlib.suppress(Exception):
        importlib.import_module("coinrush_widget.lab")

    try:
        while True:
            number, question = kernel.recv()
            with running_lock:
                if question is not None:
                    running[number] = _begin(question, partial(reply, number))
                elif cancel := running.pop(number, None):
                    cancel()
    except (EOFError, OSError):
        os._exit(0)  # The kernel has gone. A normal exit would wait for the compiler to finish.
