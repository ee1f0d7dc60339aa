"""Looking for the nearest config that meets some goals, when every measurement is noisy.

Each round gives new configs a few games each. They are the neighbours of the best so far that a
local linear fit finds most promising. Those that may meet the goals get four times as many games,
round after round, until their intervals settle it.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..results.measures import MEASURES, Estimate, Floats
from .evaluator import Evaluator
from .goals import MeasureGoal
from .space import Points, Space, sobol_shares

AIM_INSIDE = 0.04
UNKNOWN_MISS = 5.0


@dataclass(eq=False)
class Candidate:
    """A config that the search has tried, and how near its games came to the goals."""

    point: Points
    change: float
    games: int
    values: Floats
    """The estimates, each on its goal's `_Scale`."""
    miss: float
    uncertainty: float
    """The standard error of the least precise estimate, on the same scale."""
    fingerprint: bytes
    """Equal for configs whose games went alike, as when a slider makes no difference."""
    may_meet: bool
    surely_meets: bool


class Scorer:
    """Turns a config's estimates into a `Candidate`, by comparing them with the goals."""

    def __init__(
        self, space: Space, goals: Sequence[MeasureGoal], cap: int, too_few_games: int
    ) -> None:
        self._space, self._goals, self._too_few_games = space, goals, too_few_games
        self._scales = [_Scale(goal, cap) for goal in goals]
        self._aims = np.array([scale.aim for scale in self._scales]).T

    def candidate(self, point: Points, games: int, estimates: list[Estimate]) -> Candidate:
        """Score a point. `estimates` begins with the goals' measures; all form the fingerprint."""
        found = estimates[: len(self._goals)]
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
            uncertainty=max([1 / math.sqrt(games), *errors]),
            fingerprint=np.append(estimates, games).tobytes(),
            may_meet=all(_may_meet(*pair) for pair in pairs),
            surely_meets=is_inside and games > self._too_few_games,
        )

    def miss(self, values: Floats) -> Floats:
        """The total distance of scaled values from the goals' ranges."""
        low, high = self._aims
        gaps = np.nan_to_num(np.maximum(low - values, values - high).clip(0), nan=UNKNOWN_MISS)
        return np.asarray(gaps.sum(axis=-1))


class _Scale:
    """An asinh scale for one goal. Near the goal, 0.01 is 1%. Unlike a logarithm, it accepts 0."""

    def __init__(self, goal: MeasureGoal, cap: int) -> None:
        size = max(abs(edge) for edge in (goal.low, goal.high) if math.isfinite(edge))
        self._unit = 0.1 * size or 0.01
        self._beyond_cap = 1.5 * cap
        low, high = (math.asinh(edge / self._unit) for edge in (goal.low, goal.high))
        margin = min(AIM_INSIDE, 0.4 * (high - low))
        # No built-in measure goes below 0, so a lower edge of 0 needs no margin.
        self.aim = low + margin * (goal.low != 0), high - margin

    def of(self, value: float) -> float:
        return math.asinh((self._beyond_cap if value == math.inf else value) / self._unit)


def _may_meet(goal: MeasureGoal, found: Estimate) -> bool:
    return goal.holds(found.estimate) or (found.low <= goal.high and goal.low <= found.high)


FIRST_SPREAD = 64
PARENTS, NEIGHBOURS, CHILDREN = 6, 300, 5
PROMOTED_PER_ROUND = 48
"""A round's budget for promoted candidates, as a multiple of `Effort.first` games."""
GROWTH = 4
MOST_ROUNDS, PATIENCE, PATIENCE_ONCE_MET = 80, 8, 3
ALTERNATIVES = 3
SLIGHT_CHANGE, DISTINCT_DISTANCE = 0.02, 0.7
"""In the units of `Space.distance`."""
CHANGE_WEIGHT = 0.04
"""A slider's whole length counts like missing a goal by 4%, while choosing where to look."""
UNCERTAINTY_WEIGHT = 0.5
"""Keeps a lucky small sample from outranking a good large one."""
MAX_UNCERTAINTY = 0.25
"""A first sample that would be more uncertain than this is made larger."""
FINGERPRINT_MEASURE = MEASURES["merge_turn_share"]
"""Tells configs apart: nearly any difference shows in it, while a goal's measure may tie."""


@dataclass(frozen=True)
class Effort:
    """Numbers of games: for a config's first sample, for its largest, and for the whole search."""

    first: int
    most: int
    total: int


class ConfigSearch:
    """The state of one search: every candidate so far, and the choice of what to play next."""

    def __init__(
        self,
        space: Space,
        goals: Sequence[MeasureGoal],
        evaluator: Evaluator,
        effort: Effort,
        seed: int,
    ) -> None:
        self._space, self._effort, self._seed = space, effort, seed
        self._evaluator = replace(
            evaluator, asked=[*evaluator.asked, (goals[0].player, FINGERPRINT_MEASURE)]
        )
        self._scorer = Scorer(space, goals, evaluator.max_deals, effort.first)
        self._random = np.random.default_rng(seed)
        self._tried: dict[bytes, Candidate] = {}
        self._representatives: dict[bytes, Points] = {}
        """For each fingerprint, the config that was given more games."""
        self._games_played = 0

    def rounds(self) -> Iterator[Candidate]:
        """Run the search, and yield the best candidate after each round."""
        self._play(self._first_points(), self._effort.first, [])
        leader, idle = self.leader(), 0
        for _ in range(MOST_ROUNDS):
            yield leader
            children, promoted = self._children(), self._promoted()
            patience = PATIENCE_ONCE_MET if leader.surely_meets else PATIENCE
            is_spent = idle >= patience or self._games_played >= self._effort.total
            if is_spent or not (children or promoted):
                return
            self._play(children, self._first_sample(leader), promoted)
            earlier, leader = leader, self.leader()
            is_open = not leader.surely_meets and any(it.may_meet for it in promoted)
            idle = idle + 1 if leader is earlier and not is_open else 0

    def leader(self) -> Candidate:
        """The best candidate: the least change that surely meets the goals, or else the nearest."""
        tried = self._active()
        if sure := [it for it in tried if it.surely_meets]:
            return min(sure, key=lambda it: (it.change, it.miss))
        # Of many small samples, some look good by luck.
        return min(tried, key=lambda it: it.miss + 0.002 * it.change + it.uncertainty)

    def alternatives(self) -> list[Candidate]:
        """Other candidates that surely meet the goals, and differ clearly from each other."""
        sure = sorted((it for it in self._tried.values() if it.surely_meets), key=_change)
        return self._spaced_apart([self.leader(), *sure], DISTINCT_DISTANCE, 1 + ALTERNATIVES)[1:]

    def _active(self) -> list[Candidate]:
        """The candidates in the running.

        Of those with the same fingerprint, one gets more games. The others wait until that one
        surely meets the goals.
        """
        return [
            it
            for it in self._tried.values()
            if (representative := self._representatives.get(it.fingerprint)) is None
            or self._tried[representative.tobytes()].surely_meets
        ]

    def _first_sample(self, leader: Candidate) -> int:
        """The number of games for a new config: more for a rare event, but with room to grow."""
        games = self._effort.first
        while games * GROWTH**3 < self._effort.most:
            if leader.uncertainty * math.sqrt(leader.games / games) <= MAX_UNCERTAINTY:
                break
            games *= GROWTH
        return games

    def _first_points(self) -> list[Points]:
        """The starting config, each slider on its own, and a spread over the whole space."""
        space = self._space
        points = [space.origin]
        for field, last in enumerate(space.last):
            for step in np.linspace(0, last, 6).round().astype(int):
                points.append(np.where(np.arange(len(space.last)) == field, step, space.origin))
        spread = space.spread(sobol_shares(FIRST_SPREAD, len(space.last), self._seed))
        return self._untried(space.legalise(np.vstack([points, spread])), len(points) + len(spread))

    def _children(self) -> list[Points]:
        """New points to try: simpler forms of the best answers, and promising neighbours."""
        known = [it for it in self._active() if np.isfinite(it.values).all()]
        known.sort(key=_priority)
        points, values = np.array([it.point for it in known]), np.array([it.values for it in known])
        children: list[Points] = []
        origin, one_by_one = self._space.origin, np.eye(len(self._space.origin), dtype=np.bool_)
        # Try each answer with one of its changes undone.
        for answer in (self.leader(), *self.alternatives()):
            children += list(self._space.legalise(np.where(one_by_one, origin, answer.point)))
        for parent in self._spaced_apart(known, DISTINCT_DISTANCE / 2, PARENTS):
            near = self._neighbours(parent.point)
            slopes = self._slopes(parent, points, values)
            expected = parent.values + (near - parent.point) / (1 + self._space.last) @ slopes
            cost = self._scorer.miss(expected) + CHANGE_WEIGHT * (
                self._space.distance(near, self._space.origin)
                + self._space.distance(near, parent.point)  # The fit is less sure further away.
            )
            children += self._untried(near[np.argsort(cost, kind="stable")], CHILDREN)
        return self._untried(np.array(children), len(children))

    def _neighbours(self, point: Points) -> Points:
        """Random points near `point`, with a few sliders nudged and a few reset to the origin."""
        space, shape = self._space, (NEIGHBOURS, len(point))
        reach = np.maximum(1, space.last * self._random.choice([0.05, 0.15, 0.3], (NEIGHBOURS, 1)))
        nudges = (self._random.normal(size=shape) * reach).round().astype(np.int64)
        is_nudged = self._random.random(shape) < 2.5 / len(point)
        is_put_back = self._random.random(shape) < 0.12
        return space.legalise(np.where(is_put_back, space.origin, point + nudges * is_nudged))

    def _slopes(self, parent: Candidate, points: Points, values: Floats) -> Floats:
        """Fit each measure's slope by ridge regression, weighted toward points near `parent`."""
        offsets = (points - parent.point) / (1 + self._space.last)
        weighted = offsets.T / (0.05 + (offsets**2).sum(axis=1)) ** 3
        ridge = 0.1 * np.eye(len(parent.point))
        return np.linalg.solve(weighted @ offsets + ridge, weighted @ (values - parent.values))

    def _promoted(self) -> list[Candidate]:
        """The candidates that get more games: possible leaders and possible alternatives."""
        leader = self.leader()
        by_fingerprint: dict[bytes, Candidate] = {}
        for it in sorted(self._active(), key=_priority):
            by_fingerprint.setdefault(it.fingerprint, it)
        growing = [it for it in by_fingerprint.values() if it.games < self._effort.most]
        unsettled = [it for it in growing if it.may_meet and not it.surely_meets]
        if not leader.surely_meets:
            nearest = [it for it in growing[:2] if it.games < self._effort.first * GROWTH**2]
            return self._affordable(unsettled or nearest)
        rivals = [it for it in unsettled if it.change < leader.change - SLIGHT_CHANGE]
        settled = [leader, *self.alternatives()]
        cheap = [it for it in unsettled if it.games <= self._effort.first * GROWTH]
        others = self._spaced_apart(settled + cheap, DISTINCT_DISTANCE, 1 + ALTERNATIVES)[
            len(settled) :
        ]
        return list(dict.fromkeys(self._affordable(rivals) + others))

    def _affordable(self, ranked: list[Candidate]) -> list[Candidate]:
        """The first candidate, and as many more as a round's budget of games allows."""
        costs = np.cumsum([it.games * GROWTH for it in ranked]) / self._effort.first
        return ranked[: max(1, int((costs <= PROMOTED_PER_ROUND).sum()))]

    def _spaced_apart(self, ranked: list[Candidate], least: float, most: int) -> list[Candidate]:
        """The first `most` candidates that are at least the distance `least` from each other."""
        points = np.array([it.point for it in ranked])
        is_free, chosen = np.ones(len(ranked), np.bool_), list[Candidate]()
        while is_free.any() and len(chosen) < most:
            chosen.append(ranked[is_free.argmax()])
            is_free &= self._space.distance(points, chosen[-1].point) >= least
        return chosen

    def _untried(self, points: Points, most: int) -> list[Points]:
        found: dict[bytes, Points] = {}
        for point in points:
            if len(found) == most:
                break
            if point.tobytes() not in self._tried:
                found[point.tobytes()] = point
        return list(found.values())

    def _play(self, new: list[Points], first: int, promoted: list[Candidate]) -> None:
        self._representatives |= {it.fingerprint: it.point for it in promoted}
        plan = [(point, first) for point in new]
        plan += [(it.point, it.games * GROWTH) for it in promoted]
        samples = [(self._space.config(point), games) for point, games in plan]
        for (point, games), found in zip(
            plan, self._evaluator.estimate(samples, self._seed), strict=True
        ):
            self._tried[point.tobytes()] = self._scorer.candidate(point, games, found)
            self._games_played += games


def _change(candidate: Candidate) -> float:
    return candidate.change


def _priority(candidate: Candidate) -> float:
    """The sort key for where to search next. Lower is better."""
    return (
        candidate.miss
        + CHANGE_WEIGHT * candidate.change
        + UNCERTAINTY_WEIGHT * candidate.uncertainty
    )
