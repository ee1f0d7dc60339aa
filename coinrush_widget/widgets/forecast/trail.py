"""The player's own score curve, kept up at a cost that doesn't grow with the game."""

from typing import NamedTuple

from ...rush.actions import Action, apply
from ...rush.timeline import Timeline
from .question import MAX_DEALS


class _Mark(NamedTuple):
    """The game just after a deal: `action`, which made the log `played` long."""

    deal: int
    score: int
    played: int
    action: Action | None


class Trail:
    def __init__(self) -> None:
        self._timeline: Timeline | None = None
        self._marks: list[_Mark] = []

    def points(self, timeline: Timeline) -> list[tuple[int, int]]:
        """`(deal, score)` as in `rush.history.curve`, as far as the forecast goes."""
        if timeline is not self._timeline:
            start = timeline.position_after(0)
            self._timeline, self._marks = timeline, [_Mark(start.deals, start.score, 0, None)]
        self._drop_undone(timeline)
        self._catch_up(timeline)
        points = [(mark.deal, mark.score) for mark in self._marks]
        now = timeline.position
        if now.deals <= MAX_DEALS:
            points[-1] = now.deals, now.score
        return points

    def _drop_undone(self, timeline: Timeline) -> None:
        log = timeline.played
        while (mark := self._marks[-1]).played:
            if mark.played <= len(log) and log[mark.played - 1] is mark.action:
                return
            self._marks.pop()

    def _catch_up(self, timeline: Timeline) -> None:
        last_deal = min(timeline.position.deals, MAX_DEALS)
        if self._marks[-1].deal == last_deal:
            return
        played = self._marks[-1].played
        position = timeline.position_after(played)
        while position.deals < last_deal:
            action = timeline.played[played]
            apply(action, position)
            played += 1
            if position.deals > self._marks[-1].deal:
                self._marks.append(_Mark(position.deals, position.score, played, action))
