"""Clocks and processes. Only the standard library, since the peers' interpreter uses it too."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]
ROUNDS = 5
CAN_PIN = hasattr(os, "sched_setaffinity")
ENVS = 1024

Work = Callable[[], float]
"""Does something, and returns how many steps that was."""


def rates(**works: Work) -> dict[str, float]:
    """Median steps a second, after a warm-up. They take turns, to share the machine's moods."""
    found: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(1 + ROUNDS):
        for name, work in works.items():
            start = time.perf_counter()
            steps = work()
            found[name].append(steps / (time.perf_counter() - start))
    return {name: statistics.median(values[1:]) for name, values in found.items()}


def in_new_process(
    function: str,
    *arguments: object,
    python: str = sys.executable,
    one_core: bool = False,
    variables: dict[str, str] | None = None,
) -> Any:
    """The result of `function`, given as "module:name". It travels as JSON."""
    module, name = function.split(":")
    lines = ["import json, os"]
    if one_core and CAN_PIN:  # Before any library counts the cores and starts its threads.
        lines.append("os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])")
    lines += [f"from {module} import {name}", f"print(json.dumps({name}(*{arguments!r})))"]
    output = subprocess.check_output(
        [python, "-c", "\n".join(lines)], cwd=ROOT, env=os.environ | (variables or {}), text=True
    )
    return json.loads(output.splitlines()[-1])
