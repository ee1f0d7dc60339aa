"""The master's beam search over one turn, in plain Python. `lab/compiled/master.py` is its twin.

A line's value is the points that it scores plus the net's prediction after it. Lines of equal value
are nearly always the same moves in another order, so the beam keeps only the first of them.
"""

import heapq
from collections.abc import Generator
from functools import cache, partial
from typing import NamedTuple, TypeVar

from .. import rules
from ..actions import Line
from ..position import Position
from .net import (
    BaseNet,
    coins_that_fly,
    prediction,
    ready_elsewhere,
    ready_runs,
    roll_of,
    turn_input,
)

MAX_DEPTH = 12
MAX_WIDTH = 256

Result = TypeVar("Result")


class Plan(NamedTuple):
    """The best moves that were found before the next deal, and the final score they predict."""

    line: Line
    value: float


class Search:
    """One search from `start`, for a bot that may make `budget` moves in a turn."""

    def __init__(self, net: BaseNet, start: Position, budget: int) -> None:
        self._net, self._start, self._budget = net, start, budget
        config = start.config
        sizes = {"threshold": config.merge_threshold, "capacity": config.slot_capacity}
        self._slot = cache(partial(net.slot, config=config))
        self._ready_runs = cache(partial(ready_runs, **sizes, lacking=coins_that_fly(config)))
        self._ready_rows = cache(net.ready)

    def run(self, width: int) -> Generator[None, None, Plan]:
        """Find the best line. It yields after each position, so that a job can pause there."""
        beam: list[tuple[Position, Line]] = [(self._start, ())]
        best_value, best_line = self._value_of_dealing(self._start), beam[0][1]
        for _ in range(MAX_DEPTH):
            children: dict[int, tuple[int, int, int]] = {}
            for index, (position, _) in enumerate(beam):
                self._extend(position, index, children)
                yield
            parents, beam = beam, []
            for kept in heapq.nlargest(width, children):
                index, source, target = children[kept]
                position = _after(parents[index][0], source, target)
                line = (*parents[index][1], (source, target))
                beam.append((position, line))
                if (value := self._value_of_dealing(position)) > best_value:
                    best_value, best_line = value, line
        return Plan(best_line, self._in_points(best_value))

    def plan(self, width: int) -> Plan:
        """As `run`, without pausing."""
        return to_the_end(self.run(width))

    def value_of_dealing(self) -> float:
        """The final score that the net predicts if the next thing to happen is a deal."""
        return self._in_points(self._value_of_dealing(self._start))

    def _extend(
        self, position: Position, index: int, children: dict[int, tuple[int, int, int]]
    ) -> None:
        """Value each move. One that merges nothing changes two slots, so the sum is updated."""
        if not (moves := position.moves_allowed(self._budget)):
            return
        slots, slot, ready_in = position.slots[: position.unlocked], self._slot, self._ready_runs
        rolls = [roll_of(coins) for coins in slots]
        held = [slot(roll) for roll in rolls]
        held_ready, once, twice, thrice = [ready_in(roll) for roll in rolls], 0, 0, 0
        for ready in held_ready:
            once, twice, thrice = once | ready, twice | once & ready, thrice | twice & ready
        runs = [position.front_run(at) for at in range(len(slots))]
        rooms = [position.room(at) for at in range(len(slots))]
        units = sum(held, self._net.tray(position) + self._turn(position, moves - 1, 0))
        points, threshold = self._points(position), position.config.merge_threshold
        first_empty = rolls.index(0) if 0 in rolls else None
        for source, giving in enumerate(rolls):
            tier, run = giving & 15, runs[source]
            without = units - held[source]
            after_whole_run = without + slot(giving >> 4 * run)
            for target in rules.targets(position, source):
                taking = rolls[target]
                if not taking and (target != first_empty or run == len(slots[source])):
                    continue  # Empty slots are alike, and a pure slot gains nothing in one.
                count = min(run, rooms[target])
                if taking & 15 == tier and runs[target] + count >= threshold:
                    value = self._value(_after(position, source, target))
                else:
                    rest = after_whole_run if count == run else without + slot(giving >> 4 * count)
                    taken = taking << 4 * count | tier * ((1 << 4 * count) // 15)
                    changed = held_ready[source], held_ready[target]
                    ready = ready_elsewhere(once, twice, thrice, *changed)
                    ready |= ready_in(giving >> 4 * count) | ready_in(taken)
                    rest += slot(taken) - held[target] + self._ready_rows(ready)
                    value = points + prediction(rest)
                children.setdefault(value, (index, source, target))

    def _value_of_dealing(self, position: Position) -> int:
        if position.over or rules.is_last_turn(position):
            return self._points(position)
        if position.config.show_next_deal:
            position = position.copy()
            rules.deal(position)
            return self._value(position)
        saved = min(position.config.saved_moves, position.moves_left or 0)
        return self._value_with(position, self._turn(position, 0, saved))

    def _value(self, position: Position) -> int:
        moves = position.moves_allowed(self._budget)
        return self._value_with(position, self._turn(position, moves, 0))

    def _value_with(self, position: Position, turn: int) -> int:
        units, ready = self._net.tray(position) + turn, 0
        for roll in map(roll_of, position.slots[: position.unlocked]):
            units, ready = units + self._slot(roll), ready | self._ready_runs(roll)
        return self._points(position) + prediction(units + self._ready_rows(ready))

    def _turn(self, position: Position, moves: int, saved: int) -> int:
        return self._net.row(turn_input(moves, position.config.move_limit is not None, saved))

    def _points(self, position: Position) -> int:
        gained = position.score - self._start.score
        return gained // position.config.score_multiplier * self._net.scale // self._net.unit

    def _in_points(self, value: int) -> float:
        net, start = self._net, self._start
        return start.score + value / net.scale * net.unit * start.config.score_multiplier


def to_the_end(steps: Generator[None, None, Result]) -> Result:
    """Run pausable work without pausing, and return its result."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result


def _after(position: Position, source: int, target: int) -> Position:
    position = position.copy()
    rules.move(position, source, target)
    return position
