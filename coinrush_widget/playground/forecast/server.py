"""The simulator's process. Questions come in and answers go out, as lines of JSON."""

import contextlib
import importlib
import json
import os
import sys
import threading
from functools import partial

from ...rush.config import GameConfig
from .answering import answer_on_thread
from .question import Cancel, Outlook, Question


def serve() -> None:
    answers, sys.stdout = sys.stdout, sys.stderr  # A stray `print` must not pass for an answer.
    lock, writing = threading.Lock(), threading.Lock()
    running: dict[int, Cancel] = {}

    def reply(number: int, answer: Outlook | str) -> None:
        with lock:
            running.pop(number, None)
        with writing:  # Apart, so that questions are still read while the kernel reads no answer.
            print(json.dumps([number, answer]), file=answers, flush=True)

    # Before there are threads to race for it. If it fails, each answer will say why.
    with contextlib.suppress(Exception):
        importlib.import_module("coinrush_widget.lab")

    for line in sys.stdin:
        number, fields = json.loads(line)
        with lock:
            if fields is not None:
                question = Question(GameConfig.from_dict(fields.pop("config")), **fields)
                running[number] = answer_on_thread(question, partial(reply, number))
            elif cancel := running.pop(number, None):
                cancel()
    os._exit(0)  # The kernel has gone, however it went. Don't wait for a compiler to finish.
