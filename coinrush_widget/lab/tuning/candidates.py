"""A config that the search has tried, and how near its games came to the goals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..results.estimates import Floats
from ..results.measures import Estimate
from .goals import Goal
from .space import Points, Space

AIM_INSIDE = 0.04
UNKNOWN_MISS = 5.0


@dataclass(eq=False)
class Candidate:
    point: Points
    change: float
    games: int
    values: Floats
    """The estimates, each on its goal's `_Scale`."""
    miss: float
    doubt: float
    """The standard error of the vaguest estimate, on the same scale."""
    likeness: bytes
    """Equal for configs whose games went alike, as when a slider makes no difference."""
    may_meet: bool
    surely_meets: bool


class Judge:
    def __init__(self, space: Space, goals: Sequence[Goal], cap: int, too_few_games: int) -> None:
        self._space, self._goals, self._too_few_games = space, goals, too_few_games
        self._scales = [_Scale(goal, cap) for goal in goals]
        self._aims = np.array([scale.aim for scale in self._scales]).T

    def candidate(self, point: Points, games: int, read: list[Estimate]) -> Candidate:
        """`read` starts with the goals' measures. Any more only tell configs apart."""
        found = read[: len(self._goals)]
        pairs = list(zip(self._goals, found, strict=True))
        scaled = [list(map(scale.of, it)) for scale, it in zip(self._scales, found, strict=True)]
        values = np.array([estimate for estimate, _, _ in scaled])
        # A 95% interval is about four standard errors wide.
        errors = [(high - low) / 4 for _, low, high in scaled if math.isfinite(high - low)]
        is_inside = all(goal.holds(it.low) and goal.holds(it.high) for goal, it in pairs)
        return Candidate(
            point,
            change=float(self._space.distance(point, self._space.origin)),
            games=games,
            values=values,
            miss=float(self.miss(values)),
            doubt=max([1 / math.sqrt(games), *errors]),
            likeness=np.append(read, games).tobytes(),
            may_meet=all(_may_meet(*pair) for pair in pairs),
            surely_meets=is_inside and games > self._too_few_games,
        )

    def miss(self, values: Floats) -> Floats:
        low, high = self._aims
        gaps = np.nan_to_num(np.maximum(low - values, values - high).clip(0), nan=UNKNOWN_MISS)
        return np.asarray(gaps.sum(axis=-1))


class _Scale:
    """Near a goal, a step of 0.01 on it is 1%. Unlike a logarithm, it can take 0."""

    def __init__(self, goal: Goal, cap: int) -> None:
        size = max(abs(edge) for edge in (goal.low, goal.high) if math.isfinite(edge))
        self._unit = 0.1 * size or 0.01
        self._beyond_cap = 1.5 * cap
        low, high = (math.asinh(edge / self._unit) for edge in (goal.low, goal.high))
        margin = min(AIM_INSIDE, 0.4 * (high - low))
        # No built-in measure goes below 0, so there is nothing to keep clear of.
        self.aim = low + margin * (goal.low != 0), high - margin

    def of(self, value: float) -> float:
        return math.asinh((self._beyond_cap if value == math.inf else value) / self._unit)


def _may_meet(goal: Goal, found: Estimate) -> bool:
    return goal.holds(found.estimate) or (found.low <= goal.high and goal.low <= found.high)
