"""Uses of the internals of hosts and widget libraries. Each does no harm if they change."""

import importlib
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ..core import IN_BROWSER


class CellRun(NamedTuple):
    cell: str
    run: str


def running_cell() -> CellRun | None:
    """Which cell this code runs in, and which run of it. None outside a cell or a kernel."""
    # IPython's events would miss the cell that imports us, so ask the kernel for its request.
    request = getattr(_shell(), "parent_header", None) or _request_in_browser() or {}
    if request.get("header", {}).get("msg_type") != "execute_request":
        return None
    metadata = request.get("metadata") or {}
    cell = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
    return CellRun(cell or request["content"]["code"], request["header"]["msg_id"])


def _request_in_browser() -> Any:
    """JupyterLite's shell has no record of the request, but its kernel has."""
    return IN_BROWSER and getattr(getattr(_shell(), "kernel", None), "_parent_header", None)


class CellClock:
    """`busy_since` is when the running cell began to block messages, or 0 if none is running."""

    def __init__(self) -> None:
        self.busy_since = 0.0
        if events := getattr(_shell(), "events", None):
            events.register("pre_execute", self._start)
            events.register("post_execute", self._stop)

    def _start(self) -> None:
        # ipykernel also fires these around each message to a widget.
        if running_cell():
            self.busy_since = time.monotonic()

    def _stop(self) -> None:
        if running_cell():
            self.busy_since = 0.0


def after_each_cell(call: Callable[[], None]) -> None:
    if events := getattr(_shell(), "events", None):
        events.register("post_execute", call)


def forget_outputs(value: object) -> None:
    """Take `value` out of `Out`, `_` and the like, where IPython holds each cell's last value."""
    if not (shell := _shell()):
        return
    outputs = shell.user_ns.get("_oh", {})
    numbers = [number for number, output in outputs.items() if output is value]
    for number in numbers:
        del outputs[number]
    # IPython stops updating `_` if its own copy differs.
    for names in shell.user_ns, shell.user_ns_hidden, vars(shell.displayhook):
        for name in "_", "__", "___", *(f"_{number}" for number in numbers):
            if names.get(name) is value:
                names[name] = None


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def answer_during_cells(widget: Any) -> None:
    """Let `widget` get its messages on a subshell, if the user has asked JupyterLab for that.

    ipykernel 7.4 hands a message to the shell that last wrote to the widget, which is the busy one.
    """
    if hasattr(widget.comm, "_reply_subshell_for"):
        widget.comm._reply_subshell_for = lambda _data, asked: asked


def send_none_as_null() -> None:
    """Patch JupyterLite's kernel, which sends None as `undefined` and so drops such keys."""
    shell = _shell()
    if not (IN_BROWSER and (send := getattr(shell, "send_comm", None))):
        return
    null = getattr(importlib.import_module("pyodide.ffi"), "jsnull", None)

    def with_nulls(value: object) -> object:
        if isinstance(value, dict):
            return {key: with_nulls(it) for key, it in value.items()}
        if isinstance(value, list | tuple):
            return [with_nulls(it) for it in value]
        return null if value is None else value

    shell.send_comm = lambda kind, content, *rest: send(kind, with_nulls(content), *rest)


def off_the_drive(path: Path) -> Path:
    """On our site, move `path` from JupyterLite's /drive to the data folder, which also lasts.

    Each access to /drive waits for the page, which is too slow for a save after every move.
    """
    home = os.environ.get("COINRUSH_HOME")
    if IN_BROWSER and home and path.is_relative_to("/drive"):
        return Path(home, path.relative_to("/drive"))
    return path


def is_closed(widget: Any) -> bool:
    """Whether the widget's comm is closed. marimo closes only that when a cell runs again."""
    # Under ipywidgets 7, a script's comms have no kernel and never open, yet its widgets work.
    has_kernel = getattr(widget.comm, "kernel", True) is not None
    return widget.comm is None or (has_kernel and bool(getattr(widget.comm, "_closed", False)))


def can_be_shared(widget: Any) -> bool:
    """Whether other cells can use `widget`. In marimo it belongs to one run of one cell."""
    return not is_closed(widget) and getattr(widget.comm, "kernel", None) != "marimo"


def only_cells_make_widgets() -> bool:
    """True in marimo, where a widget made in answer to a message never reaches the page."""
    marimo = sys.modules.get("marimo")
    return bool(marimo and marimo.running_in_notebook())


def run_validators(trait: Any, owner: Any, value: object) -> object:
    """Apply the `@validate` methods of a user's subclass, which traitlets has no call for."""
    validate = getattr(trait, "_validate", None)
    return validate(owner, value) if validate else value
