"""The player's own score curve, kept up at a cost that doesn't grow with the game."""

import math
from typing import NamedTuple

from ...rush.actions import Action
from ...rush.bots.play import USUAL_MAX_DEALS
from ...rush.opening import Opening
from ...rush.timeline import CHECKPOINT_EVERY, Timeline

MOST_LATE_POINTS = 50


class _Mark(NamedTuple):
    """The game just after a deal: `action`, which made the log `played` long."""

    deal: int
    score: int
    played: int
    action: Action | None


class Trail:
    def __init__(self) -> None:
        self._opening: Opening | None = None
        self._marks: list[_Mark] = []

    def points(self, timeline: Timeline) -> list[tuple[int, int]]:
        """`(deal, score)` as in `rush.history.curve`. Past the usual cap, only a sample."""
        if timeline.opening is not self._opening:
            start = timeline.position_after(0)
            self._opening, self._marks = (
                timeline.opening,
                [_Mark(start.deals, start.score, 0, None)],
            )
        self._drop_undone(timeline)
        self._catch_up(timeline)
        points = [(mark.deal, mark.score) for mark in self._marks]
        now = timeline.position
        earlier = (
            points[:-1] if now.deals <= USUAL_MAX_DEALS else points + self._late_points(timeline)
        )
        return [*earlier, (now.deals, now.score)]

    def _late_points(self, timeline: Timeline) -> list[tuple[int, int]]:
        """Taken at the timeline's checkpoints, which need no replaying."""
        first = math.ceil(self._marks[-1].played / CHECKPOINT_EVERY) * CHECKPOINT_EVERY
        counts = range(first, timeline.length, CHECKPOINT_EVERY)
        sample = map(timeline.position_after, counts[:: 1 + len(counts) // MOST_LATE_POINTS])
        return [(it.deals, it.score) for it in sample if it.deals > USUAL_MAX_DEALS]

    def _drop_undone(self, timeline: Timeline) -> None:
        while (mark := self._marks[-1]).played:
            if mark.played <= timeline.length and timeline.action(mark.played - 1) is mark.action:
                return
            self._marks.pop()

    def _catch_up(self, timeline: Timeline) -> None:
        last_deal = min(timeline.position.deals, USUAL_MAX_DEALS)
        if self._marks[-1].deal == last_deal:
            return
        for length, action, _, position in timeline.replay(self._marks[-1].played):
            if position.deals > self._marks[-1].deal:
                self._marks.append(_Mark(position.deals, position.score, length, action))
            if position.deals == last_deal:
                return
