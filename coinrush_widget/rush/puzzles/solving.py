"""The search for a line that reaches a puzzle's target."""

from collections.abc import Iterable

from .. import rules
from ..actions import Line
from ..position import Position

MOST_MOVES_SEARCHED = 3
"""Enough for any shipped puzzle once a move is made. Each more takes a hundred times as long."""


def find_line(position: Position, moves: int, target: int, known: Line = ()) -> Line | None:
    """Return up to `moves` moves that bring the score to `target`, or None if there are none.

    The moves of `known` are tried first, in any order. Only those are tried if `moves` is over
    `MOST_MOVES_SEARCHED`.
    """
    line = _Search(target, known).run(position, moves)
    if line is None and moves <= MOST_MOVES_SEARCHED:
        line = _Search(target, None).run(position, moves)
    return line


class _Search:
    """A depth-first search among `only` those moves, or among all."""

    def __init__(self, target: int, only: Line | None) -> None:
        self._target = target
        self._only = only
        self._seen: set[object] = set()

    def run(self, position: Position, moves: int) -> Line | None:
        if position.score >= self._target:
            return ()
        # The slots' order counts, since it decides where new coins fly.
        key = moves, position.score, position.unlocked, *map(tuple, position.slots)
        if moves == 0 or key in self._seen:
            return None
        self._seen.add(key)
        for move in self._candidates(position, moves):
            after = position.copy()
            rules.move(after, *move)
            if (rest := self.run(after, moves - 1)) is not None:
                return move, *rest
        return None

    def _candidates(self, position: Position, moves: int) -> Iterable[tuple[int, int]]:
        if self._only is None and moves > 1:
            return rules.legal_moves(position)
        wanted = _merging_moves(position) if self._only is None else self._only
        return [move for move in wanted if move[1] in rules.targets(position, move[0])]


def _merging_moves(position: Position) -> list[tuple[int, int]]:
    """The moves that would complete a run, if they are legal. Only those can end a line."""
    threshold, slots = position.config.merge_threshold, position.slots
    runs = {slot: position.front_run(slot) for slot, coins in enumerate(slots) if coins}
    return [
        (source, target)
        for source, moved in runs.items()
        for target, run in runs.items()
        if moved + run >= threshold
        and slots[source][-1] == slots[target][-1]
        and source != target
        and position.room(target) + run >= threshold
    ]
