"""A board's puzzles: the log of what was solved, and what a view shows of a puzzle."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Literal

from typing_extensions import TypedDict

from ...core import store
from ...core.acting import atomic
from ..puzzles.play import Outcome, PuzzlePlay
from ..puzzles.puzzle import Idea, Puzzle, is_shipped, next_puzzle, numbers_in
from ..saved.puzzle_log import PuzzleEntry, PuzzleResult, add_entry, read_entries, result_of


class PuzzleLog:
    """A player's misses, hints and solves, held in memory."""

    def __init__(self) -> None:
        self.solved: set[int] = set()
        self._entries: dict[tuple[int, str | None], dict[str, PuzzleEntry]] = defaultdict(dict)

    def result(self, number: int, day: str | None) -> PuzzleResult:
        entries = self._entries.get((number, day), {}).values()
        return result_of(sorted(entries, key=lambda entry: entry.made_at))

    def add(self, entry: PuzzleEntry) -> bool:
        """Keep `entry`, unless its puzzle is solved already. Returns whether it was kept."""
        if self.result(entry.puzzle, entry.day).is_solved:
            return False
        self._take_in([entry])
        return True

    def _take_in(self, entries: list[PuzzleEntry]) -> None:
        for entry in entries:
            self._entries[entry.puzzle, entry.day].setdefault(entry.identity, entry)
            if entry.kind == "solve":
                self.solved.add(entry.puzzle)


class StoredPuzzleLog(PuzzleLog):
    """The store's log as last read, and what this board has added since."""

    def __init__(
        self, on_change: Callable[[], None], on_stored: Callable[[], None], report: store.Report
    ) -> None:
        super().__init__()
        self._on_change = on_change
        self._on_stored = on_stored
        self._report = report

    def add(self, entry: PuzzleEntry) -> bool:
        # Another board may have played this puzzle. If the file is locked, the write reads it.
        self._take_in(store.queued_keys(PuzzleEntry))
        with suppress(store.StoreError), store.using(store.database_path(), timeout=0):
            self._read()
        if is_kept := super().add(entry):
            store.enqueue(entry, partial(self._write, entry), self._report)
        return is_kept

    def refresh(self) -> None:
        """Read the log again, since another board may have added to it."""
        store.enqueue(self, self._read, self._report)

    def _read(self) -> None:
        self._take_in(read_entries())

    def _write(self, entry: PuzzleEntry) -> None:
        add_entry(entry)
        self._read()
        self._on_stored()

    @atomic
    def _take_in(self, entries: list[PuzzleEntry]) -> None:
        super()._take_in(entries)
        self._on_change()


class PuzzleHintState(TypedDict):
    step: Literal["chain", "source", "move", "astray"]
    source: int | None
    move: tuple[int, int] | None


class PuzzleSummary(TypedDict):
    """A puzzle, and the player's result in it up to the first solve."""

    number: Annotated[int | None, "Null for a home-made puzzle."]
    day: Annotated[str | None, "The date, if it is played as that day's puzzle."]
    grade: int
    moves: int
    misses: Annotated[list[int], "The score of each of the latest tries that ran out of moves."]
    tries: int
    hints: int
    isSolved: bool
    stars: int


class PuzzleState(PuzzleSummary):
    target: int
    idea: Annotated[Idea | None, "Null outside the course."]
    courseLength: int
    chain: Annotated[tuple[int, int], "The length of the solution's chain, and its first tier."]
    isPractice: Annotated[bool, "The puzzle was solved before the present try."]
    hint: PuzzleHintState | None
    outcome: Outcome | None
    hasNext: bool


MOST_MISSES_SHOWN = 9


def summarize(puzzle: Puzzle, day: str | None, log: PuzzleLog) -> PuzzleSummary:
    result = log.result(puzzle.number, day)
    return PuzzleSummary(
        number=puzzle.number if is_shipped(puzzle) else None,
        day=day,
        grade=puzzle.grade,
        moves=puzzle.moves,
        misses=list(result.misses[-MOST_MISSES_SHOWN:]),
        tries=len(result.misses) + result.is_solved,
        hints=result.hints,
        isSolved=result.is_solved,
        stars=result.stars,
    )


def describe_puzzle(play: PuzzlePlay, log: PuzzleLog, is_practice: bool) -> PuzzleState:
    puzzle = play.puzzle
    return PuzzleState(
        **summarize(puzzle, play.day, log),
        target=puzzle.target,
        idea=puzzle.idea if is_shipped(puzzle) else None,
        courseLength=len(numbers_in("course")),
        chain=(len(play.chain), play.chain[0].tier if play.chain else 1),
        isPractice=is_practice,
        hint=_describe_hint(play),
        outcome=play.outcome,
        hasNext=is_shipped(puzzle) and next_puzzle(puzzle.number, log.solved) is not None,
    )


def _describe_hint(play: PuzzlePlay) -> PuzzleHintState | None:
    if not play.hint:
        return None
    step, move = play.hint
    source = move[0] if move else None
    return PuzzleHintState(step=step, source=source, move=move if step == "move" else None)


class PuzzlesState(TypedDict):
    """What the Today card offers."""

    daily: PuzzleSummary
    next: Annotated[int | None, "The first unsolved one of the course or of free play."]
    stars: Annotated[list[int], "The stars won in each puzzle of the course, from number 1 on."]
    solved: int


def describe_puzzles(daily: Puzzle, day: str, log: PuzzleLog) -> PuzzlesState:
    upcoming = next_puzzle(None, log.solved)
    return PuzzlesState(
        daily=summarize(daily, day, log),
        next=upcoming.number if upcoming else None,
        stars=[log.result(number, None).stars for number in numbers_in("course")],
        solved=len(log.solved),
    )
