"""What each cell has made, so that the widgets of a new run can replace those of the old.

A replaced widget is freed unless the user's code still holds it. A saved notebook or a second tab
may still name that widget, so its connection passes to a stand-in, which shows its successor.
"""

import gc
import weakref
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ipywidgets import Widget

from ..core.acting import atomic
from .hosts import after_each_cell, forget_outputs, is_closed, running_cell
from .traits import session_of

# JupyterLab saves a notebook every two minutes, so an older output is unlikely to come back.
MOST_STAND_INS = 20

Position = tuple[str, int]
"""A kind of thing, and which one of that kind in its cell: the second board, say."""

MakeStandIn = Callable[[Any, Any], Widget]
"""Takes a comm and a widget, and returns a light widget on that comm which shows that widget."""


@dataclass
class _Member:
    widget: weakref.ref[Any]
    position: Position
    make_stand_in: MakeStandIn

    @property
    def is_open(self) -> bool:
        widget = self.widget()
        return widget is not None and not is_closed(widget)


@dataclass
class _Cell:
    run: str = ""
    counts: Counter[str] = field(default_factory=Counter)
    members: dict[Position, _Member] = field(default_factory=dict)
    replaced: list[_Member] = field(default_factory=list)
    stand_ins: dict[Position, list[Widget]] = field(default_factory=lambda: defaultdict(list))
    keepers: dict[Position, list[Any]] = field(default_factory=lambda: defaultdict(list))

    def next_position(self, kind: str) -> Position:
        self.counts[kind] += 1
        return kind, self.counts[kind]


_cells: dict[str, _Cell] = defaultdict(_Cell)
_displayed: weakref.WeakSet[Widget] = weakref.WeakSet()


@atomic
def join_cell(widget: Widget, make_stand_in: MakeStandIn) -> None:
    """Have `widget` replaced when a later run of this cell makes one. Its session is told."""
    if cell := _current_cell():
        position = cell.next_position(type(widget).__name__)
        cell.members[position] = _Member(weakref.ref(widget), position, make_stand_in)


def note_displayed(widget: Widget, in_place_of: Widget | None = None) -> None:
    """Note that an output names `widget`, which will therefore need a stand-in."""
    _displayed.add(widget)
    if in_place_of:
        _displayed.discard(in_place_of)


@atomic
def earlier_keepers(game: str) -> list[Any]:
    """Return the list that the keepers of this cell's next `game` share from run to run."""
    cell = _current_cell()
    return cell.keepers[cell.next_position(f"keeper of {game}")] if cell else []


@atomic
def free_replaced() -> None:
    """Free each replaced widget that the user's code no longer holds."""
    for cell in _cells.values():
        if cell.replaced:
            _renew_stand_ins(cell)
    while _free_unheld():  # A freed widget may have been all that held another.
        pass


def _renew_stand_ins(cell: _Cell) -> None:
    """Make the stand-ins show the cell's latest widgets, and let go of the replaced ones."""
    for position in list(cell.stand_ins):
        for stand_in in cell.stand_ins.pop(position):
            _stand_in(cell, position, stand_in)


def _free_unheld() -> bool:
    """Let go of the replaced widgets, take back those that survive, and say if any didn't."""
    released = []
    for cell in _cells.values():
        cell.replaced = [member for member in cell.replaced if member.is_open]
        for member in cell.replaced:
            released.append((cell, member, member.widget() in _displayed, _release(member)))
    if released:
        gc.collect()
    for cell, member, was_displayed, placeholder in released:
        # A part of a freed widget survives, but its owner has closed it.
        if (widget := member.widget()) is not None and session_of(widget).is_open:
            widget.comm = _take_comm(placeholder)
        elif was_displayed:
            _stand_in(cell, member.position, placeholder)
        else:
            placeholder.close()
    return any(member.widget() is None for _, member, _, _ in released)


def _release(member: _Member) -> Widget:
    """End the hold of ipywidgets and IPython on a widget. Return a placeholder with its comm."""
    widget = member.widget()
    forget_outputs(widget)
    return Widget(comm=_take_comm(widget))


def _stand_in(cell: _Cell, position: Position, old: Widget) -> None:
    """Pass the comm of `old` to a stand-in for the widget at `position`, if there is one."""
    successor, stand_ins = cell.members.get(position), cell.stand_ins[position]
    if successor and successor.is_open and not is_closed(old):
        shown: Any = successor.widget()
        stand_in = successor.make_stand_in(_take_comm(old), shown)
        # ipywidgets can't restore a page while any widget refers to a closed one.
        shown.observe(lambda _: stand_in.close(), "comm")
        stand_ins.append(stand_in)
    old.close()
    if len(stand_ins) > MOST_STAND_INS:
        stand_ins.pop(0).close()


def _take_comm(widget: Any) -> Any:
    comm, widget.comm = widget.comm, None
    return comm


def _current_cell() -> _Cell | None:
    if (now := running_cell()) is None:
        return None
    cell = _cells[now.cell]
    if cell.run != now.run:
        free_replaced()  # For a host that doesn't say when a cell has ended.
        for member in cell.members.values():
            if (widget := member.widget()) is not None:
                session_of(widget).replaced()
        cell.replaced += cell.members.values()
        cell.run, cell.counts, cell.members = now.run, Counter(), {}
    return cell


def _on_cell_end() -> None:
    # Only now has the cell's own variable let go. Looking costs a garbage collection, so it is
    # not done after a cell that made no widget.
    if (now := running_cell()) and now.cell in _cells and _cells[now.cell].run == now.run:
        free_replaced()


after_each_cell(_on_cell_end)
