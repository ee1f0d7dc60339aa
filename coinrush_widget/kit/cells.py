"""Which widgets each cell has made, so that running it again can retire those of the run before."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakMethod

from ..core.acting import atomic
from .hosts import running_cell


@dataclass
class Seat:
    """A game's place in a cell, such as its second board. `plays` gives what is kept there."""

    plays: Callable[[], list[Any]] = list

    def leave(self) -> None:
        """Keep the plays, and let go of the widget."""
        self.plays = self.plays().copy


@dataclass
class _Cell:
    run: str
    members: list[WeakMethod[Callable[[], None]]] = field(default_factory=list)
    seated: Counter[str] = field(default_factory=Counter)
    # A seat outlasts a run that fails early, or that makes fewer games.
    seats: dict[tuple[str, int], Seat] = field(default_factory=dict)


_cells: dict[str, _Cell] = {}


@atomic
def join_cell(on_replaced: Callable[[], None]) -> None:
    """The method `on_replaced` is called when a later run of this cell makes a widget."""
    if cell := _present_cell():
        cell.members.append(WeakMethod(on_replaced))


@atomic
def take_seat(game: str, plays: Callable[[], list[Any]]) -> tuple[Seat, list[Any]]:
    """The cell's next seat for that game, and the plays of the widget that had it before."""
    seat = Seat(plays)
    if not (cell := _present_cell()):
        return seat, []
    cell.seated[game] += 1
    place = game, cell.seated[game]
    inherited = cell.seats.get(place, Seat()).plays()
    cell.seats[place] = seat
    return seat, inherited


def _present_cell() -> _Cell | None:
    if (now := running_cell()) is None:
        return None
    cell = _cells.setdefault(now.cell, _Cell(now.run))
    if cell.run != now.run:
        for member in cell.members:
            if tell := member():
                tell()
        cell = _cells[now.cell] = _Cell(now.run, seats=cell.seats)
    return cell
