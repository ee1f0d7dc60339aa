"""Puzzles: a tray, a few moves, and the most that those moves can score."""

from __future__ import annotations

import csv
import datetime
import functools
from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, cast

from ...core.checks import whole_number
from ..actions import Line
from ..challenge import DAILY_RULES, parse_date
from ..config import GameConfig
from ..game import Game
from ..rules import Slots

Pool = Literal["course", "free", "daily"]
Idea = Literal[
    "waiting",
    "hold",
    "dig",
    "uncover",
    "room",
    "low",
    "stack",
    "in_place",
    "clear",
    "feed",
    "split",
    "long",
]
"""What the course teaches, in its order. The view has words for each, in the same order."""

DATA_FILE = Path(__file__).with_name("puzzles.csv")
# The daily pool is whole weeks that repeat in both directions from this day. Every release must
# give a date the same puzzle, so neither the day nor that pool ever changes.
FIRST_MONDAY = datetime.date(2026, 12, 28)


@dataclass(frozen=True)
class Puzzle:
    """A tray in which to score `target` within `moves` moves. `get` and `daily` make one.

    Attributes:
        number: The puzzle's number, from 1.
        grade: How hard the puzzle is, from 1 to 7.
        moves: The moves allowed.
        target: The points to reach.
        slots: The coins of each open slot, back to front.
        solution: One of the easiest lines that solve it, as `(source, target)` pairs.
        idea: In the course, the key of what the puzzle teaches. Otherwise `None`.

    Examples:
        >>> puzzle = Puzzle.get(1)
        >>> game = puzzle.start()
        >>> for source, target in puzzle.solution:
        ...     _ = game.move(source, target)
        >>> game.score == puzzle.target
        True
    """

    number: int
    grade: int
    moves: int
    target: int
    slots: Slots = field(repr=False)
    solution: Line = field(repr=False)
    idea: Idea | None = field(repr=False)

    @classmethod
    def get(cls, number: int) -> Puzzle:
        """The puzzle of that number. The course is 1 to 12."""
        rows = _rows()
        row = rows[whole_number("number", number, 1, len(rows)) - 1]
        return cls(
            number=int(row["number"]),
            grade=int(row["grade"]),
            moves=len(row["solution"].split()),
            target=int(row["target"]),
            slots=tuple(tuple(map(int, word.strip("-"))) for word in row["slots"].split()),
            solution=tuple((int(it[0], 16), int(it[1], 16)) for it in row["solution"].split()),
            idea=cast(Idea, row["idea"]) or None,
        )

    @classmethod
    def daily(cls, date: datetime.date | None = None) -> Puzzle:
        """The puzzle of `date`, by default today's, as for `Challenge.daily`."""
        numbers = numbers_in("daily")
        return cls.get(numbers[(parse_date(date) - FIRST_MONDAY).days % len(numbers)])

    @property
    def config(self) -> GameConfig:
        """Rush's rules."""
        return DAILY_RULES

    def start(self) -> Game:
        """A new game with this tray. The game itself doesn't hold a player to `moves`."""
        return Game(self.config, seed=0, slots=self.slots)


def is_shipped(puzzle: Puzzle) -> bool:
    """Whether `puzzle` is one of the package's own, and not a home-made one with that number."""
    return puzzle.number in range(1, len(_rows()) + 1) and puzzle == Puzzle.get(puzzle.number)


def pool_of(number: int) -> Pool:
    return cast(Pool, _rows()[number - 1]["pool"])


@functools.cache
def numbers_in(pool: Pool) -> tuple[int, ...]:
    """The numbers of a pool's puzzles, in the order in which they are played."""
    return tuple(int(row["number"]) for row in _rows() if row["pool"] == pool)


def next_puzzle(after: int | None = None, solved: Container[int] = ()) -> Puzzle | None:
    """The next unsolved puzzle of the course and then of free play, or None if all are solved.

    The search starts after the number `after`, and wraps round. After a daily it starts at 1.
    """
    order = numbers_in("course") + numbers_in("free")
    first = order.index(after) + 1 if after in order else 0
    unsolved = (it for it in order[first:] + order[:first] if it not in solved)
    return next(map(Puzzle.get, unsolved), None)


@functools.cache
def _rows() -> tuple[dict[str, str], ...]:
    with DATA_FILE.open(encoding="ascii", newline="") as file:
        return tuple(csv.DictReader(file))
