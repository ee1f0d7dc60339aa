"""What a player has done in puzzles, as the store keeps it: each miss, hint and solve.

Entries are only ever added, so the logs of two boards or two tabs merge into their union.
"""

import datetime
import uuid
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ...core.store import transaction

Kind = Literal["miss", "hint", "solve"]


class PuzzleEntry(NamedTuple):
    """`day` is the ISO date, if the puzzle was opened as that day's."""

    made_at: str
    identity: str
    puzzle: int
    day: str | None
    kind: Kind
    score: int

    @classmethod
    def now(cls, puzzle: int, day: str | None, kind: Kind, score: int) -> "PuzzleEntry":
        made_at = datetime.datetime.now(datetime.timezone.utc).isoformat(timespec="microseconds")
        return cls(made_at, uuid.uuid4().hex, puzzle, day, kind, score)

    def telling(self, fact: str) -> "PuzzleEntry":
        """This entry, under an identity that `fact` decides. The log holds each fact only once."""
        return self._replace(identity=f"{self.puzzle} {self.day} {fact}")


class PuzzleResult(NamedTuple):
    """The score of each miss and the count of hints, up to the first solve."""

    misses: tuple[int, ...] = ()
    hints: int = 0
    is_solved: bool = False

    @property
    def stars(self) -> int:
        """One for the solve, one more for no miss, and one more for no hint."""
        return 1 + (not self.misses) + (not self.hints) if self.is_solved else 0


def result_of(entries: Iterable[PuzzleEntry]) -> PuzzleResult:
    """Sum up the entries of one puzzle, which come oldest first."""
    misses: list[int] = []
    hints = 0
    for entry in entries:
        if entry.kind == "solve":
            return PuzzleResult(tuple(misses), hints, is_solved=True)
        if entry.kind == "hint":
            hints += 1
        else:
            misses.append(entry.score)
    return PuzzleResult(tuple(misses), hints)


def add_entry(entry: PuzzleEntry) -> None:
    with transaction(write=True) as connection:
        connection.execute("INSERT OR IGNORE INTO puzzle_log VALUES (?, ?, ?, ?, ?, ?)", entry)


def read_entries() -> list[PuzzleEntry]:
    with transaction(write=False) as connection:
        rows = connection.execute("SELECT * FROM puzzle_log ORDER BY made_at, rowid")
        return [PuzzleEntry(*row) for row in rows]
