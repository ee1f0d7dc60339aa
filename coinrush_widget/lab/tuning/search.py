"""Looking for the nearest config that meets some goals, when every measurement is noisy.

Each round gives new configs a few games each. They are the neighbours of the best so far that a
local linear fit finds most promising. Those that may meet the goals get four times as many games,
round after round, until their intervals settle it.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..results.estimates import Floats
from ..results.measures import MEASURES
from .candidates import Candidate, Judge
from .gauge import Gauge
from .goals import Goal
from .space import Points, Space, sobol_shares

FIRST_SPREAD = 64
PARENTS, NEIGHBOURS, CHILDREN = 6, 300, 5
PROMOTED_PER_ROUND = 48
"""Games, counted in first samples."""
GROWTH = 4
MOST_ROUNDS, PATIENCE, PATIENCE_ONCE_MET = 80, 8, 3
ALTERNATIVES = 3
SLIGHTLY, REALLY_DIFFERENT = 0.02, 0.7
"""In the units of `Space.distance`."""
CHANGE_WEIGHT = 0.04
"""A slider's whole length counts like missing a goal by 4%, while choosing where to look."""
DOUBT_WEIGHT = 0.5
"""So that a small sample that was lucky doesn't outrank a large one that is good."""
MOST_DOUBT = 0.25
"""A first sample that would be vaguer than this is made larger."""
FINGERPRINT = MEASURES["merge_turn_share"]
"""Nearly any difference between games shows in it. A goal's measure can be equal by chance."""


@dataclass(frozen=True)
class Effort:
    """Numbers of games: for a config's first sample, for its largest, and for the whole search."""

    first: int
    most: int
    total: int


class Search:
    def __init__(
        self, space: Space, goals: Sequence[Goal], gauge: Gauge, effort: Effort, seed: int
    ) -> None:
        self._space, self._effort, self._seed = space, effort, seed
        self._gauge = replace(gauge, asked=[*gauge.asked, (goals[0].player, FINGERPRINT)])
        self._judge = Judge(space, goals, gauge.max_deals, effort.first)
        self._random = np.random.default_rng(seed)
        self._tried: dict[bytes, Candidate] = {}
        self._gone_ahead: dict[bytes, Points] = {}
        """For a likeness, the config that was given more games."""
        self._games_played = 0

    def rounds(self) -> Iterator[Candidate]:
        """The leader after each round."""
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
        """The least change among those that are sure. Failing that, the likeliest, or nearest."""
        tried = self._standing()
        if sure := [it for it in tried if it.surely_meets]:
            return min(sure, key=lambda it: (it.change, it.miss))
        # Of many small samples, some look good by luck.
        return min(tried, key=lambda it: it.miss + 0.002 * it.change + it.doubt)

    def alternatives(self) -> list[Candidate]:
        sure = sorted((it for it in self._tried.values() if it.surely_meets), key=_change)
        return self._apart([self.leader(), *sure], REALLY_DIFFERENT, 1 + ALTERNATIVES)[1:]

    def _standing(self) -> list[Candidate]:
        """Of configs that played alike, one goes ahead. The others wait until it is sure."""
        return [
            it
            for it in self._tried.values()
            if (ahead := self._gone_ahead.get(it.likeness)) is None
            or self._tried[ahead.tobytes()].surely_meets
        ]

    def _first_sample(self, leader: Candidate) -> int:
        """A rare event needs more games before a sample says anything. Leave it room to grow."""
        games = self._effort.first
        while games * GROWTH**3 < self._effort.most:
            if leader.doubt * math.sqrt(leader.games / games) <= MOST_DOUBT:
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
        known = [it for it in self._standing() if np.isfinite(it.values).all()]
        known.sort(key=_promise)
        points, values = np.array([it.point for it in known]), np.array([it.values for it in known])
        children: list[Points] = []
        origin, one_by_one = self._space.origin, np.eye(len(self._space.origin), dtype=np.bool_)
        # Each answer may do without one of its changes.
        for answer in (self.leader(), *self.alternatives()):
            children += list(self._space.legalise(np.where(one_by_one, origin, answer.point)))
        for parent in self._apart(known, REALLY_DIFFERENT / 2, PARENTS):
            near = self._neighbours(parent.point)
            slopes = self._slopes(parent, points, values)
            expected = parent.values + (near - parent.point) / (1 + self._space.last) @ slopes
            cost = self._judge.miss(expected) + CHANGE_WEIGHT * (
                self._space.distance(near, self._space.origin)
                + self._space.distance(near, parent.point)  # The fit is less sure further away.
            )
            children += self._untried(near[np.argsort(cost, kind="stable")], CHILDREN)
        return self._untried(np.array(children), len(children))

    def _neighbours(self, point: Points) -> Points:
        """A few sliders nudged, and a few put back where they started."""
        space, shape = self._space, (NEIGHBOURS, len(point))
        reach = np.maximum(1, space.last * self._random.choice([0.05, 0.15, 0.3], (NEIGHBOURS, 1)))
        nudges = (self._random.normal(size=shape) * reach).round().astype(np.int64)
        is_nudged = self._random.random(shape) < 2.5 / len(point)
        is_put_back = self._random.random(shape) < 0.12
        return space.legalise(np.where(is_put_back, space.origin, point + nudges * is_nudged))

    def _slopes(self, parent: Candidate, points: Points, values: Floats) -> Floats:
        """A ridge regression, in which the configs nearest to `parent` count most."""
        offsets = (points - parent.point) / (1 + self._space.last)
        weighted = offsets.T / (0.05 + (offsets**2).sum(axis=1)) ** 3
        ridge = 0.1 * np.eye(len(parent.point))
        return np.linalg.solve(weighted @ offsets + ridge, weighted @ (values - parent.values))

    def _promoted(self) -> list[Candidate]:
        """Those that could take the lead, and those that could be offered beside it."""
        leader = self.leader()
        unlike: dict[bytes, Candidate] = {}
        for it in sorted(self._standing(), key=_promise):
            unlike.setdefault(it.likeness, it)
        growing = [it for it in unlike.values() if it.games < self._effort.most]
        unsettled = [it for it in growing if it.may_meet and not it.surely_meets]
        if not leader.surely_meets:
            nearest = [it for it in growing[:2] if it.games < self._effort.first * GROWTH**2]
            return self._affordable(unsettled or nearest)
        rivals = [it for it in unsettled if it.change < leader.change - SLIGHTLY]
        settled = [leader, *self.alternatives()]
        cheap = [it for it in unsettled if it.games <= self._effort.first * GROWTH]
        others = self._apart(settled + cheap, REALLY_DIFFERENT, 1 + ALTERNATIVES)[len(settled) :]
        return list(dict.fromkeys(self._affordable(rivals) + others))

    def _affordable(self, ranked: list[Candidate]) -> list[Candidate]:
        """The first, and as many more as a round has games for."""
        costs = np.cumsum([it.games * GROWTH for it in ranked]) / self._effort.first
        return ranked[: max(1, int((costs <= PROMOTED_PER_ROUND).sum()))]

    def _apart(self, ranked: list[Candidate], least: float, most: int) -> list[Candidate]:
        """The first few that keep their distance from each other."""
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
        self._gone_ahead |= {it.likeness: it.point for it in promoted}
        plan = [(point, first) for point in new]
        plan += [(it.point, it.games * GROWTH) for it in promoted]
        samples = [(self._space.config(point), games) for point, games in plan]
        for (point, games), found in zip(plan, self._gauge.read(samples, self._seed), strict=True):
            self._tried[point.tobytes()] = self._judge.candidate(point, games, found)
            self._games_played += games


def _change(candidate: Candidate) -> float:
    return candidate.change


def _promise(candidate: Candidate) -> float:
    return candidate.miss + CHANGE_WEIGHT * candidate.change + DOUBT_WEIGHT * candidate.doubt
