"""Which widgets each cell has made, so that those of a new run can take over from the old."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from weakref import WeakMethod

from ..core.acting import atomic
from .hosts import running_cell


@dataclass
class CellPosition:
    """A widget's position in a cell, such as its second board. `plays` returns its games."""

    plays: Callable[[], list[Any]] = list
    kept_in: Path | None = None
    """The `keep` file that holds all those games, if one does."""

    def leave(self) -> None:
        """Copy the plays, so that the closed widget can be freed."""
        self.plays = self.plays().copy


@dataclass
class _Cell:
    run: str
    members: list[WeakMethod[Callable[[], None]]] = field(default_factory=list)
    widget_counts: Counter[str] = field(default_factory=Counter)
    # A position outlasts a run that fails early, or that makes fewer games.
    positions: dict[tuple[str, int], CellPosition] = field(default_factory=dict)


_cells: dict[str, _Cell] = {}


@atomic
def join_cell(on_replaced: Callable[[], None]) -> None:
    """Have the method `on_replaced` called when a later run of this cell makes a widget."""
    if cell := _current_cell():
        cell.members.append(WeakMethod(on_replaced))


@atomic
def take_position(
    game: str, plays: Callable[[], list[Any]], file: Path | None
) -> tuple[CellPosition, list[Any]]:
    """Take the cell's next position for `game`. Also return the plays of its previous widget.

    Plays that are safe in one file don't follow to another `file`, which may be somebody else's.
    """
    position = CellPosition(plays)
    if not (cell := _current_cell()):
        return position, []
    cell.widget_counts[game] += 1
    key = game, cell.widget_counts[game]
    previous = cell.positions.get(key, CellPosition())
    cell.positions[key] = position
    is_another_file = file and previous.kept_in and file != previous.kept_in
    return position, [] if is_another_file else previous.plays()


def _current_cell() -> _Cell | None:
    if (now := running_cell()) is None:
        return None
    cell = _cells.setdefault(now.cell, _Cell(now.run))
    if cell.run != now.run:
        for member in cell.members:
            if tell := member():
                tell()
        cell = _cells[now.cell] = _Cell(now.run, positions=cell.positions)
    return cell
