"""The simulator's process. It gets numbered questions from the kernel, and sends back answers."""

import contextlib
import importlib
import os
import sys
import threading
from functools import partial

from .answering import answer_on_thread
from .question import Cancel, Outlook

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection


def serve(handle: int) -> None:
    """Read `(number, question)` from the inherited pipe; `None` cancels the question."""
    kernel = Connection(handle)
    # Two locks, so that questions are still read while an answer waits for the kernel to take it.
    running_lock, sending_lock = threading.Lock(), threading.Lock()
    running: dict[int, Cancel] = {}

    def reply(number: int, answer: Outlook | str) -> None:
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
                    running[number] = answer_on_thread(question, partial(reply, number))
                elif cancel := running.pop(number, None):
                    cancel()
    except (EOFError, OSError):
        os._exit(0)  # The kernel has gone. A normal exit would wait for the compiler to finish.
