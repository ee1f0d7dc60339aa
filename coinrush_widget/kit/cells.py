"""Which widgets each cell has made, so that running it again can retire those of the run before."""

from collections.abc import Callable
from weakref import WeakMethod

from ..core.acting import atomic
from .hosts import running_cell

_latest_runs: dict[str, tuple[str, list[WeakMethod[Callable[[], None]]]]] = {}


@atomic
def join_cell(on_replaced: Callable[[], None]) -> None:
    """The method `on_replaced` is called when a later run of this cell makes a widget."""
    if (now := running_cell()) is None:
        return
    run, members = _latest_runs.get(now.cell, (now.run, []))
    if run != now.run:
        for member in members:
            if tell := member():
                tell()
        members = []
    _latest_runs[now.cell] = now.run, [*members, WeakMethod(on_replaced)]
